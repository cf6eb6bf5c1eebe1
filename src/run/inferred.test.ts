import { expect, it } from "vitest";
import { matcherFor } from "../analysis/trace/matcher";
import { traceOf } from "../analysis/trace/trace";
import { recorded } from "./recorded";
import { meteredOf, reply, user, words } from "./testing/records";

function runReporting(figures) {
  const metered = meteredOf(
    figures.flatMap((input, index) => [user(`note-${index} ${words(1990)}`), { ...reply("Ok"), usage: { input } }]),
  );
  return { metered, run: recorded(metered, { limit: 100_000, reserve: 0 }) };
}
const causesOf = ({ calls }) =>
  calls.flatMap(({ steps }, index) => steps.map(({ cause }) => `${cause} at ${index + 1}`));

it("marks a sharp fall that the log does not explain, and does not claim to know what left", () => {
  const { metered, run } = runReporting([3000, 5000, 7000, 9000, 11_000, 5000, 7000, 9000]);
  expect(causesOf(run)).toEqual(["inferred at 6"]);
  expect(run.calibration.medianError).toBeLessThan(0.01);
  expect(traceOf(metered, run, matcherFor({ text: "note-0" })).spans).toEqual([
    { from: 1, to: 5, state: "verbatim" },
    { from: 6, to: 9, state: "unknown" },
  ]);
});

it("passes over one odd figure, low or high", () => {
  expect(causesOf(runReporting([3000, 5000, 7000, 900, 11_000, 13_000, 60_000, 17_000, 19_000]).run)).toEqual([]);
});
