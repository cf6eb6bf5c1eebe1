import { expect, it } from "vitest";
import { replay } from "../../run/replay";
import { call, meteredOf, policyOf, reply, result, sentAt, user, words } from "../../run/testing/records";

const paths = (round) => Array.from({ length: 50 }, (_, file) => `src/module${round}/file${file}.ts`);
const metered = meteredOf([
  user("Read everything."),
  ...Array.from({ length: 22 }, (_, round) => [
    reply(...paths(round).map((path) => call(path, { path }))),
    ...paths(round).map((path) => result(path, words(5))),
  ]).flat(),
]);
const policy = policyOf({
  limit: 2500,
  ladder: [{ strategy: "summarize", keep: { unit: "rounds", value: 1 }, maxTokens: 300 }],
});

const appending = ({ previous, sources }) => ({
  text: `${previous} ${JSON.stringify(sources)}`,
  model: "test",
  calls: 1,
  milliseconds: 1,
});

it.each([
  ["an offline extract", undefined],
  ["a model that only ever appends", appending],
])("known fault 2: each summary replaces the last and stays under its cap, with %s", (_name, lookup) => {
  const run = replay(metered, policy, lookup);
  expect(run.summaries.length).toBeGreaterThanOrEqual(20);
  for (const { call } of run.summaries) {
    const summaries = sentAt(metered, run, call).messages.filter(({ origin }) => origin === "summary");
    expect(summaries).toHaveLength(1);
    expect(summaries[0].tokens).toBeLessThanOrEqual(300);
  }
});

it("shows the summarizer the task and the previous summary, and marks all that a summary covers", () => {
  const run = replay(metered, policy);
  const [first, second] = run.summaries;
  expect(second.request).toMatchObject({ task: "Read everything.", previous: first.text });
  expect(run.inserts[1].parts[0].text).toMatch(/^\[summarized: messages 2–103\] \(offline extract/);
});
