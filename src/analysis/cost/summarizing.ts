import type { Metered } from "../../meter/record";
import { changesIn, sizeOf } from "../../run/intervals";
import type { RecordedRun } from "../../run/recorded";
import type { SimulatedRun } from "../../run/replay";
import { DEFAULT_PROMPT } from "../../summarize/settings";
import { at, sumOf } from "../../transcript/lists";
import { isSummarizerReply } from "../../transcript/structure";
import { type Charge, moneyFor } from "./bill";

/** The summarizer's work, for one summary or for many. */
export interface Summarizing {
  calls: number;
  inputTokens: number;
  /** The part of the input that came from the cache. */
  cacheRead: number;
  outputTokens: number;
  money: number | null;
  milliseconds: number;
  /** False only where a model wrote every summary and reported its tokens. */
  estimated: boolean;
}

/** A summary's work, and the call that waits for it. */
export type SummaryCost = Charge & Omit<Summarizing, "money"> & { call: number };

const CHARACTERS_PER_TOKEN = 4;
const UNREADABLE_SUMMARY_TOKENS = 2000;
const READ_PER_SECOND = 10_000;
export const WRITTEN_PER_SECOND = 50;

/** One request, with its wait estimated. Spelled out, since a run may summarize at every call and a spread is slow. */
const estimatedWork = (call: number, inputTokens: number, cacheRead: number, outputTokens: number): SummaryCost => ({
  inputTokens,
  cacheRead,
  cacheWrite: 0,
  cacheWriteHour: 0,
  outputTokens,
  call,
  calls: 1,
  milliseconds: Math.round(1000 * ((inputTokens - cacheRead) / READ_PER_SECOND + outputTokens / WRITTEN_PER_SECOND)),
  estimated: true,
});

export function simulatedSummaries(metered: Metered, run: SimulatedRun): SummaryCost[] {
  if (run.summaries.length === 0) return [];
  const lastSent = [...run.sizes];
  for (const { item, tokens, replacement } of changesIn(metered, run)) if (replacement) lastSent[item] = tokens;
  let summarizedSoFar = 0;

  return run.summaries.map(({ call, item, kind, brief, covered, rereadsAll, written }) => {
    const framing = (DEFAULT_PROMPT.length + brief.task.length + brief.previous.length) / CHARACTERS_PER_TOKEN;
    const own = sumOf(covered, ({ message }) => at(lastSent, message));
    if (kind === "summary") summarizedSoFar += own;
    const inputTokens = written?.inputTokens ?? Math.round(framing) + (rereadsAll ? summarizedSoFar : own);
    const work = estimatedWork(call, inputTokens, 0, written?.outputTokens ?? sizeOf(run, item));
    if (!written) return work;
    const estimated = written.inputTokens === undefined || written.outputTokens === undefined;
    return { ...work, calls: written.calls ?? 1, milliseconds: written.milliseconds ?? work.milliseconds, estimated };
  });
}

/** The summaries ahead of one call. The agent's own model reads the whole view, of which `cached` is in the cache. */
export function recordedSummaries(metered: Metered, run: RecordedRun, index: number, cached: number): SummaryCost[] {
  const { messages } = metered.conversation;
  const compactions = at(run.calls, index).steps.filter(({ edit }) => edit?.kind === "compaction");
  // Where the log has the summarizer's request as a call, it is in the bill already.
  if (compactions.length === 0 || isSummarizerReply(messages, metered.structure.callEnds[index - 1] ?? -1)) return [];
  return compactions.map(({ before: inputTokens, insertions }) => {
    const readable = insertions.filter(
      ({ item }) => messages[item]?.origin === "summary" && !messages[item].unreadable,
    );
    const outputTokens = sumOf(readable, ({ item }) => at(run.sizes, item)) || UNREADABLE_SUMMARY_TOKENS;
    return estimatedWork(index + 1, inputTokens, Math.min(cached, inputTokens), outputTokens);
  });
}

export const totalOf = (work: readonly SummaryCost[]): Summarizing => ({
  calls: sumOf(work, ({ calls }) => calls),
  inputTokens: sumOf(work, ({ inputTokens }) => inputTokens),
  cacheRead: sumOf(work, ({ cacheRead }) => cacheRead),
  outputTokens: sumOf(work, ({ outputTokens }) => outputTokens),
  money: work.every(({ rates }) => rates) ? sumOf(work, (each) => moneyFor(each) ?? 0) : null,
  milliseconds: sumOf(work, ({ milliseconds }) => milliseconds),
  estimated: work.some(({ estimated }) => estimated),
});
