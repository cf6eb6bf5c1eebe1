import { SHORTEST_REAL_KEY } from "./settings";

const PLACEHOLDER = "[key]";
const TELLING_RUN = 6;
const TELLING_END = 4;

function sharesRun(word: string, key: string): boolean {
  const length = Math.min(TELLING_RUN, key.length);
  for (let start = 0; start + length <= word.length; start++) {
    if (key.includes(word.slice(start, start + length))) return true;
  }
  return false;
}

/** As in "sk-a***wxyz" or "ending in wxyz". */
const showsAnEnd = (word: string, key: string) =>
  word.split(/[^\w-]+/).some((piece) => piece.length >= TELLING_END && (key.startsWith(piece) || key.endsWith(piece)));

/** For a server's error text: every word that holds the key or a part of it goes. */
export const withoutKeyParts = (text: string, key: string): string =>
  key ? text.replace(/\S+/g, (word) => (sharesRun(word, key) || showsAnEnd(word, key) ? PLACEHOLDER : word)) : text;

/** For a model's reply or an export, which must otherwise stay as written. */
export const withoutKey = (text: string, key: string): string =>
  key.length >= SHORTEST_REAL_KEY ? text.replaceAll(key, PLACEHOLDER) : text;
