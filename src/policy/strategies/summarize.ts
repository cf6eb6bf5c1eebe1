import { z } from "zod";
import { shrinkToFit } from "../../meter/fit";
import { offlineExtract } from "../../summarize/offline-extract";
import type { SummaryRequest, SummarySource } from "../../summarize/request";
import { at, sumOf } from "../../transcript/lists";
import { textPart } from "../../transcript/message";
import type { Amount, Insert } from "../../transcript/run";
import { speakerOf } from "../../transcript/speaker";
import { headOf, spokenText } from "../../transcript/text";
import type { Session } from "../session";
import { ofBudget, sizeSchema, tokenSizeSchema } from "../size";
import type { WorkingView } from "../working-view";
import { rungFields, type Strategy, TAIL_UNITS, TAKE_ALL_SETTING, takeAllField } from "./strategy";

export const summarizeSchema = z.strictObject({
  strategy: z.literal("summarize"),
  ...rungFields,
  keep: sizeSchema.default({ unit: "messages", value: 6 }),
  takeAll: takeAllField,
  /** The smaller of these two is the summary's cap. */
  cap: tokenSizeSchema.default(ofBudget(0.15)),
  maxTokens: z.int().min(1).default(2000),
  readDropped: z.boolean().default(true),
});

type SummarizeRung = z.infer<typeof summarizeSchema>;

const OFFLINE_LABEL = "(offline extract, not a model's summary)";

/** With less room than this, a summary could not hold one sentence. */
const SHORTEST_SUMMARY = 20;

const markerFor = ([first, last]: Insert["covers"]) =>
  first === last ? `[summarized: message ${first + 1}]` : `[summarized: messages ${first + 1}–${last + 1}]`;

function sourceOf(view: WorkingView, message: number): SummarySource {
  const { role, isError = false } = at(view.messages, message);
  const speaker = speakerOf(view.messages, view.metered.structure, message);
  return { number: message + 1, speaker, isResult: role === "tool", isError, parts: view.partsOf(message) };
}

/** Plans for a summary that grows by `growth`, so that the stretch never depends on what a model writes. */
function oldestStretch(rung: SummarizeRung, session: Session, target: Amount, growth: number): number[] {
  const { view } = session;
  const stretch: number[] = [];
  let excess = session.excessOver(target) + growth;
  for (const group of session.freeGroupsBefore(view.tailStart(session.amount(rung.keep)))) {
    if (!rung.takeAll && excess <= 0) break;
    stretch.push(...group);
    excess -= sumOf(group, (message) => view.weigh(message, target.unit));
  }
  return stretch;
}

/** A model's text is cut to the cap too: no reply may make the summary grow. */
function cutToCap(text: string, most: number, { countText }: WorkingView["metered"]["meter"]): string {
  const size = countText(text);
  if (size <= most) return text;
  return shrinkToFit(size, most, (share) => `${headOf(text, Math.floor(text.length * share))} [cut]`, countText);
}

export const summarize: Strategy<SummarizeRung> = {
  name: "Summarize",
  does: "Replaces the oldest stretch, and the previous summary, with one summary",
  costs: "a model call and its wait",
  loses: "whatever the summary leaves out, more each time",
  settings: [
    { key: "keep", label: "Keep last", type: "size", units: TAIL_UNITS, main: true },
    { key: "cap", label: "Summary cap", type: "size", units: ["fraction", "tokens"] },
    { key: "maxTokens", label: "Never more tokens than", type: "number" },
    { key: "readDropped", label: "Also read what earlier rungs dropped", type: "switch" },
    TAKE_ALL_SETTING,
  ],
  run(rung, session, target) {
    const { view } = session;
    const { meter } = view.metered;
    const previous = session.summaries.at(-1);
    const previousSize = previous ? view.sentSize(previous.item) : 0;
    const cap = Math.min(session.amount(rung.cap).value, rung.maxTokens);
    const growth = { tokens: cap - previousSize, messages: previous ? 0 : 1, results: 0, rounds: 0, turns: 0 };
    const stretch = oldestStretch(rung, session, target, Math.max(0, growth[target.unit]));
    if (stretch.length === 0) return "nothing to take";

    const dropped = rung.readDropped ? session.droppedUnread : [];
    const read = [...dropped, ...stretch].sort((a, b) => a - b);
    const earlier = previous ? view.insertAt(previous.item).covers : undefined;
    const covers: Insert["covers"] = [
      Math.min(at(read, 0), earlier?.[0] ?? Number.POSITIVE_INFINITY),
      Math.max(at(read, read.length - 1), earlier?.[1] ?? 0),
    ];
    const marker = markerFor(covers);

    const rescue = session.phrases.rescueFrom(stretch);
    const gain = sumOf(stretch, (message) => view.sentSize(message)) - rescue.tokens;
    // At most half of what goes comes back as summary, so that every model call is worth its cost.
    const room = Math.min(cap, previousSize + Math.floor(gain / 2));
    const maxTokens = view.unscaled(room) - meter.countMessage([textPart(`${marker} ${OFFLINE_LABEL}\n`)]) - 2;
    if (gain <= 0 || maxTokens < SHORTEST_SUMMARY) return "no gain";

    const request: SummaryRequest = {
      task: spokenText(session.pins.task?.parts ?? []),
      previous: previous?.text ?? "",
      sources: read.map((message) => sourceOf(view, message)),
      maxTokens,
    };
    const written = session.lookup(request);
    const text = written ? cutToCap(written.text, maxTokens, meter) : offlineExtract(request, meter.countText);
    const parts = [textPart(written ? `${marker}\n${text}` : `${marker} ${OFFLINE_LABEL}\n${text}`)];

    if (previous) view.remove(previous.item, "summarized");
    for (const message of read) view.remove(message, "summarized");
    rescue.apply();
    const item = view.insert(
      { kind: "summary", role: "user", parts, tokens: view.sizeOf(parts), covers, writtenBy: written?.model },
      covers[0] - 0.5,
    );
    session.summaries.push({ call: session.call, item, request, text, written });
    session.droppedUnread = [];
    return "no gain";
  },
};
