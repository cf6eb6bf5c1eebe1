import { type Cost, costOf, type Pricing } from "../analysis/cost/cost";
import { reportedMoney } from "../analysis/cost/reported";
import { unmanaged } from "../analysis/cost/unmanaged";
import type { RunSpec, Runs } from "./runs";

export interface CostReport {
  cost: Cost;
  unmanaged: Cost;
  /** Beside a simulation: the recorded run's totals. */
  recorded?: Omit<Cost, "calls">;
  /** The log's own usage figures at these prices. */
  reportedMoney: number | null;
}

export function costReport(runs: Runs, spec: RunSpec, pricing: Pricing): CostReport {
  const { metered } = runs;
  const run = runs.of(spec);
  const { calls: _, ...recorded } = costOf(metered, runs.recorded, pricing);
  return {
    cost: costOf(metered, run, pricing),
    unmanaged: costOf(metered, unmanaged(metered, run), pricing),
    recorded: spec.policy ? recorded : undefined,
    reportedMoney: reportedMoney(metered, pricing.agent),
  };
}
