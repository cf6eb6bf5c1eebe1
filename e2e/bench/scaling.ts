// What the page asks when a policy is picked, on a long log and on each tenth of it, in a fresh process.
import { readFileSync } from "node:fs";
import { loggedCalls } from "../../src/analysis/cost/pricing";
import { indexingOfUses } from "../../src/analysis/findings/fact-uses";
import { scoreOf } from "../../src/analysis/score";
import { PRESET_IDS, presetPolicy } from "../../src/engine/engine";
import { Runs } from "../../src/engine/runs";
import { sceneOf } from "../../src/engine/scene";
import { importTranscript } from "../../src/import/import-transcript";
import { loadMeter } from "../../src/meter/meter";
import { GrowingRecord, meterConversation } from "../../src/meter/record";
import { defaultSettings } from "../../src/summarize/settings";
import { sumOf } from "../../src/transcript/lists";
import { SENT } from "../../src/transcript/run";

// The same for every log, and low enough that a tenth, too, spends nearly all its calls at the limit.
const CAPACITY = { limit: 64_000, scale: 1, overhead: 17_000, earlierHistory: 0 };

const TRIES = 3;
const LONG_ENOUGH_MS = 10_000;

const pinning = (pins, rest = {}) => {
  const policy = presetPolicy("cheapest-first");
  return { ...policy, ...rest, pins: { ...policy.pins, ...pins } };
};

const POLICIES = {
  ...Object.fromEntries(PRESET_IDS.map((id) => [id, presetPolicy(id)])),
  "a frequent word pinned": pinning({ phrases: ["the"] }),
  "500 absent phrases pinned": pinning({ phrases: Array.from({ length: 500 }, (_, n) => `the rule zq${n} holds`) }),
  // With room for the long log's pins. Otherwise it alone would summarize, which is other work.
  "everything typed pinned": pinning({ typed: true }, { limit: 128_000 }),
};

async function meteredLog(lines) {
  const [conversation] = importTranscript(lines.join("\n")).conversations;
  return meterConversation(conversation, await loadMeter(conversation.model));
}

/** A log as just opened. Caches go by meter, message or record, so copies leave nothing from an earlier try. */
function freshRuns(metered) {
  const record = new GrowingRecord({ ...metered.meter });
  metered.conversation.messages.forEach((message, index) => {
    record.append({ ...message, parts: message.parts.map((part) => ({ ...part })) }, metered.features[index]);
  });
  const copy = record.snapshot(metered.conversation);
  indexingOfUses(copy).now();
  loggedCalls(copy);
  return new Runs(copy, { limit: CAPACITY.limit, source: "log" }, new Map());
}

/** The mean for one log, in processor time, which other programs do not add to. */
function measure(policy, logs) {
  const spec = { policy: { ...CAPACITY, ...policy }, summarizer: defaultSettings("openai") };
  const fresh = logs.map(freshRuns);
  globalThis.gc();
  const start = process.cpuUsage();
  for (const runs of fresh) {
    sceneOf(runs, { spec, moment: { call: runs.recorded.calls.length, step: SENT }, eachStrategy: false });
    scoreOf(runs.metered, runs.simulated(spec), {});
  }
  const { user, system } = process.cpuUsage(start);
  const written = sumOf(fresh, (runs) => runs.simulated(spec).inserts.length);
  return { milliseconds: (user + system) / 1000 / logs.length, written: Math.round(written / logs.length) };
}

const [warmUp, lines] = process.argv.slice(2, 4).map((path) => readFileSync(path, "utf8").split("\n"));
const tenth = (_, index) => meteredLog(lines.slice((index * lines.length) / 10, ((index + 1) * lines.length) / 10));
const [other, whole, ...tenths] = await Promise.all([
  meteredLog(warmUp),
  meteredLog(lines),
  ...Array.from({ length: 10 }, tenth),
]);
const only = process.argv.slice(4);
for (const [name, policy] of Object.entries(POLICIES)) {
  if (only.length > 0 && !only.includes(name)) continue;
  measure(policy, [other]);
  // A garbage collection lands on one side or the other, so each has the best of a few tries.
  const tries = [];
  do tries.push([measure(policy, tenths), measure(policy, [whole])]);
  while (tries.length < TRIES && tries[0][1].milliseconds < LONG_ENOUGH_MS);
  const [short, long] = [0, 1].map((side) => Math.min(...tries.map((each) => each[side].milliseconds)));
  const written = tries[0].map((side) => side.written);
  console.log(JSON.stringify({ name, isPreset: PRESET_IDS.includes(name), short, long, written }));
}
