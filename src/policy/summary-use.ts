import type { Metered } from "../meter/record";
import type { ModelSummary, SummaryRequest, SummarySource } from "../summarize/request";
import { at } from "../transcript/lists";
import type { Part } from "../transcript/message";
import { rangeText } from "../transcript/numbers";
import type { Insert, InsertId, MessageId } from "../transcript/run";
import { speakerOf } from "../transcript/structure";

/** What one summary reads. It names messages and does not copy them, so a run stays small. */
export interface Reading {
  kind: "summary" | "task state";
  brief: Omit<SummaryRequest, "sources">;
  /** The messages that it newly covers. One that was last sent as a reference or clipped is read that way. */
  covered: { message: MessageId; replacement?: Part[] }[];
  /** Set where it reads the originals instead, and those of every earlier summary too. */
  rereadsAll?: boolean;
}

/** One summary of a simulated run. It is pending until a model has written it. */
export interface SummaryUse extends Reading {
  call: number;
  item: InsertId;
  /** Its text, without the marker. */
  text: string;
  written?: ModelSummary;
}

/** Spelled out, since a run may write a summary at every call and a spread is many times slower. */
export const summaryUse = (
  { kind, brief, covered, rereadsAll }: Reading,
  call: number,
  item: InsertId,
  text: string,
  written: ModelSummary | undefined,
): SummaryUse => ({ kind, brief, covered, rereadsAll, call, item, text, written });

export function sourceOf(
  { conversation, structure }: Metered,
  message: MessageId,
  replacement?: Part[],
): SummarySource {
  const { role, isError = false, parts } = at(conversation.messages, message);
  const speaker = speakerOf(conversation.messages, structure, message);
  return { number: message + 1, speaker, isResult: role === "tool", isError, parts: replacement ?? parts };
}

export const originalsOf = (metered: Metered, messages: readonly MessageId[]): SummarySource[] =>
  messages.toSorted((a, b) => a - b).map((message) => sourceOf(metered, message));

/** The request for a reading that comes after the first `earlier` of a run's summaries. */
export function requestFor(
  metered: Metered,
  reading: Reading,
  summaries: readonly Reading[],
  earlier: number,
): SummaryRequest {
  const { brief, covered, rereadsAll } = reading;
  if (!rereadsAll) {
    const { task, previous, maxTokens, sections } = brief;
    const sources = covered.map(({ message, replacement }) => sourceOf(metered, message, replacement));
    return { task, previous, maxTokens, sections, sources };
  }
  return {
    ...brief,
    // Listed only when asked for: listing the whole record for every regenerated summary would take quadratic time.
    get sources() {
      const readings = [...summaries.slice(0, earlier).filter(({ kind }) => kind === "summary"), reading];
      return originalsOf(
        metered,
        readings.flatMap((each) => each.covered.map(({ message }) => message)),
      );
    },
  };
}

/** What a summary stands for: the messages that it read, in order, and the summaries that it replaces. */
export const coversOf = (read: MessageId[], earlier: Insert["covers"][]): Insert["covers"] =>
  earlier.reduce(
    ([first, last], covers) => [Math.min(first, covers[0]), Math.max(last, covers[1])],
    [at(read, 0), at(read, read.length - 1)],
  );

/** [summarized: messages 3–41] */
export const markerOf = (label: string, [first, last]: Insert["covers"]): string =>
  `[${label}: ${first === last ? "message" : "messages"} ${rangeText([first + 1, last + 1])}]`;
