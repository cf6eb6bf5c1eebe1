import { expect, it } from "vitest";
import { call, reply, result, user, words } from "../../run/testing/records";
import { replayed, toolRound } from "../../run/testing/tool-loops";

const evicting = (messages, rung, settings = {}) =>
  replayed(messages, { ladder: [{ strategy: "evict", keep: { unit: "rounds", value: 1 }, ...rung }], ...settings })
    .kept;

const rounds = [...toolRound("a"), ...toolRound("b", 600), ...toolRound("c"), ...toolRound("c")];
const oneRoundOver = { trigger: { unit: "rounds", value: 3 }, target: { unit: "rounds", value: 3 } };

it.each([
  ["oldest", [4, 5, 6, 7, 8, 9]],
  ["largest", [2, 3, 6, 7, 8, 9]],
  ["superseded", [2, 3, 4, 5, 8, 9]],
])("removes the %s round first, and no more than the target needs", (order, kept) => {
  expect(evicting(rounds, { order }, oneRoundOver)).toEqual(kept);
});

it("takes all but its kept tail when asked", () => {
  expect(evicting(rounds, { takeAll: true }, oneRoundOver)).toEqual([8, 9]);
});

it("never removes conversation", () => {
  const messages = [reply(words(500)), user(words(500)), ...toolRound("a"), user("More."), reply("Done.")];
  expect(evicting(messages, {})).toEqual([2, 3, 7]);
});

it("leaves whole a round that uses an excluded tool", () => {
  const mixed = [reply(call("x"), call("y", {}, "skill")), result("x", "One."), result("y", "Two.")];
  expect(evicting([...mixed, ...toolRound("a"), reply("Done.")], { excludeTools: ["skill"] })).toEqual([2, 3, 4, 7]);
});
