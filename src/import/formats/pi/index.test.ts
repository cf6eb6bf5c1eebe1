import { expect, it } from "vitest";
import { at } from "../../../transcript/lists";
import { importTranscript } from "../../import-transcript";
import { jsonLines, textsOf } from "../../testing/inputs";
import { pi } from ".";

const header = { type: "session", id: "s", cwd: "/app" };
const read = (...entries: unknown[]) => importTranscript(jsonLines(entries), undefined, [pi]);
const first = (...entries: unknown[]) => at(read(header, ...entries).conversations, 0);
const user = (content: string, links = {}) => ({ type: "message", ...links, message: { role: "user", content } });
const reply = (fields: object, links = {}) => ({
  type: "message",
  ...links,
  message: { role: "assistant", stopReason: "stop", ...fields },
});
const call = { type: "toolCall", id: "c1|fc_1", name: "ls", arguments: {} };

it("counts a version 1 tail from the header, and keeps only the latest summary", () => {
  const compaction = { type: "compaction", summary: "s", firstKeptEntryIndex: 3 };
  const { edits } = first(user("a"), reply({ content: "b" }), user("c"), compaction, compaction);
  expect(edits).toMatchObject([
    { removed: [0, 1], inserted: [{ message: 3, before: 2 }] },
    { removed: [3], inserted: [{ message: 4, before: 2 }] },
  ]);
});

it("follows the last entry's path, and gives the others as branches", () => {
  const { conversations } = read(
    header,
    user("a", { id: "1", parentId: "3" }),
    reply({ content: "old" }, { id: "2", parentId: "1" }),
    reply({ content: "new" }, { id: "3", parentId: "1" }),
    { type: "compaction", id: "4", parentId: "3", firstKeptEntryId: "3" },
  );
  expect(conversations.map(textsOf)).toEqual([
    ["a", "new", ""],
    ["a", "old"],
  ]);
  expect(conversations).toMatchObject([{ edits: [{ removed: [0] }] }, { thread: "branch" }]);
  expect(conversations[0]?.messages[2]?.unreadable).toBe(true);
});

it("drops an aborted reply from later calls", () => {
  const { messages, edits } = first(
    reply({ content: [call], stopReason: "aborted" }),
    reply({ content: [call] }),
    user("a"),
  );
  expect(edits).toMatchObject([{ kind: "trim", at: 1, removed: [0] }]);
  expect(messages[1]?.parts).toMatchObject([{ id: "c1" }]);
});

it("reads commands and the whole prompt's usage, with no header", () => {
  const command = (excludeFromContext: boolean) => ({
    type: "message",
    message: { role: "bashExecution", command: "ls", output: "a", excludeFromContext },
  });
  const usage = { input: 1, cacheRead: 10, cacheWrite: 100 };
  const { conversations, warnings } = read(command(true), command(false), { type: "novel" }, reply({ usage }));
  expect(conversations[0]?.messages).toMatchObject([{ origin: "injected" }, { usage: { input: 111 } }]);
  expect(warnings).toHaveLength(1);
});
