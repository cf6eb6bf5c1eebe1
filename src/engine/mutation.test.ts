import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { TARGETS } from "../export/targets";
import { FORMATS } from "../import/formats";
import { lookalikes } from "../import/formats/lookalikes";
import { importTranscript } from "../import/import-transcript";
import { parseJson } from "../import/json";
import { corpusFiles, describeCorpus, readCorpus } from "../import/testing/corpus";
import { mutationsOf } from "../import/testing/mutations";
import { WRITTEN_LOGS } from "../import/testing/written-logs";
import { DEFAULT_PRESET, policyFrom } from "../policy/presets";
import { defaultSettings } from "../summarize/settings";
import { InputError } from "../transcript/input-error";
import { SENT } from "../transcript/run";
import { Engine } from "./engine";

const MUTATIONS = Number(process.env.CTXSCOPE_MUTATIONS ?? 15);
const SIMULATION = {
  policy: policyFrom(DEFAULT_PRESET, { limit: 600, reserve: 0, overhead: 0 }),
  summarizer: defaultSettings("openai"),
};

/** Whatever opens must also show, simulate and export. */
async function openAndUse(text) {
  const engine = new Engine();
  const opened = await engine.open(new Blob([text])).catch((error) => {
    if (!(error instanceof InputError)) throw error;
    expect(error.message).toMatch(/\w.*\w/);
  });
  if (!opened) return;
  const moment = { call: opened.outline.reported.length, step: SENT };
  for (const spec of [{}, SIMULATION]) {
    const { view } = engine.scene({ spec, moment, eachStrategy: false, query: { text: "the", isRegex: false } });
    expect(view.tokens).toBeGreaterThan(0);
    expect(engine.cost(spec, {}).cost.inputTokens).toBeGreaterThanOrEqual(0);
    await engine.findings(spec);
    const { event, loss, doubt = "", remark = "" } = await engine.answer(spec, {});
    expect(event + loss + doubt + remark).not.toMatch(/undefined|NaN/);
    for (const target of Object.keys(TARGETS)) engine.exportView(spec, moment, target);
  }
}

const survives = (values) =>
  fc.assert(fc.asyncProperty(mutationsOf(values), openAndUse), { seed: 8, numRuns: MUTATIONS, endOnFailure: true });

const asked = [{ role: "user", content: "Read the file" }];
const round = [
  { role: "assistant", tool_calls: [{ id: "a", function: { name: "read", arguments: "{}" } }] },
  { role: "tool", tool_call_id: "a", content: "the text" },
];
const toolPart = { type: "tool-read", toolCallId: "a", state: "output-available", input: {}, output: "the text" };

const CLINE_DETAILS = { type: "text", text: "<environment_details>\n</environment_details>" };

/** Formats of which the corpus has no file. */
const WRITTEN = {
  ...WRITTEN_LOGS,
  cline: [
    [
      { role: "user", content: [{ type: "text", text: "<task>Read the file</task>" }, CLINE_DETAILS] },
      { role: "assistant", content: "<read_file>\n<path>a</path>\n</read_file>" },
      { role: "user", content: [{ type: "text", text: "[read_file for 'a'] Result:\nthe text" }, CLINE_DETAILS] },
    ],
  ],
  "cline-cli": [
    {
      version: 1,
      agent: "lead",
      sessionId: "s",
      updated_at: "2026-01-01",
      messages: [...asked, { role: "assistant", content: "Done." }],
    },
  ],
  "plain-chat": ["User: Read the file", "Assistant: Done.", "User: Thanks", "Assistant: Welcome."],
  "request-log": [asked, [...asked, ...round], round].map((messages) => ({
    request: { messages },
    response: { choices: [{ message: round[0] }], usage: { prompt_tokens: 30 } },
  })),
  "vercel-ai": [
    [
      { id: "1", role: "user", parts: [{ type: "text", text: "Read the file" }] },
      { id: "2", role: "assistant", parts: [{ type: "step-start" }, toolPart, { type: "text", text: "Done." }] },
    ],
  ],
};

describe("a damaged file opens or is refused in plain words", () => {
  it.each(Object.entries(WRITTEN))("%s", async (format, values) => {
    const text = values.map((value) => (typeof value === "string" ? value : JSON.stringify(value))).join("\n");
    expect(importTranscript(text).format).toBe(format);
    await survives(values);
  });
});

const MOST_ENTRIES = 40;
const isCompaction = (entry) => /compact|condens/i.test(JSON.stringify(entry)?.slice(0, 300));

/** Short texts and lists keep the test quick, and compactions stay in. */
function shortened(value) {
  if (typeof value === "string") return /^[[{]/.test(value) ? value : value.slice(0, 120);
  if (Array.isArray(value))
    return value.filter((entry, index) => index < MOST_ENTRIES || isCompaction(entry)).map(shortened);
  if (!value || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, shortened(child)]));
}

describeCorpus("a damaged real file opens or is refused in plain words", () => {
  const files = corpusFiles.filter(({ file }) => !file.includes("200-runs"));

  it("has a file of every format", () => {
    const covered = [...Object.keys(WRITTEN), ...files.map(({ file }) => importTranscript(readCorpus(file)).format)];
    expect(
      FORMATS.filter((format) => format !== lookalikes)
        .map(({ id }) => id)
        .filter((id) => !covered.includes(id)),
    ).toEqual([]);
  });

  it.each(files.map(({ file }) => file))("%s", (file) => {
    const text = readCorpus(file);
    const root = parseJson(text);
    return survives(shortened(root ? [root] : text.split("\n").map(parseJson).filter(Boolean)));
  });
});
