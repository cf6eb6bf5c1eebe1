import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useRef } from "react";
import { at } from "../../transcript/lists";
import { MeasuredRows } from "../common/MeasuredRows";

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
      <MeasuredRows list={list}>{(index) => children(at(entries, index))}</MeasuredRows>
    </section>
  );
}
