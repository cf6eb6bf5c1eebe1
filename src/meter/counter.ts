import { memoize } from "../transcript/lists";
import { countMerged } from "./merge";
import { indexVocabulary } from "./vocabulary";

export type Encoding = "o200k_base" | "cl100k_base";

/** The number of tokens in a text. Special-token text is ordinary text. */
export type Counter = (text: string) => number;

export interface Vocabulary {
  pattern: string;
  packedRanks: string;
}

const VOCABULARIES = {
  o200k_base: () => import("js-tiktoken/ranks/o200k_base"),
  cl100k_base: () => import("js-tiktoken/ranks/cl100k_base"),
};

// Bounds the memo on text that never repeats, such as hashes and base64.
const MOST_REMEMBERED_PIECES = 500_000;

export function createCounter({ pattern, packedRanks }: Vocabulary): Counter {
  const pieces = new RegExp(pattern, "gu");
  const rankOf = indexVocabulary(packedRanks);
  const encoder = new TextEncoder();
  const known = new Map<string, number>();
  let bytes = new Uint8Array(1024);

  const countPiece = (piece: string) => {
    if (bytes.length < piece.length * 3) bytes = new Uint8Array(piece.length * 3);
    const tokens = countMerged(bytes, encoder.encodeInto(piece, bytes).written, rankOf);
    if (known.size === MOST_REMEMBERED_PIECES) known.clear();
    known.set(piece, tokens);
    return tokens;
  };

  return (text) => {
    let tokens = 0;
    for (const piece of text.match(pieces) ?? []) tokens += known.get(piece) ?? countPiece(piece);
    return tokens;
  };
}

export async function loadVocabulary(encoding: Encoding): Promise<Vocabulary> {
  const { default: vocabulary } = await VOCABULARIES[encoding]();
  return { pattern: vocabulary.pat_str, packedRanks: vocabulary.bpe_ranks };
}

// Marked pure so that a shared file, which brings its own vocabulary, is built without these.
export const loadCounter = /* @__PURE__ */ memoize(async (encoding: Encoding) =>
  createCounter(await loadVocabulary(encoding)),
);
