import { memoryText } from "../export/memory";
import { exportView, TARGETS, type TargetId } from "../export/targets";
import { memoryKey } from "../policy/strategies/compact-forms";
import { isCold, withRecall } from "../run/recall";
import { SENT, sentViewAt, viewAt } from "../run/view-at";
import { InputError } from "../transcript/input-error";
import type { Run } from "../transcript/run";
import { parseArguments, wholeNumber } from "./arguments";
import { HTML_OPTIONS, htmlExport } from "./export-html";
import { type LoadedRun, loadRun, RUN_OPTIONS } from "./load-run";

export const EXPORT_NAMES = [...Object.keys(TARGETS), "memory", "html"];

function recalling({ metered, run }: LoadedRun, call: number, keys: string[]): Run {
  if (keys.length === 0) return run;
  if (run.kind === "recorded") throw new InputError("--recall changes the view, so it needs --policy.");
  const cold = viewAt(metered, run, { call, step: SENT }).items.filter(
    ({ item, fate }) => item < run.sizes.length && isCold(fate),
  );
  const items = keys.map((key) => {
    const entry = cold.find(({ item }) => memoryKey(item) === key);
    if (!entry) throw new InputError(`Memory has no entry "${key}" at call ${call}. --to memory lists the keys.`);
    return entry.item;
  });
  return withRecall(metered, run, call, items);
}

function viewText({ metered }: LoadedRun, run: Run, call: number, target: TargetId): string {
  const view = sentViewAt(metered, run, { call, step: SENT });
  const { text, repairs } = exportView(view, target);
  if (view.tokens > view.budget)
    console.error(`warning: this view takes ${view.tokens} tokens, over the budget of ${view.budget}`);
  for (const repair of repairs) console.error(`repair: ${repair}`);
  return text;
}

export async function exportCommand(args: string[]): Promise<number> {
  const { values, path } = parseArguments(args, {
    ...RUN_OPTIONS,
    ...HTML_OPTIONS,
    to: { type: "string" },
    call: { type: "string" },
    recall: { type: "string", multiple: true },
  });
  const { to = "", recall = [] } = values;
  if (!EXPORT_NAMES.includes(to)) throw new InputError(`--to takes one of ${EXPORT_NAMES.join(", ")}.`);
  const misplaced = (to === "html" ? ["recall"] : Object.keys(HTML_OPTIONS)).find((flag) => flag in values);
  if (misplaced) throw new InputError(`--${misplaced} does not go with --to ${to}.`);
  const loaded = await loadRun(path, values);
  const call = wholeNumber("call", values.call, 1, loaded.run.calls.length) ?? loaded.run.calls.length;
  if (to === "html") {
    console.log(await htmlExport(loaded, path ?? "", call, values));
    return 0;
  }
  const run = recalling(loaded, call, recall);
  const text =
    to === "memory"
      ? memoryText(loaded.metered, run, { call, step: SENT })
      : viewText(loaded, run, call, to as TargetId);
  console.log(text.trimEnd());
  return 0;
}
