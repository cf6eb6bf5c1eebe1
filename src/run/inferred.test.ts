import { expect, it } from "vitest";
import { matcherFor } from "../analysis/trace/matcher";
import { traceOf } from "../analysis/trace/trace";
import { traceReports } from "../analysis/trace/trace-report";
import { verdictOf } from "../analysis/trace/trace-words";
import { recorded } from "./recorded";
import { meteredOf, reply, sentAt, user, words } from "./testing/records";

function runReporting(figures, models = []) {
  const metered = meteredOf(
    figures.flatMap((input, index) => [
      user(`note-${index} ${words(1990)}`),
      { ...reply("Ok"), usage: { input }, model: models[index] },
    ]),
  );
  return { metered, run: recorded(metered, { limit: 100_000, reserve: 0 }) };
}
const causesOf = ({ calls }) =>
  calls.flatMap(({ steps }, index) => steps.map(({ cause }) => `${cause} at ${index + 1}`));

it("marks a sharp fall that the log does not explain, and does not claim to know what left", () => {
  const { metered, run } = runReporting([3000, 5000, 7000, 9000, 11_000, 5000, 7000, 9000]);
  expect(causesOf(run)).toEqual(["inferred at 6"]);
  expect(run.calls[5].tokens / 5000).toBeCloseTo(1, 1);
  expect(traceOf(metered, run, matcherFor({ text: "note-0" })).spans).toEqual([
    { from: 1, to: 5, state: "verbatim" },
    { from: 6, to: 9, state: "unknown" },
  ]);
});

it("passes over one odd figure, low or high", () => {
  expect(causesOf(runReporting([3000, 5000, 7000, 900, 11_000, 13_000, 60_000, 17_000, 19_000]).run)).toEqual([]);
});

it("is as unsure of a message that the guess leaves in view", () => {
  const { metered, run } = runReporting([3000, 5000, 7000, 9000, 11_000, 7000, 9000]);
  const statesOf = (text) => traceOf(metered, run, matcherFor({ text })).spans.map(({ state }) => state);
  expect(statesOf("note-4")).toEqual(["verbatim", "unknown"]);
  expect(statesOf("note-5")).toEqual(["verbatim"]);
  expect(sentAt(metered, run).isGuess).toBe(true);
});

it("takes a fall at a change of model for another tokenizer's count", () => {
  const models = ["a", "a", "a", "a", "b", "b", "b"];
  expect(causesOf(runReporting([13_000, 15_000, 17_000, 19_000, 13_000, 15_000, 17_000], models).run)).toEqual([]);
});

/** Three calls with 10,000 tokens of overhead, a summary, and then calls that report this much beyond the log. */
function summarizedThenReporting(beyondLog) {
  const round = (name, input) => [user(`${name} ${words(4990)}`), { ...reply("Ok"), usage: { input } }];
  const messages = [
    ...[15_000, 20_000, 25_000].flatMap((input, index) => round(`old-${index}`, input)),
    { ...user("Summary: use tabs."), origin: "summary" },
    ...beyondLog.flatMap((tokens, index) => round(`new-${index}`, tokens + 5000 * (index + 1))),
  ];
  const removed = [0, 1, 2, 3, 4, 5];
  const edit = { kind: "compaction", at: 7, removed, replaced: [], inserted: [{ message: 6 }] };
  const metered = meteredOf(messages, { edits: [edit] });
  const run = recorded(metered, { limit: 100_000, reserve: 0 });
  return { run, stateOf: (text) => traceOf(metered, run, matcherFor({ text })).spans.at(-1).state };
}

it("drops no message where only the unlogged files that came with a summary have gone", () => {
  const { run, stateOf } = summarizedThenReporting([35_000, 35_000, 10_000, 10_000]);
  expect(causesOf(run)).toEqual(["recorded at 4"]);
  expect(run.calls[5].tokens / 25_000).toBeCloseTo(1, 1);
  expect([stateOf("use tabs"), stateOf("new-0")]).toEqual(["summary", "verbatim"]);
});

it.each([
  ["more than came with the summary", [35_000, 35_000, 1000, 1000]],
  ["less than came with the summary", [35_000, 35_000, 17_000, 17_000]],
  ["what came later than the summary", [10_000, 35_000, 35_000, 35_000, 10_000, 10_000]],
])("stays unsure where the input falls by %s", (_, beyondLog) => {
  expect(summarizedThenReporting(beyondLog).stateOf("new-0")).toBe("unknown");
});

it.each([
  ["level", [2000, 4000, 6000, 6050, 6020, 6090, 6010], 4],
  ["ragged", [2000, 4000, 6000, 5100, 5900, 4900, 5800], 4],
  ["reached within a call", [2000, 4000, 4500, 4480, 4500, 4490], 3],
])("marks a %s plateau from the first call that cannot have held everything", (_, figures, call) => {
  expect(causesOf(runReporting(figures).run)[0]).toBe(`inferred at ${call}`);
});

it("sees no plateau in a placeholder figure", () => {
  expect(causesOf(runReporting([10, 10, 10, 10, 10, 10]).run)).toEqual([]);
});

it("does not claim that a phrase was never said where the log lacks the system prompt", () => {
  const { metered, run } = runReporting([9000, 11_000, 13_000]);
  const { headline, text } = verdictOf(
    traceReports(metered, run, { match: matcherFor({ text: "use tabs" }) })(1),
    "The agent",
  );
  expect(headline).toContain("as far as the log shows");
  expect(text).toContain("lacks about 7.0k tokens");
});
