import type { Counter } from "../../meter/counter";
import { memoize } from "../../transcript/lists";
import { parseArguments } from "../../transcript/text";
import type { Filter } from "./filter";

/** One token each, in both vocabularies. */
const WORDS = ["x", "xx", "xxx", "xxxx"];
const SENTENCE_TOKENS = 18;
/** Enough for two fillers never to be alike. */
const TELLING_TOKENS = 16;
const ARGUMENT_FRAME_TOKENS = 4;

/** Sentences that differ from each other, so that an extract has as many to pick from. The seed owes nothing to the text. */
function filler(seed: number, tokens: number): string {
  let state = Math.imul(seed, 0x9e3779b1);
  let text = "";
  for (let token = 1; token <= tokens; token++) {
    const digit = (token - 1) % TELLING_TOKENS;
    if (digit === 0) state = (Math.imul(state, 1664525) + 1013904223) ^ (state >>> 15);
    text += token % SENTENCE_TOKENS === 0 ? "." : ` ${WORDS[(state >>> (2 * digit)) & 3]}`;
  }
  return text.trimStart();
}

/** Swaps every text for filler of as many tokens, so that clipping and summarizing have something of its size to cut. */
export function shapeFilter(count: Counter, label: Filter["label"]): Filter {
  let seeds = 0;
  const numbered = (name: string) => {
    let last = 0;
    return memoize((_text: string) => `${name}${++last}`);
  };
  const argumentsOf = memoize((args: string) => {
    const tokens = Math.max(TELLING_TOKENS, count(args) - ARGUMENT_FRAME_TOKENS);
    return JSON.stringify({ input: filler(++seeds, tokens) });
  });
  return {
    privacy: "shape",
    label,
    id: numbered("call_"),
    prose: memoize((text: string) => filler(++seeds, count(text))),
    // Two calls are the same however their JSON is spaced.
    json: (args) => argumentsOf(JSON.stringify(parseArguments(args) ?? args)),
    phrase: numbered("hidden phrase "),
  };
}
