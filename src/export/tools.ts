import type { ToolDefinition } from "../transcript/transcript";
import type { Dialect } from "./dialect";
import { fieldsOf } from "./json";
import type { Repairs } from "./repairs";

export const toolNameFor = (name: string, { longestToolName }: Dialect): string =>
  name.replace(/[^\w-]/g, "_").slice(0, longestToolName) || "unnamed";

function objectSchema(parameters: unknown, repairs: Repairs): unknown {
  if (parameters === undefined || parameters === null) return undefined;
  const schema = fieldsOf(parameters);
  if (schema.type === "object") return schema;
  repairs.add('Set the root of a tool\'s schema to type "object"');
  return schema.type === undefined ? { ...schema, type: "object" } : { type: "object", properties: { input: schema } };
}

/** The definitions that the API takes. Each keeps its `source` only if it was written for this API. */
export function carryTools(tools: readonly ToolDefinition[], dialect: Dialect, repairs: Repairs): ToolDefinition[] {
  const names = new Set<string>();
  return tools.flatMap((tool) => {
    const source = tool.source?.api === dialect.api ? tool.source : undefined;
    const name = toolNameFor(tool.name, dialect);
    if (tool.source?.hosted && !source) {
      repairs.add(`Left out the tool "${name}", which only another API provides`);
      return [];
    }
    if (names.has(name)) {
      repairs.add(`Left out a second definition of the tool "${name}"`);
      return [];
    }
    names.add(name);
    if (source?.hosted) return [tool];
    if (name !== tool.name) repairs.add(`Renamed a tool to "${name}", a name this API takes`);
    return [{ name, description: tool.description, parameters: objectSchema(tool.parameters, repairs), source }];
  });
}
