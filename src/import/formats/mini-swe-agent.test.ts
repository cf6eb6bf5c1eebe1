import { expect, it } from "vitest";
import { at } from "../../transcript/lists";
import { importTranscript } from "../import-transcript";
import { textsOf } from "../testing/inputs";
import { miniSweAgent } from "./mini-swe-agent";

const readAll = (value: unknown) => importTranscript(JSON.stringify(value), undefined, [miniSweAgent]).conversations;
const read = (value: unknown) => at(readAll(value), 0);

const opening = [
  { role: "user", content: "Task" },
  { role: "assistant", content: "ls" },
];

it("tells a bare run from a plain chat", () => {
  expect(read([...opening, { role: "user", content: "<returncode>0</returncode>" }]).messages[2]?.origin).toBe(
    "injected",
  );
  expect(miniSweAgent.matches([...opening, { role: "user", content: "Thanks" }])).toBe(false);
});

it("reads replies of both APIs, and leaves out the exit", () => {
  const run = read({
    trajectory_format: "mini-swe-agent-1.1",
    messages: [
      {
        role: "assistant",
        content: "One",
        extra: { response: { usage: { prompt_tokens: 70, cache_creation_input_tokens: 90 } } },
      },
      {
        object: "response",
        output: [{ type: "function_call", call_id: "c", name: "bash", arguments: "{}" }],
        usage: { input_tokens: 200 },
      },
      { type: "function_call_output", call_id: "c", output: "ok" },
      { role: "exit", content: "diff" },
    ],
  });
  expect(textsOf(run)).toEqual(["One", "bash {}", "ok"]);
  expect(run.messages.map(({ usage }) => usage?.input)).toEqual([160, 200, undefined]);
});
