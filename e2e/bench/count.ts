// Counts a JSON list of texts in a fresh process, so that loading the vocabulary is timed and no memo is warm.
import { readFileSync } from "node:fs";
import { loadCounter } from "../../src/meter/counter";

const COUNTERS = {
  ctxscope: () => loadCounter("o200k_base"),
  async "js-tiktoken"() {
    const { Tiktoken } = await import("js-tiktoken/lite");
    const tiktoken = new Tiktoken((await import("js-tiktoken/ranks/o200k_base")).default);
    return (text) => tiktoken.encode(text, [], []).length;
  },
  async "gpt-tokenizer"() {
    const { countTokens } = await import("gpt-tokenizer/encoding/o200k_base");
    const asText = { disallowedSpecial: new Set() };
    return (text) => countTokens(text, asText);
  },
};

const [counter, path] = process.argv.slice(2);
const texts = JSON.parse(readFileSync(path, "utf8"));
const start = performance.now();
const count = await COUNTERS[counter]();
const loaded = performance.now();
const counts = texts.map((text) => count(text));
const end = performance.now();
console.log(JSON.stringify({ milliseconds: end - start, counting: end - loaded, counts }));
