import { amountOf } from "../../policy/size";
import type { Amount } from "../../transcript/run";
import { amountText, type Stage } from "./stages";

/** The tail that clearing keeps, in results or tokens. Undefined if the rung has to be left out. */
export function clearingTail({ rung, budget, gap }: Stage<"compact">, keepsTokens: boolean): Amount | undefined {
  const keep = amountOf(rung.keep, budget);
  if (keep.unit === "results" || (keep.unit === "tokens" && keepsTokens)) return keep;
  if (keep.unit === "tokens") {
    // Guessing a count could clear far more than the policy does.
    const cap = rung.arrivalCap ? " Its cap on new results goes with it." : "";
    gap(`left out, as clearing keeps a number of results and cannot keep ${amountText(keep)}.${cap}`);
    return undefined;
  }
  const results: Amount = { unit: "results", value: keep.unit === "messages" ? Math.ceil(keep.value / 2) : keep.value };
  gap(`the kept tail of ${amountText(keep)} becomes ${amountText(results)}.`);
  return results;
}

/** What no system's tool clearing can do. */
export function noteClearingGaps({ rung, budget, target, gap }: Stage<"compact">): void {
  if (!rung.takeAll && target.value > 0) {
    gap(`clears all but the kept tail, instead of stopping at the target of ${amountText(target)}.`);
  }
  if (rung.placeholder === undefined) gap("a cleared result leaves a fixed placeholder, not a reference to recall it.");
  if (rung.arrivalCap) {
    gap(`new results are not capped at ${amountText(amountOf(rung.arrivalCap, budget))}. Cap them in your tools.`);
  }
  if (!rung.unread) gap("results that the model has not read are cleared too, if they fall outside the kept tail.");
  if (rung.supersededFirst) gap("superseded results do not go first.");
  if (rung.arguments) gap("the arguments of every cleared call go, not only bulky ones.");
  if (rung.reasoning) gap("old reasoning is not cleared at the trigger.");
}
