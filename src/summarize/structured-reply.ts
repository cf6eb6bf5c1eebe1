import { parseArguments, singleSpaced } from "../transcript/text";
import { z } from "../transcript/zod";
import { ModelError } from "./failures";
import type { Section } from "./sections";

const CODE_FENCE = /^```\w*\s*$([\s\S]*)^```/m;

/** In the prompt, since not every compatible server takes a schema as a parameter. */
export const formatInstruction = (headings: readonly string[]): string =>
  `Reply with one JSON object and nothing else. It has exactly these keys, each a list of short strings, most important first. Leave a list empty if nothing belongs in it.\n${JSON.stringify(Object.fromEntries(headings.map((heading) => [heading, []])))}`;

const invalid = (problem: string) =>
  new ModelError(`The reply does not fit the schema: ${problem}. Try again, or try another model.`);

const onOneLine = (entry: string) => singleSpaced(entry).trim().replace(/^- /, "");

/** Throws unless the reply is what `formatInstruction` asks for, with something in it. */
export function sectionsFromReply(reply: string, headings: readonly string[]): Section[] {
  const object = parseArguments(reply) ?? parseArguments(CODE_FENCE.exec(reply)?.[1] ?? "");
  if (!object) throw invalid("it is not a JSON object");
  const schema = z.strictObject(Object.fromEntries(headings.map((heading) => [heading, z.array(z.string())])));
  const { data, error } = schema.safeParse(object);
  if (error) {
    const heading = error.issues[0]?.path[0];
    throw invalid(heading ? `"${String(heading)}" is missing or not a list of strings` : "it has other sections");
  }
  const sections = headings.map((heading) => ({
    heading,
    entries: (data[heading] ?? []).map(onOneLine).filter(Boolean),
  }));
  if (sections.every(({ entries }) => entries.length === 0)) throw invalid("every section is empty");
  return sections;
}
