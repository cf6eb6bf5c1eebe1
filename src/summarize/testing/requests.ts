import { textPart } from "../../transcript/message";
import type { SummaryRequest, SummarySource } from "../request";

export const sourceOf = (number: number, text: string, change?: Partial<SummarySource>): SummarySource => ({
  number,
  speaker: "assistant",
  isResult: false,
  isError: false,
  parts: [textPart(text)],
  ...change,
});

export const requestOf = (change?: Partial<SummaryRequest>): SummaryRequest => ({
  task: "Fix the login bug.",
  previous: "",
  sources: [sourceOf(3, "The session cookie has expired.")],
  maxTokens: 300,
  ...change,
});
