import { PATTERNS, type SensitiveKind } from "./patterns";

export interface Hit {
  kind: SensitiveKind;
  start: number;
  /** Of a home path, the user's name alone. */
  value: string;
}

/** Likely secrets, e-mail addresses and home paths, in order. Hits that overlap become one. */
export function findSensitive(text: string): Hit[] {
  const found = PATTERNS.flatMap(({ kind, regex, accepts }) =>
    [...text.matchAll(regex)].flatMap((match): Hit[] => {
      const value = match.groups?.value ?? "";
      const start = match.indices?.groups?.value?.[0] ?? 0;
      return !accepts || accepts(value) ? [{ kind, start, value }] : [];
    }),
  ).sort((a, b) => a.start - b.start);

  const hits: Hit[] = [];
  for (const hit of found) {
    const last = hits.at(-1);
    if (!last || hit.start >= endOf(last)) hits.push(hit);
    else if (endOf(hit) > endOf(last)) last.value = text.slice(last.start, endOf(hit));
  }
  return hits;
}

const endOf = ({ start, value }: Hit) => start + value.length;

export function replaceSensitive(text: string, placeholderOf: (hit: Hit) => string): string {
  let result = "";
  let from = 0;
  for (const hit of findSensitive(text)) {
    result += text.slice(from, hit.start) + placeholderOf(hit);
    from = endOf(hit);
  }
  return result + text.slice(from);
}

export const PLACEHOLDER_NAMES: Record<SensitiveKind, string> = { secret: "secret", email: "email", home: "user" };

/** Replaces likely secrets, e-mail addresses and home paths. Valid JSON stays valid. */
export const redact = (text: string): string => replaceSensitive(text, ({ kind }) => `[${PLACEHOLDER_NAMES[kind]}]`);
