import { expect, it } from "vitest";
import { importTranscript } from "../import/import-transcript";
import { corpusFiles, describeCorpus, readCorpus } from "../import/testing/corpus";
import { loadMeter, meterConversation } from "../meter/meter";
import { DEFAULT_PRESET, policyFrom } from "../policy/presets";
import { recorded } from "../run/recorded";
import { replay } from "../run/replay";
import { sentAt } from "../run/testing/records";
import { maxOf } from "../transcript/lists";
import { acted } from "../transcript/run";
import { exportView } from "./targets";
import { REQUEST_TARGETS, refusals } from "./testing/acceptance";

const FORMATS = ["openai-chat", "anthropic", "claude-code"];

/** The first and last call, and the first few at which the view changed. */
function callsToExport({ calls }) {
  const changed = calls.flatMap(({ steps }, index) => (steps.some(acted) ? [index + 1] : []));
  return new Set([1, ...changed.slice(0, 5), calls.length]);
}

describeCorpus("exporting real transcripts", () => {
  const files = corpusFiles.filter(({ format }) => FORMATS.includes(format));

  it.each(files.map(({ file }) => file))("%s gives valid requests, recorded and under pressure", async (file) => {
    for (const conversation of importTranscript(readCorpus(file)).conversations) {
      const metered = meterConversation(conversation, await loadMeter(conversation.model));
      const runAt = (limit) => replay(metered, policyFrom(DEFAULT_PRESET, { limit, reserve: 0, overhead: 0 }));
      const peak = maxOf(runAt(1e9).calls, ({ tokens }) => tokens);
      const pressed = runAt(Math.ceil(peak / 3));
      expect(pressed.calls.some(({ steps }) => steps.length > 0)).toBe(true);

      for (const run of [recorded(metered, { limit: 200_000, reserve: 0 }), pressed]) {
        for (const call of callsToExport(run)) {
          for (const target of REQUEST_TARGETS) {
            const request = JSON.parse(exportView(sentAt(metered, run, call), target).text);
            expect(refusals(target, request), `${run.kind}, call ${call}, ${target}`).toEqual([]);
          }
        }
      }
    }
  });
});
