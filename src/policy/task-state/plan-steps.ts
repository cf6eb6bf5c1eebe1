import { memoizeWeakly } from "../../transcript/lists";
import { type Message, type ToolCallPart, toolCallsOf } from "../../transcript/message";
import { isPlan, isPlanCall } from "../../transcript/plan";
import { oneLine, parseArguments, spokenText } from "../../transcript/text";

export interface PlanStep {
  text: string;
  isDone: boolean;
}

const LONGEST_STEP = 160;
const WORDING_FIELDS = ["content", "step", "title", "task", "text", "description"];
const LIST_ITEM = /^ {0,8}(?:[-*]|\d+[.)]) +(?:\[([ x])\] +)?(\S.*)$/gim;

function stepsInText(text: string): PlanStep[] {
  const items = [...text.matchAll(LIST_ITEM)];
  // Beside a checklist, other bullets are remarks.
  const boxed = items.filter(([, box]) => box);
  return (boxed.length > 0 ? boxed : items).map(([, box = "", wording = ""]) => ({
    text: oneLine(wording, LONGEST_STEP),
    isDone: box.toLowerCase() === "x",
  }));
}

function stepsInItem(item: unknown): PlanStep[] {
  if (typeof item === "string") return [{ text: oneLine(item, LONGEST_STEP), isDone: false }];
  if (!item || typeof item !== "object") return [];
  const fields = item as Record<string, unknown>;
  const wording = WORDING_FIELDS.map((name) => fields[name]).find((value) => typeof value === "string");
  const status = typeof fields.status === "string" ? fields.status : "";
  if (!wording || /^cancel/i.test(status)) return [];
  const text = oneLine(wording, LONGEST_STEP) + (/progress/i.test(status) ? " (in progress)" : "");
  return [{ text, isDone: /^(complete|done|finished)/i.test(status) }];
}

function stepsInCall({ args }: ToolCallPart): PlanStep[] {
  const values = Object.values(parseArguments(args) ?? {});
  const list = values.find(Array.isArray);
  return list ? list.flatMap(stepsInItem) : stepsInText(values.filter((value) => typeof value === "string").join("\n"));
}

/** The steps of the plan or todo list that a message writes; none if it writes no plan. */
export const planStepsOf = memoizeWeakly((message: Message): PlanStep[] => {
  if (!isPlan(message)) return [];
  const call = toolCallsOf(message.parts).findLast(isPlanCall);
  return call ? stepsInCall(call) : stepsInText(spokenText(message.parts));
});
