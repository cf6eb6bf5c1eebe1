import { withoutKey } from "../summarize/scrub";
import { bareKey, SHORTEST_REAL_KEY } from "../summarize/settings";
import { useSummarizer } from "./summarizer";

const escaped = (text: string) => JSON.stringify(text).slice(1, -1);

export const enteredKeys = (): string[] =>
  Object.values(useSummarizer.getState().keys)
    .map(bareKey)
    .filter((key) => key.length >= SHORTEST_REAL_KEY);

/** A workspace is JSON that holds JSON, so a key may be escaped twice. */
export const jsonWithoutKeys = (json: string): string =>
  [...new Set(enteredKeys().flatMap((key) => [escaped(escaped(key)), escaped(key)]))].reduce(withoutKey, json);
