import { afterAll, beforeEach, expect, test } from "vitest";
import { loadCounter } from "../meter/counter";
import { summaryKey } from "./cache";
import { startProviderServer } from "./testing/provider-server";
import { requestOf, sourceOf } from "./testing/requests";
import { estimateSummary, writeSummary } from "./write-summary";

const server = await startProviderServer();
const count = await loadCounter("o200k_base");
const settings = server.settings("openai", { window: 4000 });
const request = requestOf({ sections: ["Goal", "Open issues"] });
const write = (change = {}) => writeSummary({ ...request, ...change }, { settings, key: server.key, count });

beforeEach(() => server.reset());
afterAll(() => server.close());

test("asks for the sections, and flags an empty one", async () => {
  expect((await write()).text).toBe("## Goal\n- Model summary 1.\n## Open issues\n(empty)");
  expect(server.requests[0].prompt).toContain('{"Goal":[],"Open issues":[]}');
});

test("reads a fenced reply, in the order asked for, with each entry on one line", async () => {
  server.script({ text: 'Here:\n```json\n{"Open issues": ["a\\n## b"], "Goal": ["- c", " "]}\n```' });
  expect((await write()).text).toBe("## Goal\n- c\n## Open issues\n- a ## b");
});

test.each([
  ["The goal is to log in.", "it is not a JSON object"],
  ['{"Goal": ["a"]}', '"Open issues" is missing or not a list of strings'],
  ['{"Goal": [1], "Open issues": []}', '"Goal" is missing or not a list of strings'],
  ['{"Goal": ["a"], "Open issues": [], "Notes": ["b"]}', "it has other sections"],
  ['{"Goal": [], "Open issues": []}', "every section is empty"],
])("refuses %s", async (text, problem) => {
  server.script({ text });
  await expect(write()).rejects.toThrow(`The reply does not fit the schema: ${problem}.`);
});

test("carries the sections from chunk to chunk, within the window, and checks every reply", async () => {
  const sources = [sourceOf(2, "word ".repeat(6000))];
  const { calls } = await write({ sources });
  expect(calls).toBe(estimateSummary({ ...request, sources }, settings, count).calls);
  expect(server.requests[1].prompt).toContain("## Goal\n- Model summary 1.");
  for (const { system, prompt, maxTokens } of server.requests) {
    expect(count(system) + count(prompt) + maxTokens).toBeLessThanOrEqual(settings.window);
  }
  server.script({ text: "Not JSON." });
  await expect(write({ sources })).rejects.toThrow("does not fit the schema");
});

test("the sections count in the estimate and the cache key", () => {
  const inputOf = (asked) => estimateSummary(asked, settings, count).inputTokens;
  expect(inputOf(request)).toBeGreaterThan(inputOf(requestOf()));
  const keys = [request, requestOf(), requestOf({ sections: ["Goal"] })].map((asked) => summaryKey(asked, settings));
  expect(new Set(keys).size).toBe(3);
});
