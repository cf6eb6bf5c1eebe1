import { cutToCap } from "../../summarize/cut-to-cap";
import { offlineExtract, quotedSources } from "../../summarize/offline-extract";
import { SUMMARY_HEADINGS, sizeOfHeadings } from "../../summarize/sections";
import { at, countBelow, sumOf } from "../../transcript/lists";
import { textPart } from "../../transcript/message";
import type { Amount, MessageId } from "../../transcript/run";
import { z } from "../../transcript/zod";
import type { RungContext } from "../rung-context";
import { ofBudget, tokenSizeSchema } from "../size";
import { coversOf, markerOf, originalsOf, type Reading, summaryUse } from "../summary-use";
import { KEEP_SETTING, OFF_OR_ON, type Strategy, sizesIn, TAKE_ALL_SETTING, tailRungFields } from "./strategy";

export const summarizeSchema = z.strictObject({
  strategy: z.literal("summarize"),
  ...tailRungFields({ unit: "messages", value: 6 }),
  mode: z.enum(["rolling", "regenerate", "append"]).default("rolling"),
  format: z.enum(["prose", "structured"]).default("prose"),
  /** The smaller of these two is the summary's cap. */
  cap: tokenSizeSchema.default(ofBudget(0.15)),
  maxTokens: z.int().min(1).default(2000),
  keepTyped: tokenSizeSchema.optional(),
  place: z.enum(["first", "last"]).default("first"),
  cut: z.enum(["round", "turn", "topic"]).default("round"),
  readDropped: z.boolean().default(true),
});

type SummarizeRung = z.infer<typeof summarizeSchema>;

/** A program may look for these words in an exported request, and their size is part of every paid summary's key. */
const OFFLINE_LABEL = "(offline extract, not a model's summary)";

/** With less room than this, a summary could not hold one sentence. */
const SHORTEST_SUMMARY = 20;

/** Later extracts choose only among the best lines, as many as would fill this many summaries. */
const QUOTABLE_CAPS = 2;

/** The request from which a regenerated extract is made. Narrows what the next one reads, so that none reads everything. */
function shortlistFor({ state, metered, view }: RungContext, brief: Reading["brief"], cap: number) {
  const shortlist = { ...brief, sources: originalsOf(metered, state.quotable) };
  const quoted = quotedSources({ ...shortlist, maxTokens: cap * QUOTABLE_CAPS }, view.meter.countText);
  state.quotable = quoted.map(({ number }) => number - 1);
  return shortlist;
}

/** The index from which the newest messages that the person typed fit in `keepTyped`. */
function keptTypedStart({ keepTyped }: SummarizeRung, context: RungContext): number {
  let start = Number.POSITIVE_INFINITY;
  if (!keepTyped) return start;
  const { view } = context;
  const { turnStarts } = view.metered;
  let room = context.amount(keepTyped).value;
  let unseen = view.measure("turns");
  for (let turn = countBelow(turnStarts, view.arrivedEnd) - 1; unseen > 0; turn--) {
    const message = at(turnStarts, turn);
    room -= view.sentSize(message);
    if (room < 0) break;
    if (view.holds(message)) unseen--;
    start = message;
  }
  return start;
}

/** Plans for a summary that grows by `growth`, so that the stretch never depends on what a model writes. */
function oldestStretch(rung: SummarizeRung, context: RungContext, target: Amount, growth: number): MessageId[][] {
  const { view, metered } = context;
  const tailStart = view.tailStart(context.tailBesideSummary(rung.keep));
  const starts = { round: undefined, turn: metered.turnStarts, topic: metered.topicStarts }[rung.cut];
  // A turn or topic is finished only once the next one's first message has arrived.
  const latestStart = Math.min(tailStart, view.arrivedEnd - 1);
  const end = starts ? (starts[countBelow(starts, latestStart + 1) - 1] ?? 0) : tailStart;
  const keptFrom = keptTypedStart(rung, context);

  const groups: MessageId[][] = [];
  let excess = context.excessOver(target) + growth;
  let cutAt = Number.POSITIVE_INFINITY;
  for (const group of context.freeGroupsBefore(end)) {
    const head = at(group, 0);
    if (head >= cutAt) break;
    if (head >= keptFrom && view.countsAs(head) === "turns") continue;
    groups.push(group);
    excess -= sumOf(group, (message) => view.weigh(message, target.unit));
    if (excess > 0 || rung.takeAll || Number.isFinite(cutAt)) continue;
    cutAt = starts?.[countBelow(starts, head + 1)] ?? head;
  }
  return groups;
}

export const summarize: Strategy<SummarizeRung> = {
  name: "Summarize",
  does: "Replaces the oldest messages with a summary",
  costs: "a model call and its wait",
  loses: "whatever the summary leaves out, more each time",
  settings: [
    KEEP_SETTING,
    {
      key: "mode",
      label: "Each summary",
      type: "choice",
      options: { rolling: "Builds on the last one", regenerate: "Rereads the history", append: "Adds to the others" },
      main: true,
    },
    { key: "format", label: "Format", type: "choice", options: { prose: "Prose", structured: "Structured" } },
    { key: "cap", label: "Summary cap", type: "size", units: ["fraction", "tokens"] },
    { key: "maxTokens", label: "Never more tokens than", type: "number" },
    {
      key: "keepTyped",
      label: "Keep newest typed messages",
      type: "size",
      units: ["tokens", "fraction"],
      unset: "None",
    },
    { key: "place", label: "Place the summary", type: "choice", options: { first: "First", last: "Last" } },
    {
      key: "cut",
      label: "Cut after",
      type: "choice",
      options: { round: "Any round", turn: "A finished turn", topic: "A finished topic" },
    },
    { key: "readDropped", label: "Also read what earlier strategies dropped", type: "switch" },
    TAKE_ALL_SETTING,
  ],
  // The format is left alone, since only a model's summary would show what it changes.
  range: {
    keep: sizesIn("messages", 4, 6, 12, 24),
    mode: ["rolling", "append"],
    maxTokens: [1000, 2000, 4000],
    takeAll: OFF_OR_ON,
  },
  run(rung, context, target) {
    if (context.dropEarlierHistory(target, rung.takeAll)) return;
    const { view, state } = context;
    const { countText } = view.meter;
    const replaced = rung.mode === "append" ? [] : state.standingSummaries;
    const replacedSize = sumOf(replaced, ({ item }) => view.insertAt(item).tokens);
    const cap = Math.min(context.amount(rung.cap).value, rung.maxTokens);
    const growth = { tokens: cap - replacedSize, messages: 1 - replaced.length, results: 0, rounds: 0, turns: 0 };
    const groups = oldestStretch(rung, context, target, Math.max(0, growth[target.unit]));
    const stretch = groups.flat();
    if (stretch.length === 0) return "nothing to take";

    const dropped = rung.readDropped ? state.droppedUnread : [];
    const read = [...dropped, ...stretch].sort((a, b) => a - b);
    const earlier = replaced.map(({ item }) => view.insertAt(item).covers);
    const covers = coversOf(read, earlier);
    const marker = markerOf("summarized", covers);

    const rescue = context.phrases.rescueFrom(stretch);
    const gain = sumOf(stretch, (message) => view.sentSize(message)) - rescue.tokens;
    // At most half of what goes comes back as summary, so that every model call is worth its cost.
    const room = Math.min(cap, replacedSize + Math.floor(gain / 2));
    const heading = `${marker} ${OFFLINE_LABEL}\n`;
    const headingSize = view.metered.meter.countMessage([textPart(heading)]);
    const maxTokens = view.unscaled(room) - headingSize - 2;
    const sections = rung.format === "structured" ? SUMMARY_HEADINGS : undefined;
    if (gain <= 0 || maxTokens < SHORTEST_SUMMARY + sizeOfHeadings(sections ?? [], countText))
      return context.giveUpOn(groups);

    const rereadsAll = rung.mode === "regenerate";
    const previous = rereadsAll ? "" : replaced.map(({ text }) => text).join("\n");
    const brief = { task: context.task, previous, maxTokens, sections };
    const reading: Reading = { kind: "summary", brief, covered: context.asLastSent(read), rereadsAll };
    const { request, written } = context.nextSummary(reading);
    // Noted in any mode, since another rung of the ladder may regenerate.
    for (const message of read) state.quotable.push(message);
    const forExtract = rereadsAll ? shortlistFor(context, brief, view.unscaled(cap)) : request;
    const text = written ? cutToCap(written.text, brief, countText) : offlineExtract(forExtract, countText);
    const parts = [textPart(written ? `${marker}\n${text}` : heading + text)];
    // The marker is new each time, while an extract mostly has been counted before.
    const tokens = written ? view.sizeOf(parts) : view.scaled(headingSize + countText(text));

    const sizeBefore = view.tokens;
    for (const { item } of replaced) view.remove(item, "summarized");
    for (const message of read) view.remove(message, "summarized");
    rescue.apply();
    const item = view.insert(
      { kind: "summary", role: "user", parts, tokens, covers, writtenBy: written?.model },
      (rung.place === "first" ? covers[0] : view.arrivedEnd) - 0.5,
    );
    const use = summaryUse(reading, context.call, item, text, written);
    state.summaries.push(use);
    if (rung.mode === "append") state.standingSummaries.push(use);
    else state.standingSummaries = [use];
    state.droppedUnread = [];
    context.settleAfterSummary(sizeBefore);
  },
};
