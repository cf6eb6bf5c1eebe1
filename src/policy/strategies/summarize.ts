import { cutToCap } from "../../summarize/cut-to-cap";
import { SUMMARY_HEADINGS, sizeOfHeadings } from "../../summarize/sections";
import { at, memoizeWeakly, sumOf } from "../../transcript/lists";
import { textPart } from "../../transcript/message";
import type { Insert } from "../../transcript/run";
import { spokenText } from "../../transcript/text";
import type { Session, SummaryUse } from "../session";
import { markerOf } from "./marker";
import type { Strategy } from "./strategy";
import { SUMMARIZE_SETTINGS, type SummarizeRung } from "./summarize-rung";
import { noteCovered, readAfresh, readOn } from "./summary-reading";
import { arrivedEnd, oldestStretch } from "./summary-stretch";

export { summarizeSchema } from "./summarize-rung";

const OFFLINE_LABEL = "(offline extract, not a model's summary)";

/** With less room than this, a summary could not hold one sentence. */
const SHORTEST_SUMMARY = 20;

/** The summaries that none has replaced: more than one only where a rung appends. Never a task state. */
const standingIn = memoizeWeakly((_session: Session) => new Set<SummaryUse>());

function rangeOf(read: number[], earlier: Insert["covers"][]): Insert["covers"] {
  return earlier.reduce(
    ([first, last], covers) => [Math.min(first, covers[0]), Math.max(last, covers[1])],
    [at(read, 0), at(read, read.length - 1)],
  );
}

export const summarize: Strategy<SummarizeRung> = {
  name: "Summarize",
  does: "Replaces the oldest stretch with a summary",
  costs: "a model call and its wait",
  loses: "whatever the summary leaves out, more each time",
  settings: SUMMARIZE_SETTINGS,
  run(rung, session, target) {
    const { view } = session;
    const { countText, countMessage } = view.metered.meter;
    const standing = standingIn(session);
    const replaced = rung.mode === "append" ? [] : [...standing].filter(({ item }) => view.holds(item));
    const replacedSize = sumOf(replaced, ({ item }) => view.sentSize(item));
    const cap = Math.min(session.amount(rung.cap).value, rung.maxTokens);
    const growth = { tokens: cap - replacedSize, messages: 1 - replaced.length, results: 0, rounds: 0, turns: 0 };
    const stretch = oldestStretch(rung, session, target, Math.max(0, growth[target.unit]));
    if (stretch.length === 0) return "nothing to take";

    const dropped = rung.readDropped ? session.droppedUnread : [];
    const read = [...dropped, ...stretch].sort((a, b) => a - b);
    const earlier = replaced.map(({ item }) => view.insertAt(item).covers);
    const covers = rangeOf(read, earlier);
    const marker = markerOf("summarized", covers);

    const rescue = session.phrases.rescueFrom(stretch);
    const gain = sumOf(stretch, (message) => view.sentSize(message)) - rescue.tokens;
    // At most half of what goes comes back as summary, so that every model call is worth its cost.
    const room = Math.min(cap, replacedSize + Math.floor(gain / 2));
    const maxTokens = view.unscaled(room) - countMessage([textPart(`${marker} ${OFFLINE_LABEL}\n`)]) - 2;
    const sections = rung.format === "structured" ? SUMMARY_HEADINGS : undefined;
    if (gain <= 0 || maxTokens < SHORTEST_SUMMARY + sizeOfHeadings(sections ?? [], countText)) return "no gain";

    noteCovered(session, read);
    const brief = { task: spokenText(session.pins.task?.parts ?? []), maxTokens, sections };
    const { request, extract } =
      rung.mode === "regenerate"
        ? readAfresh(session, brief, view.unscaled(cap))
        : readOn(session, brief, replaced, read);
    const written = session.lookup(request);
    const text = written ? cutToCap(written.text, request, countText) : extract();
    const parts = [textPart(written ? `${marker}\n${text}` : `${marker} ${OFFLINE_LABEL}\n${text}`)];

    for (const { item } of replaced) view.remove(item, "summarized");
    for (const message of read) view.remove(message, "summarized");
    rescue.apply();
    const item = view.insert(
      { kind: "summary", role: "user", parts, tokens: view.sizeOf(parts), covers, writtenBy: written?.model },
      (rung.place === "first" ? covers[0] : arrivedEnd(session)) - 0.5,
    );
    const use = { call: session.call, item, request, text, written };
    session.summaries.push(use);
    if (rung.mode !== "append") standing.clear();
    standing.add(use);
    session.droppedUnread = [];
    return "no gain";
  },
};
