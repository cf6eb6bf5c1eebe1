import { at, memoizeWeakly } from "./lists";
import { isFromCompaction, isReply, type Message, type ToolCallPart, toolCallsOf } from "./message";

/** How a record's messages hang together. All numbers are message indexes. */
export interface Structure {
  /** For each call, how many messages come before it. The last entry is the call that would go next. */
  callEnds: number[];
  /** For a result, the reply whose round it belongs to; for any other message, itself. */
  headOf: number[];
  /** For each head, the messages that stay or go together: a round, or one message alone. */
  groups: Map<number, number[]>;
  /** For each result, the call it answers. */
  answered: Map<number, ToolCallPart>;
}

export function structureOf(messages: readonly Message[]): Structure {
  const structure: Structure = { callEnds: [], headOf: [], groups: new Map(), answered: new Map() };
  // Ids repeat in real logs, so a result takes the nearest earlier call that is still unanswered.
  const unanswered = new Map<string, { call: ToolCallPart; reply: number }[]>();
  let latestReply = -1;

  messages.forEach((message, index) => {
    let head = index;
    if (isReply(message)) {
      structure.callEnds.push(index);
      latestReply = index;
    }
    for (const call of toolCallsOf(message.parts).reverse()) {
      const waiting = unanswered.get(call.id) ?? [];
      waiting.push({ call, reply: index });
      unanswered.set(call.id, waiting);
    }
    const match = message.role === "tool" ? unanswered.get(message.toolCallId ?? "")?.pop() : undefined;
    if (match) {
      structure.answered.set(index, match.call);
      // A result that comes after a later reply stands alone: by then its round may have left the view.
      if (match.reply >= latestReply) head = match.reply;
    }
    structure.headOf.push(head);
    if (head === index) structure.groups.set(index, [index]);
    else structure.groups.get(head)?.push(index);
  });

  structure.callEnds.push(messages.length);
  return structure;
}

export const groupOf = (structure: Structure, message: number): number[] =>
  structure.groups.get(at(structure.headOf, message)) ?? [];

/** The summaries and copies that a harness put in, which a simulation leaves out. */
export const harnessInsertsOf = memoizeWeakly(
  (messages: readonly Message[]): ReadonlySet<number> =>
    new Set(messages.flatMap((message, index) => (isFromCompaction(message) ? [index] : []))),
);

/** The first call that could have sent a message. */
export function firstCallAfter({ callEnds }: Structure, message: number): number {
  let low = 0;
  let high = callEnds.length - 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (at(callEnds, middle) > message) high = middle;
    else low = middle + 1;
  }
  return low + 1;
}
