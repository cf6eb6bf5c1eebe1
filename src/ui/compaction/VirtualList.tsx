import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useRef } from "react";
import { at } from "../../transcript/lists";

interface VirtualListProps<Entry> {
  label: string;
  entries: readonly Entry[];
  estimatedHeight: number;
  children(entry: Entry): ReactNode;
}

/** Lays out only what is on screen, so nothing has to be cut. */
export function VirtualList<Entry>({ label, entries, estimatedHeight, children }: VirtualListProps<Entry>) {
  const frame = useRef<HTMLElement>(null);
  const list = useVirtualizer({
    count: entries.length,
    getScrollElement: () => frame.current,
    estimateSize: () => estimatedHeight,
    overscan: 3,
  });
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section ref={frame} className="compaction-frame" aria-label={label} tabIndex={0}>
      <div style={{ height: list.getTotalSize(), position: "relative" }}>
        {list.getVirtualItems().map(({ index, start }) => (
          <div
            key={index}
            data-index={index}
            ref={list.measureElement}
            style={{ position: "absolute", top: start, width: "100%" }}
          >
            {children(at(entries, index))}
          </div>
        ))}
      </div>
    </section>
  );
}
