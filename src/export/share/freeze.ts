import { neededFactsOf } from "../../analysis/findings/needed-facts";
import type { Metered } from "../../meter/meter";
import type { SimulatedRun } from "../../run/replay";
import type { ModelSummary, SummaryRequest } from "../../summarize/request";
import type { Run, Step } from "../../transcript/run";
import { type Filter, filterParts, ifGiven } from "./filter";
import type { FrozenRun } from "./run-schema";
import type { Snapshot } from "./snapshot";

const filterStep = (step: Step, filter: Filter): Step => ({
  ...step,
  replacements: step.replacements.map((each) => ({ ...each, parts: filterParts(each.parts, filter) })),
  edit: ifGiven(step.edit, ({ kind, trigger }) => ({ kind, trigger: ifGiven(trigger, filter.label) })),
});

/** A run's own figures, with its text filtered. */
export function freeze(metered: Metered, run: Run, filter: Filter): FrozenRun {
  const { limit, reserve, budget, scale, fixed, sizes } = run;
  return {
    ...{ limit, reserve, budget, scale, fixed, sizes },
    withheld: [...run.withheld],
    inserts: run.inserts.map((insert) => ({
      ...insert,
      parts: filterParts(insert.parts, filter),
      writtenBy: ifGiven(insert.writtenBy, filter.label),
    })),
    pins: run.pins.map((pin) => ({ ...pin, until: Number.isFinite(pin.until) ? pin.until : undefined })),
    calls: run.calls.map((call) => ({ ...call, steps: call.steps.map((step) => filterStep(step, filter)) })),
    neededFacts: neededFactsOf(metered, run),
  };
}

export const numbersRead = ({ sources }: SummaryRequest): number[] => sources.map(({ number }) => number);

/** Keeps the text as the run used it, which is cut to its cap. */
const filterSummary = (written: ModelSummary, text: string, { prose, label }: Filter): ModelSummary => ({
  ...written,
  text: prose(text),
  model: label(written.model),
});

export const freezeSimulated = (metered: Metered, run: SimulatedRun, filter: Filter): Snapshot["simulated"] => ({
  ...freeze(metered, run, filter),
  summaries: run.summaries.map(({ call, item, text, request, written }) => ({
    call,
    item,
    text: filter.prose(text),
    messages: numbersRead(request),
    briefLength: request.task.length + request.previous.length,
    maxTokens: request.maxTokens,
    written: written && filterSummary(written, text, filter),
  })),
});

export const paidSummariesOf = ({ summaries }: SimulatedRun, filter: Filter): Snapshot["summaries"] =>
  summaries.flatMap(({ request, text, written }) => {
    if (!written) return [];
    const summary = filterSummary(written, text, filter);
    return {
      messages: numbersRead(request),
      previous: filter.prose(request.previous),
      sections: request.sections,
      summary,
    };
  });
