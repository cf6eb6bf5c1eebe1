import type { Part } from "../transcript/message";

/** One message as the summarizer reads it. */
export interface SummarySource {
  /** Its number in the record, from 1. */
  number: number;
  /** "user", "assistant", "system", "harness", or a tool's name. */
  speaker: string;
  isResult: boolean;
  isError: boolean;
  /** As last sent: a compacted result is read as its reference. The same array for the same content, so it can key a memo. */
  parts: readonly Part[];
}

/** Everything that decides one summary, apart from the model and prompt. */
export interface SummaryRequest {
  /** The original task, shown to every request and every chunk of one. */
  task: string;
  /** The summary that this one replaces; empty for the first. */
  previous: string;
  sources: SummarySource[];
  /** Room for the text, in counted tokens. */
  maxTokens: number;
  /** Set for a structured summary: its headings, in order. */
  sections?: readonly string[];
}

/** A summary that a model wrote. */
export interface ModelSummary {
  text: string;
  model: string;
  /** Requests it took, more than one where the stretch went in chunks. */
  calls: number;
  /** As the provider reported them. */
  inputTokens?: number;
  outputTokens?: number;
  milliseconds: number;
}

/** Replay's only way to a model's summary. A miss falls back to an offline extract. */
export type SummaryLookup = (request: SummaryRequest) => ModelSummary | undefined;
