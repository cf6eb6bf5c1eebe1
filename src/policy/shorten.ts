import { type Part, textPart } from "../transcript/message";
import { headOf, parseArguments, tailOf } from "../transcript/text";

/** Keeps `length` characters, half from each end, around a marker. A text that would not get shorter stays whole. */
function cutMiddle(text: string, length: number): string {
  const head = headOf(text, Math.ceil(length / 2));
  const tail = tailOf(text, Math.floor(length / 2));
  const cut = text.length - head.length - tail.length;
  const marker = `\n[… ${cut.toLocaleString("en-US")} characters clipped …]\n`;
  return cut > marker.length ? head + marker + tail : text;
}

// Paths, ids and flags say what a call was for, and cost little.
const SHORT_VALUE = 120;

/** Rewrites a call's bulky values, keeping its arguments a valid JSON object. */
export function shortenArguments(args: string, shorten: (value: string) => string): string {
  const fields = Object.entries(parseArguments(args) ?? { input: args }).map(([name, value]) => {
    const text = typeof value === "string" ? value : JSON.stringify(value);
    const short = text.length > SHORT_VALUE ? shorten(text) : text;
    return { name, value: short === text ? value : short, changed: short !== text };
  });
  if (!fields.some((field) => field.changed)) return args;
  return JSON.stringify(Object.fromEntries(fields.map(({ name, value }) => [name, value])));
}

/** Keeps about `share` of each part. Reasoning goes whole, since a signed block is refused once it is cut. */
export function clipParts(parts: readonly Part[], share: number): Part[] {
  const clip = (text: string) => cutMiddle(text, Math.floor(text.length * share));
  const clipped = parts.flatMap((part): Part[] => {
    if (part.type === "tool-call") return [{ ...part, args: shortenArguments(part.args, clip) }];
    if (part.type === "image") return [textPart("[image clipped]")];
    return part.type === "reasoning" ? [] : [textPart(clip(part.text))];
  });
  return clipped.length > 0 ? clipped : [textPart("[reasoning clipped]")];
}
