import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { corpusFiles, describeCorpus, readCorpus } from "../import/testing/corpus";
import { defaultSettings } from "../summarize/settings";
import { Engine, presetPolicy } from "./engine";

const blobOf = (lines) => new Blob(lines.map((line) => `${line}\n`));
const linesOf = (text) => text.trimEnd().split("\n");

async function opened(lines, isLive) {
  const engine = new Engine();
  await engine.read(blobOf(lines), undefined, isLive);
  await engine.select(0);
  return engine;
}

async function grow(engine, lines, from) {
  await engine.grow(blobOf(lines), from === undefined ? undefined : blobOf(lines.slice(from)));
  const { isRewritten } = await engine.prepareGrowth();
  engine.showGrowth();
  return isRewritten;
}

// A followed log's calibration may lag a little behind, so this policy sets its own.
const SIMULATION = {
  policy: { ...presetPolicy("cheapest-first"), limit: 30_000, scale: 1, overhead: 0, earlierHistory: 0 },
  summarizer: defaultSettings("openai"),
};

async function stateOf(engine) {
  const { transcript, warnings, instructions, calls } = (await engine.report({}, [])).json;
  return {
    ...{ transcript, warnings, instructions, answer: await engine.answer({}, {}) },
    recorded: calls.map(({ reported, steps }) => [reported, steps.map(({ strategy }) => strategy)]),
    simulated: (await engine.report(SIMULATION, [])).json.calls.map(({ tokens }) => tokens),
  };
}

/** Grows from half of the file in a few large pieces, and then line by line. */
async function expectSameAsOpening(lines) {
  const { length } = lines;
  const ends = [
    ...[0.5, 0.7, 0.9].map((share) => Math.ceil(length * share)),
    ...[4, 3, 2, 1, 0].map((left) => length - left),
  ];
  const [start, ...rest] = [...new Set(ends)].sort((a, b) => a - b);
  const engine = await opened(lines.slice(0, start), true);
  let known = start;
  for (const end of rest) {
    await stateOf(engine);
    await grow(engine, lines.slice(0, end), known);
    known = end;
  }
  expect(await stateOf(engine)).toEqual(await stateOf(await opened(lines)));
}

const SAMPLE = linesOf(readFileSync("public/samples/claude-code-billing.jsonl", "utf8"));

it("a log that grew gives what opening it gives", () => expectSameAsOpening(SAMPLE));

it("tells a log that was cut from one that was written again with more at its end", async () => {
  const engine = await opened(SAMPLE.slice(0, 60), true);
  expect(await grow(engine, SAMPLE)).toBe(false);
  expect(await grow(engine, SAMPLE.slice(0, 30))).toBe(true);
  expect(await stateOf(engine)).toEqual(await stateOf(await opened(SAMPLE.slice(0, 30))));
});

it("warns of a damaged new line by its number in the file", async () => {
  const engine = await opened(SAMPLE.slice(0, 20), true);
  await grow(engine, [...SAMPLE.slice(0, 20), "{oops", SAMPLE[20]], 20);
  expect(engine.outline().warnings).toEqual(["line 21: not JSON, skipped"]);
});

it("says what the latest summary lost, and what only it still holds", async () => {
  const { lastSummary, atRisk } = (await opened(SAMPLE, true)).outlook({});
  expect(lastSummary.lost.map(({ text }) => text)).toContain("One hard rule: never drop the legacy_invoices table.");
  expect(atRisk.length).toBeGreaterThan(0);
  for (const { verdicts } of atRisk) expect(verdicts.at(-1).summary).toBeDefined();
});

describeCorpus("a real log that grew", () => {
  const logs = corpusFiles.filter(
    ({ file, facts }) =>
      /^(claude-code|codex|gemini-cli|pi)\/.*\.jsonl$/.test(file) && facts?.modelCalls > 10 && facts.modelCalls < 150,
  );
  it.each(logs)("gives what opening it gives: $file", { timeout: 120_000 }, ({ file }) =>
    expectSameAsOpening(linesOf(readCorpus(file))),
  );
});
