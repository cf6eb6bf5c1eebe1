const GROUPED = new Intl.NumberFormat("en-US");
const LISTED = new Intl.ListFormat("en-GB");

/** 23,400 */
export const exact = (tokens: number): string => GROUPED.format(tokens);

/** 23.4k */
export function brief(tokens: number): string {
  const size = Math.abs(tokens);
  if (size < 1000) return String(tokens);
  if (size < 99_950) return `${(tokens / 1000).toFixed(1)}k`;
  return size < 999_500 ? `${Math.round(tokens / 1000)}k` : `${Number((tokens / 1e6).toFixed(2))}M`;
}

export const percent = (fraction: number): string => `${Number((fraction * 100).toFixed(1))}%`;

/** 1 call, 2 calls */
export const plural = (count: number, noun: string, nouns = `${noun}s`): string =>
  `${exact(count)} ${count === 1 ? noun : nouns}`;

/** call 2, call 5 and call 9 */
export const listText = (items: string[]): string => LISTED.format(items);

/** A whole number as people type it: 8000, 8,000, 8 000, 8k or 1.5M. "8.000" is ambiguous, and is refused. */
export function parseTokenCount(text: string): number | undefined {
  const typed = text.trim().toLowerCase();
  if (/^(\d+|\d{1,3}([,_\s]\d{3})+)$/.test(typed)) return Number(typed.replace(/\D/g, ""));
  const [, amount, suffix] = /^(\d+(?:\.\d+)?)\s?([km])$/.exec(typed) ?? [];
  return suffix ? Math.round(Number(amount) * (suffix === "k" ? 1e3 : 1e6)) : undefined;
}

/** A number as people type it: 2.5, 2,5 or $2.50. In "1,000" the comma groups thousands, as it does on screen. */
export function parseDecimal(text: string): number | undefined {
  const typed = text.trim().replace(/^\$\s*/, "");
  if (/^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(typed)) return Number(typed.replaceAll(",", ""));
  return /^\d*[.,]?\d+$/.test(typed) ? Number(typed.replace(",", ".")) : undefined;
}

/** Sorted numbers as runs: 2–5, 8, 11–12. */
export function rangesOf(numbers: readonly number[]): [first: number, last: number][] {
  const ranges: [number, number][] = [];
  for (const number of numbers) {
    const last = ranges.at(-1);
    if (last && last[1] === number - 1) last[1] = number;
    else ranges.push([number, number]);
  }
  return ranges;
}

export const rangeText = ([first, last]: readonly [number, number]): string =>
  first === last ? String(first) : `${first}–${last}`;

/** Rounds to two significant digits, for figures that a person would have typed. */
export const tidy = (tokens: number): number => Math.round(Number(tokens.toPrecision(2)));
