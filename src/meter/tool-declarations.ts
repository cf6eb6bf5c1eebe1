import type { ToolDefinition } from "../transcript/transcript";

type Schema = Record<string, unknown>;

const DEEPEST_SCHEMA = 12;

const asSchema = (value: unknown): Schema => (value && typeof value === "object" ? (value as Schema) : {});

const comment = (description: unknown) =>
  typeof description === "string" && description ? `// ${description.replaceAll("\n", "\n// ")}\n` : "";

function fields(schema: Schema, depth: number): string {
  const required = Array.isArray(schema.required) ? schema.required : [];
  return Object.entries(asSchema(schema.properties))
    .map(([name, value]) => {
      const field = asSchema(value);
      const fallback = field.default == null ? "" : ` // default: ${JSON.stringify(field.default)}`;
      const optional = required.includes(name) ? "" : "?";
      return `${comment(field.description)}${name}${optional}: ${typeOf(field, depth + 1)},${fallback}\n`;
    })
    .join("");
}

function typeOf(schema: Schema, depth: number): string {
  if (depth > DEEPEST_SCHEMA) return "any";
  if (Array.isArray(schema.enum)) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  const choices = schema.anyOf ?? schema.oneOf;
  if (Array.isArray(choices)) return choices.map((choice) => typeOf(asSchema(choice), depth + 1)).join(" | ");
  if (schema.type === "array") return `${typeOf(asSchema(schema.items), depth + 1)}[]`;
  if (schema.properties) return `{\n${fields(schema, depth)}}`;
  if (schema.type === "integer") return "number";
  return (
    [schema.type]
      .flat()
      .filter((type) => typeof type === "string")
      .join(" | ") || "any"
  );
}

/** Tool definitions as OpenAI shows them to its models: a namespace of TypeScript-like functions. */
export function toolDeclarations(tools: readonly ToolDefinition[]): string {
  const functions = tools.map(({ name, description, parameters }) => {
    const body = fields(asSchema(parameters), 0);
    return `${comment(description)}type ${name} = (${body && `_: {\n${body}}`}) => any;\n\n`;
  });
  return `# Tools\n\n## functions\n\nnamespace functions {\n\n${functions.join("")}} // namespace functions`;
}
