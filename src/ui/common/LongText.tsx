import { useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useMemo, useRef } from "react";
import { headOf } from "../../transcript/text";
import { Marked } from "./Marked";
import { MeasuredRows } from "./MeasuredRows";

const LONGEST_PLAIN = 40_000;
const CHUNK = 4000;

interface LongTextProps {
  text: string;
  pattern?: RegExp;
}

function chunksOf(text: string): string[] {
  const chunks: string[] = [];
  for (let start = 0; start < text.length; ) {
    const piece = headOf(text.slice(start, start + CHUNK + 1), CHUNK);
    const chunk = piece.length < CHUNK - 1 ? piece : piece.slice(0, piece.lastIndexOf("\n") + 1) || piece;
    chunks.push(chunk);
    start += chunk.length;
  }
  return chunks;
}

function VirtualText({ text, pattern }: LongTextProps) {
  const frame = useRef<HTMLDivElement>(null);
  const chunks = useMemo(() => chunksOf(text), [text]);
  const list = useVirtualizer({
    count: chunks.length,
    getScrollElement: () => frame.current,
    estimateSize: () => 1200,
  });
  useEffect(() => {
    if (pattern)
      list.scrollToIndex(
        Math.max(
          0,
          chunks.findIndex((chunk) => chunk.search(pattern) >= 0),
        ),
      );
  }, [chunks, pattern, list]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div ref={frame} className="text long-text" tabIndex={0}>
      <MeasuredRows list={list}>{(index) => <Marked text={chunks[index] ?? ""} pattern={pattern} />}</MeasuredRows>
    </div>
  );
}

/** Text of any length. Laying out megabytes at once would freeze the page. */
export const LongText = (props: LongTextProps) =>
  props.text.length > LONGEST_PLAIN ? (
    <VirtualText {...props} />
  ) : (
    <div className="text">
      <Marked {...props} />
    </div>
  );
