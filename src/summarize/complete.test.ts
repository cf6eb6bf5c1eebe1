import { inspect } from "node:util";
import { afterAll, beforeEach, describe, expect, test, vi } from "vitest";
import { complete } from "./complete";
import { PROVIDERS, type ProviderId } from "./settings";
import { type Scripted, startProviderServer } from "./testing/provider-server";
import { WIRE_FORMATS } from "./testing/wire-formats";
import type { Connection } from "./transport";

const server = await startProviderServer();
const { key, requests } = server;
const question = { system: "Be brief.", prompt: "What happened?", maxTokens: 100 };

const ask = (provider: ProviderId, change?: Partial<Connection>) =>
  complete(question, { settings: server.settings(provider), key, ...change });

const failureOf = (asked: Promise<unknown>): Promise<Error> =>
  asked.then(
    () => expect.unreachable("The request should fail"),
    (error) => error,
  );

beforeEach(() => {
  server.reset();
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});
afterAll(() => server.close());

describe.each(Object.keys(PROVIDERS) as ProviderId[])("%s", (provider) => {
  test("asks in the provider's format, with the key in one header", async () => {
    expect(await ask(provider)).toEqual({ text: "Model summary 1.", inputTokens: 6, outputTokens: 4 });
    expect(requests).toMatchObject([
      { provider, key, model: PROVIDERS[provider].model, system: question.system, prompt: question.prompt },
    ]);
    const { url, body, headers, maxTokens } = requests[0] ?? expect.unreachable();
    expect(url + JSON.stringify(body)).not.toContain(key);
    expect(Object.values(headers).filter((value) => value?.includes(key))).toHaveLength(1);
    expect(maxTokens).toBeGreaterThan(question.maxTokens + 500);
  });

  test("sets exactly the headers that the preflight allows", async () => {
    const sent = vi.spyOn(globalThis, "fetch");
    await ask(provider);
    const names = [...new Headers(sent.mock.calls[0]?.[1]?.headers).keys()];
    expect(names).toEqual(WIRE_FORMATS[provider].headers.toSorted());
  });

  test.each<[Scripted, RegExp]>([
    ["unauthorized", /^The key was refused/],
    [{ status: 400, body: '{"error":{"details":[{"reason":"API_KEY_INVALID"}]}}' }, /^The key was refused/],
    [{ status: 403, message: `The key ending in ${key.slice(-4)} is blocked` }, /^Access was denied.*is blocked$/],
    [{ status: 404, message: "No such model." }, /^Model not found.*No such model\.$/],
    [{ status: 402 }, /^Out of credit/],
    [{ status: 429, body: '{"error":{"code":"insufficient_quota"}}' }, /^Out of credit/],
    [{ status: 429, retryAfter: 3600 }, /^Rate limit reached/],
    [{ status: 400, message: "prompt is too long: 9 tokens > 8" }, /^The request was too long/],
    [{ status: 500, body: `Crashed on "${key.slice(6, 16)}"` }, /^The request failed.*Crashed on \[key\]$/],
    [{ status: 502, body: "<html>Bad gateway</html>" }, /^The request failed.*502\.$/],
    [{ status: 200, body: "<html>Welcome</html>" }, /^The reply could not be read/],
    [{ status: 200, message: `Upstream refused ${key}` }, /^The reply (could not be read|was empty)/],
    ["drop", /^Could not reach 127\.0\.0\.1.*CORS/],
    ["empty", /^The reply was empty/],
    [{ text: "<think>Hmm.</think>\n" }, /^The reply was empty/],
    ["cut-off", /^The reply was cut off/],
    ["filtered", /^The reply was withheld/],
  ])("fails clearly, once and without the key, on %j", async (scripted, expected) => {
    server.always(scripted);
    const error = await failureOf(ask(provider));
    expect(error.message).toMatch(expected);
    expect(error.cause).toBeUndefined();
    for (const part of [key.slice(0, 5), key.slice(8, 14), key.slice(-4)]) expect(inspect(error)).not.toContain(part);
    expect(requests).toHaveLength(1);
  });

  test("backs off while the server is busy", async () => {
    server.script("rate-limited", { status: 503, retryAfter: 0 }, { status: 529, retryAfter: 0 });
    const onRetry = vi.fn();
    expect((await ask(provider, { onRetry })).text).toBe("Model summary 4.");
    expect(onRetry).toHaveBeenCalledTimes(3);
    expect(onRetry).toHaveBeenLastCalledWith(expect.stringMatching(/is busy \(529\)\. Retry 3 of 4 in 0 s\.$/));
  });

  test("times out", async () => {
    server.always("hang");
    const settings = server.settings(provider, { timeoutSeconds: 0.05 });
    await expect(ask(provider, { settings })).rejects.toThrow(/^Timed out/);
  });

  test("does not follow a redirect", async () => {
    const elsewhere = await startProviderServer();
    server.script({ status: 307, headers: { location: `${elsewhere.baseUrl("openai")}/chat/completions` } });
    const error = await failureOf(ask(provider));
    await elsewhere.close();
    expect(error.message).toMatch(/^Redirect not followed/);
    expect(elsewhere.requests).toEqual([]);
  });

  test("takes no key from the environment", async () => {
    for (const name of ["OPENAI", "ANTHROPIC", "GOOGLE_GENERATIVE_AI"]) vi.stubEnv(`${name}_API_KEY`, key);
    if (PROVIDERS[provider].needsKey) await expect(ask(provider, { key: "" })).rejects.toThrow(/^Enter your/);
    else await ask(provider, { key: "" });
    expect(JSON.stringify(requests)).not.toContain(key);
  });
});

test("a pasted key and URL work", async () => {
  const baseUrl = ` ${server.baseUrl("compatible")}/chat/completions/ `;
  await ask("compatible", { key: ` ${key}\n`, settings: server.settings("compatible", { baseUrl }) });
  expect(requests).toMatchObject([{ key }]);
});

test("reasoning models get a limit they accept, and bounded thinking", async () => {
  await ask("openai", { settings: server.settings("openai", { model: "o4-mini" }) });
  await ask("gemini");
  expect(requests[0]?.body).not.toHaveProperty("max_tokens");
  expect(requests[0]?.body.max_completion_tokens).toBeGreaterThan(8000);
  expect(requests[1]?.body.generationConfig?.thinkingConfig).toEqual({ thinkingBudget: 1024 });
});

test("a reply loses inline reasoning and the key", async () => {
  server.script({ text: `<think>Hmm.</think>\nIt set KEY=${key}.` });
  expect((await ask("compatible")).text).toBe("It set KEY=[key].");
});

test("a compatible server may give no finish reason, but not a failed one", async () => {
  const ending = (finish_reason?: string) => ({
    status: 200,
    body: JSON.stringify({ choices: [{ message: { content: "Some text" }, finish_reason }] }),
  });
  server.script(ending(), ending("error"));
  expect((await ask("compatible")).text).toBe("Some text");
  await expect(ask("compatible")).rejects.toThrow(/^The reply was cut off/);
});

describe("cancelling", () => {
  test("before the request sends nothing", async () => {
    await expect(ask("openai", { signal: AbortSignal.abort() })).rejects.toMatchObject({ name: "AbortError" });
    expect(requests).toEqual([]);
  });

  test("during the request", async () => {
    server.always("hang");
    const controller = new AbortController();
    const failure = failureOf(ask("openai", { signal: controller.signal }));
    await vi.waitUntil(() => requests.length === 1, { timeout: 30_000 });
    controller.abort();
    expect((await failure).name).toBe("AbortError");
  });

  test("during a back-off", async () => {
    server.always({ status: 429, retryAfter: 100 });
    const controller = new AbortController();
    const onRetry = () => queueMicrotask(() => controller.abort());
    expect((await failureOf(ask("openai", { signal: controller.signal, onRetry }))).name).toBe("AbortError");
    expect(requests).toHaveLength(1);
  });
});
