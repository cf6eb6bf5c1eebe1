import { expect, it } from "vitest";
import { firstConversation, textsOf } from "../testing/inputs";

const user = (...content: unknown[]) => ({ role: "user", content });
const assistant = (...content: unknown[]) => ({ role: "assistant", content });
const text = (words: string) => ({ type: "text", text: words });

it("gives each tool result a message of its own", () => {
  const image = { type: "image", source: { type: "base64", media_type: "image/png", data: "AAAA" } };
  const { messages } = firstConversation([
    assistant(
      { type: "thinking", thinking: "", signature: "signed" },
      { type: "tool_use", id: "a", name: "look", input: { at: 1 } },
    ),
    user(
      { type: "tool_result", tool_use_id: "a", content: [image] },
      { type: "tool_result", tool_use_id: "b", content: "no", is_error: true },
      text("go on"),
    ),
  ]);
  expect(messages).toMatchObject([
    { parts: [{ signature: { api: "anthropic", value: "signed" } }, { id: "a", args: '{"at":1}' }] },
    { role: "tool", toolCallId: "a", parts: [{ type: "image", url: "data:image/png;base64,AAAA" }] },
    { role: "tool", toolCallId: "b", isError: true },
    { role: "user", parts: [text("go on")] },
  ]);
});

it.each([
  [{ type: "redacted_thinking", data: "secret" }, ""],
  [{ type: "document", title: "Plan", source: { type: "base64", data: "AAAA" } }, "Plan"],
  [{ type: "document", source: { type: "text", data: "Words" } }, "Words"],
  [{ type: "web_search_tool_result", tool_use_id: "a", content: [{ title: "Hit", encrypted_content: "x" }] }, "Hit"],
])("keeps %j whole and counts only what is readable", (block, readable) => {
  expect(firstConversation([assistant(block)]).messages[0]?.parts).toEqual([
    { type: "opaque", label: block.type, text: readable, source: { api: "anthropic", block } },
  ]);
});

it("makes a compaction block a summary that replaces all but the system prompt", () => {
  const conversation = firstConversation({
    system: "Rules",
    messages: [user(text("long")), assistant({ type: "compaction", content: "short" }, text("done"))],
  });
  expect(textsOf(conversation)).toEqual(["Rules", "long", "short", "done"]);
  expect(conversation.messages[2]?.origin).toBe("summary");
  expect(conversation.edits).toMatchObject([{ kind: "compaction", at: 2, removed: [1], inserted: [{ message: 2 }] }]);
});

it("takes the size of the context from a response's last iteration", () => {
  const iterations = [{ input_tokens: 9000 }, { input_tokens: 5, cache_read_input_tokens: 20 }];
  const response = { type: "message", ...assistant(text("hello")), usage: { input_tokens: 9005, iterations } };
  expect(firstConversation({ messages: [user(text("hi"))], response }).messages[1]?.usage?.input).toBe(25);
});
