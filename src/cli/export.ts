import { exportView, TARGETS, type TargetId } from "../export/targets";
import { SENT, sentViewAt } from "../run/view-at";
import { InputError } from "../transcript/input-error";
import { parseArguments, wholeNumber } from "./arguments";
import { loadRun, RUN_OPTIONS } from "./load-run";

const isTarget = (name: string): name is TargetId => Object.hasOwn(TARGETS, name);

export async function exportCommand(args: string[]): Promise<number> {
  const { values, path } = parseArguments(args, { ...RUN_OPTIONS, to: { type: "string" }, call: { type: "string" } });
  const target = values.to ?? "";
  if (!isTarget(target)) throw new InputError(`--to takes one of ${Object.keys(TARGETS).join(", ")}.`);
  const { metered, run } = await loadRun(path, values);
  const call = wholeNumber("call", values.call, 1, run.calls.length) ?? run.calls.length;
  const view = sentViewAt(metered, run, { call, step: SENT });
  const { text, repairs } = exportView(view, target);
  if (view.tokens > view.budget)
    console.error(`warning: this view takes ${view.tokens} tokens, over the budget of ${view.budget}`);
  for (const repair of repairs) console.error(`repair: ${repair}`);
  console.log(text.trimEnd());
  return 0;
}
