import { expect, it } from "vitest";
import { at } from "../../../transcript/lists";
import { importTranscript } from "../../import-transcript";
import { textsOf } from "../../testing/inputs";
import { openHands } from ".";

const readAll = (value: unknown) => importTranscript(JSON.stringify(value), undefined, [openHands]).conversations;
const read = (value: unknown) => at(readAll(value), 0);

const said = (id: number, source: string, content: string) => ({ id, source, action: "message", args: { content } });
const typed = (id: string) => ({
  kind: "MessageEvent",
  id,
  source: "user",
  llm_message: { content: [{ type: "text", text: id }] },
});
const condensed = (id: string, forgotten_event_ids: string[]) => ({
  kind: "Condensation",
  id,
  source: "environment",
  forgotten_event_ids,
  summary: id,
  summary_offset: 1,
});

it("reads a response once, however many events repeat it", () => {
  const tool_calls = ["a", "b"].map((id) => ({ id, function: { name: "run", arguments: "{}" } }));
  const model_response = { id: "r", choices: [{ message: { tool_calls } }], usage: { prompt_tokens: 40 } };
  const events = ["a", "b"].flatMap((tool_call_id) => {
    const shared = { source: "agent", tool_call_metadata: { tool_call_id, model_response } };
    return [
      { ...shared, action: "run", args: {} },
      { ...shared, observation: "run", content: tool_call_id },
    ];
  });
  const run = read({ history: events });
  expect(textsOf(run)).toEqual(["run {}\nrun {}", "a", "b"]);
  expect(run.messages[0]?.usage?.input).toBe(40);
});

it("keeps only the newest legacy summary, at its offset", () => {
  const condensation = (id: number, last: number) => ({
    id,
    source: "agent",
    action: "condensation",
    args: { forgotten_events_start_id: 1, forgotten_events_end_id: last, summary: "So far", summary_offset: 1 },
  });
  const run = read([
    said(0, "user", "Task"),
    said(1, "agent", "One"),
    said(2, "user", "More"),
    condensation(3, 1),
    said(4, "agent", "Two"),
    condensation(5, 2),
  ]);
  expect(run.edits).toMatchObject([
    { removed: [1], inserted: [{ message: 3, before: 2 }] },
    { removed: [3, 2], inserted: [{ message: 5, before: 4 }] },
  ]);
});

it("gives a delegate its own conversation", () => {
  const runs = readAll([
    { id: 0, source: "agent", action: "delegate", args: { agent: "Browser" } },
    said(1, "agent", "Found"),
    { id: 2, source: "agent", observation: "delegate", content: "Done" },
  ]);
  expect(runs.map(({ thread, messages }) => [thread, messages.length])).toEqual([
    ["main", 2],
    ["subagent", 1],
  ]);
});

it("joins SDK actions into a reply, with usage from the state", () => {
  const action = (id: string) => ({
    kind: "ActionEvent",
    id,
    source: "agent",
    llm_response_id: "r",
    tool_call: { id, name: id, arguments: "{}" },
  });
  const stats = {
    usage_to_metrics: { agent: { token_usages: [{ response_id: "r", prompt_tokens: 30, context_window: 1000 }] } },
  };
  const run = read([{ stats }, action("a"), action("b")]);
  expect(textsOf(run)).toEqual(["a {}\nb {}"]);
  expect(run).toMatchObject({ limit: 1000, messages: [{ usage: { input: 30 } }] });
});

it("keeps an SDK summary until it is forgotten by id", () => {
  const run = read([
    typed("a"),
    typed("b"),
    typed("c"),
    condensed("x", ["b"]),
    condensed("y", ["c"]),
    condensed("z", ["x-summary"]),
  ]);
  expect(run.edits.map(({ removed }) => removed)).toEqual([[1], [2], [3]]);
});
