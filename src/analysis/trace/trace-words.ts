import { brief, plural, rangeText } from "../../transcript/numbers";
import { INFERRED } from "../../transcript/run";
import { actorOf, capitalized, firingClause } from "../step-words";
import { firstLoss, type Verdict, type VerdictSpan } from "../verdict/verdicts";
import { type Presence, spanAt } from "./lifeline";
import type { Occurrence, RemovalCause, TraceSegment } from "./trace";
import type { Depth, TraceReport } from "./trace-report";

/** Why a verdict is unsure, where it has no reason of its own. */
export const PARTLY_THERE = "The summary has only scattered words of it.";

export const PRESENCE_WORDS: Record<Presence, string> = {
  verbatim: "verbatim",
  summary: "only in a summary",
  unknown: "unknown",
  absent: "absent",
};

export const VERDICT_WORDS: Record<Verdict, string> = {
  "in-view": "in view",
  quoted: "quoted in a summary",
  reworded: "reworded in a summary",
  unsure: "unsure",
  gone: "gone",
};

export const verdictText = ({ verdict, isRestored }: VerdictSpan): string =>
  isRestored ? "in view again, restored by the hook" : VERDICT_WORDS[verdict];

/** The last call of a run has not been made, so it has no number in the log. */
export const callName = (call: number, last: number): string => (call === last ? "the next call" : `call ${call}`);

export function callsText({ from, to }: Pick<VerdictSpan, "from" | "to">, last: number): string {
  if (to < last) return `${from === to ? "Call" : "Calls"} ${rangeText([from, to])}`;
  return from === last ? "The next call" : `From call ${from} on`;
}

/** A statement's life in a few words: its first loss, or else how it ends. */
export function outcomeText(verdicts: readonly VerdictSpan[]): string {
  const end = verdicts.at(-1);
  if (!end) return "";
  const loss = firstLoss(verdicts);
  if (loss && loss !== end) return `gone at ${callsText(loss, end.to).toLowerCase()}`;
  if (end.isRestored) return verdictText(end);
  if (end.verdict === "in-view") return verdicts.length === 1 ? "in view all along" : "in view again";
  return `${VERDICT_WORDS[end.verdict]} ${end.from === end.to ? "at" : "since"} ${callName(end.from, end.to)}`;
}

/** Fewer unlogged tokens than this are framing and rounding. */
const SMALLEST_PROMPT = 1000;

const SAYERS: Record<string, string> = {
  user: "said by the user",
  assistant: "said by the assistant",
  system: "in the system prompt,",
  harness: "added by the agent",
  copy: "put back after a summary,",
  "ctxscope hook": "restored by the ctxscope hook",
};

function occurrenceClause({ speaker, item }: Occurrence): string {
  if (speaker === "summary") return "written in a summary";
  if (speaker === "pinned phrase") return "put back as a pinned phrase";
  return `${SAYERS[speaker] ?? `returned by ${speaker}`} ${speaker === "system" ? "" : "in "}message ${item + 1}`;
}

function removalClause({ step, fate, item, wasSummary, others }: RemovalCause, harness: string): string {
  if (step.cause === INFERRED) return "it may have left here, which is a guess from the reported input";
  if (wasSummary) return `${actorOf(step, harness)} replaced the summary that held it`;
  return `${actorOf(step, harness)} ${fate} message ${item + 1}${others > 0 ? `, with ${plural(others, "other")}` : ""}`;
}

function causeOf({ from, removal }: TraceSegment, harness: string, last: number): string {
  if (!removal) return "";
  const { firing, edit, before } = removal.step;
  const [when, clause] = [`At ${callName(from, last)}`, removalClause(removal, harness)];
  if (firing) return `${when} ${firingClause(firing, removal.step)}, so ${clause}.`;
  return `${when}, with the view at ${brief(before)}, ${clause}${edit?.trigger ? ` (${edit.trigger} ${edit.kind === "compaction" ? "summary" : edit.kind})` : ""}.`;
}

export function depthSentence(depth: Depth | undefined): string {
  if (!depth) return "";
  if (depth.behind === 0) return "It is the last thing in the view.";
  const back = depth.calls > 0 ? `${plural(depth.calls, "call")} back, ` : "";
  return `It lies ${back}under ${brief(depth.behind)} tokens of later messages.`;
}

const answer = (headline: string, ...sentences: (string | false | undefined)[]) => ({
  headline,
  text: sentences.filter(Boolean).join(" "),
});

function unsaidAnswer({ tool, missing, near, hasUnreadable, unlogged }: TraceReport) {
  if (tool)
    return answer("In view at every call.", `No message holds it, but the definition of the tool ${tool} does.`);
  if (near.length > 0) return answer("Not in these exact words, but something close was said.", ...missing);
  if (missing.length > 0) {
    return answer("Unsure: this log is incomplete.", "No message that could be read holds the phrase.", ...missing);
  }
  const hidesPrompt = unlogged >= SMALLEST_PROMPT;
  return answer(
    hidesPrompt ? "This phrase was never said, as far as the log shows." : "This phrase was never said.",
    "No message, tool result, argument or summary holds it or comes close.",
    hasUnreadable && "An unreadable summary might.",
    hidesPrompt &&
      `The log lacks about ${brief(unlogged)} tokens of each call, so a system prompt or an instruction file might.`,
  );
}

/** Why the words alone do not tell. */
function doubtSentence(segment: TraceSegment, { doubts }: TraceReport): string {
  if (segment.summary !== undefined) return segment.caveat ?? PARTLY_THERE;
  const doubt = doubts.findLast(({ call }) => call <= segment.from);
  const isGuess = !segment.removal || segment.removal.step.cause === INFERRED;
  return doubt && isGuess ? doubt.reason : "The summary cannot be read, so it may or may not hold it.";
}

/** The answer to "why did the agent forget this?" at one call. */
export function verdictOf(report: TraceReport, harness: string) {
  const { said, segments, standing } = report;
  if (!said) return unsaidAnswer(report);
  const { call, reference, depth } = standing;
  const last = segments.at(-1)?.to ?? call;
  const named = (number: number) => callName(number, last);
  const origin = `It was ${occurrenceClause(said)}.`;
  const segment = spanAt(segments, call);
  const later = segments.filter(({ from }) => from > call);
  const next = firstLoss(later) ?? later.find(({ verdict }) => verdict !== "in-view" && verdict !== segment?.verdict);
  const outlook = next && `From ${named(next.from)} it is ${VERDICT_WORDS[next.verdict]}.`;
  if (!segment) {
    return answer(
      `Not said yet at ${named(call)}.`,
      `It is first ${occurrenceClause(said)}, for ${named(said.call)}.`,
      outlook,
    );
  }
  if (segment.isRestored) {
    const restoring = `Since ${named(segment.from)} its exact words are there only because the ctxscope hook restored them.`;
    return answer("In view again, restored by the hook.", origin, restoring, depthSentence(depth), outlook);
  }
  if (segment.verdict === "in-view") {
    const headline = segments.length === 1 ? "In view all along." : `Still in view at ${named(call)}.`;
    return answer(
      headline,
      origin,
      "If the agent missed it here, nothing had taken it away.",
      depthSentence(depth),
      outlook,
    );
  }
  const since = `${capitalized(VERDICT_WORDS[segment.verdict])} since ${named(segment.from)}`;
  const cause = segment.removal?.step.cause !== INFERRED && causeOf(segment, harness, last);
  const judge = segment.judgedBy && `This is the judgement of ${segment.judgedBy}.`;
  if (segment.verdict === "unsure")
    return answer(`${since}.`, origin, cause, doubtSentence(segment, report), judge, outlook);
  if (segment.verdict !== "gone") return answer(`${since}.`, origin, cause, judge, outlook);
  const comeback = later.find(({ verdict }) => verdict === "in-view");
  return answer(
    reference ? `${since}, but reachable.` : `${since}.`,
    origin,
    causeOf(segment, harness, last),
    segment.caveat ?? (segment.summary !== undefined && "The summary does not keep it."),
    judge,
    reference && "A reference to that message is still in view, so the agent could fetch it again.",
    comeback &&
      `${comeback.isRestored ? "The ctxscope hook restores it" : "It comes back"} at ${named(comeback.from)}.`,
  );
}

export function segmentClause({ occurrence, removal }: TraceSegment, harness: string): string {
  if (occurrence) return capitalized(occurrenceClause(occurrence));
  const clause = removal ? removalClause(removal, harness) : "";
  return clause.startsWith(`${harness} `) ? clause : capitalized(clause);
}
