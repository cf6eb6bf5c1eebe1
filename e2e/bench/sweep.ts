import { readFileSync } from "node:fs";
import { DEFAULT_PRESET, policyFrom } from "../../src/policy/presets";
import { usualCapacity } from "../../src/run/capacity";
import { defaultSettings } from "../../src/summarize/settings";
import { Engine } from "../../src/worker/engine";

const file = new Blob([readFileSync(process.argv[2])]);
const engine = new Engine();
const start = performance.now();
const { model, limit, calibration } = (await engine.open(file)).outline;
const opened = performance.now();

const capacity = { ...usualCapacity(limit.limit), scale: calibration.scale, overhead: calibration.unlogged };
const spec = { policy: policyFrom(DEFAULT_PRESET, capacity), summarizer: defaultSettings("openai") };
let policies = 0;
await engine.sweep({ spec, pricing: { agent: await engine.prices(model) }, phrases: [] }, (points) => {
  policies += points.length;
});
console.log(JSON.stringify({ opening: opened - start, sweeping: performance.now() - opened, policies }));
