import {
  convertToModelMessages,
  readUIMessageStream,
  simulateReadableStream,
  stepCountIs,
  streamText,
  tool,
  type UIMessage,
} from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { expect, it } from "vitest";
import { z } from "zod";
import { at } from "../../../transcript/lists";
import { importTranscript } from "../../import-transcript";
import { textsOf } from "../../testing/inputs";
import { vercelAi } from ".";

const read = (value: unknown) => at(importTranscript(JSON.stringify(value), undefined, [vercelAi]).conversations, 0);

type Stream = Awaited<ReturnType<MockLanguageModelV3["doStream"]>>["stream"];
type Chunk = Stream extends ReadableStream<infer Element> ? Element : never;

const finish = (unified: "stop" | "tool-calls"): Chunk => ({
  type: "finish",
  finishReason: { unified, raw: unified },
  usage: {
    inputTokens: { total: 10, noCache: 10, cacheRead: 0, cacheWrite: 0 },
    outputTokens: { total: 1, text: 1, reasoning: 0 },
  },
});

async function runAgent() {
  const steps: Chunk[][] = [
    [
      { type: "reasoning-start", id: "r" },
      { type: "reasoning-delta", id: "r", delta: "Look it up", providerMetadata: { anthropic: { signature: "sig" } } },
      { type: "reasoning-end", id: "r" },
      { type: "tool-call", toolCallId: "c", toolName: "weather", input: '{"city":"Oslo"}' },
      finish("tool-calls"),
    ],
    [
      { type: "text-start", id: "t" },
      { type: "text-delta", id: "t", delta: "Cold" },
      { type: "text-end", id: "t" },
      finish("stop"),
    ],
  ];
  const result = streamText({
    model: new MockLanguageModelV3({
      doStream: async () => ({ stream: simulateReadableStream({ chunks: steps.shift() ?? [] }) }),
    }),
    prompt: "Weather?",
    tools: { weather: tool({ inputSchema: z.object({ city: z.string() }), execute: async () => ({ degrees: -3 }) }) },
    stopWhen: stepCountIs(2),
  });
  let stored: UIMessage | undefined;
  for await (const message of readUIMessageStream({ stream: result.toUIMessageStream() })) stored = message;
  return { stored, sent: (await result.response).messages };
}

it("reads a run's UIMessage and its ModelMessages alike", async () => {
  const { stored, sent } = await runAgent();
  expect(read([stored]).messages).toEqual(read(sent).messages);
  expect(read([stored]).messages).toMatchObject([
    { parts: [{ signature: { value: "sig" } }, { name: "weather", args: '{"city":"Oslo"}' }] },
    { role: "tool", parts: [{ text: '{"degrees":-3}' }] },
    { parts: [{ text: "Cold" }] },
  ]);
});

it("agrees with the SDK on files, unsent parts and every end of a tool call", async () => {
  const stored: UIMessage[] = [
    { id: "1", role: "user", parts: [{ type: "file", mediaType: "image/png", url: "data:image/png;base64,AA" }] },
    {
      id: "2",
      role: "assistant",
      parts: [
        { type: "data-progress", data: 1 },
        { type: "source-url", sourceId: "s", url: "https://example.com" },
        { type: "dynamic-tool", toolName: "a", toolCallId: "a", state: "output-error", input: {}, errorText: "no" },
        {
          type: "tool-b",
          toolCallId: "b",
          state: "output-denied",
          input: {},
          approval: { id: "x", approved: false, reason: "unsafe" },
        },
        {
          type: "tool-c",
          toolCallId: "c",
          state: "output-available",
          input: {},
          output: "hit",
          providerExecuted: true,
        },
        { type: "tool-d", toolCallId: "d", state: "input-streaming", input: undefined },
      ],
    },
  ];
  expect(read(stored).messages).toEqual(read(await convertToModelMessages(stored)).messages);
});

it("reads version 4", () => {
  const call = { toolCallId: "c", toolName: "weather", args: {} };
  const stored = read([
    { role: "assistant", content: "Cold", toolInvocations: [{ ...call, state: "result", result: -3 }] },
  ]);
  const sent = read([
    { role: "assistant", content: [{ ...call, type: "tool-call" }] },
    { role: "tool", content: [{ ...call, type: "tool-result", result: -3 }] },
    { role: "assistant", content: "Cold" },
  ]);
  expect(stored.messages).toEqual(sent.messages);
  expect(textsOf(stored).slice(1)).toEqual(["-3", "Cold"]);
});

it("takes usage from metadata only where it covers one call", () => {
  const step = [{ type: "step-start" }, { type: "text", text: "a" }];
  const message = (parts: unknown[]) => ({ role: "assistant", parts, metadata: { usage: { inputTokens: 9 } } });
  const { messages } = read([message(step), message([...step, ...step])]);
  expect(messages.map(({ usage }) => usage?.input)).toEqual([9, undefined, undefined]);
});
