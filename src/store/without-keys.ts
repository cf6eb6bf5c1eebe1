import { withoutKey } from "../summarize/scrub";
import { realKeys } from "../summarize/settings";
import { useSummarizer } from "./summarizer";

const escaped = (text: string) => JSON.stringify(text).slice(1, -1);

export const enteredKeys = (): string[] => realKeys(Object.values(useSummarizer.getState().keys));

/** A workspace is JSON that holds JSON, so a key may be escaped twice. */
export const jsonWithoutKeys = (json: string): string =>
  [...new Set(enteredKeys().flatMap((key) => [escaped(escaped(key)), escaped(key)]))].reduce(withoutKey, json);
