import type { Rules } from "../policy/policy";
import { isStrategy, STRATEGIES } from "../policy/strategies/registry";
import { ARRIVAL_CAP, CLIP_FIRST, LOGGED_CLEARING } from "../run/ladder";
import { brief, exact, plural, rangesOf, rangeText } from "../transcript/numbers";
import { type Amount, type Firing, INFERRED, type ItemId, type PinReason } from "../transcript/run";
import type { StepSummary } from "./step-summary";

const EDIT_TITLES = { compaction: "Summary", clearing: "Messages shortened", trim: "Trim" };

export const PIN_WORDS: Record<PinReason, string> = {
  system: "it is the system prompt",
  task: "it is the original task",
  request: "it is the current request",
  plan: "it is the latest plan",
  typed: "the person typed it",
  first: "it is among the first messages",
  message: "you pinned it",
};

/** Not for names: "pi" and "ctxscope" open a sentence as they are written. */
export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export function stepTitle({ id, cause, edit }: Pick<StepSummary, "cause" | "edit"> & { id?: string }): string {
  if (id === ARRIVAL_CAP) return "Cap results";
  if (id === LOGGED_CLEARING) return "Clear as the log did";
  if (id === CLIP_FIRST) return "Clip first";
  if (isStrategy(cause)) return STRATEGIES[cause].name;
  // The library's recording names the strategy behind each edit.
  if (edit?.trigger && isStrategy(edit.trigger)) return STRATEGIES[edit.trigger].name;
  if (cause === INFERRED) return "Inferred loss (a guess)";
  return edit ? EDIT_TITLES[edit.kind] : capitalized(cause);
}

export const amountText = ({ unit, value }: Amount): string =>
  unit === "tokens" ? brief(value) : plural(value, unit.slice(0, -1));

/** "messages 2–5, 8 and 11 more" */
export function messagesText(items: readonly ItemId[], mostRanges = 4): string {
  const ranges = rangesOf(items.map((item) => item + 1));
  const rest = ranges.slice(mostRanges).reduce((count, [first, last]) => count + last - first + 1, 0);
  const listed = ranges.slice(0, mostRanges).map(rangeText).join(", ");
  return `${items.length === 1 ? "message" : "messages"} ${listed}${rest > 0 ? ` and ${rest} more` : ""}`;
}

export function firingClause(firing: Firing, { id }: Pick<StepSummary, "id">): string {
  if (id === LOGGED_CLEARING) return "the agent's own log shrank here without a summary";
  if (firing.unit === "calls") {
    return firing.isFromLog ? "the person seems to have asked for a summary here" : "the policy names this call";
  }
  if (firing.unit === "every") return `the policy acts every ${firing.value === 1 ? "call" : `${firing.value} rounds`}`;
  const sizes = [amountText({ unit: firing.unit, value: firing.measured }), amountText(firing)];
  // Rounded alike, the one would not be seen to pass the other.
  const [reached, limit] = sizes[0] === sizes[1] ? [exact(firing.measured), exact(firing.value)] : sizes;
  if (id === ARRIVAL_CAP) return `a new result took ${reached}, past the cap of ${limit}`;
  const counted = firing.reasoning ? `the view and ${brief(firing.reasoning)} of earlier reasoning` : "the view";
  return `${counted} reached ${reached}, past the ${firing.isBudget ? "budget" : "trigger"} of ${limit}`;
}

/** Who acted, as the subject of a sentence. */
export function actorOf({ cause }: Pick<StepSummary, "cause">, harness: string): string {
  if (isStrategy(cause)) return `the ${STRATEGIES[cause].name.toLowerCase()} strategy`;
  return cause === INFERRED ? "something the log does not record" : harness;
}

/** "Claude Code summarized messages 2–118; it calls this compaction." */
export function recordedSentence(step: StepSummary, harness: string): string {
  if (step.cause === INFERRED) {
    const guess = step.changed.map(
      ({ items }) => ` The oldest, ${messagesText(items)}, are shown as dropped, which is a guess.`,
    );
    return `The reported input is too small to hold everything, and the log does not say what left.${guess.join("")}`;
  }
  const changes = step.changed.map(({ fate, items }) => `${fate} ${messagesText(items)}`).join(" and ");
  const trigger = step.edit?.trigger ? ` (${step.edit.trigger})` : "";
  const ownWord = step.edit?.kind === "compaction" ? "; it calls this compaction" : "";
  return `${harness} ${changes || "rewrote the history"}${ownWord}${trigger}.`;
}

export function overBudgetCause(
  tokens: number,
  floor: number,
  { budget, policy }: { budget: number; policy?: Rules },
): string {
  if (floor > budget) return `pins and the fixed part alone take ${brief(floor)}`;
  const excess = brief(tokens - budget);
  if (!policy) return `the log's view exceeds it by ${excess}`;
  const hasRung = policy.ladder.some(({ enabled }) => enabled);
  return hasRung
    ? `${excess} too many are left after the strategies`
    : `${excess} too many, and this policy trims nothing`;
}

/** The last call is the one that would go next, so it is not among those counted. */
export const callText = (call: number, last: number): string =>
  call === last ? `Call ${call}, not yet made` : `Call ${call} of ${last - 1}`;

export const extractsText = (count: number): string => `${plural(count, "extract")} (no model)`;
