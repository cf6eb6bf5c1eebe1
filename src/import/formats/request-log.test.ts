import { describe, expect, it } from "vitest";
import { at } from "../../transcript/lists";
import { factsOf } from "../../transcript/transcript";
import { importTranscript } from "../import-transcript";
import { jsonLines } from "../testing/inputs";
import { requestLog } from "./request-log";

const say = (role: string) => (content: string) => ({ role, content });
const [system, user, assistant] = [say("system"), say("user"), say("assistant")];
const round = (id: string, content = `contents of ${id}`) => [
  { role: "assistant", tool_calls: [{ id, function: { name: "read", arguments: `{"path":"${id}"}` } }] },
  { role: "tool", tool_call_id: id, content },
];
const open = (records: unknown[]) => importTranscript(jsonLines(records), undefined, [requestLog]);
const start = [system("You fix bugs."), user("Fix the build")];
const opening = [start, [...start, ...round("a")], [...start, ...round("a"), ...round("b")]];

describe.each([true, false])("a request log (with responses: %s)", (hasResponses) => {
  const replies = [round("a")[0], round("b")[0], round("c")[0], assistant("Done")];
  function joined(lists: unknown[][]) {
    const response = (index: number) => (hasResponses ? { choices: [{ message: replies[index] }] } : undefined);
    const { conversations } = open(
      lists.map((messages, index) => ({ request: { messages }, response: response(index) })),
    );
    expect(conversations).toHaveLength(1);
    return at(conversations, 0);
  }
  const editsAfter = (...messages: unknown[]) => joined([...opening, messages]).edits;

  it("has no edits while the history grows", () => expect(joined(opening).edits).toEqual([]));

  it("finds trimmed messages", () => {
    expect(editsAfter(...start, ...round("b"), ...round("c"))).toMatchObject([{ kind: "trim", removed: [2, 3] }]);
  });

  it("finds cleared results", () => {
    expect(editsAfter(...start, ...round("a", "[cleared]"), ...round("b"), ...round("c"))).toMatchObject([
      { kind: "clearing", replaced: [{ message: 3, text: "[cleared]" }] },
    ]);
  });

  it("puts a summary ahead of the kept tail", () => {
    expect(editsAfter(start[0], user("Summary: read a"), ...round("b"), ...round("c"))).toMatchObject([
      { kind: "compaction", removed: [1, 2, 3], inserted: [{ message: 7, before: 4 }] },
    ]);
  });

  it("follows a compaction that keeps nothing", () => {
    expect(editsAfter(start[0], user("Summary: read all"))).toMatchObject([
      { kind: "compaction", removed: [1, 2, 3, 4, 5, 6] },
    ]);
  });

  it("finds a changed system prompt", () => {
    expect(editsAfter(system("You review."), start[1], ...round("a"), ...round("b"), ...round("c"))).toMatchObject([
      { trigger: "system prompt changed", removed: [0], inserted: [{ message: 7, before: 1 }] },
    ]);
  });

  it("drops a reminder that moves to the end of each request", () => {
    const { edits } = joined(opening.map((messages) => [...messages, user("Stay on task")]));
    expect(edits.map(({ removed, inserted }) => [removed.length, inserted.length])).toEqual([
      [1, 0],
      [1, 0],
    ]);
  });
});

describe("telling logs apart", () => {
  it("separates interleaved conversations", () => {
    const other = [start[0], user("Write docs")];
    const lists = [start, other, opening[1], [...other, ...round("z")]];
    expect(open(lists.map((messages) => ({ messages }))).conversations.map(({ messages }) => messages.length)).toEqual([
      4, 4,
    ]);
  });

  it("leaves unrelated lines alone, even with shared examples or repeats", () => {
    const line = (text: string) => ({ messages: [...start, assistant("Yes"), user(text), assistant("Yes")] });
    expect(requestLog.matches(["one", "two", "three", "three"].map(line))).toBe(false);
  });

  it("follows a sliding window of Gemini contents", () => {
    const turns = ["a", "b", "c", "d", "e"].map((text, index) => ({
      role: index % 2 ? "model" : "user",
      parts: [{ text }],
    }));
    const { conversations } = open(
      [turns.slice(0, 1), turns.slice(0, 3), turns.slice(2)].map((contents) => ({ contents })),
    );
    expect(conversations).toMatchObject([{ edits: [{ kind: "trim", removed: [0, 1] }] }]);
  });

  it("follows previous_response_id", () => {
    const exchange = (id: string, previous_response_id?: string) => ({
      request: { model: "gpt-5", instructions: "Be brief.", input: `ask ${id}`, previous_response_id },
      response: { id, output: [{ role: "assistant", content: [{ type: "output_text", text: `answer ${id}` }] }] },
    });
    expect(factsOf(open([exchange("1"), exchange("2", "1")]))).toMatchObject({ messages: 5, modelCalls: 2 });
  });

  it("reads Anthropic usage from responses on their own lines", () => {
    const response = {
      type: "message",
      ...assistant("Hello"),
      usage: { input_tokens: 3, cache_read_input_tokens: 40 },
    };
    const request = (...messages: unknown[]) => ({ system: "Be brief.", messages });
    const transcript = open([
      request(user("Hi")),
      response,
      request(user("Hi"), assistant("Hello"), user("Bye")),
      response,
    ]);
    expect(factsOf(transcript)).toMatchObject({ messages: 5, modelCalls: 2, peakReportedInputTokens: 43 });
  });
});
