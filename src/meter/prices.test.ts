import { expect, it } from "vitest";
import { pricesOf } from "./prices";

it("finds a dated or prefixed model, with its cache rules and long-context rates", async () => {
  expect(await pricesOf("anthropic/claude-sonnet-4-5-20250929")).toMatchObject({
    ...{ input: 3, cacheRead: 0.3, cacheWrite: 3.75, output: 15, minimumPrefix: 1024, lifetimeMinutes: 5 },
    long: { above: 200_000, input: 6 },
  });
});

it("bills as plain input what a model has no cache price for", async () => {
  expect(await pricesOf("gpt-4o")).toMatchObject({ input: 2.5, cacheWrite: 2.5, readStep: 128 });
  expect(await pricesOf("gpt-4")).toMatchObject({ input: 30, cacheRead: 30 });
});

it.each([undefined, "", "my-own-model"])("has no price for %j", async (model) => {
  expect(await pricesOf(model)).toBeUndefined();
});
