// Drives the real package. Each message carries its number as its id, and its size by our count.
import { AIMessage, HumanMessage, SystemMessage, ToolMessage, trimMessages } from "@langchain/core/messages";
import { FakeListChatModel } from "@langchain/core/utils/testing";
import { ClearToolUsesEdit, summarizationMiddleware } from "langchain";
import { toolCallsOf } from "../../../transcript/message";
import type { SentMessage } from "../../../transcript/view";

function toLangChain({ role, parts, number, toolCallId, tokens, fate }: SentMessage) {
  const fields = { id: String(number ?? "summary"), content: "text", additional_kwargs: { tokens } };
  if (role === "system") return new SystemMessage(fields);
  if (role === "user") return new HumanMessage(fields);
  if (role === "assistant") {
    return new AIMessage({ ...fields, tool_calls: toolCallsOf(parts).map(({ id, name }) => ({ id, name, args: {} })) });
  }
  const response_metadata = { context_editing: { cleared: fate === "compacted" } };
  return new ToolMessage({ ...fields, tool_call_id: toolCallId, response_metadata });
}

const counterFrom = (fixed: number) => (messages) =>
  messages.reduce((sum, { additional_kwargs }) => sum + (additional_kwargs.tokens ?? 0), fixed);

const numbersOf = (messages): number[] => messages.map(({ id }) => Number(id)).filter(Number.isInteger);

/** One `trimMessages` call, ready to make. `fixed` is what the call carries beside the messages. */
export function trimming(messages: SentMessage[], fixed: number, maxTokens: number) {
  const list = messages.map(toLangChain);
  return () => trimMessages(list, { maxTokens, tokenCounter: counterFrom(fixed), includeSystem: true });
}

/** The numbers of the messages that stay. */
export const keptByTrim = async (messages: SentMessage[], fixed: number, maxTokens: number): Promise<number[]> =>
  numbersOf((await trimming(messages, fixed, maxTokens)()).filter(Boolean));

/** As in `createAgent`, the system prompt is held outside the list that the middleware edits. */
export async function keptBySummarization(messages: SentMessage[], fixed: number, tokens: number): Promise<number[]> {
  const all = messages.map(toLangChain);
  const prompt = all.slice(0, messages[0].role === "system" ? 1 : 0);
  const list = all.slice(prompt.length);
  const { beforeModel } = summarizationMiddleware({
    model: new FakeListChatModel({ responses: ["A scripted summary."] }),
    trigger: { tokens },
    tokenCounter: counterFrom(counterFrom(fixed)(prompt)),
  });
  const update = await beforeModel({ messages: list }, { context: {} });
  // An update opens with an order to remove everything, then the summary.
  return numbersOf([...prompt, ...(update ? update.messages.slice(2) : list)]);
}

/** The numbers of the results that end up cleared. */
export async function clearedByEdit(messages: SentMessage[], fixed: number, tokens: number): Promise<number[]> {
  const list = messages.map(toLangChain);
  await new ClearToolUsesEdit({ trigger: { tokens } }).apply({ messages: list, countTokens: counterFrom(fixed) });
  if (list.length !== messages.length) throw new Error("LangChain removed a result that has no call.");
  return messages
    .filter((_, index) => list[index].response_metadata.context_editing?.cleared)
    .map(({ number }) => number);
}

export const clearingDefaults = new ClearToolUsesEdit();
