import { decode } from "gpt-tokenizer/encoding/o200k_base";

// Common English and code words, roughly by frequency.
const WORDS = Array.from({ length: 60_000 }, (_, rank) => decode([rank]))
  .filter((token) => /^ [a-z]{2,}$/.test(token))
  .map((token) => token.trim());

/** Varied text, the same for the same seed. */
export function writer(seed) {
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const below = (limit) => Math.floor(random() * limit);
  const several = (count, make, separator) => Array.from({ length: count }, make).join(separator);
  const word = () => WORDS[Math.floor(WORDS.length ** random()) - 1];
  const name = () => word() + word().replace(/./, (letter) => letter.toUpperCase());
  const hash = (length) => several(length, () => below(16).toString(16), "");
  const path = () => `src/${WORDS[200 + below(20)]}/${WORDS[400 + below(60)]}.ts`;
  const sentence = () => `${several(5 + below(14), word, " ").replace(/./, (letter) => letter.toUpperCase())}.`;
  const lines = {
    prose: () => several(1 + below(3), sentence, " "),
    code: () => `${" ".repeat(2 * below(4))}const ${name()} = await ${word()}.${name()}(${word()}, ${below(500)});`,
    log: () => `12:${10 + below(50)}:${10 + below(50)} INFO ${path()}:${below(900)} ${hash(8)} ${sentence()}`,
    json: () => JSON.stringify({ id: hash(12), [word()]: below(1e6), [name()]: several(4, word, " ") }),
    chinese: () => `${several(8 + below(20), () => String.fromCodePoint(0x4e00 + below(900)), "")}。`,
  };
  const text = (kind, length) => {
    let written = "";
    while (written.length < length) written += `${lines[kind]()}\n`;
    return written;
  };
  return { random, below, hash, path, name, sentence, text };
}
