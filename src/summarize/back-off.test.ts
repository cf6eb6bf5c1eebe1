import { afterEach, expect, test, vi } from "vitest";
import { pause, secondsToWait } from "./back-off";

const busy = (headers: Record<string, string> = {}, body = "") => ({
  status: 429,
  headers: new Headers(headers),
  body,
});

afterEach(() => {
  vi.useRealTimers();
});

test("the wait doubles, then the retries end", () => {
  expect([0, 1, 2, 3, 4].map((retries) => secondsToWait(busy(), retries))).toEqual([2, 4, 8, 16, undefined]);
});

test("the server's own delay comes first, unless it is too long to sit through", () => {
  vi.useFakeTimers({ now: Date.UTC(2026, 0, 1) });
  expect(secondsToWait(busy({ "retry-after": "7" }), 0)).toBe(7);
  expect(secondsToWait(busy({ "retry-after": "7", "retry-after-ms": "250" }), 0)).toBe(0.25);
  expect(secondsToWait(busy({ "retry-after": "Thu, 01 Jan 2026 00:00:30 GMT" }), 0)).toBe(30);
  expect(secondsToWait(busy({}, '{"error":{"details":[{"retryDelay": "41s"}]}}'), 0)).toBe(41);
  expect(secondsToWait(busy({ "retry-after": "soon" }), 0)).toBe(2);
  expect(secondsToWait(busy({ "retry-after": "3600" }), 0)).toBeUndefined();
});

test("a cancelled pause ends at once and leaves no timer", async () => {
  vi.useFakeTimers();
  const controller = new AbortController();
  const paused = pause(60, controller.signal);
  controller.abort();
  await expect(paused).rejects.toMatchObject({ name: "AbortError" });
  expect(vi.getTimerCount()).toBe(0);
});
