import { InputError } from "../transcript/input-error";
import { isObject, type JsonObject, parseJson } from "./json";
import { whyNotJson } from "./refusals";
import type { Warnings } from "./warnings";

const PROGRESS_STEPS = 100;

/** A file's JSON objects: its root, the elements of its root list, or its lines. A nested list becomes `{ messages }`. */
export function parseRecords(text: string, warnings: Warnings, onProgress?: (fraction: number) => void): JsonObject[] {
  const content = text.replace(/^\uFEFF/, "");
  const root = parseJson(content);
  const values = root === undefined ? parseLines(content, warnings, onProgress) : [root];
  const elements = values.length === 1 ? values.flat() : values;
  return elements.flatMap((element) => {
    if (Array.isArray(element)) return [{ messages: element }];
    if (isObject(element)) return [element];
    warnings.add("list entry that is not an object, skipped");
    return [];
  });
}

function parseLines(text: string, warnings: Warnings, onProgress?: (fraction: number) => void): unknown[] {
  // Line feeds only: U+2028 and U+2029 are legal inside a JSON string.
  const lines = text.split("\n");
  const linesPerStep = Math.ceil(lines.length / PROGRESS_STEPS);
  const values: unknown[] = [];
  let skipped = 0;
  let opensWithRecord = false;

  lines.forEach((rawLine, index) => {
    if (index % linesPerStep === 0) onProgress?.(index / lines.length);
    const line = rawLine.trim();
    if (!line) return;
    const value = /^[{[]/.test(line) && /[}\]]$/.test(line) ? parseJson(line) : undefined;
    if (value === undefined) {
      skipped++;
      warnings.add(`line ${index + 1}: not JSON, skipped`);
      return;
    }
    opensWithRecord ||= skipped === 0;
    values.push(value);
  });

  // A line of prose or of a broken document can be valid alone, and must not pass for the whole file.
  const opensDocument = /^\s*[{[][ \t\r]*\n/.test(text);
  const isJsonLines = opensWithRecord || (!opensDocument && values.length >= Math.max(skipped, 1));
  if (!isJsonLines) throw new InputError(whyNotJson(text));
  return values;
}
