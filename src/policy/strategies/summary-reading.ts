import { offlineExtract, quotedSources } from "../../summarize/offline-extract";
import type { SummaryRequest, SummarySource } from "../../summarize/request";
import { at, memoizeWeakly } from "../../transcript/lists";
import type { Part } from "../../transcript/message";
import { speakerOf } from "../../transcript/speaker";
import type { Session, SummaryUse } from "../session";
import type { WorkingView } from "../working-view";

/** What one summary reads, and how to stand in for it when no model has. */
export interface Reading {
  request: SummaryRequest;
  extract(): string;
}

export type Brief = Omit<SummaryRequest, "previous" | "sources">;

/** A line outside the best two caps' worth has no real chance in a later extract. */
const CONTENDING_CAPS = 2;

/** The originals of everything that a replay has summarized, in the order it did so. */
const coveredIn = memoizeWeakly((_session: Session) => ({
  originals: [] as SummarySource[],
  /** Those that an offline extract may still quote. */
  contenders: [] as SummarySource[],
}));

const inRecordOrder = (sources: readonly SummarySource[]) => sources.toSorted((a, b) => a.number - b.number);

function sourceOf(view: WorkingView, message: number, parts: readonly Part[]): SummarySource {
  const { role, isError = false } = at(view.messages, message);
  const speaker = speakerOf(view.messages, view.metered.structure, message);
  return { number: message + 1, speaker, isResult: role === "tool", isError, parts };
}

/** Notes what a summary covers, in any mode, since another rung of the ladder may regenerate it. */
export function noteCovered(session: Session, messages: readonly number[]): void {
  const { originals, contenders } = coveredIn(session);
  for (const message of messages) {
    const original = sourceOf(session.view, message, at(session.view.messages, message).parts);
    originals.push(original);
    contenders.push(original);
  }
}

/** Reads the summaries being replaced, and the messages as they were last sent. */
export function readOn({ view }: Session, brief: Brief, replaced: SummaryUse[], messages: number[]): Reading {
  const previous = replaced.map(({ text }) => text).join("\n");
  const sources = messages.map((message) => sourceOf(view, message, view.partsOf(message)));
  const request = { ...brief, previous, sources };
  return { request, extract: () => offlineExtract(request, view.metered.meter.countText) };
}

/** Reads the originals of everything covered so far. Neither the list nor the extract costs a pass over them all. */
export function readAfresh(session: Session, brief: Brief, cap: number): Reading {
  const { countText } = session.view.metered.meter;
  const covered = coveredIn(session);
  const { length } = covered.originals;
  const shortlist = { ...brief, previous: "", sources: inRecordOrder(covered.contenders) };
  covered.contenders = quotedSources({ ...shortlist, maxTokens: cap * CONTENDING_CAPS }, countText);
  return {
    request: {
      ...shortlist,
      get sources() {
        return inRecordOrder(covered.originals.slice(0, length));
      },
    },
    extract: () => offlineExtract(shortlist, countText),
  };
}
