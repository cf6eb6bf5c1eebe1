import { expect, it } from "vitest";
import { importTranscript } from "../../import-transcript";
import { textsOf } from "../../testing/inputs";
import { adk } from ".";

const read = (...events: unknown[]) => importTranscript(JSON.stringify({ events }), undefined, [adk]).conversations;
const event = (timestamp: number, author: string, part: unknown) => ({
  author,
  timestamp,
  invocationId: `i${timestamp}`,
  content: { parts: [part] },
});
const compaction = (start_timestamp: number, end_timestamp: number) => ({
  author: "user",
  actions: { compaction: { start_timestamp, end_timestamp, compacted_content: { parts: [{ text: "Summary" }] } } },
});
const chat = [event(1, "user", "A"), event(2, "bot", "a"), event(3, "user", "B"), event(4, "bot", "b")];

it("reads usage, and skips partial, state-only and framework events", () => {
  const [conversation] = read(
    event(1, "user", "Hi"),
    { author: "bot", actions: {} },
    { ...event(2, "bot", "He"), partial: true },
    { ...event(3, "bot", "Hello"), usage_metadata: { prompt_token_count: 7 } },
    event(4, "bot", { functionCall: { name: "adk_request_confirmation" } }),
  );
  expect(conversation?.messages).toMatchObject([
    { role: "user" },
    { role: "assistant", usage: { input: 7 }, time: 3000 },
  ]);
});

it("gives each agent its own branch, with the others retold", () => {
  const on = (branch: string, author: string) => ({ ...event(2, author, author), branch });
  expect(read(event(1, "user", "Go"), event(2, "root", "ok"), on("p.a", "a"), on("p.ab", "ab")).map(textsOf)).toEqual([
    ["Go", "ok"],
    ["Go", "For context:\n[root] said: ok", "a"],
    ["Go", "For context:\n[root] said: ok", "ab"],
  ]);
});

it("replaces a summary inside a later range, and ignores a range inside an earlier one", () => {
  expect(read(...chat, compaction(1, 2), compaction(1, 4), compaction(2, 3))[0]?.edits).toMatchObject([
    { removed: [0, 1], inserted: [{ message: 4, before: 2 }] },
    { removed: [4, 2, 3] },
  ]);
});

it("keeps a call whose response survives a compaction", () => {
  const round = [
    event(2, "bot", { functionCall: { name: "f" } }),
    event(3, "bot", { functionResponse: { name: "f" } }),
  ];
  expect(read(chat[0], ...round, compaction(1, 2))[0]?.edits).toMatchObject([
    { removed: [0], inserted: [{ before: 1 }] },
  ]);
});

it("reads a rewind as a trim", () => {
  const rewind = { author: "user", actions: { rewindBeforeInvocationId: "i3" } };
  expect(read(...chat, rewind)[0]?.edits).toMatchObject([{ kind: "trim", removed: [2, 3] }]);
});
