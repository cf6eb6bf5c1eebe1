import fc from "fast-check";
import { expect, test } from "vitest";
import { loadCounter } from "../meter/counter";
import { abridged, chunkText, inChunks } from "./chunks";

const count = await loadCounter("o200k_base");

const texts = fc
  .array(fc.tuple(fc.constantFrom("word ", "\n", "😀", "漢字", "x", "9f3a/", " "), fc.nat(300)), { maxLength: 6 })
  .map((runs) => runs.map(([unit, times]) => unit.repeat(times)).join(""));

test("chunks keep every character, in order and within their room", () => {
  fc.assert(
    fc.property(fc.array(texts, { maxLength: 6 }), fc.integer({ min: 200, max: 900 }), (all, room) => {
      const passages = all.map((text, index) => ({ heading: `${index}. user`, text, tokens: count(text) }));
      const chunks = inChunks(passages, room, count);
      expect(chunks.flatMap((chunk) => chunk.map(({ text }) => text)).join("")).toBe(all.join(""));
      for (const chunk of chunks) {
        expect(count(chunkText(chunk))).toBeLessThanOrEqual(room);
        expect(chunkText(chunk).isWellFormed()).toBe(true);
      }
    }),
  );
});

test("an abridged text keeps both ends", () => {
  const text = abridged(`First. ${"middle 😀 ".repeat(500)}Last.`, 100, count);
  expect(text).toMatch(/^First\..*\[…\].*Last\.$/s);
  expect(count(text)).toBeLessThanOrEqual(100);
});
