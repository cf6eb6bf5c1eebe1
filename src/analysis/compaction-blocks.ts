import { groupBy } from "../transcript/lists";
import { headOf, singleSpaced, tailOf } from "../transcript/text";

/** Where a fact is written out in a text, for highlighting. Whether a text holds it is up to `keysOf`. */
export interface Mention {
  fact: string;
  start: number;
  end: number;
}

// Tool arguments are JSON, where a word may follow an escaped line feed.
const ESCAPE_OR_WORD = /\\+[nrt]?|(\w+)/g;
const ENDS_IN_ESCAPE = /\\[nrt]$/;

function longestWordOf(fact: string) {
  const words = Array.from(fact.matchAll(/\w+/g), ({ 0: word, index }) => ({ word, offset: index }));
  return words.reduce((longest, next) => (next.word.length >= longest.word.length ? next : longest), {
    word: "",
    offset: 0,
  });
}

function standsAlone(text: string, start: number, end: number): boolean {
  const lead = text.slice(Math.max(0, start - 2), start);
  const isJoinedAhead = /\w$/.test(lead) && /\w/.test(text.charAt(start)) && !ENDS_IN_ESCAPE.test(lead);
  return !isJoinedAhead && !/\w/.test(text.charAt(end));
}

/**
 * Finds facts as whole words, also inside a longer path, in order and the longest first.
 * Each is looked up by its longest word, so that thousands of facts cost one pass over a text.
 */
export function mentionFinder(facts: Iterable<string>): (text: string) => Mention[] {
  const byWord = groupBy(
    Array.from(facts, (fact) => ({ fact, ...longestWordOf(fact) })),
    ({ word }) => word,
  );
  return (text) => {
    const mentions: Mention[] = [];
    for (const { 1: word, index } of text.matchAll(ESCAPE_OR_WORD)) {
      for (const { fact, offset } of (word && byWord.get(word)) || []) {
        const start = index - offset;
        const end = start + fact.length;
        if (start >= 0 && text.startsWith(fact, start) && standsAlone(text, start, end)) {
          mentions.push({ fact, start, end });
        }
      }
    }
    return mentions.sort((a, b) => a.start - b.start || b.end - a.end);
  };
}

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
  return [
    { text: (lead.length < start ? "…" : "") + singleSpaced(lead) },
    { text: fact, fate },
    { text: singleSpaced(trail) + (end + trail.length < text.length ? "…" : "") },
  ];
}
