import { type Prices, USUAL_CACHE } from "../../meter/prices";
import type { Metered } from "../../meter/record";
import type { RecordedRun } from "../../run/recorded";
import type { SimulatedRun } from "../../run/replay";
import { at, groupBy, sumOf } from "../../transcript/lists";
import type { Usage } from "../../transcript/message";
import type { Run } from "../../transcript/run";
import { type Billed, type Charge, inputMoneyFor, moneyFor, NOTHING, ratesFor, tokensOf } from "./bill";
import { PromptCache } from "./cache";
import { loggedCalls, type Pricing } from "./pricing";
import { promptsOf } from "./shared-prefix";
import { recordedSummaries, type Summarizing, type SummaryCost, simulatedSummaries, totalOf } from "./summarizing";

export type { Pricing };

export interface CallCost extends Charge {
  /** Where the tokens come from. A call has none if a fork's `parent` paid for it, or if its usage is `unreported`. */
  source: "log" | "model" | "parent" | "unreported";
  /** The modelled cache had lapsed since the previous call. */
  expired: boolean;
  /** Input, the reply, and the summaries written for this call. Null where the call's model has no price. */
  money: number | null;
  summaries: SummaryCost[];
}

/** Totals are over the calls that were made. Token counts are the agent's; `money` includes the summarizer's. */
export interface Cost extends Billed {
  /** One for every call, the last included: what it would cost to send. */
  calls: CallCost[];
  /** Null where no call's model has a price. */
  money: number | null;
  /** For the agent's input alone. */
  inputMoney: number | null;
  /** The calls whose tokens are the log's own figures. */
  loggedCalls: number;
  /** The calls that the money leaves out, since their model has no price. */
  unpricedCalls: number;
  summarizer: Summarizing;
}

type AnyRun = RecordedRun | SimulatedRun;

interface Basis {
  /** Whether a call's reported usage takes the cache model's place. */
  fromLog?: boolean;
  /** A model that answers every call in place of the log's. */
  model?: string;
}

const STREAM_START_TOKENS = 32;

/** Some logs hold the usage from the start of the stream: a few tokens, whatever the reply came to. */
const outputOf = (reported = 0, size = 0) => (reported < Math.min(STREAM_START_TOKENS, size / 2) ? size : reported);

/** No part may exceed its whole, whatever a damaged log says. */
function inputIn(usage: Usage): Omit<Billed, "outputTokens"> {
  const cacheRead = Math.min(usage.cacheRead ?? 0, usage.input);
  const cacheWrite = Math.min(usage.cacheWrite ?? 0, usage.input - cacheRead);
  const cacheWriteHour = Math.min(usage.cacheWriteHour ?? 0, cacheWrite);
  return { inputTokens: usage.input, cacheRead, cacheWrite, cacheWriteHour };
}

function modelledInput(inputTokens: number, cacheRead: number, isStored: boolean, prices: Prices | undefined) {
  const isForAnHour = prices?.cacheWriteHour !== undefined && prices.lifetimeMinutes > USUAL_CACHE.lifetimeMinutes;
  // Where storing costs nothing extra, providers bill it as plain input.
  const cacheWrite = isStored && (isForAnHour || prices?.cacheWrite !== prices?.input) ? inputTokens - cacheRead : 0;
  return { inputTokens, cacheRead, cacheWrite, cacheWriteHour: isForAnHour ? cacheWrite : 0 };
}

function callCosts(metered: Metered, run: AnyRun, pricing: Pricing, basis: Basis): CallCost[] {
  const logged = loggedCalls(metered);
  const listed = new Map(pricing.logged?.map(({ model, prices }) => [model, prices]));
  const cache = new PromptCache();
  // Where a log reports nearly every call, the others failed or were cut short. Otherwise they are modelled.
  const made = logged.length - 1;
  const isLogComplete = basis.fromLog && sumOf(logged, ({ usage }) => (usage?.input ? 1 : 0)) >= 0.75 * made;
  const simulated = groupBy(run.kind === "simulated" ? simulatedSummaries(metered, run) : [], ({ call }) => call);

  return Array.from(promptsOf(metered, run), (prompt, index): CallCost => {
    const { model: loggedModel, minute, usage, isInherited } = at(logged, index);
    const model = basis.model || loggedModel;
    const prices = basis.model || !listed.has(model) ? pricing.agent : listed.get(model);
    const { read, isStored, expired, carried } = cache.send(prompt, model, prices ?? USUAL_CACHE, minute);
    if (isInherited) return { ...NOTHING, model, source: "parent", expired, money: prices ? 0 : null, summaries: [] };

    const reported = basis.fromLog && usage?.input ? inputIn(usage) : undefined;
    const isUnreported = isLogComplete && !reported && index < made;
    const { inputTokens, cacheRead, cacheWrite, cacheWriteHour } =
      reported ?? (isUnreported ? NOTHING : modelledInput(prompt.tokens, read, isStored, prices));
    const outputTokens = isUnreported ? 0 : outputOf(usage?.output, run.sizes[at(metered.structure.callEnds, index)]);
    const summaries =
      run.kind === "recorded" ? recordedSummaries(metered, run, index, carried) : (simulated.get(index + 1) ?? []);
    const own = run.kind === "simulated" ? pricing.summarizer : undefined;
    for (const summary of summaries) {
      summary.model = own ? undefined : model;
      // Each chunk of a summary is a request of its own, and it is a request's size that decides its rate.
      summary.rates = ratesFor(summary.inputTokens / summary.calls, own ?? prices);
    }
    const call: CallCost = {
      inputTokens,
      cacheRead,
      cacheWrite,
      cacheWriteHour,
      outputTokens,
      model,
      rates: ratesFor(inputTokens, prices),
      source: reported ? "log" : isUnreported ? "unreported" : "model",
      expired,
      money: null,
      summaries,
    };
    if (prices) call.money = sumOf([call, ...summaries], (charge) => moneyFor(charge) ?? 0);
    return call;
  });
}

function totalled(calls: CallCost[]): Cost {
  const made = calls.slice(0, -1).filter(({ source }) => source !== "parent");
  const isPriced = (made.length > 0 ? made : calls).some(({ money }) => money !== null);
  return {
    calls,
    ...tokensOf(made),
    money: isPriced ? sumOf(made, ({ money }) => money ?? 0) : null,
    inputMoney: isPriced ? sumOf(made, (call) => (call.rates ? inputMoneyFor(call, call.rates) : 0)) : null,
    loggedCalls: made.filter(({ source }) => source === "log").length,
    unpricedCalls: made.filter(({ money, inputTokens }) => money === null && inputTokens > 0).length,
    summarizer: totalOf(made.flatMap(({ summaries }) => summaries)),
  };
}

const chosenModel = (run: AnyRun) => (run.kind === "simulated" ? run.policy.model : undefined);

/** A recorded run costs what its log reports, and a simulation what the cache model gives. Replies are included. */
export const costOf = (metered: Metered, run: AnyRun, pricing: Pricing): Cost =>
  totalled(callCosts(metered, run, pricing, { fromLog: run.kind === "recorded", model: chosenModel(run) }));

/** By the cache model alone. For a recorded run, this is the figure to compare a simulation with. */
export const modelledCostOf = (metered: Metered, run: AnyRun, pricing: Pricing): Cost =>
  totalled(callCosts(metered, run, pricing, { model: chosenModel(run) }));

/** The same calls at the same scale, each sending the whole history as if the window had no limit. */
export const unmanagedCostOf = (metered: Metered, run: AnyRun, pricing: Pricing): Cost =>
  totalled(callCosts(metered, unmanaged(metered, run), pricing, { model: chosenModel(run) }));

function unmanaged({ harnessInserts, structure }: Metered, run: Run): RecordedRun {
  const withheld = new Set(harnessInserts);
  const { unlogged } = at(run.calls, 0);
  const floor = run.fixed + unlogged;
  let tokens = floor;
  let next = 0;
  const calls = structure.callEnds.map((end) => {
    for (; next < end; next++) if (!withheld.has(next)) tokens += at(run.sizes, next);
    return { measured: tokens, tokens, unlogged, floor, steps: [] };
  });
  return { ...run, kind: "recorded", withheld: harnessInserts, inserts: [], pins: [], calls };
}
