import type { Metered } from "../../meter/record";
import { intervalsOf, oncePerRun, type ViewInterval } from "../../run/intervals";
import { isFromHook } from "../../transcript/hook";
import { at, countBelow } from "../../transcript/lists";
import { type ItemId, isMessageId, type Run } from "../../transcript/run";
import { type Span, spansOf } from "../trace/lifeline";
import type { Judgement } from "./judge";

export type Verdict = "in-view" | Judgement["verdict"];

/** Whether a statement's meaning is in view, from one call to another, both included. */
export interface VerdictSpan extends Omit<Judgement, "verdict"> {
  from: number;
  to: number;
  verdict: Verdict;
  /** The summary that was judged. */
  summary?: ItemId;
  /** In view only because `ctxscope hook` printed it. */
  isRestored?: boolean;
}

/** `isFirstHand` where the summary took the place of the statement itself, and not of an earlier summary. */
export type Judge = (summary: ViewInterval, isFirstHand: boolean) => Judgement;

const BEST_FIRST: Verdict[] = ["quoted", "reworded", "unsure", "gone"];

const readableSummaries = oncePerRun((metered, run) => {
  const summaries = intervalsOf(metered, run).filter(
    ({ item, isSummary }) => isSummary && !metered.conversation.messages[item]?.unreadable,
  );
  return { summaries, starts: summaries.map(({ from }) => from) };
});

/** A summary can only keep what its writer read, so the statement is followed from one to the next until it is gone. */
function judgedSummaries(metered: Metered, run: Run, holders: readonly ViewInterval[], judge: Judge) {
  const { summaries, starts } = readableSummaries(metered, run);
  const originals = holders.filter(({ isSummary }) => !isSummary);
  const judged = new Map<ViewInterval, Judgement>();
  const carriers = [...originals];
  const departures = new Set(originals.map(({ until }) => until));
  const hear = (summary: ViewInterval) => {
    const judgement = judge(summary, departures.has(summary.from));
    judged.set(summary, judgement);
    if (judgement.verdict !== "gone") carriers.push(summary);
  };
  for (const holder of holders) if (holder.isSummary) hear(holder);
  for (const { item, from, until } of carriers) {
    if (until > run.calls.length) continue;
    for (const summary of summaries.slice(countBelow(starts, from), countBelow(starts, until + 1))) {
      const cameFirst = isMessageId(summary.item) && summary.item < item;
      if (summary.until > until && !cameFirst && !judged.has(summary)) hear(summary);
    }
  }
  return { carriers, judged: [...judged].sort(([a], [b]) => a.from - b.from) };
}

/** Divides calls at which the words are in view by whether the hook alone holds them. Undefined if it never does. */
function restoredSpans(metered: Metered, run: Run, holders: readonly ViewInterval[], first: number) {
  const others = holders.filter(({ item }) => !isFromHook(metered.conversation.messages[item]));
  if (others.length === holders.length) return undefined;
  const unaided = spansOf(metered, run, others, first);
  return (from: number, to: number): VerdictSpan[] => {
    const pieces: VerdictSpan[] = [];
    for (const span of unaided.filter((each) => each.to >= from && each.from <= to)) {
      const isRestored = span.state !== "verbatim" || undefined;
      const [last, end] = [pieces.at(-1), Math.min(to, span.to)];
      if (last && last.isRestored === isRestored) last.to = end;
      else pieces.push({ from: Math.max(from, span.from), to: end, verdict: "in-view", isRestored });
    }
    return pieces;
  };
}

/** The verdict at each call from `first` on. `holders` are the intervals that have the exact words. */
export function verdictsOf(
  metered: Metered,
  run: Run,
  holders: readonly ViewInterval[],
  first: number,
  judge: Judge,
): VerdictSpan[] {
  const { carriers, judged } = judgedSummaries(metered, run, holders, judge);
  let [sent, next]: [typeof judged, number] = [[], 0];
  const rank = ([, { verdict }]: (typeof judged)[number]) => BEST_FIRST.indexOf(verdict);

  const restored = restoredSpans(metered, run, holders, first);

  function split({ from, to, state }: Span): VerdictSpan[] {
    if (state === "verbatim") return restored?.(from, to) ?? [{ from, to, verdict: "in-view" }];
    if (state === "unknown") return [{ from, to, verdict: "unsure" }];
    const pieces: VerdictSpan[] = [];
    for (let call = from; call <= to; ) {
      while (next < judged.length && at(judged, next)[0].from <= call) sent.push(at(judged, next++));
      sent = sent.filter(([{ until }]) => until > call);
      const [summary, judgement] = sent.toReversed().sort((a, b) => rank(a) - rank(b))[0] ?? [];
      if (!summary || !judgement || state === "absent") {
        return [{ from, to, ...judgement, verdict: "gone", summary: summary?.item }];
      }
      const end = Math.min(to, summary.until - 1, (judged[next]?.[0].from ?? Number.POSITIVE_INFINITY) - 1);
      const last = pieces.at(-1);
      if (last?.verdict === judgement.verdict && last.sentence === judgement.sentence) last.to = end;
      else pieces.push({ from: call, to: end, ...judgement, summary: summary.item });
      call = end + 1;
    }
    return pieces;
  }
  return spansOf(metered, run, carriers, first).flatMap(split);
}

export const firstLoss = <Stretch extends VerdictSpan>(verdicts: readonly Stretch[]): Stretch | undefined =>
  verdicts.find(({ verdict }) => verdict === "gone");

/** The span that sums a statement up: its first loss, or else its last verdict. */
export const outcomeOf = (verdicts: readonly VerdictSpan[]): VerdictSpan | undefined =>
  firstLoss(verdicts) ?? verdicts.at(-1);

export const [IN_VIEW, IN_SUMMARY, UNSURE, GONE] = [0, 1, 2, 3];

/** How badly a statement fared, as one of those four. A loss counts even if the statement came back. */
export function troubleOf({ verdicts }: { verdicts: readonly VerdictSpan[] }): number {
  const end = verdicts.at(-1)?.verdict;
  if (firstLoss(verdicts)) return GONE;
  return end === "unsure" ? UNSURE : end === "in-view" ? IN_VIEW : IN_SUMMARY;
}

/** As the command line's JSON has it. */
export const verdictJson = ({ from, to, verdict, sentence, judgedBy, isRestored }: VerdictSpan) => ({
  from,
  to,
  verdict,
  evidence: sentence,
  judgedBy,
  restoredBy: isRestored ? "hook" : undefined,
});
