import fc from "fast-check";
import { getEncoding } from "js-tiktoken";
import { expect, test } from "vitest";
import { loadCounter } from "../meter/counter";
import { sectionCounter, sectionsText } from "./sections";

const entry = fc
  .array(fc.constantFrom("keep", " ", "42", "src/a.ts", "/", ".", ":", "-", "漢字", "😀", "`"), { minLength: 1 })
  .map((pieces) => pieces.join("").trim() || "word");
const sections = fc.array(fc.record({ heading: fc.constantFrom("Goals", "Key facts"), entries: fc.array(entry) }), {
  minLength: 1,
  maxLength: 4,
});

test.each(["o200k_base", "cl100k_base"])(
  "the lines of sections add up to the whole text's count in %s",
  async (name) => {
    const [{ ofSections }, reference] = [sectionCounter(await loadCounter(name)), getEncoding(name)];
    fc.assert(
      fc.property(sections, (all) => {
        expect(ofSections(all)).toBe(reference.encode(sectionsText(all)).length);
      }),
      { seed: 1 },
    );
  },
);
