import { type Message, toolCallsOf } from "../../../transcript/message";
import type { Conversation, RecordedEdit } from "../../../transcript/transcript";
import { trim } from "../../trim";
import type { Compaction, SessionEvent } from "./events";

/** A message in the view, and the time it covers: an instant, or a summary's range. */
interface Held {
  index: number;
  start: number;
  end: number;
  /** For a result, the index of its reply; for any other message, its own. */
  head: number;
}

class EventHistory {
  readonly messages: Message[] = [];
  readonly edits: RecordedEdit[] = [];
  private view: Held[] = [];
  private readonly callers = new Map<string | undefined, number>();

  add(message: Message): void {
    const index = this.messages.push(message) - 1;
    for (const { id } of toolCallsOf(message.parts)) this.callers.set(id, index);
    const time = message.time ?? Number.POSITIVE_INFINITY;
    this.view.push({ index, start: time, end: time, head: this.callers.get(message.toolCallId) ?? index });
  }

  compact({ start, end, parts }: Compaction): void {
    // A range that lies wholly inside an earlier one is ignored, and of two equal ones the later wins.
    if (this.view.some((held) => held.start <= start && held.end >= end && held.end - held.start > end - start)) return;
    // A round stays whole if any of it falls outside the range.
    const keptHeads = new Set(this.view.filter((held) => held.start < start || held.end > end).map(({ head }) => head));
    const removed = this.view.filter(({ head }) => !keptHeads.has(head)).map(({ index }) => index);
    this.view = this.view.filter(({ head }) => keptHeads.has(head));

    const index = this.messages.length;
    this.messages.push({ role: "user", origin: "summary", parts, unreadable: parts.length === 0 || undefined });
    const before = this.view.find((held) => held.end > end)?.head;
    const position = this.view.findIndex((held) => held.index === before);
    this.view.splice(position < 0 ? this.view.length : position, 0, { index, start, end, head: index });
    this.edits.push({ kind: "compaction", at: index, removed, replaced: [], inserted: [{ message: index, before }] });
  }

  /** Removes a message and all after it. */
  rewind(first: number): void {
    const removed = this.view.filter(({ index }) => index >= first).map(({ index }) => index);
    this.view = this.view.filter(({ index }) => index < first);
    trim(this, removed, "rewind");
  }
}

/** The record and edits of one agent, given what it gets of each event. */
export function historyOf(
  events: SessionEvent[],
  messagesOf: (event: SessionEvent) => Message[],
): Pick<Conversation, "messages" | "edits"> {
  const history = new EventHistory();
  const starts = new Map<string | undefined, number>();
  for (const event of events) {
    if (!starts.has(event.invocation)) starts.set(event.invocation, history.messages.length);
    if (event.rewindBefore) history.rewind(starts.get(event.rewindBefore) ?? history.messages.length);
    else if (event.compaction) history.compact(event.compaction);
    else for (const message of messagesOf(event)) history.add(message);
  }
  return { messages: history.messages, edits: history.edits };
}
