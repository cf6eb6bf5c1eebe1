import { headOf, tailOf } from "./text";

// Arguments and many results are JSON, where a line break or an accent may be spelled as an escape.
const SPACE = String.raw`(?:\s|\\[nrt])`;
const WORD_CHARACTER = /[\p{L}\p{N}_]/u;

const unicodeEscapes = (character: string) =>
  character
    .split("")
    .map((unit) => String.raw`\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
    .join("");

function spellingsOf(character: string): string {
  if (/['‘’]/.test(character)) return String.raw`(?:['‘’]|\\u201[89])`;
  if (/["“”]/.test(character)) return String.raw`(?:\\?["“”]|\\u201[cd])`;
  if (character === "\\") return String.raw`\\{1,2}`;
  if (character <= "~") return character.replace(/[$()*+.?[\]^{|}/]/, "\\$&");
  const escapes = new Set([character.toLowerCase(), character.toUpperCase()].map(unicodeEscapes));
  return `(?:${[character, ...escapes].join("|")})`;
}

/** Matches a phrase whatever its case and spacing. Nothing matches a blank phrase. */
export function phrasePattern(phrase: string): RegExp {
  let source = "";
  let previous = "";
  for (const [, gap, character = ""] of phrase.trim().matchAll(/(\s*)(\S)/gu)) {
    const betweenWords = WORD_CHARACTER.test(previous) && WORD_CHARACTER.test(character);
    if (previous && !betweenWords) source += `${SPACE}*`;
    else if (gap) source += `${SPACE}+`;
    source += spellingsOf(character);
    previous = character;
  }
  return new RegExp(source || "(?!)", "giu");
}

const FARTHEST_BOUNDARY = 300;
const UP_TO_LAST_START = /^.*(?:\n|\\n|[.!?] |[{,]\s*(?="[^"\n]*":))/s;
const FIRST_END = /\n|\\n|(?<=[.!?])\s|(?=,\s*"[^"\n]*":)|(?<=["\d\]el])(?=\s*\}(?:[,\]}\s]|$))/;

/** The sentence, line or JSON field around `text[start..end)`, verbatim. */
export function passageAround(text: string, start: number, end: number): string {
  const before = tailOf(text.slice(0, start), FARTHEST_BOUNDARY);
  const after = headOf(text.slice(end), FARTHEST_BOUNDARY);
  const opening = before.slice(UP_TO_LAST_START.exec(before)?.[0].length ?? 0);
  const endsSentence = /[.!?]$/.test(text.slice(start, end)) && /^\s/.test(after);
  const closing = endsSentence ? "" : after.slice(0, FIRST_END.exec(after)?.index);
  return (opening + text.slice(start, end) + closing).trim();
}
