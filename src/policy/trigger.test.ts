import { describe, expect, it } from "vitest";
import { user } from "../run/testing/records";
import { replayed, toolRound } from "../run/testing/tool-loops";

// Five calls. Each round adds about 320 tokens, and the second turn comes before call 4.
const messages = [...toolRound("a"), ...toolRound("b"), ...toolRound("c"), user("More."), ...toolRound("d")];

const callsFired = (settings) =>
  replayed(messages, { limit: 2000, ...settings }).run.calls.flatMap(({ steps }, index) =>
    steps.some(({ firing }) => firing) ? [index + 1] : [],
  );

const keepsAll = { strategy: "window", keep: { unit: "rounds", value: 99 } };

describe.each([
  ["fraction", 0.25, [3, 4, 5]],
  ["tokens", 1200, [5]],
  ["messages", 5, [4, 5]],
  ["results", 1, [3, 4, 5]],
  ["rounds", 3, [5]],
  ["turns", 1, [4, 5]],
  ["every", 1, [1, 2, 3, 4, 5]],
  ["every", 2, [3, 5]],
  ["calls", [2, 4], [2, 4]],
])("a trigger in %s of %j", (unit, value, calls) => {
  it("starts the ladder", () => {
    expect(callsFired({ trigger: { unit, value }, ladder: [keepsAll] })).toEqual(calls);
  });

  it.each([0, 1])("is the only one that a rung with its own heeds, with the ladder's at %d", (trigger) => {
    expect(callsFired({ trigger, ladder: [{ ...keepsAll, trigger: { unit, value } }] })).toEqual(calls);
  });
});

it("a rung with its own target stops there", () => {
  const rung = { strategy: "window", keep: { unit: "rounds", value: 1 }, target: { unit: "rounds", value: 3 } };
  expect(replayed(messages, { ladder: [rung] }).kept).toEqual([4, 5, 6, 7, 9, 10]);
});

it("a clip rung whose own trigger has not fired leaves even the newest round", () => {
  const ladder = [{ strategy: "clip", trigger: { unit: "calls", value: [] } }];
  expect(replayed(messages, { limit: 200, ladder }).clipped).toEqual([]);
});
