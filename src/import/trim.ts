import type { Conversation } from "../transcript/transcript";

/** Takes messages out of the view from here on, with nothing in their place. */
export function trim(history: Pick<Conversation, "messages" | "edits">, removed: number[], trigger?: string): void {
  if (removed.length === 0) return;
  history.edits.push({ kind: "trim", at: history.messages.length, removed, replaced: [], inserted: [], trigger });
}
