import { expect, test, vi } from "vitest";
import { lookupIn, summaryKey } from "./cache";
import type { ModelSummary } from "./request";
import { defaultSettings } from "./settings";
import { requestOf, sourceOf } from "./testing/requests";

const settings = defaultSettings("openai");
const summary: ModelSummary = { text: "Done.", model: settings.model, calls: 1, milliseconds: 1 };

test("the key changes with what is read, the cap, the model and the prompt", () => {
  const keys = [
    ...[
      {},
      { task: "Another." },
      { previous: "Earlier." },
      { maxTokens: 301 },
      { sources: [sourceOf(3, "a")] },
      { sources: [sourceOf(4, "a")] },
      { sources: [sourceOf(3, "a", { speaker: "user" })] },
      { sources: [sourceOf(3, "a", { isError: true })] },
    ].map((change) => summaryKey(requestOf(change), settings)),
    summaryKey(requestOf(), { ...settings, model: "other" }),
    summaryKey(requestOf(), { ...settings, prompt: "Other." }),
  ];
  expect(new Set(keys).size).toBe(keys.length);
});

test("a summary is found as soon as it is stored, whatever the endpoint, window and time-out", () => {
  const summaries = new Map<string, ModelSummary>();
  const lookup = lookupIn(summaries, { ...settings, baseUrl: "https://host.test", window: 9000, timeoutSeconds: 1 });
  expect(lookup(requestOf())).toBeUndefined();
  summaries.set(summaryKey(requestOf(), settings), summary);
  expect(lookup(requestOf())).toBe(summary);
  expect(lookup(requestOf({ maxTokens: 1 }))).toBeUndefined();
});

test("a message is read once, and not at all while the cache is empty", () => {
  const read = vi.fn(() => "text");
  const part = Object.defineProperty({ type: "text" as const, text: "" }, "text", { get: read });
  const request = requestOf({ sources: [sourceOf(1, "", { parts: [part] })] });
  lookupIn(new Map(), settings)(request);
  expect(read).not.toHaveBeenCalled();
  for (const maxTokens of [1, 2, 3]) lookupIn(new Map([["other", summary]]), settings)({ ...request, maxTokens });
  expect(read).toHaveBeenCalledOnce();
});
