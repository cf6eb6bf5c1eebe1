import { asObject } from "../../import/json";
import type { Api } from "../../transcript/message";
import type { ToolDefinition } from "../../transcript/transcript";
import type { Dialect } from "./dialect";
import type { Repairs } from "./repairs";

/** Matches how a custom call's text is wrapped. */
const FREE_TEXT = { type: "object", properties: { input: { type: "string" } }, required: ["input"] };

/** Chat Completions nests what Responses writes flat. */
function definitionFor(api: Api, written: Record<string, unknown>): object {
  const { name, description, format } = asObject(written.custom ?? written);
  const { type, grammar, ...flat } = asObject(format);
  const rules = grammar ? asObject(grammar) : flat;
  const isGrammar = type === "grammar";
  return api === "openai-chat"
    ? { type: "custom", custom: { name, description, format: isGrammar ? { type, grammar: rules } : format } }
    : { type: "custom", name, description, format: isGrammar ? { type, ...rules } : format };
}

/** One of OpenAI's free-text tools as this API can take it. Any other tool is returned as it is. */
export function carryCustomTool(tool: ToolDefinition, dialect: Dialect, repairs: Repairs): ToolDefinition {
  const { name, description, source } = tool;
  const written = asObject(source?.definition);
  if (!source?.api.startsWith("openai") || written.type !== "custom") return tool;
  if (!dialect.takesCustomTools) {
    repairs.add(`Sent the free-text tool "${dialect.toolName(name)}" as a function of one string, with no grammar`);
    return { name, description, parameters: FREE_TEXT };
  }
  const definition = source.api === dialect.api ? written : definitionFor(dialect.api, written);
  return { name, description, source: { api: dialect.api, definition, hosted: true } };
}
