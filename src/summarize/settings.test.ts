import { expect, test } from "vitest";
import { bareKey, defaultSettings, endpointOf, type SummarizerSettings, settingsProblem } from "./settings";
import { TEST_KEY } from "./testing/provider-server";

const openai = defaultSettings("openai");

test("the defaults need only a key, and a compatible server not even that", () => {
  for (const provider of ["openai", "anthropic", "gemini"] as const) {
    expect(settingsProblem(defaultSettings(provider), TEST_KEY)).toBeUndefined();
    expect(settingsProblem(defaultSettings(provider), " ")).toMatch(/^Enter your .+ API key/);
  }
  expect(settingsProblem(defaultSettings("compatible"), "")).toBeUndefined();
});

test.each<[Partial<SummarizerSettings>, RegExp]>([
  [{ baseUrl: " " }, /^Enter the endpoint/],
  [{ baseUrl: "localhost:11434/v1" }, /starts with https/],
  [{ baseUrl: "https://" }, /starts with https/],
  [{ baseUrl: `https://me:${TEST_KEY}@host.test/v1` }, /user name and password/],
  [{ baseUrl: `https://host.test/v1?key=${TEST_KEY}` }, /from the \? or #/],
  [{ baseUrl: `https://host.test/${TEST_KEY}/v1` }, /key field only/],
  [{ model: TEST_KEY }, /key field only/],
  [{ model: " " }, /^Enter a model/],
  [{ provider: "gemini", model: "gemini?x" }, /Gemini model name/],
  [{ prompt: "\n" }, /^Enter a prompt/],
  [{ window: 100 }, /at least 2,000/],
  [{ window: Number.NaN }, /at least 2,000/],
  [{ timeoutSeconds: 0 }, /time-out/],
])("refuses %j without quoting the key", (change, expected) => {
  const problem = settingsProblem({ ...openai, ...change }, TEST_KEY);
  expect(problem).toMatch(expected);
  expect(problem).not.toContain(TEST_KEY);
});

test.each(["sk-a…z", "sk-a\nb", "sk-a b", "sk-\u200bab"])("refuses the key %j", (key) => {
  expect(settingsProblem(openai, key)).toMatch(/cannot be sent/);
});

test.each([" sk-1\n", '"sk-1"', "Bearer sk-1"])("reads the pasted key %j", (pasted) => {
  expect(bareKey(pasted)).toBe("sk-1");
});

test.each([
  ["compatible", " https://host.test/api/v1/ ", "https://host.test/api/v1"],
  ["compatible", "https://host.test/api/v1/chat/completions/", "https://host.test/api/v1"],
  ["compatible", "https://host.test/chat/completions", "https://host.test"],
  ["compatible", "http://host.test:11434", "http://host.test:11434/v1"],
  ["anthropic", "https://host.test/v1/messages", "https://host.test/v1"],
  ["gemini", "https://host.test/", "https://host.test/v1beta"],
  ["gemini", "https://host.test/v1/models/gemini-2.5-flash:generateContent", "https://host.test/v1"],
] as const)("reads the pasted %s URL %j", (provider, baseUrl, expected) => {
  expect(endpointOf({ ...defaultSettings(provider), baseUrl })).toBe(expected);
});
