import type { ReactNode } from "react";

/** Text with each match of a global pattern highlighted. */
export function Marked({ text, pattern }: { text: string; pattern?: RegExp }) {
  if (!pattern) return text;
  const pieces: ReactNode[] = [];
  let end = 0;
  for (const { index, 0: match } of text.matchAll(pattern)) {
    pieces.push(text.slice(end, index), <mark key={index}>{match}</mark>);
    end = index + match.length;
  }
  return [...pieces, text.slice(end)];
}
