import { expect, it } from "vitest";
import { at } from "../../../transcript/lists";
import { importTranscript } from "../../import-transcript";
import { textsOf } from "../../testing/inputs";
import { atif } from ".";

const readAll = (value: unknown) => importTranscript(JSON.stringify(value), undefined, [atif]).conversations;
const read = (value: unknown) => at(readAll(value), 0);

const version1 = (steps: unknown[]) => ({ schema_version: "ATIF-v1.7", steps });
const task = { step_id: 1, source: "user", message: "Task" };
const reply = { step_id: 2, source: "agent", message: "On it" };

it("gives a result with no id to an unanswered call", () => {
  const tool_calls = ["a", "b"].map((id) => ({ tool_call_id: id, function_name: "run" }));
  const run = read({
    trajectory: version1([{ source: "agent", tool_calls, observation: { results: [{ content: "out" }] } }]),
  });
  expect(run.messages[1]).toMatchObject({ role: "tool", toolCallId: "a" });
});

it("restarts the context at a boundary", () => {
  const run = read(
    version1([
      task,
      reply,
      {
        source: "system",
        extra: { context_management: { boundary: "replace" } },
        observation: { results: [{ content: "So far" }] },
      },
    ]),
  );
  expect(textsOf(run)).toEqual(["Task", "On it", "So far"]);
  expect(run.edits).toMatchObject([{ kind: "compaction", removed: [0, 1] }]);
});

it("takes the prompt after a handoff as its summary", () => {
  const run = read(
    version1([
      task,
      reply,
      { source: "system", message: "Performed context summarization." },
      { source: "user", message: "Answers" },
    ]),
  );
  expect(textsOf(run)).toEqual(["Task", "On it", "Answers"]);
  expect(run.edits).toMatchObject([{ removed: [1], inserted: [{ message: 2, before: undefined }] }]);
});

it("reads version 2 with its ranges and branches, even without the first row", () => {
  const row = (trajectory_id: string, step: unknown) => ({ type: "step", trajectory_id, step });
  const [main, branch] = readAll([
    row("m", { step_id: 1, source: "user", content: [{ type: "text", text: "Task" }] }),
    row("m", {
      step_id: 2,
      source: "agent",
      actions: [{ action_id: "a", name: "ls", output: [{ type: "text", text: "out" }] }],
      metrics: { input_tokens: 12 },
    }),
    row("m", { step_id: 3, source: "user", content: "More" }),
    row("m", { step_id: 4, source: "system", compaction: { step_id_start: 2, step_id_end: 2, summary: "So far" } }),
    {
      type: "trajectory",
      trajectory_id: "b",
      trajectory: {
        parent_trajectory_id: "m",
        parent_reason: "rewind",
        parent_step_id: 1,
        parent_steps_excluded: true,
      },
    },
    row("b", { step_id: 2, source: "agent", content: "Other" }),
  ]);
  expect(main?.edits).toMatchObject([{ removed: [1, 2], inserted: [{ message: 4, before: 3 }] }]);
  expect(main?.messages[1]?.usage?.input).toBe(12);
  expect(branch).toMatchObject({ thread: "branch", messages: [{ role: "user" }, { role: "assistant" }] });
});
