import type { Part, ToolCallPart } from "./message";

/** Everything the model can read of a part. */
export function partText(part: Part): string {
  if (part.type === "tool-call") return `${part.name} ${part.args}`;
  return part.type === "image" ? "[image]" : part.text;
}

export const partsText = (parts: readonly Part[]): string => parts.map(partText).filter(Boolean).join("\n");

/** The text parts alone: what was said, without reasoning or tool calls. */
export const spokenText = (parts: readonly Part[]): string => partsText(parts.filter((part) => part.type === "text"));

const splitsPair = (text: string, index: number) => (text.codePointAt(index - 1) ?? 0) > 0xffff;

/** At most `length` code units from the start, never half a character. */
export const headOf = (text: string, length: number): string =>
  text.slice(0, splitsPair(text, length) ? length - 1 : length);

/** At most `length` code units from the end, never half a character. */
export function tailOf(text: string, length: number): string {
  const start = Math.max(0, text.length - length);
  return text.slice(splitsPair(text, start) ? start + 1 : start);
}

/** Any white space but a lone space, which is the usual kind and would be slow to replace with itself. */
const ODD_SPACING = /\s{2,}|[^\S ]/g;

/** Each run of white space becomes one space. */
export const singleSpaced = (text: string): string => text.replace(ODD_SPACING, " ");

/** The start of a text on one line. */
export function oneLine(text: string, length: number): string {
  const start = headOf(text.trimStart(), length * 4);
  const line = singleSpaced(start).trim();
  return line.length > length ? `${headOf(line, length - 1)}…` : line;
}

/** Far beyond any real transcript, and well within what the call stack allows when JSON is written again. */
export const DEEPEST_NESTING = 200;

const nestsWithin = (value: unknown, levels: number): boolean =>
  typeof value !== "object" ||
  value === null ||
  (levels > 0 && Object.values(value).every((child) => nestsWithin(child, levels - 1)));

/** A call's arguments, if they are a JSON object. One that is too deep to be written again counts as plain text. */
export function parseArguments(args: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(args);
    const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
    return isObject && nestsWithin(value, DEEPEST_NESTING) ? (value as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}

/** One argument a line, with strings unescaped so that code reads as code. */
export function argumentsText(args: string): string {
  const fields = Object.entries(parseArguments(args) ?? {});
  if (fields.length === 0) return args;
  return fields
    .map(([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value, null, 2)}`)
    .join("\n");
}

const MAIN_ARGUMENT_NAMES = [
  /^(command|cmd|pattern|query|url)$/i,
  /path$|^file(_?name)?$/i,
  /id$|^(name|description)$/i,
];

/** The argument that says what a call was about: its command, path, query or id. */
export function mainArgument({ args }: ToolCallPart): string {
  const parsed = parseArguments(args);
  if (!parsed) return args;
  const entries = Object.entries(parsed).flatMap(([name, value]) => {
    const words = [value].flat();
    const isPlain = words.every((word) => typeof word === "string" || typeof word === "number");
    return isPlain ? [{ name, value: words.join(" ") }] : [];
  });
  const named = MAIN_ARGUMENT_NAMES.flatMap((pattern) => entries.filter(({ name }) => pattern.test(name)));
  return (named[0] ?? entries[0])?.value ?? "";
}

// Some agents begin every command this way, which would make them all read alike.
const CHANGE_OF_FOLDER = /^cd (?:"[^"]*"|'[^']*'|\S+) && /;

/** A call's main argument on one line. A long path keeps its end, where the file's name is. */
export function shortArgument(call: ToolCallPart, length: number): string {
  const argument = mainArgument(call).replace(CHANGE_OF_FOLDER, "");
  const isLongPath = argument.length > length && /^[~./\\\w][^\s:]*$/.test(argument);
  return isLongPath ? `…${tailOf(argument, length - 1)}` : oneLine(argument, length);
}

/** Sentences and lines, trimmed. */
export const sentencesOf = (text: string): string[] =>
  text
    .split(/\n|(?<=[^\d\s][.!?]) |(?<=[。！？])/)
    .map((sentence) => sentence.trim())
    .filter(Boolean);
