import { expect, it } from "vitest";
import { at } from "../../transcript/lists";
import { importTranscript } from "../import-transcript";
import { textsOf } from "../testing/inputs";
import { sweAgent } from "./swe-agent";

const readAll = (value: unknown) => importTranscript(JSON.stringify(value), undefined, [sweAgent]).conversations;
const read = (value: unknown) => at(readAll(value), 0);

const history = [
  { role: "system", content: "Rules" },
  { role: "assistant", content: "Shown", is_demo: true },
  { role: "user", content: "Task" },
  { role: "assistant", content: "ls" },
  { role: "user", content: "a b" },
  { role: "assistant", content: "cat a" },
  { role: "user", content: "A" },
  { role: "assistant", content: "submit" },
];
const masked = history.slice(0, 7).with(4, { role: "user", content: "(omitted)" });

it("tells demonstrations and observations from the task", () => {
  const run = read({ history, trajectory: [] });
  expect(run.messages.flatMap(({ origin }, index) => (origin ? [index] : []))).toEqual([1, 4, 6]);
  expect(textsOf(run)).toHaveLength(8);
});

it.each([
  ["query", [{ query: history.slice(0, 3) }, { query: history.slice(0, 5) }, { query: masked }]],
  ["messages", [{ messages: history.slice(0, 5) }, { messages: masked }]],
])("finds cleared observations in a step's %s", (_, trajectory) => {
  expect(read({ history, trajectory }).edits).toMatchObject([
    { kind: "clearing", at: 7, replaced: [{ message: 4, text: "(omitted)" }] },
  ]);
});

it("reads every attempt", () => {
  expect(
    readAll({
      attempts: [
        { history, trajectory: [] },
        { history, trajectory: [] },
      ],
    }),
  ).toHaveLength(2);
});
