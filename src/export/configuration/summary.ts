import { amountOf } from "../../policy/size";
import { exact } from "../../transcript/numbers";
import { amountText, type Stage } from "./stages";

const capOf = ({ rung, budget }: Stage<"summarize">): number =>
  Math.min(rung.maxTokens, amountOf(rung.cap, budget).value);

/** The format and the cap have no setting anywhere, so the prompt asks for them. */
export function summaryInstructions(stage: Stage<"summarize">): string {
  const shape =
    stage.rung.format === "structured"
      ? "Use four headings: Goals, Decisions, Key facts, Open questions."
      : "Write plain prose.";
  return `Summarize the conversation so that the work can continue from the summary alone. Keep the task, every standing instruction, and exact names, paths and numbers. ${shape} Stay under ${capOf(stage)} tokens.`;
}

/** What no system's summarizer can do. */
export function noteSummaryGaps(stage: Stage<"summarize">): void {
  const { rung, number, budget, target, gap } = stage;
  const asked = `the cap of ${exact(capOf(stage))} tokens and the ${rung.format} format`;
  gap(`${asked} are asked for in a short prompt, which is not the simulation's, and are not enforced.`);
  if (!rung.takeAll && target.value > 0) {
    gap(`summarizes all it may, instead of stopping at the target of ${amountText(target)}.`);
  }
  if (rung.mode !== "rolling") gap(`each summary rolls up the last one; there is no “${rung.mode}” mode.`);
  if (rung.keepTyped) {
    gap(`the newest ${amountText(amountOf(rung.keepTyped, budget))} of typed messages do not stay verbatim.`);
  }
  if (rung.place === "last") gap("the summary comes first, not last.");
  if (rung.cut !== "round") gap(`the cut does not wait for a finished ${rung.cut}.`);
  if (rung.readDropped && number > 1) gap("the summarizer is not given what earlier rungs dropped.");
}
