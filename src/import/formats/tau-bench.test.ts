import { expect, it } from "vitest";
import { at } from "../../transcript/lists";
import { importTranscript } from "../import-transcript";
import { textsOf } from "../testing/inputs";
import { tauBench } from "./tau-bench";

const readAll = (value: unknown) => importTranscript(JSON.stringify(value), undefined, [tauBench]).conversations;
const read = (value: unknown) => at(readAll(value), 0);

it("reads each run as a conversation", () => {
  const traj = [
    { role: "user", content: "Hi" },
    { role: "assistant", content: "Action: look" },
    { role: "user", content: "API output: 3" },
  ];
  const runs = readAll([0, 1].map((trial) => ({ task_id: 7, trial, reward: 1, traj })));
  expect(runs.map(({ title }) => title)).toEqual(["Task 7, trial 0, reward 1", "Task 7, trial 1, reward 1"]);
  expect(runs[0]?.messages[2]?.origin).toBe("injected");
});

it("shows a tau2 run as the agent saw it", () => {
  const messages = [
    { role: "assistant", content: "Hello" },
    { role: "user", tool_calls: [{ id: "u", name: "reboot" }] },
    { role: "tool", id: "u", requestor: "user", content: "on" },
    { role: "user", content: "No signal", usage: { prompt_tokens: 9 } },
    { role: "assistant", tool_calls: [{ id: "a", name: "line", arguments: { n: 1 } }], usage: { prompt_tokens: 50 } },
    { role: "tool", id: "a", content: "down", error: true },
  ];
  const run = read({
    info: { agent_info: { llm: "gpt-4.1" }, environment_info: { policy: "Be kind" } },
    simulations: [{ task_id: "1", messages }],
  });
  expect(textsOf(run)).toEqual(["Be kind", "Hello", "No signal", 'line {"n":1}', "down"]);
  expect(run.messages.flatMap(({ usage }) => usage?.input ?? [])).toEqual([50]);
  expect(run.messages[1]?.origin).toBe("injected");
  expect(run.messages[4]).toMatchObject({ toolCallId: "a", isError: true });
});
