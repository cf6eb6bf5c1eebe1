import { type ReactTable, useTable } from "@tanstack/react-table";
import { useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, useEffect, useEffectEvent, useMemo, useRef } from "react";
import { useChoices } from "../../store/choices";
import { inspect } from "../../store/navigation";
import { SortableHeader } from "../common/SortableHeader";
import { type Columns, features, getRowId, type TableRow } from "./columns";

const ROW_HEIGHT = 27;
const MOVES: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 };

interface GridProps {
  /** Sorts and filters. */
  table: ReactTable<typeof features, TableRow>;
  columns: Columns;
  /** In the order shown. */
  rows: TableRow[];
}

/** Builds and draws only the rows in sight. */
export function Grid({ table, columns, rows }: GridProps) {
  const frame = useRef<HTMLDivElement>(null);
  const selected = useChoices((choices) => choices.selected);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => frame.current,
    estimateSize: () => ROW_HEIGHT,
    scrollMargin: ROW_HEIGHT,
    scrollPaddingStart: ROW_HEIGHT,
    overscan: 4,
  });
  const indexOf = (item: number | undefined) => rows.findIndex((row) => row.item === item);
  const reveal = useEffectEvent((item: number | undefined) => indexOf(item) >= 0 && list.scrollToIndex(indexOf(item)));
  useEffect(() => void reveal(selected), [selected]);

  const onKeyDown = (event: KeyboardEvent) => {
    const move = MOVES[event.key];
    if (!move) return;
    event.preventDefault();
    inspect(rows[Math.max(0, Math.min(rows.length - 1, indexOf(selected) + move))]?.item);
  };
  const inSight = list.getVirtualItems();
  const [first, count] = [inSight[0]?.index ?? 0, inSight.length];
  const data = useMemo(() => rows.slice(first, first + count), [rows, first, count]);
  const body = useTable({ features, columns, getRowId, data });

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys move the selection from here
    // biome-ignore lint/a11y/noStaticElementInteractions: as above
    <div ref={frame} className="grid" tabIndex={0} onKeyDown={onKeyDown}>
      <table aria-rowcount={rows.length + 1} style={{ height: list.getTotalSize() + ROW_HEIGHT }}>
        <thead>
          <tr>
            {table.getFlatHeaders().map((header) => (
              <SortableHeader key={header.id} column={header.column}>
                <table.FlexRender header={header} />
              </SortableHeader>
            ))}
          </tr>
        </thead>
        <tbody style={{ translate: `0 ${(inSight[0]?.start ?? ROW_HEIGHT) - ROW_HEIGHT}px` }}>
          {body.getRowModel().rows.map((row) => (
            <tr
              key={row.id}
              aria-rowindex={first + row.index + 2}
              aria-current={row.original.item === selected}
              onClick={() => inspect(row.original.item)}
            >
              {row.getAllCells().map((cell) => (
                <td key={cell.id} data-column={cell.column.id}>
                  <body.FlexRender cell={cell} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length === 0 && <p className="muted grid-empty">No message up to this call matches.</p>}
    </div>
  );
}
