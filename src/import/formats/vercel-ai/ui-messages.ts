// Turns what an application stores into what the SDK sends.

import { asObject, asString, asText, type JsonObject, objectsIn } from "../../json";
import { partTypeOf } from "../../providers/ai-sdk";
import { roleOf } from "../../providers/content";

const UNSENT_PART = /^(?:source(?:-\w+)?|data-.*|step-start)$/;

const isToolPart = (part: JsonObject): boolean => /^(?:tool-.|dynamic-tool$)/.test(partTypeOf(part));

export const isUiMessage = (message: JsonObject): boolean =>
  /^(?:system|user|assistant)$/.test(roleOf(message)) &&
  (Array.isArray(message.toolInvocations) ||
    Array.isArray(message.experimental_attachments) ||
    objectsIn(message.parts).some(
      (part) => isToolPart(part) || partTypeOf(part) === "step-start" || (part.type && (part.text ?? part.mediaType)),
    ));

/** Version 4 kept attachments, and at first also text and calls, outside `parts`. */
function partsOf(message: JsonObject): JsonObject[] {
  const files = objectsIn(message.experimental_attachments).map(({ url, contentType, name }) => ({
    type: "file",
    url,
    mediaType: contentType,
    filename: name,
  }));
  const parts = objectsIn(message.parts);
  if (parts.length > 0) return [...parts, ...files];
  const calls = objectsIn(message.toolInvocations).map((toolInvocation) => ({
    type: "tool-invocation",
    toolInvocation,
  }));
  return [...calls, ...(message.content ? [{ type: "text", text: message.content }] : []), ...files];
}

function stepsOf(parts: JsonObject[]): JsonObject[][] {
  const steps: JsonObject[][] = [[]];
  let invocation: JsonObject | undefined;
  for (const part of parts) {
    const type = partTypeOf(part);
    const next = part.toolInvocation ? asObject(part.toolInvocation) : undefined;
    // Version 4 may have no marker: a step then ends at text after a call, or where the step number changes.
    if (type === "step-start" || (invocation && (next ? next.step !== invocation.step : type === "text"))) {
      steps.push([]);
      invocation = undefined;
    }
    invocation = next ?? invocation;
    if (!UNSENT_PART.test(type)) steps.at(-1)?.push(part);
  }
  return steps.filter((step) => step.length > 0);
}

function outputOf(tool: JsonObject): JsonObject | undefined {
  switch (asText(tool.state).toLowerCase()) {
    case "result":
    case "output-available":
      return { type: "text", value: tool.output ?? tool.result };
    case "output-error":
      return { type: "error-text", value: tool.errorText };
    case "output-denied":
      return { type: "execution-denied", reason: asObject(tool.approval).reason };
    default:
      return undefined;
  }
}

function reasoningOf(part: JsonObject): JsonObject[] {
  const details = objectsIn(part.details);
  if (details.length === 0) return [{ ...part, text: part.text ?? part.reasoning }];
  return details.map((detail) => ({
    ...detail,
    type: detail.type === "redacted" ? "redacted-reasoning" : "reasoning",
  }));
}

function stepMessages(role: unknown, step: JsonObject[]): JsonObject[] {
  const results: JsonObject[] = [];
  const content = step.flatMap((part): JsonObject[] => {
    if (partTypeOf(part) === "reasoning") return reasoningOf(part);
    if (!isToolPart(part)) return [part];
    const tool = asObject(part.toolInvocation ?? part);
    // The SDK does not send a call whose input never finished.
    if (tool.state === "input-streaming" || tool.state === "partial-call") return [];
    const { toolCallId, providerExecuted, callProviderMetadata: providerOptions } = tool;
    const toolName = asString(tool.toolName) ?? asText(part.type).slice("tool-".length);
    const input = tool.input ?? tool.rawInput ?? tool.args;
    const call = { type: "tool-call", toolCallId, toolName, input, providerExecuted, providerOptions };
    const output = outputOf(tool);
    if (!output) return [call];
    const result = { type: "tool-result", toolCallId, toolName, output };
    if (providerExecuted) return [call, result];
    results.push(result);
    return [call];
  });
  return [
    { role, content },
    { role: "tool", content: results },
  ];
}

/** A UIMessage as ModelMessages. An assistant's covers as many calls as it has steps. */
export const toModelMessages = (message: JsonObject): JsonObject[] =>
  stepsOf(partsOf(message)).flatMap((step) => stepMessages(message.role, step));
