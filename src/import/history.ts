import type { Message } from "../transcript/message";
import type { RecordedEdit } from "../transcript/transcript";

/** A conversation's messages and recorded edits, built in the order they happened. */
export class History {
  readonly messages: Message[] = [];
  readonly edits: RecordedEdit[] = [];
  /** What the next compaction can remove, in the order of the view. System messages always stay. */
  private removable: number[] = [];
  private readonly latestResults = new Map<string | undefined, number>();

  /** Returns the message's index. */
  add(message: Message): number {
    const index = this.messages.push(message) - 1;
    if (message.role !== "system") this.removable.push(index);
    if (message.role === "tool") this.latestResults.set(message.toolCallId, index);
    return index;
  }

  /** Adds a summary in place of all that came before, ahead of any messages that the harness `keeps`. */
  compact(summary: Message, options: { trigger?: string; keeps?: (index: number) => boolean } = {}): number {
    const { trigger, keeps = () => false } = options;
    const kept = this.removable.filter(keeps);
    const removed = this.removable.filter((index) => !keeps(index));
    const message = this.messages.push({ ...summary, origin: "summary" }) - 1;
    const inserted = [{ message, before: kept[0] }];
    this.edits.push({ kind: "compaction", at: message, removed, replaced: [], inserted, trigger });
    this.removable = [message, ...kept];
    return message;
  }

  /** Swaps the results of these calls for a placeholder from here on. */
  clearResults(toolCallIds: string[], placeholder: string, trigger?: string): void {
    const replaced = toolCallIds.flatMap((id) => {
      const message = this.latestResults.get(id);
      return message === undefined ? [] : [{ message, text: placeholder }];
    });
    if (replaced.length === 0) return;
    this.edits.push({ kind: "clearing", at: this.messages.length, removed: [], replaced, inserted: [], trigger });
  }
}
