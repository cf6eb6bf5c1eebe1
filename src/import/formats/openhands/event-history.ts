import { type Message, type Part, textPart } from "../../../transcript/message";
import type { RecordedEdit } from "../../../transcript/transcript";
import { trim } from "../../trim";

/** An event in OpenHands' own view. Several can share a message, and some have none. */
interface Entry {
  id: string;
  message?: number;
  /** The reply whose round the message belongs to, or else the message itself. */
  head?: number;
}

export interface Condensation {
  id: string;
  forgets(eventId: string): boolean;
  summary?: string;
  /** Where the summary goes, counted in the events that are kept. */
  offset?: number;
  /** Otherwise a new summary displaces the earlier one. */
  keepsSummaries?: boolean;
  time?: number;
}

export const SUMMARY_SUFFIX = "-summary";

/** Messages and recorded edits, for a log whose condensations speak of events. */
export class EventHistory {
  readonly messages: Message[] = [];
  readonly edits: RecordedEdit[] = [];
  private view: Entry[] = [];
  private readonly repliesByResponse = new Map<string, number>();
  private readonly repliesByCall = new Map<string | undefined, number>();

  /** An event with no message still counts towards a summary's offset. */
  add(id: string, message?: Message, responseId?: string): void {
    if (!message) {
      this.view.push({ id });
      return;
    }
    const index = this.messages.push(message) - 1;
    const head = message.role === "tool" ? this.repliesByCall.get(message.toolCallId) : undefined;
    this.view.push({ id, message: index, head: head ?? index });
    if (responseId) this.repliesByResponse.set(responseId, index);
    this.noteCalls(index, message.parts);
  }

  /** Adds an event to the reply that its response already began. False if there is none. */
  joinReply(id: string, responseId: string | undefined, parts: Part[] = []): boolean {
    const reply = this.repliesByResponse.get(responseId ?? "");
    if (reply === undefined) return false;
    for (const part of parts) this.messages[reply]?.parts.push(part);
    this.view.push({ id, message: reply, head: reply });
    this.noteCalls(reply, parts);
    return true;
  }

  condense({ id, forgets, summary, offset, keepsSummaries, time }: Condensation): void {
    const isDisplaced = (entry: Entry) => Boolean(summary) && !keepsSummaries && entry.id.endsWith(SUMMARY_SUFFIX);
    const isForgotten = (entry: Entry) => forgets(entry.id) || isDisplaced(entry);
    // OpenHands sends no call without its result, and no result without its call.
    const lostRounds = new Set(this.view.filter(isForgotten).map(({ head }) => head));
    const removed = new Set(
      this.view.flatMap(({ message, head }) => (message !== undefined && lostRounds.has(head) ? [message] : [])),
    );
    const place = offset ?? Math.max(this.view.findIndex(isForgotten), 0);
    this.view = this.view
      .filter((entry) => !isForgotten(entry))
      .map((entry) => (lostRounds.has(entry.head) ? { id: entry.id } : entry));

    const at = this.messages.length;
    if (!summary) {
      trim(this, [...removed]);
      return;
    }
    const headsAhead = new Set(this.view.slice(0, place).map(({ head }) => head));
    const before = this.view.find(({ head }) => head !== undefined && !headsAhead.has(head))?.head;
    this.messages.push({ role: "user", parts: [textPart(summary)], origin: "summary", time });
    this.view.splice(place, 0, { id: id + SUMMARY_SUFFIX, message: at, head: at });
    const inserted = [{ message: at, before }];
    this.edits.push({ kind: "compaction", at, removed: [...removed], replaced: [], inserted });
  }

  private noteCalls(reply: number, parts: Part[]): void {
    for (const part of parts) if (part.type === "tool-call") this.repliesByCall.set(part.id, reply);
  }
}
