import { isFromCompaction, isHumanMessage, type Message, type ToolCallPart } from "../transcript/message";
import { spokenText } from "../transcript/text";
import type { Conversation } from "../transcript/transcript";

/** The person's words in a user message or in the result of a `call`, by one agent's wording. */
export type TypedReader = (text: string, message: Message, call: ToolCallPart | undefined) => string[];

/** The stretches of a text between an agent's additions. The pattern must capture nothing. */
export const without = (text: string, additions: RegExp): string[] => text.split(additions);

/** What the pattern's first group captures, if it matches. */
export const captured = (text: string, pattern: RegExp): string[] => pattern.exec(text)?.slice(1, 2) ?? [];

/** The lines of a value as they stand in a JSON text, since a typed piece must be part of its message. */
export const asWrittenInJson = (value: string): string[] =>
  value.split("\n").map((line) => JSON.stringify(line).slice(1, -1));

/** For an agent that adds to the person's messages, and quotes them nowhere else. */
export const promptWithout =
  (additions: RegExp): TypedReader =>
  (text, message) =>
    isHumanMessage(message) ? without(text, additions) : [];

const wholeMessage: TypedReader = (text, message) => (isHumanMessage(message) ? [text] : []);

/** The message, with `typed` set if the person's words are other than its role suggests. */
function withPieces(message: Message, read: (text: string) => string[]): Message {
  const isInput = message.role === "user" || message.role === "tool";
  if (!isInput || message.typed || isFromCompaction(message)) return message;
  const text = spokenText(message.parts);
  const typed = read(text).flatMap((piece) => piece.trim() || []);
  const isAsExpected = typed.join("\n") === (isHumanMessage(message) ? text.trim() : "");
  return isAsExpected ? message : { ...message, typed };
}

/** Branches share the messages of their trunk, and a followed log those of its last reading. */
const done = new WeakMap<Message, Message>();

export function withTyped(conversations: Conversation[], read = wholeMessage): Conversation[] {
  const calls = new Map<string | undefined, ToolCallPart>();
  const mark = (message: Message, { thread }: Conversation) => {
    for (const part of message.parts) if (part.type === "tool-call") calls.set(part.id, part);
    const known = done.get(message);
    if (known) return known;
    const isFromParent = thread === "subagent" && message.role === "user";
    const own = withPieces(message, (text) => (isFromParent ? [] : read(text, message, calls.get(message.toolCallId))));
    // Node 20 gives each result of `{ ...message, more }` a hidden class of its own, which slows every later read.
    const marked = Object.assign({}, own);
    done.set(message, marked);
    return marked;
  };
  return conversations.map((conversation) => ({
    ...conversation,
    messages: conversation.messages.map((message) => mark(message, conversation)),
  }));
}
