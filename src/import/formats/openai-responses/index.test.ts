import { describe, expect, it } from "vitest";
import { at } from "../../../transcript/lists";
import { importTranscript } from "../../import-transcript";
import { textsOf } from "../../testing/inputs";
import { openaiResponses } from ".";

const open = (value: unknown) => importTranscript(JSON.stringify(value), undefined, [openaiResponses]);
const read = (value: unknown) => at(open(value).conversations, 0);

const user = (content: string) => ({ role: "user", content });
const said = (text: string) => ({ type: "message", role: "assistant", content: [{ type: "output_text", text }] });
const call = { type: "function_call", id: "fc_1", call_id: "c1", name: "ls", arguments: "{}" };
const result = { type: "function_call_output", call_id: "c1", output: "a.txt" };
const compaction = { type: "compaction", id: "cmp_1", encrypted_content: "sealed" };
const items = [user("go"), call, result, said("done")];

describe("OpenAI Responses", () => {
  it.each([
    ["a bare list", items],
    ["a request", { input: items }],
    ["a wrapper key", { history: items }],
    ["a listing, newest first", { object: "list", data: [...items].reverse() }],
    ["a listing, oldest first", { object: "list", data: items }],
    ["session rows", items.map((item) => ({ session_id: "s", message_data: JSON.stringify(item) }))],
  ])("reads %s", (_, value) => {
    expect(textsOf(read(value))).toEqual(["go", "ls {}", "a.txt", "done"]);
  });

  it("joins adjacent output items, and keeps what the API wants back", () => {
    const search = { type: "web_search_call", status: "completed" };
    const { messages } = read([
      { role: "Developer", content: "rules" },
      { type: "reasoning", id: "rs_1", summary: [], encrypted_content: "sealed" },
      search,
      { ...said("patching"), phase: "commentary" },
      { type: "Custom_Tool_Call", call_id: "c2", name: "patch", input: "+x" },
    ]);
    expect(messages).toMatchObject([
      { role: "system", isDeveloper: true },
      {
        phase: "commentary",
        parts: [
          { id: "rs_1", text: "", signature: { api: "openai-responses", value: "sealed" } },
          { source: { block: search } },
          { text: "patching" },
          { id: "c2", isCustom: true },
        ],
      },
    ]);
  });

  it("pairs the JavaScript Agents SDK's calls and results", () => {
    const { messages } = read([
      { type: "function_call", callId: "c1", name: "ls", arguments: "{}" },
      { type: "function_call_result", callId: "c1", output: { type: "text", text: "a.txt" } },
    ]);
    expect(messages).toMatchObject([{ parts: [{ id: "c1" }] }, { toolCallId: "c1", parts: [{ text: "a.txt" }] }]);
  });

  it("reads a compaction item as an unreadable summary", () => {
    const { messages, edits } = read([user("a"), said("b"), compaction, user("c")]);
    expect(messages[2]).toMatchObject({ unreadable: true, parts: [{ text: "", source: { block: compaction } }] });
    expect(edits).toMatchObject([{ kind: "compaction", removed: [0, 1] }]);
    expect(read([user("kept"), compaction]).edits).toMatchObject([{ removed: [] }]);
  });

  it("takes usage from one call, never from a whole run", () => {
    const inputs = (output: unknown[]) =>
      read({ request: { input: "go" }, response: { output, usage: { input_tokens: 9 } } }).messages.flatMap(
        ({ usage }) => usage?.input ?? [],
      );
    expect(inputs([said("done")])).toEqual([9]);
    expect(inputs([call, result, said("done")])).toEqual([]);
  });

  it("follows previous_response_id, and warns where it leads out of the file", () => {
    const first = { request: { input: "a", instructions: "rules" }, response: { id: "r1", output: [said("b")] } };
    const second = { request: { input: "c", previous_response_id: "r1" }, response: { output: [said("d")] } };
    expect(textsOf(read([first, second]))).toEqual(["rules", "a", "b", "c", "d"]);
    expect(open(second).warnings).toEqual([expect.stringContaining("stored on the server")]);
  });

  it("leaves a plain chat to other formats", () => {
    expect(openaiResponses.matches([user("a")])).toBe(false);
    expect(openaiResponses.matches([{ messages: [user("a")] }])).toBe(false);
  });
});
