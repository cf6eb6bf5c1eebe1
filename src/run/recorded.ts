import type { Metered } from "../meter/record";
import { budgetOf, type Capacity } from "../policy/policy";
import { emptyView, WorkingView } from "../policy/working-view";
import { at, memoize, memoizeWeakly } from "../transcript/lists";
import { textPart } from "../transcript/message";
import { acted, type Call, INFERRED, type Run, type Step } from "../transcript/run";
import type { RecordedEdit } from "../transcript/transcript";
import { earlierHistoryIn, type Fit, fitUsage, heldOutError } from "./calibrate";
import { dropOldest, type InferredLoss, inferLosses, type Positions, type Report } from "./inferred";

export interface Calibration {
  scale: number;
  /** What is not in the log at the first call. */
  unlogged: number;
  /** The part of `unlogged` that is history from before the log began. */
  earlierHistory: number;
  calls: number;
  /** On calls that the fit was not shown, as a fraction of the reported figure. Missing where there are too few. */
  heldOutError?: number;
}

export interface RecordedRun extends Run {
  kind: "recorded";
  calibration?: Calibration;
}

/** The provider's own figure for a call, where the log has one. */
export const reportedAt = ({ conversation, structure }: Metered, call: number): number | null =>
  conversation.messages[at(structure.callEnds, call - 1)]?.usage?.input || null;

export const reportedOf = (metered: Metered): (number | null)[] =>
  metered.structure.callEnds.map((_, index) => reportedAt(metered, index + 1));

function applyEdit(view: WorkingView, positions: Positions, { kind, removed, replaced, inserted }: RecordedEdit): void {
  const fate = kind === "compaction" ? "summarized" : "dropped";
  for (const message of removed) if (view.holds(message)) view.remove(message, fate);
  for (const { message, text, parts = [textPart(text)], isClipped } of replaced) {
    if (view.holds(message))
      view.replace({ item: message, fate: isClipped ? "clipped" : "compacted", parts, tokens: view.sizeOf(parts) });
  }
  /** The distance to whatever stands just ahead, which an earlier edit may have put there. */
  const roomAhead = memoize((anchor: number) => {
    let nearest = Math.ceil(anchor) - 1;
    for (const [message, position] of positions) {
      if (position < anchor && view.holds(message)) nearest = Math.max(nearest, position);
    }
    return anchor - nearest;
  });
  inserted.forEach(({ message, before }, index) => {
    const share = (inserted.length - index) / (inserted.length + 1) / 2;
    const anchor = before === undefined ? undefined : (positions.get(before) ?? before);
    const position = anchor === undefined ? message : anchor - share * roomAhead(anchor);
    positions.set(message, position);
    view.place(message, position);
  });
}

/** The indexes of the calls that another model answered than the one before. It counts the same text differently. */
const modelChangesIn = memoizeWeakly(({ conversation, structure }: Metered): Set<number> => {
  const changes = new Set<number>();
  let previous: string | undefined;
  structure.callEnds.forEach((reply, index) => {
    const model = conversation.messages[reply]?.model;
    if (model && previous && model !== previous) changes.add(index);
    previous = model ?? previous;
  });
  return changes;
});

function reportsOf(metered: Metered, calls: Call[]): Report[] {
  const modelChanges = modelChangesIn(metered);
  let [startsAfresh, followsSummary] = [false, false];
  return reportedOf(metered).flatMap((reported, index) => {
    const { tokens, steps } = at(calls, index);
    startsAfresh ||= steps.length > 0 || modelChanges.has(index);
    followsSummary ||= steps.some(({ edit }) => edit?.kind === "compaction");
    if (reported === null) return [];
    const report = { index, reported, logged: tokens * metered.meter.profile.scale, startsAfresh, followsSummary };
    [startsAfresh, followsSummary] = [false, false];
    return report;
  });
}

function rebuild(metered: Metered, fit: Fit, losses: ReadonlyMap<number, InferredLoss> = new Map()) {
  const modelChanges = modelChangesIn(metered);
  const { edits } = metered.conversation;
  const view = new WorkingView(metered, fit.scale, emptyView(fit.unlogged.values().next().value ?? 0));
  const positions: Positions = new Map();
  const withheld = new Set(edits.flatMap((edit) => edit.inserted.map(({ message }) => message)));
  const stretches: number[] = [];
  let stretch = 0;
  let nextEdit = 0;
  /** Counted tokens that a plateau has yet to lose. Rounds go whole, so it is often negative. */
  let owed = 0;
  const startStretch = () => {
    view.state.overhead = fit.unlogged.get(++stretch) ?? view.unlogged;
  };

  const calls = metered.structure.callEnds.map((end, index): Call => {
    while (view.arrivedEnd < end) view.arrive(withheld.has(view.arrivedEnd));
    const loss = losses.get(index);
    if (modelChanges.has(index) || loss?.sign === "unlogged fall") startStretch();
    const { tokens: measured, unlogged } = view;
    const steps: Step[] = [];
    for (; nextEdit < edits.length && at(edits, nextEdit).at <= end; nextEdit++) {
      const edit = at(edits, nextEdit);
      const heading = {
        id: `edit-${steps.length}`,
        cause: "recorded",
        edit: { kind: edit.kind, trigger: edit.trigger },
      };
      const step = view.step(heading, () => {
        applyEdit(view, positions, edit);
        if (edit.kind === "compaction") startStretch();
      });
      // A compaction counts even where it took only what is not in the log.
      if (acted(step) || edit.kind === "compaction") steps.push({ ...step, idle: undefined, unlogged: view.unlogged });
    }
    if (loss && loss.sign !== "unlogged fall") {
      const step = view.step({ id: `edit-${steps.length}`, cause: INFERRED }, () => {
        const counted = loss.tokens / metered.meter.profile.scale + (loss.sign === "plateau" ? owed : 0);
        const remaining = dropOldest(view, positions, counted, metered.structure.callEnds[index - 1] ?? 0);
        owed = loss.sign === "plateau" ? Math.min(0, remaining) : 0;
        if (loss.sign === "fall") startStretch();
      });
      if (acted(step) || loss.sign === "fall") steps.push({ ...step, idle: undefined, unlogged: view.unlogged });
    }
    stretches.push(stretch);
    return { measured, tokens: view.tokens, unlogged, floor: view.fixed + view.unlogged, steps };
  });
  return { view, withheld, calls, stretches };
}

/** The fit behind a run, and what it was made from. */
const fits = new WeakMap<Run, { fit?: Fit; error?: number; observations: number; stretches: number }>();

/** A followed log is fitted again once it has this many times the calls, or a new stretch. */
const REFIT_AT = 1.01;

/**
 * What each call sent according to the log, calibrated against the usage it reports. `earlier` is the run of the same
 * log a moment ago.
 */
export function recorded(metered: Metered, capacity: Pick<Capacity, "limit" | "reserve">, earlier?: Run): RecordedRun {
  const reported = reportedOf(metered);
  const usualScale = metered.meter.profile.scale;
  const asCounted = { scale: 1, unlogged: new Map() };
  const logged = rebuild(metered, asCounted);
  const losses = inferLosses(reportsOf(metered, logged.calls));
  const plain = losses.size > 0 ? rebuild(metered, asCounted, losses) : logged;
  const observations = reported.flatMap((figure, index) =>
    figure
      ? [{ index, stretch: at(plain.stretches, index), counted: at(plain.calls, index).tokens, reported: figure }]
      : [],
  );
  const stretches = observations.at(-1)?.stretch ?? 0;
  const last = earlier && fits.get(earlier);
  const fitted =
    last?.stretches === stretches && observations.length <= last.observations * REFIT_AT
      ? last
      : {
          fit: fitUsage(observations, usualScale),
          error: heldOutError(observations, usualScale),
          observations: observations.length,
          stretches,
        };
  const { fit } = fitted;
  const { view, withheld, calls } = rebuild(metered, fit ?? { scale: usualScale, unlogged: new Map() }, losses);
  const { scale, fixed, sizes } = view;
  const firstLoss = calls.findIndex(({ steps }) =>
    steps.some(({ cause, edit }) => cause === INFERRED || edit?.kind === "compaction"),
  );
  const calibration = fit && {
    scale,
    unlogged: at(calls, 0).unlogged,
    earlierHistory: earlierHistoryIn(fit, plain.stretches[firstLoss] ?? Number.POSITIVE_INFINITY),
    calls: observations.length,
    heldOutError: fitted.error,
  };
  const { limit, reserve } = capacity;
  const budget = budgetOf(capacity);
  const run: RecordedRun = {
    kind: "recorded",
    limit,
    reserve,
    budget,
    scale,
    fixed,
    sizes,
    withheld: [...withheld],
    inserts: [],
    pins: [],
    calls,
    calibration,
  };
  fits.set(run, fitted);
  return run;
}
