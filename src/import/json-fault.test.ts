import fc from "fast-check";
import { expect, it } from "vitest";
import { jsonFaultOffset } from "./json-fault";

it("finds no fault before the end of JSON that is only cut short", () => {
  fc.assert(
    fc.property(fc.jsonValue({ stringUnit: "binary" }), fc.nat(), (value, cut) => {
      const whole = JSON.stringify([value], null, 1);
      const text = whole.slice(0, cut % whole.length);
      expect(jsonFaultOffset(text)).toBe(text.length);
    }),
  );
});

it.each([
  ['{"a": 1,}', 8],
  ['{"a" 1}', 5],
  ['["a\nb"]', 3],
  ['["\\x"]', 2],
  ["[1 2]", 3],
  ["[None]", 1],
  ["{} x", 3],
])("finds the fault in %j", (text, offset) => expect(jsonFaultOffset(text)).toBe(offset));
