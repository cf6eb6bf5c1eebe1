import type { Metered } from "../meter/meter";
import type { Policy } from "../policy/policy";
import { type RecordedRun, recorded } from "../run/recorded";
import { replay, type SimulatedRun } from "../run/replay";
import { lookupIn } from "../summarize/cache";
import type { ModelSummary } from "../summarize/request";
import type { SummarizerSettings } from "../summarize/settings";

export interface SimulationSpec {
  policy: Policy;
  /** Decides which cached summaries apply. */
  summarizer: SummarizerSettings;
}

/** Names a run: a simulation, or else the recorded one. */
export type RunSpec = SimulationSpec | { policy?: undefined };

const MOST_KEPT = 12;

/** One conversation's runs. The latest few are kept, since scrubbing asks for the same one many times. */
export class Runs {
  readonly recorded: RecordedRun;
  private readonly kept = new Map<string, SimulatedRun>();

  constructor(
    readonly metered: Metered,
    limit: number,
    readonly summaries: Map<string, ModelSummary>,
  ) {
    this.recorded = recorded(metered, { limit, reserve: 0 });
  }

  /** Changes whenever the run would. */
  keyOf(spec: RunSpec): string {
    return spec.policy ? JSON.stringify([spec.policy, spec.summarizer, this.summaries.size]) : "recorded";
  }

  of(spec: RunSpec): RecordedRun | SimulatedRun {
    return spec.policy ? this.simulated(spec) : this.recorded;
  }

  simulated(spec: SimulationSpec): SimulatedRun {
    const key = this.keyOf(spec);
    const run = this.kept.get(key) ?? replay(this.metered, spec.policy, lookupIn(this.summaries, spec.summarizer));
    this.kept.delete(key);
    this.kept.set(key, run);
    for (const oldest of [...this.kept.keys()].slice(0, -MOST_KEPT)) this.kept.delete(oldest);
    return run;
  }
}
