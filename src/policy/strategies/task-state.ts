import type { Counter } from "../../meter/counter";
import { cutToCap } from "../../summarize/cut-to-cap";
import { sectionCounter, sectionsText, sizeOfHeadings } from "../../summarize/sections";
import { at, memoizeWeakly, sumOf } from "../../transcript/lists";
import { textPart, toolCallsOf } from "../../transcript/message";
import type { Amount } from "../../transcript/run";
import { z } from "../../transcript/zod";
import type { RungContext } from "../rung-context";
import { ofBudget, tokenSizeSchema } from "../size";
import { coversOf, markerOf, type Reading, summaryUse } from "../summary-use";
import { fitting, HEADINGS, mostUsefulFirst, sectionsOf } from "../task-state/entries";
import { Ledger } from "../task-state/ledger";
import { KEEP_SETTING, OFF_OR_ON, type Strategy, sizesIn, TAKE_ALL_SETTING, tailRungFields } from "./strategy";

export const taskStateSchema = z.strictObject({
  strategy: z.literal("task-state"),
  ...tailRungFields({ unit: "rounds", value: 3 }),
  /** The smaller of these two is the state's cap. */
  cap: tokenSizeSchema.default(ofBudget(0.15)),
  maxTokens: z.int().min(1).default(2000),
  fill: z.enum(["extract", "model"]).default("extract"),
});

type TaskStateRung = z.infer<typeof taskStateSchema>;

const EXTRACTED_LABEL = "(extracted without a model)";

/** With less room than this beside the headings, the state could not hold one entry. */
const SHORTEST_ENTRY = 20;

/** Plans for a state that grows by `growth`, so that the rounds taken never depend on what it says. */
function oldestToolRounds(rung: TaskStateRung, context: RungContext, target: Amount, growth: number): number[][] {
  const { view } = context;
  const rounds: number[][] = [];
  let excess = context.excessOver(target) + growth;
  const usesTools = (message: number) =>
    view.isResult(message) || toolCallsOf(at(view.messages, message).parts).length > 0;
  const entryAt = (message: number) =>
    view.heldGroupOf(message)[0] === message && usesTools(message) ? message : undefined;
  const backlog = context.backlog("tool rounds", { entryAt });
  for (const group of context.freeGroupsBefore(view.tailStart(context.amount(rung.keep)), backlog)) {
    if (!rung.takeAll && excess <= 0) break;
    rounds.push(group);
    excess -= sumOf(group, (message) => view.weigh(message, target.unit));
  }
  return rounds;
}

/** The size of the headings alone. */
const emptyStateSize = memoizeWeakly((count: Counter) => sizeOfHeadings(HEADINGS, count));

/** The ledger as text within `maxTokens`. The ledger keeps what would fit `capTokens`, for when there is more room. */
function extractState(ledger: Ledger, maxTokens: number, capTokens: number, count: Counter) {
  const { ofEntry, ofSections } = sectionCounter(count);
  const entries = ledger.entries().sort(mostUsefulFirst);
  const within = (most: number) => fitting(entries, most - emptyStateSize(count), ofEntry);
  const shown = within(maxTokens);
  ledger.keepOnly(maxTokens === capTokens ? shown : shown.concat(within(capTokens)));
  // The last line can count for more than it does with a line feed.
  for (; ; shown.pop()) {
    const sections = sectionsOf(shown);
    const counted = ofSections(sections);
    if (counted <= maxTokens || shown.length === 0) return { text: sectionsText(sections).toWellFormed(), counted };
  }
}

export const taskState: Strategy<TaskStateRung> = {
  name: "Task state",
  does: "Replaces old tool rounds with the goal, steps, key facts, open issues and conclusions",
  costs: "nothing, unless a model fills it",
  loses: "the detail of results, and whatever fits no heading",
  settings: [
    KEEP_SETTING,
    { key: "fill", label: "Filled by", type: "choice", options: { extract: "Extract (no model)", model: "A model" } },
    { key: "cap", label: "State cap", type: "size", units: ["fraction", "tokens"] },
    { key: "maxTokens", label: "Never more tokens than", type: "number" },
    TAKE_ALL_SETTING,
  ],
  range: { keep: sizesIn("rounds", 2, 3, 6, 12, 24), maxTokens: [1000, 2000, 4000, 8000], takeAll: OFF_OR_ON },
  run(rung, context, target) {
    const { view, state } = context;
    const { meter } = view;
    const latest = state.taskState;
    const previousSize = latest ? view.insertAt(latest.item).tokens : 0;
    const cap = Math.min(context.amount(rung.cap).value, rung.maxTokens);
    const growth = { tokens: cap - previousSize, messages: previousSize ? 0 : 1, results: 0, rounds: 0, turns: 0 };
    const rounds = oldestToolRounds(rung, context, target, Math.max(0, growth[target.unit]));
    const taken = rounds.flat().sort((a, b) => a - b);
    if (taken.length === 0) return "nothing to take";

    const covers = coversOf(taken, latest ? [view.insertAt(latest.item).covers] : []);
    const marker = markerOf("task state", covers);
    const extractedMarker = `${marker} ${EXTRACTED_LABEL}`;
    const headingSize = view.metered.meter.countMessage([textPart(`${extractedMarker}\n`)]);
    const markerSize = headingSize + 2;

    const rescue = context.phrases.rescueFrom(taken);
    const gain = sumOf(taken, (message) => view.sentSize(message)) - rescue.tokens;
    // At most half of what goes comes back as state, so that the step always frees something.
    const maxTokens = view.unscaled(Math.min(cap, previousSize + Math.floor(gain / 2))) - markerSize;
    if (gain <= 0 || maxTokens < emptyStateSize(meter.countText) + SHORTEST_ENTRY) return context.giveUpOn(rounds);

    const ledger = new Ledger(view.messages, view.metered.structure, state.ledger);
    ledger.followTo(view.arrivedEnd);
    for (const message of taken) ledger.absorb(message);
    const extracted = extractState(ledger, maxTokens, view.unscaled(cap) - markerSize, meter.countText);

    const brief = { task: context.task, previous: latest?.text ?? "", maxTokens, sections: HEADINGS };
    const reading: Reading = { kind: "task state", brief, covered: context.asLastSent(taken) };
    const written = rung.fill === "model" ? context.nextSummary(reading).written : undefined;
    const text = written ? cutToCap(written.text, brief, meter.countText) : extracted.text;
    const parts = [textPart(`${written ? marker : extractedMarker}\n${text}`)];
    const tokens = written ? view.sizeOf(parts) : view.scaled(headingSize + extracted.counted);

    if (latest) view.remove(latest.item, "summarized");
    for (const message of taken) view.remove(message, "summarized");
    rescue.apply();
    const item = view.insert(
      { kind: "task state", role: "user", parts, tokens, covers, writtenBy: written?.model },
      covers[0] - 0.5,
    );
    state.taskState = { item, text };
    if (rung.fill === "model") state.summaries.push(summaryUse(reading, context.call, item, text, written));
  },
};
