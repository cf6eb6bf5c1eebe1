import fc from "fast-check";
import { expect, it } from "vitest";
import { withEdits } from "../../meter/prices";
import { meterConversation } from "../../meter/record";
import { recorded } from "../../run/recorded";
import { conversations, policies, summaryLookups } from "../../run/testing/arbitraries";
import {
  call,
  meter,
  meteredOf,
  policyOf,
  reply,
  result,
  simulate,
  system,
  user,
  words,
} from "../../run/testing/records";
import { viewAt } from "../../run/view-at";
import { sumOf } from "../../transcript/lists";
import { parseDecimal } from "../../transcript/numbers";
import { SENT } from "../../transcript/run";
import { costOf, modelledCostOf, unmanagedCostOf } from "./cost";
import { moneyText } from "./cost-words";
import { linesOf } from "./lines";
import { listedPricing } from "./pricing";
import { promptsOf } from "./shared-prefix";

const agent = {
  ...{ input: 3, cacheRead: 0.3, cacheWrite: 3.75, output: 15 },
  ...{ minimumPrefix: 1024, lifetimeMinutes: 5, readStep: 1 },
};
const ROOMY = { limit: 100_000, reserve: 0 };

/** Five calls that meet each cache rule in turn, with their sizes set by hand. */
function example(minutes = [0, 1, 2, 3, 10]) {
  const rounds = ["a", "b", "c", "d"].flatMap((id, index) => [
    reply(call(id)),
    { ...result(id, "…"), time: minutes[index + 1] * 60_000 },
  ]);
  const messages = [system("…"), { ...user("…"), time: minutes[0] }, ...rounds, reply("…")];
  const edits = [{ kind: "trim", at: 8, removed: [4, 5], replaced: [], inserted: [] }];
  const counted = [700, 100, 50, 1000, 50, 2000, 50, 500, 50, 300, 50];
  const measured = meteredOf(messages, { edits });
  const features = measured.features.map((each, index) => ({ ...each, counted: counted[index] }));
  const metered = { ...measured, features, countedFixed: 200 };
  return { metered, run: recorded(metered, ROOMY) };
}

const split = ({ calls }) => calls.map((each) => [each.inputTokens, each.cacheRead, each.cacheWrite]);

it("matches a hand-computed example to the token", () => {
  const { metered, run } = example();
  const cost = costOf(metered, run, { agent });
  expect(split(cost)).toEqual([
    [1000, 0, 0], // too short to cache
    [2050, 0, 2050],
    [4100, 2050, 2050],
    [2600, 2050, 550], // the second round is dropped
    [2950, 0, 2950], // seven minutes later
    [3000, 2950, 50], // not made
  ]);
  expect(cost).toMatchObject({ inputTokens: 12_700, cacheRead: 4100, cacheWrite: 7600, outputTokens: 250 });
  // 1,000 × 3 + 4,100 × 0.3 + 7,600 × 3.75 + 250 × 15
  expect(cost.money).toBeCloseTo(36_480 / 1e6, 12);
});

it("takes the log's output figure, unless it is far too small for the reply", () => {
  const { metered, run } = example();
  metered.conversation.messages[2].usage = { input: 1000, output: 400 };
  metered.conversation.messages[4].usage = { input: 2050, output: 2 };
  const [first, second] = costOf(metered, run, { agent }).calls;
  expect([first.outputTokens, second.outputTokens]).toEqual([400, 50]);
});

it("rounds reads down to the provider's step, and bills a long call at its own rates", () => {
  const { metered, run } = example();
  const long = { above: 4000, input: 6, cacheRead: 0.6, cacheWrite: 7.5, output: 20 };
  const { calls } = costOf(metered, run, { agent: { ...agent, readStep: 128, long } });
  expect(calls[2].cacheRead).toBe(2048);
  expect(calls[2].money).toBeCloseTo((2048 * 0.6 + 2052 * 7.5 + 50 * 20) / 1e6, 12);
});

it("reads only what an earlier request ended at, where the provider matches breakpoints", () => {
  const { metered } = example([0, 1, 2, 3, 4]);
  const readsAfter = (edit, rules) => {
    const conversation = { ...metered.conversation, edits: [{ ...metered.conversation.edits[0], ...edit }] };
    const edited = { ...metered, conversation };
    return costOf(edited, recorded(edited, ROOMY), { agent: { ...agent, minimumPrefix: 500, ...rules } }).calls[3]
      .cacheRead;
  };
  const secondResultCleared = { removed: [], replaced: [{ message: 5, text: "gone" }] };
  expect(readsAfter(secondResultCleared, {})).toBe(2100);
  expect(readsAfter(secondResultCleared, { atBreakpoints: true })).toBe(2050);
  // That request ended four blocks back, which leaves the tools and the system prompt.
  expect(readsAfter(secondResultCleared, { atBreakpoints: true, lookBack: 3 })).toBe(900);
});

it("bills input as plain where a write has no price of its own, so that the input price counts", () => {
  const { metered, run } = example();
  const listed = { ...agent, cacheWrite: 3, output: 0 };
  const [before, after] = [listed, withEdits(listed, { input: 30 })].map((each) =>
    costOf(metered, run, { agent: each }),
  );
  expect(before.cacheWrite).toBe(0);
  expect(after.money).toBeCloseTo(10 * before.money, 9);
});

/** A call every ten minutes, each with its model and usage. */
function logOf(...replies) {
  const messages = replies.flatMap((fields, index) => [
    { ...user(words(3000)), time: index * 600_000 },
    { ...reply("Done."), ...fields },
  ]);
  const metered = meteredOf(messages);
  return { metered, run: recorded(metered, ROOMY) };
}

const SONNET = "claude-sonnet-4-6";
const forAnHour = (input, cacheRead) => {
  const cacheWrite = input - cacheRead;
  return { model: SONNET, usage: { input, cacheRead, cacheWrite, cacheWriteHour: cacheWrite, output: 100 } };
};

it("bills a recorded call by its own usage and model, whatever model the policy names", async () => {
  const haiku = { model: "claude-haiku-4-5", usage: { input: 9000, cacheWrite: 8000, output: 100 } };
  const { metered, run } = logOf(forAnHour(3000, 0), forAnHour(6000, 3000), haiku);
  const cost = costOf(metered, run, await listedPricing(metered, "gpt-4o-mini"));
  // Anthropic lists Sonnet at $6 for an hour's write, $0.30 and $15, and Haiku at $1, $1.25 and $5.
  expect(cost.inputMoney).toBeCloseTo((6000 * 6 + 3000 * 0.3 + 1000 + 8000 * 1.25) / 1e6, 9);
  expect(cost.money - cost.inputMoney).toBeCloseTo((200 * 15 + 100 * 5) / 1e6, 9);
});

it("takes the cache's lifetime from the log, and starts afresh with another model", async () => {
  const reads = async (...replies) => {
    const { metered, run } = logOf(...replies);
    const { calls } = modelledCostOf(metered, run, await listedPricing(metered));
    return calls.slice(0, -1).map(({ cacheRead }) => cacheRead > 0);
  };
  const hour = [forAnHour(3000, 0), forAnHour(6000, 3000)];
  expect(await reads(...hour, { model: "claude-opus-4-8" })).toEqual([false, true, false]);
  const brief = hour.map(({ model, usage }) => ({ model, usage: { ...usage, cacheWriteHour: undefined } }));
  expect(await reads(...brief)).toEqual([false, false]);
  const uncached = [3000, 6000, 9000].map((input) => ({ model: "gpt-5.6", usage: { input, cacheRead: 0 } }));
  expect(await reads(...uncached)).toEqual([false, false, false]);
});

it("leaves out what a fork's parent paid for, and counts the calls that have no price", async () => {
  const inherited = { ...forAnHour(3000, 0), isInherited: true };
  const { metered, run } = logOf(inherited, forAnHour(6000, 3000), { model: "my-own-model" });
  const cost = costOf(metered, run, await listedPricing(metered));
  expect(cost.inputMoney).toBeCloseTo((3000 * 6 + 3000 * 0.3) / 1e6, 9);
  expect(cost.unpricedCalls).toBe(1);
});

it("charges nothing for a call without usage, unless the log lacks it for many", () => {
  const sources = (...replies) => {
    const { metered, run } = logOf(...replies);
    return costOf(metered, run, { agent }).calls.map(({ source, money }) => money > 0 && source);
  };
  const reported = [3000, 6000, 9000].map((input) => forAnHour(input, 0));
  expect(sources(...reported, {})).toEqual(["log", "log", "log", false, "model"]);
  expect(sources(reported[0], {})).toEqual(["log", "model", "model"]);
});

it("has lines that add up to the total, whatever the run", () => {
  const pricing = { agent: { ...agent, minimumPrefix: 0, long: { ...agent, above: 300, input: 9, output: 40 } } };
  const property = fc.property(conversations, policies, summaryLookups, (conversation, policy, lookup) => {
    const metered = meterConversation(conversation, meter);
    const { calls, money } = costOf(metered, simulate(metered, policy, lookup), pricing);
    expect(sumOf(linesOf(calls.slice(0, -1)), (line) => line.money)).toBeCloseTo(money, 9);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

it("reads a price as people type it", () => {
  const typed = ["1,000", "1,25", "0,125", "$2.50", "1,000.5", "1,2,3"];
  expect(typed.map(parseDecimal)).toEqual([1000, 1.25, 0.125, 2.5, 1000.5, undefined]);
});

it("gives tokens and no money for a model with no price", () => {
  const { metered, run } = example();
  expect(costOf(metered, run, {})).toMatchObject({ inputTokens: 12_700, money: null });
});

const longTask = meteredOf([
  user("Go."),
  ...Array.from({ length: 60 }, (_, index) => [reply(call(`c${index}`)), result(`c${index}`, words(1000))]).flat(),
]);
const trimmed = (strategy, target, lookup?) => {
  const ladder = [{ strategy, keep: { unit: "rounds", value: 1 } }];
  return simulate(longTask, policyOf({ limit: 20_000, reserve: 0, trigger: 0.8, target, ladder }), lookup);
};

it("trimming at every call costs more than trimming rarely, even where it sends fewer tokens", () => {
  const ladder = [{ strategy: "window", keep: { unit: "rounds", value: 1 } }];
  const narrow = simulate(longTask, policyOf({ limit: 20_000, reserve: 0, trigger: 0.4, target: 0.4, ladder }));
  const [always, rarely] = [narrow, trimmed("window", 0.3)].map((run) => costOf(longTask, run, { agent }));
  expect(always.inputTokens).toBeLessThan(rarely.inputTokens);
  expect(always.money).toBeGreaterThan(2 * rarely.money);
});

it("measures a model's summaries, and estimates the others", () => {
  const pricing = { agent, summarizer: { ...agent, input: 1, output: 5 } };
  const written = { text: "So far.", model: "m", calls: 2, inputTokens: 9000, outputTokens: 200, milliseconds: 1500 };
  const run = trimmed("summarize", 0.3, () => written);
  const count = run.summaries.filter((summary) => summary.call < run.calls.length).length;
  const cost = costOf(longTask, run, pricing);
  expect(count).toBeGreaterThan(1);
  expect(cost.summarizer).toMatchObject({ calls: 2 * count, milliseconds: 1500 * count, estimated: false });
  expect(cost.summarizer.money).toBeCloseTo(0.01 * count);
  const free = costOf(longTask, run, { agent, summarizer: { ...agent, input: 0, output: 0 } });
  expect(cost.money - free.money).toBeCloseTo(0.01 * count);

  const { summarizer } = costOf(longTask, trimmed("summarize", 0.3), pricing);
  expect(summarizer.estimated).toBe(true);
  expect(summarizer.inputTokens).toBeGreaterThan(10_000 * summarizer.calls);
});

it("counts a recorded compaction as an estimated summarizer call, which no management does without", () => {
  const messages = [user(words(2000)), reply("One."), { ...user("So far."), origin: "summary" }, reply("Two.")];
  const edits = [{ kind: "compaction", at: 3, removed: [0, 1], replaced: [], inserted: [{ message: 2 }] }];
  const metered = meteredOf(messages, { edits });
  const run = recorded(metered, ROOMY);
  const figures = { calls: 1, inputTokens: run.calls[1].measured, outputTokens: run.sizes[2], estimated: true };
  expect(costOf(metered, run, { agent }).summarizer).toMatchObject(figures);
  const whole = unmanagedCostOf(metered, run, { agent });
  expect([whole.summarizer.calls, whole.calls[1].inputTokens]).toEqual([0, run.calls[1].measured]);
});

it("never reads a new summary from the cache, even where it replaces history from before the log", () => {
  const answered = (input) => ({ ...reply("Done."), usage: { input } });
  const summary = { ...user(words(2000)), origin: "summary" };
  const messages = [user("Go."), answered(90_000), user("On."), answered(90_020), summary, answered(22_000)];
  const edits = [{ kind: "compaction", at: 5, removed: [0, 1, 2, 3], replaced: [], inserted: [{ message: 4 }] }];
  const metered = meteredOf(messages, { edits });
  const run = recorded(metered, ROOMY);
  expect(modelledCostOf(metered, run, { agent }).calls[2].cacheWrite).toBeGreaterThanOrEqual(run.sizes[4]);
});

it("finds the prefix that comparing whole views finds", () => {
  const property = fc.property(conversations, policies, summaryLookups, (conversation, policy, lookup) => {
    const metered = meterConversation(conversation, meter);
    const run = simulate(metered, policy, lookup);
    const views = run.calls.map((_, index) =>
      viewAt(metered, run, { call: index + 1, step: SENT }).items.filter(({ sent }) => sent > 0),
    );
    const compared = views.map((view, index) => {
      const previous = views[index - 1];
      if (!previous) return 0;
      const differs = ({ item, replacement }, place) =>
        item !== previous[place]?.item || replacement !== previous[place].replacement;
      const same = view.some(differs) ? view.slice(0, view.findIndex(differs)) : view;
      const { unlogged, steps } = run.calls[index];
      if (steps.some(({ earlierDropped }) => earlierDropped)) return run.fixed + policy.overhead;
      return run.fixed + unlogged + sumOf(same, ({ sent }) => sent);
    });
    expect(Array.from(promptsOf(metered, run), ({ shared }) => shared)).toEqual(compared);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

it("puts edits on top of listed prices, and prices an unlisted model from its input price", () => {
  expect(withEdits(agent, { output: 1 })).toEqual({ ...agent, output: 1 });
  expect(withEdits(undefined, { output: 1 })).toBeUndefined();
  expect(withEdits(undefined, { input: 2 })).toMatchObject({ input: 2, cacheRead: 2, cacheWrite: 2, output: 2 });
});

it("never rounds a small cost to nothing", () => {
  expect([0, 0.00042, 1.844, 1234.5].map(moneyText)).toEqual(["$0.00", "$0.00042", "$1.84", "$1,234.50"]);
});
