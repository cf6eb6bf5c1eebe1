import type { Metered } from "../../meter/record";
import { isMinorTrim, lossAt } from "../../run/losses";
import { groupBy, sumOf } from "../../transcript/lists";
import { exact, listText, plural } from "../../transcript/numbers";
import { INFERRED, type Run, type Step } from "../../transcript/run";
import { doubtsOf, unreadableIntervals } from "../trace/lifeline";
import { callName } from "../trace/trace-words";
import type { FollowedStatement } from "./said";
import { GONE, IN_SUMMARY, outcomeOf, troubleOf, UNSURE } from "./verdicts";

const MOST_CALLS_NAMED = 3;
const ORDINALS = ["first", "second", "third", "fourth", "fifth"];

const timesText = (count: number) => ["once", "twice"][count - 1] ?? `${exact(count)} times`;

const callsWith = ({ calls }: Run, isWanted: (step: Step, call: number) => boolean) =>
  calls.flatMap(({ steps }, index) => steps.filter((step) => isWanted(step, index + 1)).map(() => index + 1));

const summarizes = ({ edit, removals }: Step) =>
  edit?.kind === "compaction" || removals.some(({ fate }) => fate === "summarized");

export const summaryCalls = (run: Run): number[] => callsWith(run, summarizes);

/** How many calls dropped messages other than by a summary. */
const dropCount = (metered: Metered, run: Run) =>
  new Set(
    callsWith(
      run,
      (step, call) =>
        step.cause !== INFERRED && !summarizes(step) && step.removals.length > 0 && !isMinorTrim(metered, step, call),
    ),
  ).size;

export const onsetOf = ({ verdicts }: FollowedStatement) => outcomeOf(verdicts)?.from ?? 0;

/** Names the summaries' calls, unless the sentence about the `troubled` instructions is going to. */
export function eventSentence(metered: Metered, run: Run, harness: string, troubled: FollowedStatement[]): string {
  const summaries = summaryCalls(run);
  if (run.kind === "simulated") {
    const drops = dropCount(metered, run);
    const deeds = [
      ...(summaries.length > 0 ? [`summarizes ${timesText(summaries.length)}`] : []),
      ...(drops > 0 ? [`drops messages ${timesText(drops)}`] : []),
    ];
    return `In this simulation, the policy ${listText(deeds) || "neither summarizes nor drops anything"}.`;
  }
  if (summaries.length > 0) {
    const when = (calls: number[]) => {
      const names = [...new Set(calls)].map((call) => callName(call, run.calls.length));
      return names.length <= MOST_CALLS_NAMED ? `, at ${listText(names)}` : "";
    };
    const isDated = troubled.length === 0 || troubled.some((each) => !summaries.includes(onsetOf(each)));
    const event = `${harness} summarized this session ${timesText(summaries.length)}${isDated ? when(summaries) : ""}.`;
    const cuts = callsWith(run, (step, call) => !summaries.includes(call) && step === lossAt(metered, run, call));
    return cuts.length > 0 ? `${event} The context also shrank ${timesText(cuts.length)}${when(cuts)}.` : event;
  }
  const drops = dropCount(metered, run);
  return drops > 0 ? `Messages were dropped ${timesText(drops)}.` : "This log records no summary.";
}

const wasRestored = ({ verdicts }: FollowedStatement) => verdicts.some(({ isRestored }) => isRestored);

function hookSentence(instructions: FollowedStatement[]): string {
  const count = instructions.filter(wasRestored).length;
  if (count === 0) return "";
  return ` The ctxscope hook restored ${instructions.length === 1 ? "it" : plural(count, "instruction")}.`;
}

/** " at call 9", or with several calls ": 2 at call 9 and 1 at call 20". */
function whenText(statements: FollowedStatement[], run: Run): string {
  const named = (call = 0) => callName(call, run.calls.length);
  const groups = [...groupBy(statements, onsetOf)].sort(([a], [b]) => a - b);
  const [first, last] = [named(groups[0]?.[0]), named(groups.at(-1)?.[0])];
  if (groups.length === 1) return ` at ${first}`;
  if (groups.length > MOST_CALLS_NAMED) return `, between ${first} and ${last}`;
  return `: ${listText(groups.map(([call, { length }]) => `${exact(length)} at ${named(call)}`))}`;
}

const is = (count: number) => (count === 1 ? "is" : "are");

/** A simulation did not happen, so it is told in the present. */
const was = (count: number, { kind }: Run) => (kind === "simulated" ? is(count) : count === 1 ? "was" : "were");

/** Keeps "nothing was lost" from being read as a verdict on the whole history. */
export function scopeSentence(run: Run): string | undefined {
  const steps = run.kind === "recorded" ? run.calls.flatMap(({ steps }) => steps.filter(summarizes)) : [];
  const count = sumOf(steps, ({ removals }) => removals.length);
  if (count === 0) return undefined;
  const replaced = `The ${steps.length === 1 ? "summary" : "summaries"} replaced ${plural(count, "message")}.`;
  return `${replaced} Only what you typed is judged here, not tool results or replies.`;
}

function fateSentence(instructions: FollowedStatement[], run: Run): string {
  const total = instructions.length;
  if (total === 0) return `No instruction ${was(1, run)} lost, since none was found in what you typed.`;
  const some = ({ length }: FollowedStatement[]) =>
    total === 1
      ? "Your one instruction"
      : `${length === total ? "All" : `${exact(length)} of`} your ${exact(total)} instructions`;
  const byTrouble = groupBy(instructions, troubleOf);
  const [gone, doubted] = [byTrouble.get(GONE), byTrouble.get(UNSURE)];
  if (gone) {
    const [subject, when] = [`${some(gone)} ${was(gone.length, run)}`, whenText(gone, run)];
    const [first = 0, ...later] = new Set(gone.map(onsetOf));
    if (later.length > 0) return `${subject} lost${when}.`;
    const summaries = run.kind === "recorded" ? summaryCalls(run) : [];
    const place = summaries.lastIndexOf(first);
    const which = summaries.length === 1 && place === 0 ? "the" : ORDINALS[place] && `the ${ORDINALS[place]}`;
    return `${subject} gone${which ? ` after ${which} summary,` : ""}${when}.`;
  }
  if (doubted)
    return `${some(doubted)} may ${run.kind === "simulated" ? "be" : "have been"} lost${whenText(doubted, run)}.`;
  if (!byTrouble.has(IN_SUMMARY)) {
    return `${some(instructions)} ${instructions.some(wasRestored) ? `${is(total)} in view` : "stayed in view"}.`;
  }
  return total === 1
    ? `Your one instruction ${was(1, run)} not lost.`
    : `None of your ${exact(total)} instructions ${was(1, run)} lost.`;
}

export const lossSentence = (instructions: FollowedStatement[], run: Run): string =>
  fateSentence(instructions, run) + hookSentence(instructions);

/** Only where one reason holds for them all. */
export function doubtSentence(metered: Metered, run: Run, doubted: FollowedStatement[]): string | undefined {
  const [them, their] = doubted.length === 1 ? ["it", "its"] : ["them", "their"];
  const reasons = doubted.map((each) => {
    const call = onsetOf(each);
    if (each.verdicts.at(-1)?.summary !== undefined) {
      return `A summary replaced ${them}, and does not clearly keep ${their} meaning.`;
    }
    if (unreadableIntervals(metered, run).some(({ from }) => from === call)) {
      return `A summary replaced ${them}, and the log does not show its text.`;
    }
    return run.calls[call - 1]?.steps.some(({ cause }) => cause === INFERRED)
      ? "The log does not say what left the context there, so this is a guess."
      : doubtsOf(metered, run).findLast((doubt) => doubt.call <= call)?.reason;
  });
  return new Set(reasons).size === 1 ? reasons[0] : undefined;
}

/** `others` are the lost statements that were not taken for instructions, which is a guess. */
export const othersSentence = (others: FollowedStatement[], run: Run): string =>
  `${plural(others.length, "thing")} that you typed ${was(others.length, run)} lost${whenText(others, run)}.`;

export const noRuleSentence = ({ length }: FollowedStatement[]): string =>
  `${length === 1 ? "It does not read" : "None of them reads"} as an instruction that still applies.`;

/** Accounts for the instructions that `lossSentence` does not count, so that the figures add up. */
export function restSentence(rest: FollowedStatement[], run: Run): string | undefined {
  const unsure = rest.filter((each) => troubleOf(each) === UNSURE).length;
  const kept = rest.length - unsure;
  const [keptText, unsureText] = [`${was(kept, run)} kept`, `${is(unsure)} unsure`];
  if (kept > 0 && unsure > 0) {
    return `Another ${exact(kept)} ${keptText}, and ${exact(unsure)} ${unsureText}.`;
  }
  if (rest.length === 0) return undefined;
  return `The other ${rest.length > 1 ? `${exact(rest.length)} ` : ""}${kept > 0 ? keptText : unsureText}.`;
}

export const remarksSentence = ({ length }: FollowedStatement[]): string | undefined =>
  length > 0
    ? `Apart from these, ${plural(length, "remark or one-off request", "remarks or one-off requests")} ${is(length)} gone.`
    : undefined;
