import { profileOf } from "../meter/models";
import { type Part, textPart, toolCallsOf } from "../transcript/message";
import type { ToolDefinition } from "../transcript/transcript";
import type { Dialect } from "./dialect";
import { fieldsOf, requestText } from "./json";
import { startWithUser } from "./order";
import { prepare } from "./prepare";
import { marked, type Outgoing, type Repairs } from "./repairs";
import type { Target } from "./target";

const DIALECT: Dialect = {
  api: "openai-chat",
  defaultModel: "gpt-5",
  // Many servers speak this format, so a name of no known family stays.
  servesModel: (model) => ["openai", "other"].includes(profileOf(model).family),
  callId: /^[!-~]{1,40}$/,
  longestToolName: 64,
  takesBlankText: true,
  imageRoles: ["user", "tool"],
  takesReasoning: () => false,
  takesOpaque: ({ label }, role) =>
    role === "user" ? ["file", "input_audio"].includes(label) : role === "assistant" && label === "refusal",
};

/** Tool messages hold only text, so their images follow the round in a user message. */
function moveImagesOutOfResults(messages: readonly Outgoing[], repairs: Repairs): Outgoing[] {
  const moved: Part[] = [];
  return messages.flatMap((message, index): Outgoing[] => {
    if (message.role !== "tool") return [message];
    const parts = message.parts.map((part) => {
      if (part.type !== "image") return part;
      repairs.add("Moved an image from a tool result to a user message after its round", message);
      moved.push(textPart(marked(`image from the result of ${message.toolCallId}`)), part);
      return textPart(marked("image moved to the next user message"));
    });
    const result = { ...message, parts };
    const endsRound = messages[index + 1]?.role !== "tool";
    return endsRound && moved.length > 0 ? [result, { role: "user", parts: moved.splice(0) }] : [result];
  });
}

function blocksOf(part: Part): unknown[] {
  if (part.type === "text") return [{ type: "text", text: part.text }];
  if (part.type === "image") return [{ type: "image_url", image_url: { url: part.url, detail: part.detail } }];
  return part.type === "opaque" ? [part.source?.block] : [];
}

function contentOf(parts: readonly Part[]): string | unknown[] | null {
  const [first, ...others] = parts.filter((part) => part.type !== "tool-call");
  if (!first) return null;
  return first.type === "text" && others.length === 0 ? first.text : parts.flatMap(blocksOf);
}

function messageOf(message: Outgoing, repairs: Repairs): object {
  const { role, parts } = message;
  const content = contentOf(parts);
  if (parts.some((part) => "signature" in part && part.signature)) {
    repairs.add("Left out a signature, which this API has no field for", message);
  }
  if (role === "tool") {
    if (message.isError) repairs.add("Left out a result's error flag, which this API has no field for", message);
    return { role, tool_call_id: message.toolCallId, content: content ?? "" };
  }
  const calls = toolCallsOf(parts).map(({ id, name, args }) => ({
    id,
    type: "function",
    function: { name, arguments: args },
  }));
  return { role, content, tool_calls: calls.length > 0 ? calls : undefined };
}

function toolOf({ name, description, parameters, source }: ToolDefinition): unknown {
  if (source?.hosted) return source.definition;
  return {
    type: "function",
    function: { ...fieldsOf(fieldsOf(source?.definition).function), name, description, parameters },
  };
}

export const openaiChat: Target = {
  name: "OpenAI Chat Completions",
  extension: "json",
  mediaType: "application/json",
  write(view, repairs) {
    const { model, tools, messages } = prepare(view, DIALECT, repairs);
    const sent = messages.length > 0 ? moveImagesOutOfResults(messages, repairs) : startWithUser(messages, repairs);
    const request = {
      model,
      messages: sent.map((message) => messageOf(message, repairs)),
      tools: tools.length > 0 ? tools.map(toolOf) : undefined,
    };
    return requestText(request, repairs);
  },
};
