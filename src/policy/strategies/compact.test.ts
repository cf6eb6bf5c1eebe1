import { expect, it } from "vitest";
import { replay } from "../../run/replay";
import { call, meteredOf, policyOf, reply, result, sentAt, textOf, user, words } from "../../run/testing/records";

it("swaps a result for a reference only once the model has seen it", () => {
  const round = (id) => [reply(call(id, { path: `${id}.ts` })), result(id, words(300))];
  const metered = meteredOf([user("Go."), ...round("a"), ...round("b")]);
  const ladder = [{ strategy: "compact", keep: { unit: "results", value: 0 } }];
  const { messages } = sentAt(metered, replay(metered, policyOf({ limit: 200, ladder })));
  expect(messages.map(({ fate }) => fate)).toEqual(["pinned", "kept", "compacted", "kept", "kept"]);
  expect(textOf([messages[2]])).toBe("[compacted: read a.ts, about 304 tokens, key m3]");
});
