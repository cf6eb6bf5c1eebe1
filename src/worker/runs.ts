import type { NeededFacts } from "../analysis/findings/needed-facts";
import type { Restored } from "../export/share/restore";
import type { Metered } from "../meter/meter";
import { type Policy, policySchema } from "../policy/policy";
import { withRecall } from "../run/recall";
import { type RecordedRun, recorded } from "../run/recorded";
import { replay, type SimulatedRun } from "../run/replay";
import type { Moment } from "../run/view-at";
import { lookupIn } from "../summarize/cache";
import type { ModelSummary } from "../summarize/request";
import type { SummarizerSettings } from "../summarize/settings";
import type { Run } from "../transcript/run";
import { Tracer } from "./tracer";

export interface SimulationSpec {
  policy: Policy;
  /** Decides which cached summaries apply. */
  summarizer: SummarizerSettings;
}

/** Names a run: a simulation, or else the recorded one. */
export type RunSpec = SimulationSpec | { policy?: undefined };

const MOST_KEPT = 12;

/** The same for equal policies, whatever the order of their fields. */
const spellingOf = (policy: Policy) => JSON.stringify(policySchema.safeParse(policy).data);

/** One conversation's runs. The latest few are kept, since scrubbing asks for the same one many times. */
export class Runs {
  readonly recorded: RecordedRun;
  readonly tracer = new Tracer(this);
  private readonly kept = new Map<string, SimulatedRun>();

  constructor(
    readonly metered: Metered,
    limit: number,
    readonly summaries: Map<string, ModelSummary>,
    /** In a shared file. */
    private readonly frozen?: Restored,
  ) {
    this.recorded = frozen?.recorded ?? recorded(metered, { limit, reserve: 0 });
  }

  /** Changes whenever the run would. */
  keyOf(spec: RunSpec): string {
    return spec.policy ? JSON.stringify([spec.policy, spec.summarizer, this.summaries.size]) : "recorded";
  }

  of(spec: RunSpec): RecordedRun | SimulatedRun {
    return spec.policy ? this.simulated(spec) : this.recorded;
  }

  /** The run as one moment sees it, with whatever is recalled there. */
  at(spec: RunSpec, { call, recalled = [] }: Moment): RecordedRun | SimulatedRun {
    return spec.policy ? withRecall(this.metered, this.simulated(spec), call, recalled) : this.recorded;
  }

  /** A run that is not kept, for searches that try many. */
  trial({ policy, summarizer }: SimulationSpec): SimulatedRun {
    const { simulated, lookup = lookupIn(this.summaries, summarizer) } = this.frozen ?? {};
    if (simulated && spellingOf(simulated.policy) === spellingOf(policy)) return simulated;
    return replay(this.metered, policy, lookup);
  }

  /** The score as it was on the original text, for the runs that a shared file stores. */
  frozenFacts(run: Run): NeededFacts | undefined {
    return [this.frozen?.recorded, this.frozen?.simulated].find((frozen) => frozen === run)?.neededFacts;
  }

  simulated(spec: SimulationSpec): SimulatedRun {
    const key = this.keyOf(spec);
    const run = this.kept.get(key) ?? this.trial(spec);
    this.kept.delete(key);
    this.kept.set(key, run);
    for (const oldest of [...this.kept.keys()].slice(0, -MOST_KEPT)) this.kept.delete(oldest);
    return run;
  }
}
