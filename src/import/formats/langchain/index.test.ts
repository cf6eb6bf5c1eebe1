import {
  AIMessage,
  HumanMessage,
  mapChatMessagesToStoredMessages,
  RemoveMessage,
  ToolMessage,
} from "@langchain/core/messages";
import { expect, it } from "vitest";
import { at } from "../../../transcript/lists";
import { importTranscript } from "../../import-transcript";
import { langchain } from ".";

const read = (value: unknown) => importTranscript(JSON.stringify(value), undefined, [langchain]).conversations;

const question = new HumanMessage({ id: "1", content: "Weather?" });
const call = new AIMessage({
  id: "2",
  content: [
    { type: "thinking", thinking: "Look it up", signature: "sig" },
    { type: "tool_use", id: "c", name: "weather", input: {} },
  ],
  tool_calls: [{ id: "c", name: "weather", args: {} }],
  invalid_tool_calls: [{ id: "d", name: "weather", args: "{oops" }],
});
const result = new ToolMessage({ id: "3", content: "Sunny", tool_call_id: "c" });
const summary = new HumanMessage({ id: "4", content: "Here is a summary of the conversation to date: weather" });
const messages = [question, call, result];
const stored = mapChatMessagesToStoredMessages(messages);

it.each([
  ["constructors", messages],
  ["stored messages", { history: stored }],
  ["thread state", { values: { messages: stored.map(({ type, data }) => ({ ...data, type: type.toUpperCase() })) } }],
  ["streamed values", [{ messages: [question] }, { messages }]],
  ["streamed updates", [{ agent: { messages: [question, call] } }, { tools: { messages: [result] } }]],
])("reads %s, with each call once", (_, value) => {
  expect(read(value).map(({ messages }) => messages)).toMatchObject([
    [
      { role: "user" },
      { parts: [{ signature: { value: "sig" } }, { id: "c" }, { id: "d", args: "{oops" }] },
      { role: "tool", toolCallId: "c" },
    ],
  ]);
});

it("finds a compaction in a thread's history, and in its updates", () => {
  const state = (step: number, messages: unknown[]) => ({ values: { messages }, metadata: { step, thread_id: "t" } });
  const edits = [{ kind: "compaction", removed: [0], inserted: [{ message: 3, before: 1 }] }];
  expect(at(read([state(2, [summary, call, result]), state(1, messages)]), 0).edits).toMatchObject(edits);
  const rewrite = [new RemoveMessage({ id: "__remove_all__" }), summary, call, result];
  expect(at(read([{ agent: { messages } }, { summarize: { messages: rewrite } }]), 0).edits).toMatchObject(edits);
});

it("trims a removed message", () => {
  const { edits } = at(read([{ agent: { messages } }, { trim: { messages: [new RemoveMessage({ id: "1" })] } }]), 0);
  expect(edits).toMatchObject([{ kind: "trim", removed: [0] }]);
});

it("does not take another format's system records for messages", () => {
  expect(langchain.matches([{ type: "system", content: "hello" }])).toBe(false);
});
