// A replay of every call, and one `prepare` of the library, against one `trimMessages` call, in a fresh process.
import { readFileSync } from "node:fs";
import { exportView } from "../../src/export/targets";
import { importTranscript } from "../../src/import/import-transcript";
import { createContext } from "../../src/library";
import { loadMeter } from "../../src/meter/meter";
import { meterConversation } from "../../src/meter/record";
import { DEFAULT_PRESET, NAIVE_PRESET, policyFrom } from "../../src/policy/presets";
import { trimming } from "../../src/policy/presets/testing/langchain";
import { sentAt, simulate } from "../../src/run/testing/records";
import { median } from "../../src/transcript/lists";

const WARM_UPS = 10;
const TIMED = 11;

const [conversation] = importTranscript(readFileSync(process.argv[2], "utf8")).conversations;
const metered = meterConversation(conversation, await loadMeter(conversation.model));
const capacity = { limit: 200_000, reserve: 8000 };

/** The works take turns, so that a busy moment of the machine slows them all. */
async function medianTimes(works) {
  const times = Object.fromEntries(Object.keys(works).map((name) => [name, []]));
  for (let round = 0; round < WARM_UPS + TIMED; round++) {
    for (const [name, work] of Object.entries(works)) {
      const start = performance.now();
      await work();
      times[name].push(performance.now() - start);
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, all]) => [name, median(all.slice(WARM_UPS))]));
}

const trim = trimming(
  conversation.messages.map((message, index) => ({
    ...message,
    number: index + 1,
    tokens: metered.features[index].counted,
  })),
  0,
  capacity.limit - capacity.reserve,
);
const replaying = (preset) => () => simulate(metered, policyFrom(preset, capacity));

/** Each timed call has one round more than the last. */
async function preparing() {
  const policy = policyFrom(DEFAULT_PRESET, capacity);
  const whole = sentAt(metered, simulate(metered, { ...policy, ladder: [] }));
  const { messages, system, tools } = JSON.parse(exportView(whole, "anthropic").text);
  const ends = messages.flatMap(({ role }, index) => (role === "assistant" ? index : []));
  const histories = ends.slice(-1 - WARM_UPS - TIMED).map((end) => messages.slice(0, end));
  const context = createContext({ policy, format: "anthropic", model: conversation.model, system, tools });
  const start = performance.now();
  await context.prepare(histories.shift());
  const first = performance.now() - start;
  return { first, next: () => context.prepare(histories.shift()) };
}

const { first, next } = await preparing();
const times = await medianTimes({ window: replaying(NAIVE_PRESET), ladder: replaying(DEFAULT_PRESET), next, trim });
console.log(JSON.stringify({ ...times, prepare: { first, next: times.next } }));
