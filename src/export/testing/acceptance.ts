// The providers' rules, stated on the wire format. Shares no code with the exporters, so that it can disagree with them.

const LONE_SURROGATE = /[\ud800-\udbff](?![\udc00-\udfff])|(?<![\ud800-\udbff])[\udc00-\udfff]/;
const IMAGE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"];

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const isName = (value, longest) =>
  typeof value === "string" && /^[a-zA-Z0-9_-]+$/.test(value) && value.length <= longest;
const repeats = (values) => new Set(values).size !== values.length;
const sameMembers = (a, b) => JSON.stringify([...a].sort()) === JSON.stringify([...b].sort());

function holdsLoneSurrogate(value) {
  if (typeof value === "string") return LONE_SURROGATE.test(value);
  return typeof value === "object" && value !== null && Object.entries(value).flat().some(holdsLoneSurrogate);
}

function isObjectText(text) {
  try {
    return typeof text === "string" && isObject(JSON.parse(text));
  } catch {
    return false;
  }
}

const OPENAI_PARTS = {
  system: ["text"],
  developer: ["text"],
  user: ["text", "image_url", "input_audio", "file"],
  assistant: ["text", "refusal"],
  tool: ["text"],
};

function openaiChat({ model, messages, tools }, need) {
  need(!/claude|gemini/i.test(model), "the model is another provider's");
  let waiting = [];
  messages.forEach(({ role, content, tool_calls: calls, tool_call_id: answers, ...others }, index) => {
    const here = (holds, rule) => need(holds, `message ${index}: ${rule}`);
    here(role in OPENAI_PARTS, "unknown role");
    here(
      Object.keys(others).every((key) => ["name", "refusal"].includes(key)),
      "unknown field",
    );
    if (role === "tool") here(waiting.includes(answers), "answers no call of the reply before it");
    else here(waiting.length === 0, "comes before every call has its result");
    waiting = role === "tool" ? waiting.filter((id) => id !== answers) : (calls ?? []).map(({ id }) => id);
    here(typeof content === "string" || content?.length > 0 || calls?.length > 0, "no content");
    here(calls === undefined || (role === "assistant" && calls.length > 0), "tool_calls is empty or misplaced");
    for (const part of Array.isArray(content) ? content : []) {
      here(OPENAI_PARTS[role]?.includes(part.type), `a ${part.type} part is not allowed`);
      if (part.type === "image_url")
        here(/^(https?:|data:image\/(png|jpeg|gif|webp);base64,.)/.test(part.image_url.url), "bad image");
    }
    for (const call of calls ?? []) {
      here(call.id?.length > 0 && call.id.length <= 40, "bad call id");
      here(call.type === "function" && isName(call.function.name, 64), "bad tool name");
      here(isObjectText(call.function.arguments), "arguments are not a JSON object");
    }
  });
  need(waiting.length === 0, "the last calls have no results");
  need(!repeats(messages.flatMap((message) => message.tool_calls ?? []).map(({ id }) => id)), "call ids repeat");
  need(tools === undefined || tools.length > 0, "tools is empty");
  for (const tool of tools ?? []) {
    if (tool.type === "custom") continue;
    need(tool.type === "function" && isName(tool.function.name, 64), "bad tool definition");
    need(
      tool.function?.parameters === undefined || tool.function.parameters.type === "object",
      "a schema is not an object's",
    );
  }
}

const blocksIn = (content) => (typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []));
const ofType = (message, type) => blocksIn(message?.content).filter((block) => block.type === type);

const ANTHROPIC_PLACES = {
  image: ["user", "result"],
  tool_result: ["user"],
  tool_use: ["assistant"],
  thinking: ["assistant"],
  redacted_thinking: ["assistant"],
  // Another API's blocks, and one that needs a beta header.
  image_url: [],
  input_audio: [],
  file: [],
  refusal: [],
  compaction: [],
};

function anthropicBlock(block, place, here) {
  here(typeof block.type === "string", "a block has no type");
  here(
    place === "system" ? block.type === "text" : (ANTHROPIC_PLACES[block.type]?.includes(place) ?? true),
    `misplaced ${block.type}`,
  );
  if (block.type === "text") here(/\S/.test(block.text ?? ""), "blank text");
  if (block.type === "thinking") here(typeof block.thinking === "string" && block.signature, "unsigned thinking");
  if (block.type === "tool_use")
    here(isName(block.id, Infinity) && isName(block.name, 128) && isObject(block.input), "bad tool_use");
  if (block.type === "image") {
    const { type, url, data, media_type, file_id } = block.source;
    here(
      { url: /^https?:/.test(url), base64: data && IMAGE_TYPES.includes(media_type), file: file_id }[type],
      "bad image",
    );
  }
  if (block.type === "tool_result") {
    here(!block.is_error || block.content?.length > 0, "an empty error");
    for (const inner of blocksIn(block.content)) anthropicBlock(inner, "result", here);
  }
}

function anthropic(request, need) {
  const { model, max_tokens, system, messages, tools = [] } = request;
  need(/^claude/.test(model), "the model is another provider's");
  need(Number.isInteger(max_tokens) && max_tokens > 0, "no max_tokens");
  need(messages.at(-1).role === "user", "does not end on a user message");
  need(ofType(messages.at(-1), "tool_use").length === 0, "the last calls have no results");
  for (const block of blocksIn(system)) anthropicBlock(block, "system", need);
  messages.forEach((message, index) => {
    const here = (holds, rule) => need(holds, `message ${index}: ${rule}`);
    const blocks = blocksIn(message.content);
    const results = ofType(message, "tool_result");
    const asked = ofType(messages[index - 1], "tool_use").map(({ id }) => id);
    here(message.role === (index % 2 === 0 ? "user" : "assistant"), "roles do not alternate from user");
    here(blocks.length > 0, "no content");
    here(blocks.at(-1)?.type !== "thinking", "ends in thinking");
    here(
      sameMembers(
        asked,
        results.map((result) => result.tool_use_id),
      ),
      "results do not match the calls before",
    );
    here(
      results.every((result, order) => blocks[order] === result),
      "results are not first",
    );
    for (const block of blocks) anthropicBlock(block, message.role, here);
  });
  need(!repeats(messages.flatMap((message) => ofType(message, "tool_use")).map(({ id }) => id)), "call ids repeat");
  need(!repeats(tools.flatMap(({ name }) => name ?? [])), "tool names repeat");
  need(JSON.stringify(request).split('"cache_control":{').length - 1 <= 4, "more than four cache marks");
  for (const { type = "custom", name, input_schema } of tools) {
    if (type === "custom") need(isName(name, 128) && input_schema?.type === "object", "bad tool definition");
    else need(type !== "function" && input_schema === undefined, "bad built-in tool");
  }
}

const RULES = { "openai-chat": openaiChat, anthropic };

export const REQUEST_TARGETS = Object.keys(RULES) as (keyof typeof RULES)[];

/** Why a provider would refuse a parsed request body. Empty where it would take it. */
export function refusals(target: keyof typeof RULES, request): string[] {
  if (!Array.isArray(request.messages) || request.messages.length === 0) return ["no messages"];
  const found: string[] = [];
  const need = (holds: unknown, refusal: string) => holds || found.push(refusal);
  need(typeof request.model === "string" && request.model, "no model");
  need(!holdsLoneSurrogate(request), "a lone surrogate");
  RULES[target](request, need);
  return found;
}
