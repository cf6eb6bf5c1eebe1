import type { Metered } from "../../meter/meter";
import { at, groupBy } from "../../transcript/lists";
import type { ToolCallPart } from "../../transcript/message";
import { subjectOf } from "../../transcript/row";
import type { Run } from "../../transcript/run";
import { firstCallAfter } from "../../transcript/structure";
import { parseArguments, partsText } from "../../transcript/text";
import { type Stay, staysOf } from "../stays";

/** A tool result and its life in a run. */
export interface ToolResult {
  message: number;
  toolCall: ToolCallPart;
  /** The call whose reply asked for it. */
  askedAt: number;
  /** Equal for calls that ask the same thing. */
  request: string;
  /** Undefined where the result holds an image, which text cannot compare. */
  text?: string;
  isError: boolean;
  /** Its stay in full. */
  whole: Stay;
}

/** Arguments that a model words anew each time, and that do not change the answer. */
const REMARK = /^(description|explanation|thought|reason|timeout)$/;

function requestOf({ name, args }: ToolCallPart): string {
  const parsed = parseArguments(args);
  if (!parsed) return `${name} ${args}`;
  const names = Object.keys(parsed).sort();
  const telling = names.filter((each) => !REMARK.test(each));
  return `${name} ${JSON.stringify((telling.length > 0 ? telling : names).map((each) => [each, parsed[each]]))}`;
}

export const labelOf = ({ toolCall }: ToolResult): string => `${toolCall.name} ${subjectOf(toolCall)}`.trim();

/** In the record's order. */
export function toolResultsOf(metered: Metered, run: Run): ToolResult[] {
  const { conversation, structure } = metered;
  const staysByItem = groupBy(staysOf(metered, run), ({ item }) => item);
  return [...structure.answered].flatMap(([message, toolCall]) => {
    const stays = staysByItem.get(message);
    if (!stays) return [];
    const { parts, isError = false } = at(conversation.messages, message);
    const text = parts.some(({ type }) => type === "image") ? undefined : partsText(parts);
    const askedAt = firstCallAfter(structure, message) - 1;
    return [{ message, toolCall, askedAt, request: requestOf(toolCall), text, isError, whole: at(stays, 0) }];
  });
}

/** Each result with the latest earlier one that has the same key. */
export function successivePairs(results: ToolResult[], keyOf: (result: ToolResult) => string) {
  return [...groupBy(results, keyOf).values()].flatMap((same) =>
    same.slice(1).map((later, index) => ({ earlier: at(same, index), later })),
  );
}
