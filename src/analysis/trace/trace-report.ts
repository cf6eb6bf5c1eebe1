import type { Metered } from "../../meter/meter";
import type { Item, Run } from "../../transcript/run";
import { staysOf } from "../stays";
import { unreadableStays } from "./lifeline";
import type { Matcher } from "./matcher";
import { type Standing, standingOf } from "./standing";
import { type Chapter, chaptersOf, type Trace, traceOf } from "./trace";

/** A trace as the screen and reports need it: no message's full text. */
export interface TraceReport {
  said: Trace["said"];
  chapters: Chapter[];
  /** The items that hold it, or did. */
  items: Item[];
  standing: Standing;
  hasUnreadable: boolean;
}

/** Traces once, and returns the report for any call. */
export function traceReports(metered: Metered, run: Run, match: Matcher): (call: number) => TraceReport {
  const trace = traceOf(metered, run, match);
  const report = {
    said: trace.said,
    chapters: chaptersOf(metered, run, match, trace),
    items: [...new Set(trace.holders.map(({ item }) => item))],
    hasUnreadable: unreadableStays(metered, staysOf(metered, run)).length > 0,
  };
  return (call) => ({ ...report, standing: standingOf(metered, run, trace, call) });
}

/** The loss that explains a call: the one it lies in, else the next, else the last. */
export function lossFor<Stretch extends Pick<Chapter, "to" | "state">>(
  chapters: readonly Stretch[],
  call: number,
): Stretch | undefined {
  const losses = chapters.filter(({ state }) => state !== "verbatim");
  return losses.find(({ to }) => to >= call) ?? losses.at(-1);
}
