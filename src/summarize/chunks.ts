import type { Counter } from "../meter/counter";
import { headOf, tailOf } from "../transcript/text";

/** A headed text: one message, or a piece of one. */
export interface Passage {
  heading: string;
  text: string;
  /** Of the text alone. */
  tokens: number;
}

const CONTINUED = ", continued";
const GAP = "\n[…]\n";

// The brackets and line feeds around a heading, and the word that marks a later piece.
const HEADING_EXTRA = 8;

// Bounds the text that is counted to find one piece of a huge message.
const MOST_CHARACTERS_PER_TOKEN = 6;

// With less room than this left, a long message starts in the next chunk.
const SMALLEST_PIECE = 50;

export const chunkText = (chunk: readonly Passage[]): string =>
  chunk.map(({ heading, text }) => `[${heading}]\n${text}`).join("\n\n");

export const passageSize = ({ heading, tokens }: Passage, count: Counter): number =>
  count(heading) + HEADING_EXTRA + tokens;

/** As much of one end as fits, and never less than one character. */
function endWithin(endOf: typeof headOf, text: string, room: number, count: Counter): string {
  let end = endOf(text, Math.max(2, room * MOST_CHARACTERS_PER_TOKEN));
  for (let tokens = count(end); tokens > room && end.length > 2; tokens = count(end)) {
    end = endOf(end, Math.max(2, Math.floor((end.length * room * 0.98) / tokens)));
  }
  return end;
}

/** The text, or else its start and end. */
export function abridged(text: string, room: number, count: Counter): string {
  if (count(text) <= room) return text;
  const half = Math.floor((room - count(GAP)) / 2) - 1;
  return endWithin(headOf, text, half, count) + GAP + endWithin(tailOf, text, half, count);
}

/** Ends between lines or words where that costs little, so that a path or id stays whole. */
function firstPiece(text: string, room: number, count: Counter): string {
  const head = endWithin(headOf, text, room, count);
  if (head.length === text.length) return head;
  const boundary = [head.lastIndexOf("\n"), head.lastIndexOf(" ")].find((index) => index > head.length * 0.8);
  return boundary ? head.slice(0, boundary) : head;
}

/** Packs passages, in order and with nothing left out, into chunks of at most `room` tokens. */
export function inChunks(passages: readonly Passage[], room: number, count: Counter): Passage[][] {
  let chunk: Passage[] = [];
  const chunks = [chunk];
  let free = room;
  const startChunk = () => {
    chunk = [];
    chunks.push(chunk);
    free = room;
  };
  const add = (passage: Passage) => {
    chunk.push(passage);
    free -= passageSize(passage, count);
  };

  for (const passage of passages) {
    const size = passageSize(passage, count);
    if (size <= room) {
      if (size > free) startChunk();
      add(passage);
      continue;
    }
    const overhead = size - passage.tokens;
    for (let rest = passage.text, heading = passage.heading; rest; heading = passage.heading + CONTINUED) {
      if (chunk.length > 0 && (rest !== passage.text || free - overhead < SMALLEST_PIECE)) startChunk();
      const text = firstPiece(rest, free - overhead, count);
      add({ heading, text, tokens: count(text) });
      rest = rest.slice(text.length);
    }
  }
  return chunks;
}
