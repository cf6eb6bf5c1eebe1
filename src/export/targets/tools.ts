import { asObject } from "../../import/json";
import type { ToolDefinition } from "../../transcript/transcript";
import { carryCustomTool } from "./custom-tools";
import type { Dialect } from "./dialect";
import type { Repairs } from "./repairs";

export const plainToolName = (name: string, longest: number): string =>
  name.replace(/[^\w-]/g, "_").slice(0, longest) || "unnamed";

function objectSchema(parameters: unknown, repairs: Repairs): unknown {
  if (parameters === undefined || parameters === null) return undefined;
  const schema = asObject(parameters);
  if (schema.type === "object") return schema;
  repairs.add('Set the root of a tool\'s schema to type "object"');
  return schema.type === undefined ? { ...schema, type: "object" } : { type: "object", properties: { input: schema } };
}

const SHARED_KEY = /^(?:type|name|description|parameters\w*|input_schema)$/;

/** Such as `strict`, or a schema for the result. */
function hasOwnSettings({ source }: ToolDefinition): boolean {
  const written = asObject(source?.definition);
  return Object.entries(asObject(written.function ?? written)).some(([key, value]) => value && !SHARED_KEY.test(key));
}

/** The definitions that the API takes. Each keeps its `source` only if it was written for this API. */
export function carryTools(tools: readonly ToolDefinition[], dialect: Dialect, repairs: Repairs): ToolDefinition[] {
  const names = new Set<string>();
  return tools.flatMap((written) => {
    const tool = carryCustomTool(written, dialect, repairs);
    const source = tool.source?.api === dialect.api ? tool.source : undefined;
    const name = dialect.toolName(tool.name);
    if (tool.source?.hosted && !source) {
      repairs.add(`Left out the tool "${name}", which only another API provides`);
      return [];
    }
    // A hosted tool may go by its type alone, as several MCP servers do.
    const key = source?.hosted && !asObject(source.definition).name ? JSON.stringify(source.definition) : name;
    if (names.has(key)) {
      repairs.add(`Left out a second definition of the tool "${name}"`);
      return [];
    }
    names.add(key);
    if (source?.hosted) return [tool];
    if (!source && hasOwnSettings(tool)) repairs.add("Left out a tool's settings that were written for another API");
    if (name !== tool.name) repairs.add(`Renamed a tool to "${name}", a name this API takes`);
    return [{ name, description: tool.description, parameters: objectSchema(tool.parameters, repairs), source }];
  });
}
