import { headOf, tailOf } from "../transcript/text";
import type { Mention } from "./compaction-mentions";

/** Kept in what took the source's place, still in view elsewhere, lost, or behind a summary that cannot be read. */
export type FactFate = "kept" | "elsewhere" | "lost" | "unknown";

export interface Piece {
  text: string;
  /** Set where the piece is a fact. */
  fate?: FactFate;
}

/** A stretch of marked text, short enough to lay out at once. */
export interface Block {
  /** On the first block of a message. */
  heading?: string;
  pieces: Piece[];
}

const BLOCK_LENGTH = 1500;
const EXCERPT_MARGIN = 70;

/** All of a text, with its facts marked. A block ends between lines where it can, and never inside a fact. */
export function blocksOf(
  heading: string,
  text: string,
  mentions: readonly Mention[],
  fateOf: (fact: string) => FactFate,
): Block[] {
  let pieces: Piece[] = [];
  const blocks: Block[] = [{ heading, pieces }];
  let blockStart = 0;
  let done = 0;
  const add = (end: number, fate?: FactFate) => {
    if (end > done) pieces.push({ text: text.slice(done, end), fate });
    done = end;
  };
  const addPlain = (end: number) => {
    while (end - blockStart > BLOCK_LENGTH) {
      const from = Math.max(done, blockStart + BLOCK_LENGTH);
      const stop = Math.min(end, blockStart + 2 * BLOCK_LENGTH);
      const lineEnd = text.slice(from, stop).indexOf("\n");
      if (lineEnd < 0 && end < blockStart + 2 * BLOCK_LENGTH) break;
      add(lineEnd < 0 ? Math.max(done, headOf(text, stop).length) : from + lineEnd + 1);
      pieces = [];
      blocks.push({ pieces });
      blockStart = done;
    }
    add(end);
  };
  for (const { fact, start, end } of mentions) {
    if (start < done) continue;
    addPlain(start);
    add(end, fateOf(fact));
  }
  addPlain(text.length);
  return blocks;
}

/** A mention with the words around it, on one line. */
export function excerptOf(text: string, { fact, start, end }: Mention, fate: FactFate): Piece[] {
  const lead = tailOf(text.slice(0, start), EXCERPT_MARGIN);
  const trail = headOf(text.slice(end), EXCERPT_MARGIN);
  const flat = (margin: string) => margin.replace(/\s+/g, " ");
  return [
    { text: (lead.length < start ? "…" : "") + flat(lead) },
    { text: fact, fate },
    { text: flat(trail) + (end + trail.length < text.length ? "…" : "") },
  ];
}
