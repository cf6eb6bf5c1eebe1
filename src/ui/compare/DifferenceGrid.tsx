import "../table/table.css";
import { useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, useEffect, useEffectEvent, useMemo, useRef } from "react";
import { useChoices } from "../../store/choices";
import { nameOf, type ShownComparison } from "../../store/compare";
import { select } from "../../store/navigation";
import type { ViewRow } from "../../store/scene";
import { at } from "../../transcript/lists";
import { exact } from "../../transcript/numbers";
import type { Item } from "../../transcript/run";
import { mapPair } from "../../worker/compare-pair";
import { ShadeLabel, shadeOf } from "../common/shades";

const ROW_HEIGHT = 27;
const MOVES: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 };

function FateCell({ state }: { state?: ViewRow }) {
  return (
    <td data-column="side">
      {state ? (
        <ShadeLabel shade={shadeOf(state)}>{state.fate}</ShadeLabel>
      ) : (
        <span className="muted">not in this run</span>
      )}
      {state && state.sent > 0 && <span className="push muted figure">{exact(state.sent)} sent</span>}
    </td>
  );
}

export function DifferenceGrid({ comparison, onOpen }: { comparison: ShownComparison; onOpen(item: Item): void }) {
  const { sides, differing } = comparison;
  const frame = useRef<HTMLDivElement>(null);
  const selected = useChoices((choices) => choices.selected);
  const [left, right] = useMemo(
    () => mapPair(sides, ({ view }) => new Map(view.rows.map((row) => [row.item, row]))),
    [sides],
  );
  const list = useVirtualizer({
    count: differing.length,
    getScrollElement: () => frame.current,
    estimateSize: () => ROW_HEIGHT,
    scrollMargin: ROW_HEIGHT,
    scrollPaddingStart: ROW_HEIGHT,
    overscan: 4,
  });
  const indexOf = (item: Item | undefined) => (item === undefined ? -1 : differing.indexOf(item));
  const reveal = useEffectEvent((item: Item | undefined) => indexOf(item) >= 0 && list.scrollToIndex(indexOf(item)));
  useEffect(() => void reveal(selected), [selected]);

  const onKeyDown = (event: KeyboardEvent) => {
    const move = MOVES[event.key];
    if (move) select(differing[Math.max(0, Math.min(differing.length - 1, indexOf(selected) + move))]);
    else if (event.key === "Enter" && event.target === frame.current && selected !== undefined) onOpen(selected);
    else return;
    event.preventDefault();
  };
  const inSight = list.getVirtualItems();

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys move the selection from here
    // biome-ignore lint/a11y/noStaticElementInteractions: as above
    <div ref={frame} className="grid" tabIndex={0} onKeyDown={onKeyDown}>
      <table aria-rowcount={differing.length + 1} style={{ height: list.getTotalSize() + ROW_HEIGHT }}>
        <thead>
          <tr>
            <th data-column="number">#</th>
            <th>Kind</th>
            <th data-column="content">Content</th>
            <th data-column="side">{nameOf(sides[0].contender)}</th>
            <th data-column="side">{nameOf(sides[1].contender)}</th>
            <th data-column="open" aria-label="Open" />
          </tr>
        </thead>
        <tbody style={{ translate: `0 ${(inSight[0]?.start ?? ROW_HEIGHT) - ROW_HEIGHT}px` }}>
          {inSight.map(({ index }) => {
            const item = at(differing, index);
            const { speaker, subject, preview } = at(sides[0].file.outline.rows, item);
            return (
              <tr
                key={item}
                aria-rowindex={index + 2}
                aria-current={item === selected}
                onClick={() => select(item)}
                onDoubleClick={() => onOpen(item)}
              >
                <td data-column="number">{item + 1}</td>
                <td>{speaker}</td>
                <td data-column="content">
                  {subject && <span className="subject">{subject}</span>}
                  {preview}
                </td>
                <FateCell state={left.get(item)} />
                <FateCell state={right.get(item)} />
                <td data-column="open">
                  <button
                    type="button"
                    className="note link"
                    aria-label={`Open message ${item + 1}`}
                    onClick={() => onOpen(item)}
                  >
                    Open
                  </button>
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
