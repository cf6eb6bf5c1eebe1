import { describe, expect, it } from "vitest";
import { importTranscript } from "../import/import-transcript";
import { recorded } from "../run/recorded";
import { call, meteredOf, reply, result, sentAt, system, user } from "../run/testing/records";
import { exportView } from "./targets";
import { REQUEST_TARGETS, refusals } from "./testing/acceptance";

const MODELS = { "openai-chat": "gpt-4o", anthropic: "claude-opus-4-6" };
const PNG = "data:image/png;base64,AAAA";

function exported(target, messages, rest = {}) {
  const metered = meteredOf(messages, { model: MODELS[target], ...rest });
  const { text, repairs } = exportView(sentAt(metered, recorded(metered, { limit: 9000, reserve: 1000 })), target);
  const request = JSON.parse(text);
  expect(refusals(target, request)).toEqual([]);
  return { text, request, repairs };
}

function roundTrip(target, original) {
  const [{ messages, model, tools }] = importTranscript(JSON.stringify(original)).conversations;
  return exported(target, messages, { model, tools });
}

const text = (text) => ({ type: "text", text });
const schema = { type: "object", properties: { path: { type: "string" } } };

const OPENAI_REQUEST = {
  model: "gpt-4o",
  messages: [
    { role: "system", content: "Be brief." },
    {
      role: "user",
      content: [
        text("Look."),
        { type: "image_url", image_url: { url: PNG, detail: "low" } },
        { type: "file", file: { file_id: "f1" } },
      ],
    },
    {
      role: "assistant",
      content: null,
      tool_calls: ["a", "b"].map((id) => ({
        id,
        type: "function",
        function: { name: "read", arguments: '{ "path": "x" }' },
      })),
    },
    { role: "tool", tool_call_id: "b", content: "" },
    { role: "tool", tool_call_id: "a", content: "Read." },
    { role: "system", content: "Wrap up." },
    { role: "assistant", content: "Done." },
  ],
  tools: [{ type: "function", function: { name: "read", description: "Reads.", parameters: schema, strict: true } }],
};

const ANTHROPIC_REQUEST = {
  model: "claude-opus-4-6",
  max_tokens: 1000,
  system: [text("Be brief.")],
  tools: [
    { name: "read", input_schema: schema },
    { type: "web_search_20250305", name: "web_search" },
  ],
  messages: [
    {
      role: "user",
      content: [
        text("Look."),
        { type: "document", source: { type: "text", media_type: "text/plain", data: "A report." } },
      ],
    },
    {
      role: "assistant",
      content: [
        { type: "thinking", thinking: "", signature: "SIGNED" },
        { type: "redacted_thinking", data: "SECRET" },
        { type: "tool_use", id: "a", name: "read", input: { path: "x" } },
      ],
    },
    {
      role: "user",
      content: [
        {
          type: "tool_result",
          tool_use_id: "a",
          is_error: true,
          content: [{ type: "image", source: { type: "base64", media_type: "image/png", data: "AAAA" } }],
        },
        text("Go on."),
      ],
    },
  ],
};

it.each([
  ["openai-chat", OPENAI_REQUEST],
  ["anthropic", ANTHROPIC_REQUEST],
])("a valid %s request comes back as it went in, with no repairs", (target, original) => {
  const { request, repairs } = roundTrip(target, original);
  expect(request).toEqual(original);
  expect(repairs).toEqual([]);
});

it("lists all that OpenAI cannot carry of an Anthropic request", () => {
  const { text, request, repairs } = roundTrip("openai-chat", ANTHROPIC_REQUEST);
  expect(text).not.toMatch(/SIGNED|SECRET|web_search/);
  expect(text).toContain("A report.");
  expect(request.messages[4].content[1].image_url.url).toBe(PNG);
  expect(repairs).toEqual([
    'Set the model to gpt-5, since this API does not serve "claude-opus-4-6".',
    'Sent only the text of a "document" block (message 2).',
    "Left out reasoning that this API does not take back (message 3).",
    'Left out a "redacted_thinking" block that has no text (message 3).',
    'Left out the tool "web_search", which only another API provides.',
    "Moved an image from a tool result to a user message after its round (message 4).",
    "Left out a result's error flag, which this API has no field for (message 4).",
  ]);
});

it("repairs an OpenAI request's order for Anthropic", () => {
  const { request, repairs } = roundTrip("anthropic", OPENAI_REQUEST);
  expect(request.messages[2].content.slice(2)).toEqual([text("[ctxscope: system message]"), text("Wrap up.")]);
  expect(request.messages.at(-1).content).toEqual([text("[ctxscope: continue]")]);
  expect(request.tools).toEqual([{ name: "read", description: "Reads.", input_schema: schema }]);
  expect(repairs.join("\n")).toMatch(/model.*\n.*"file".*\n.*system message.*\n.*user message last.*\n.*detail/);
});

it("starts an Anthropic request with a marked user message", () => {
  const { request, repairs } = exported("anthropic", [system("Be brief."), reply("Hello."), user("Hi.")]);
  expect(request.messages[0].content).toEqual([text("[ctxscope: the view starts here]")]);
  expect(repairs).toEqual([expect.stringContaining("user message first")]);
});

describe.each(REQUEST_TARGETS)("%s", (target) => {
  const signed = { type: "reasoning", text: "Hmm.", signature: { api: "gemini", value: "SIGNED" } };

  it.each([
    ["a missing result", [reply(call("a"))], /no result for this call/, /stand-in result.*\(message 2\)/],
    ["an orphan result", [result("a", "Kept.")], /not in this view.*Kept\./s, /marked user text.*\(message 2\)/],
    [
      "a late result",
      [reply(call("a")), user("Wait."), result("a", "Kept.")],
      /Kept\..*Wait\./s,
      /Moved.*\(message 4\)/,
    ],
    ["broken arguments", [reply(call("a", "{oops")), result("a")], /input.*\{oops/, /not a JSON object/],
    ["an invalid tool name", [reply(call("a", {}, "a.b")), result("a")], /"a_b"/, /Renamed/],
    ["a lone surrogate", [user("a\ud83d")], /a\ufffd/, /lone surrogate/],
    ["an empty message", [user("")], /Go\./, /nothing to send \(message 2\)/],
    ["a missing image", [user({ type: "image", url: "" })], /image left out/, /Left out an image/],
    ["foreign reasoning", [reply(signed, "Yes."), user("Ok.")], /^(?!.*(SIGNED|Hmm))/s, /Left out reasoning/],
    [
      "a provider's summary",
      [{ ...reply("Kept."), origin: "summary" }],
      /^(?!.*assistant).*Kept\./s,
      /compaction summary/,
    ],
  ])("repairs %s and says so", (_name, messages, inText, inRepair) => {
    const { text, repairs } = exported(target, [user("Go."), ...messages]);
    expect(text).toMatch(inText);
    expect(repairs).toEqual([expect.stringMatching(inRepair)]);
  });

  it("gives repeated ids new ones that no other call has, and groups the repair", () => {
    const { text, repairs } = exported(target, [
      user("Go."),
      ...["a", "a", "a", "call_1"].flatMap((id) => [reply(call(id)), result(id, "Read.")]),
    ]);
    expect(Array.from(text.matchAll(/"tool_(?:use|call)_id": "(.*)"/g), ([, id]) => id)).toEqual([
      "a",
      "call_2",
      "call_3",
      "call_1",
    ]);
    expect(repairs).toEqual([expect.stringMatching(/new id.*\(2 times: messages 4, 6\)/)]);
  });
});

it.each([
  ["openai-chat", OPENAI_REQUEST],
  ["anthropic", ANTHROPIC_REQUEST],
])("the %s rules refuse a call or a result on its own", (target, request) => {
  const reply = request.messages.findIndex(({ role }) => role === "assistant");
  expect(refusals(target, request)).toEqual([]);
  for (const gone of [reply, reply + 1]) {
    expect(refusals(target, { ...request, messages: request.messages.toSpliced(gone, 1) }).join()).toMatch(/call/);
  }
});
