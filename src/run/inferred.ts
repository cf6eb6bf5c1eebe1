import type { WorkingView } from "../policy/working-view";
import { at } from "../transcript/lists";
import type { MessageId } from "../transcript/run";

/** A call for which the log reports the input, beside what the log shows it to have sent. */
export interface Report {
  /** The call's index. */
  index: number;
  reported: number;
  /** What the log holds of it, at the model's usual scale. */
  logged: number;
  /** Set where a logged edit or a change of model came since the previous report, so the two cannot be compared. */
  startsAfresh: boolean;
  /** Set where a logged summary came since the previous report. */
  followsSummary: boolean;
}

/** Tokens that must have left the view before a call, though the log does not say so. */
export interface InferredLoss {
  tokens: number;
  /** In an "unlogged fall", they were never in the log, and every message stays. */
  sign: "fall" | "unlogged fall" | "plateau";
}

// Hidden reasoning and reminders come and go between calls, and account for smaller falls than these.
const SHARP_FALL = { share: 0.25, tokens: 2000 };

const PLATEAU = {
  fewestCalls: 3,
  /** How far the reported input may still rise. */
  wobble: 0.05,
  /** How much the log must grow meanwhile: as a share of the reported input, and in tokens. */
  share: 0.25,
  tokens: 1000,
};

/** No tokenizer counts less than this share of the usual scale, so slower growth means that text went missing. */
const SLOWEST_GROWTH = 0.5;

const unloggedOf = ({ reported, logged }: Report) => reported - logged;

const shortfall = (before: Report, now: Report) => unloggedOf(before) - unloggedOf(now);

function fallsSharply(reports: Report[], place: number): boolean {
  const [before, now] = [reports[place - 1], at(reports, place)];
  if (!before || now.startsAfresh) return false;
  if (before.reported - now.reported < Math.max(SHARP_FALL.tokens, before.reported * SHARP_FALL.share)) return false;
  // One odd figure, high or low, is some other request that shares the log, such as a title or a search.
  return shortfall(reports[place - 2] ?? before, reports[place + 1] ?? now) > shortfall(before, now) / 2;
}

/** How far a fall may differ from what came with a summary, as a share of the fall. */
const SAME_SIZE = 0.2;

/**
 * An agent may put files back beside its summary without logging them, and then loses them when the session is resumed.
 * The input falls by just what came with the summary, back to the overhead that the log began with.
 */
function undoesUnloggedRise(reports: Report[], place: number, summarized: Report): boolean {
  const [first, before, now] = [at(reports, 0), at(reports, place - 1), at(reports, place)];
  const isAlike = (a: Report, b: Report) => Math.abs(shortfall(a, b)) <= SAME_SIZE * shortfall(before, now);
  return isAlike(summarized, before) && isAlike(first, now);
}

const growsTooSlowly = (before: Report, now: Report) =>
  now.reported - before.reported < SLOWEST_GROWTH * (now.logged - before.logged);

/** A server that truncates reports about the same input call after call, however much more it is sent. */
function isPlateau(level: Report[]): boolean {
  if (level.length < PLATEAU.fewestCalls) return false;
  const [first, last] = [at(level, 0), at(level, level.length - 1)];
  const growth = last.logged - first.logged;
  // A figure this small is a placeholder, or counts only the uncached part.
  if (last.reported < PLATEAU.tokens) return false;
  return growth >= Math.max(PLATEAU.tokens, first.reported * PLATEAU.share) && growsTooSlowly(first, last);
}

/** By call index. */
export function inferLosses(reports: Report[]): Map<number, InferredLoss> {
  const losses = new Map<number, InferredLoss>();
  const note = (place: number, sign: InferredLoss["sign"]) => {
    const [before, now] = [at(reports, place - 1), at(reports, place)];
    losses.set(now.index, { tokens: shortfall(before, now), sign });
  };
  let summarized: Report | undefined;
  for (let peak = 0, end = 1; peak < reports.length; peak = end++) {
    // A summary ends a level, so the report after it is always a peak.
    if (peak > 0 && at(reports, peak).followsSummary) summarized = at(reports, peak);
    const ceiling = at(reports, peak).reported * (1 + PLATEAU.wobble);
    const staysLevel = (report?: Report) => report && !report.startsAfresh && report.reported <= ceiling;
    while (staysLevel(reports[end]) && !fallsSharply(reports, end)) end++;
    if (end < reports.length && fallsSharply(reports, end)) {
      note(end, summarized && undoesUnloggedRise(reports, end, summarized) ? "unlogged fall" : "fall");
    }
    if (!isPlateau(reports.slice(peak + 1, end))) continue;
    for (let place = Math.max(1, peak); place < end; place++) {
      const [before, now] = [at(reports, place - 1), at(reports, place)];
      const isShort = !now.startsAfresh && !losses.has(now.index) && growsTooSlowly(before, now);
      if (isShort && shortfall(before, now) > now.reported * PLATEAU.wobble) note(place, "plateau");
    }
  }
  return losses;
}

/** Where a harness put messages that do not stand at their own index. */
export type Positions = Map<MessageId, number>;

/**
 * The guess at what left: the oldest rounds that lie before `end`, as nearly every harness takes them.
 * Returns what remains of `counted`, which is negative where the last round was larger than needed.
 */
export function dropOldest(view: WorkingView, positions: Positions, counted: number, end: number): number {
  const positionOf = (message: MessageId) => positions.get(message) ?? message;
  let remaining = counted;
  for (const head of view.state.held.toSorted((a, b) => positionOf(a) - positionOf(b))) {
    if (remaining <= 0 || head >= end) break;
    const group = view.heldGroupOf(head);
    if (group[0] !== head || at(group, group.length - 1) >= end || at(view.messages, head).role === "system") continue;
    for (const message of group) {
      remaining -= at(view.metered.features, message).counted;
      view.remove(message, "dropped");
    }
  }
  return remaining;
}
