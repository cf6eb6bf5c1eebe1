import { InputError } from "../transcript/input-error";
import { exact } from "../transcript/numbers";

/** Leaves room under the longest string a browser can hold, about 512 MB. */
const MOST_BYTES = 300_000_000;
const MOST_MESSAGES = 200_000;
/** Far beyond any real transcript, and well within what the call stack allows when JSON is written again. */
const DEEPEST_NESTING = 200;

export function checkSize(bytes: number): void {
  if (bytes <= MOST_BYTES) return;
  throw new InputError(
    `This file holds more than ${MOST_BYTES / 1e6} MB, the most that ctxscope opens. Split it, for example with head.`,
  );
}

export function checkMessageCount(count: number): void {
  if (count <= MOST_MESSAGES) return;
  throw new InputError(
    `A conversation here has ${exact(count)} messages, and ctxscope opens up to ${exact(MOST_MESSAGES)}. Split the file.`,
  );
}

export function checkNesting(value: unknown, depth = 0): void {
  if (typeof value !== "object" || value === null) return;
  if (depth > DEEPEST_NESTING) {
    throw new InputError(`This JSON is nested more than ${DEEPEST_NESTING} levels deep, the most that ctxscope opens.`);
  }
  for (const child of Array.isArray(value) ? value : Object.values(value)) checkNesting(child, depth + 1);
}
