import { describe, expect, it } from "vitest";
import { Engine } from "../engine/engine";
import { policyText } from "../policy/policy";
import { DEFAULT_PRESET, policyFrom } from "../policy/presets";
import { importTranscript } from "./import-transcript";

const RULE = "never touch the archive";

/** A Claude Code log, from each record's own fields. */
const logOf = (records) =>
  records
    .map((record, index) => ({
      ...{ uuid: `u${index}`, parentUuid: index > 0 ? `u${index - 1}` : null, sessionId: "s" },
      ...{ timestamp: new Date(Date.UTC(2026, 0, 1, 0, index)).toISOString(), ...record },
    }))
    .map((record) => JSON.stringify(record))
    .join("\n");

const said = (content) => ({ type: "user", message: { role: "user", content } });
const replied = (text) => ({ type: "assistant", message: { role: "assistant", content: [{ type: "text", text }] } });
const around = (record) => [
  ...[said(`Please ${RULE} table.`), replied("Understood, I will leave it alone.")],
  record,
  ...[said("Now rename the orders table."), replied("The orders table is renamed.")],
];

async function reportOn(text, ...phrases) {
  const engine = new Engine();
  await engine.open(new Blob([text]));
  return engine.report({}, phrases);
}

describe("a skipped record", () => {
  it.each([
    { type: "context-pruned" },
    { type: "checkpoint-v2", removedMessageIds: ["u0"] },
    { type: "checkpoint-v2", summary: "So far" },
  ])("such as %j makes what came before it unknown", async (record) => {
    const { json, text } = await reportOn(logOf(around(record)), RULE, "rename the orders", "something else");
    expect(json.run.incomplete).toBe(true);
    expect(json.warnings.join()).toContain("may have changed the history");
    expect(json.traces.map(({ spans }) => spans.map(({ from, state }) => `${state} from ${from}`))).toEqual([
      ["verbatim from 1", "unknown from 2"],
      ["verbatim from 2"],
      ["unknown from 1"],
    ]);
    expect(text).not.toContain("never said");
  });

  it("that is plainly bookkeeping only warns", async () => {
    const { json } = await reportOn(logOf(around({ type: "dispatch-stats", linesRemoved: 4 })), RULE);
    expect(json.warnings).toHaveLength(1);
    expect(json.traces[0].spans).toEqual([{ from: 1, to: 3, state: "verbatim" }]);
  });

  it("counts where it is a damaged line whose type can still be read", () => {
    const lines = logOf(around({ type: "system", subtype: "compact_boundary", more: "…" })).split("\n");
    const damaged = lines.with(2, lines[2].slice(0, -5)).join("\n");
    expect(importTranscript(damaged).conversations[0].gaps).toMatchObject([{ kind: "skipped record" }]);
  });
});

describe("text that reaches no message", () => {
  const elsewhere = (type, text) => ({ type, message: { role: type, segments: [{ body: text }] } });

  it("is refused by name where that is all of it", () => {
    const log = logOf([elsewhere("user", `Please ${RULE}.`), elsewhere("assistant", "I will leave it alone.")]);
    expect(() => importTranscript(log)).toThrow(/Claude Code/);
  });

  it("makes the run unknown where it is every tool result", async () => {
    const messages = [
      { role: "user", content: `Please ${RULE}.` },
      { role: "assistant", content: [{ type: "tool_use", id: "a", name: "read", input: {} }] },
      { role: "user", content: [{ type: "tool_result", tool_use_id: "a", data: { output: "The file's own text." } }] },
      { role: "assistant", content: "I have read the file." },
    ];
    const { json } = await reportOn(JSON.stringify({ messages }), RULE);
    expect(json.warnings.join()).toContain("Nearly every tool result came out empty");
    expect(json.traces[0].spans).toEqual([{ from: 1, to: 3, state: "unknown" }]);
  });
});

it("a policy is no transcript", () => {
  expect(() => importTranscript(policyText(policyFrom(DEFAULT_PRESET)))).toThrow("This is a ctxscope policy");
});

it("a phrase in a tool's definition is in view at every call", async () => {
  const tools = [{ type: "function", function: { name: "query", description: `Runs SQL. You must ${RULE}.` } }];
  const { json, text } = await reportOn(JSON.stringify({ tools, messages: [{ role: "user", content: "Hi" }] }), RULE);
  expect(json.traces[0].spans).toEqual([{ from: 1, to: 1, state: "verbatim" }]);
  expect(text).toContain("the tool query");
});

it("trusts a sound log whose first messages are very long", () => {
  const filler = " and so the work goes on".repeat(400);
  const rounds = Array.from({ length: 100 }, (_, n) => [said(`Task ${n}${filler}`), replied(`Done ${n}${filler}`)]);
  expect(importTranscript(logOf(rounds.flat())).warnings).toEqual([]);
});
