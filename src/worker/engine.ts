import type { ShareChoices, ShareSource } from "../export/share/build";
import { describeFound } from "../export/share/found";
import { sharedHtml } from "../export/share/html";
import { findInSource, snapshotOf } from "../export/share/share";
import type { Privacy } from "../export/share/snapshot";
import { readWorkspace, type Work, workspaceText } from "../export/workspace";
import { readText } from "../import/decode";
import { importTranscript } from "../import/import-transcript";
import { loadMeter, meterConversation } from "../meter/meter";
import { type LogLimit, limitOf } from "../run/capacity";
import type { Moment } from "../run/view-at";
import type { ModelSummary } from "../summarize/request";
import type { SummarizerSettings } from "../summarize/settings";
import { at } from "../transcript/lists";
import type { Transcript } from "../transcript/transcript";
import { ask, askExpectation } from "./ask";
import { buySummaries, expectationOf, type PurchaseProgress } from "./buy-summaries";
import { Inspector } from "./inspector";
import { outlineOf, type PackedOutline } from "./outline";
import { type RunSpec, Runs, type SimulationSpec } from "./runs";

export interface LoadProgress {
  stage: "Reading" | "Counting";
  fraction: number;
}

export interface Opened {
  outline: PackedOutline;
  work?: Work;
}

/** Passes on whole percents only: a message to the page for every line would cost more than the work. */
function inPercents(stage: LoadProgress["stage"], report?: (progress: LoadProgress) => void) {
  let reported = -1;
  return (fraction: number) => {
    const percent = Math.floor(fraction * 100);
    if (percent > reported) report?.({ stage, fraction });
    reported = percent;
  };
}

/** Everything the page may ask of one open file. */
export class Engine extends Inspector {
  private transcript?: Transcript;
  private limit?: LogLimit;
  private readonly summaries = new Map<string, ModelSummary>();
  private spending?: AbortController;
  private asking?: AbortController;

  /** Opens a transcript or a workspace. `newerWork` takes the place of the workspace's own. */
  async open(file: Blob, onProgress?: (progress: LoadProgress) => void, newerWork?: Work): Promise<Opened> {
    const text = await readText(file);
    const workspace = readWorkspace(text);
    const work = newerWork ?? workspace?.work;
    this.transcript = importTranscript(workspace?.transcript ?? text, inPercents("Reading", onProgress));
    this.addSummaries(work?.summaries ?? {});
    return { outline: await this.pick(work?.view.conversation ?? 0, onProgress), work };
  }

  addSummaries(summaries: Work["summaries"]): void {
    for (const [key, summary] of Object.entries(summaries)) this.summaries.set(key, summary);
  }

  paidSummaries(): Work["summaries"] {
    return Object.fromEntries(this.summaries);
  }

  /** Reads the file again, since its text is too large to hold on to. */
  async workspace(file: Blob, name: string, work: Work): Promise<Blob> {
    const text = await readText(file);
    const transcript = readWorkspace(text)?.transcript ?? text;
    return new Blob([workspaceText({ name, work, transcript })], { type: "application/json" });
  }

  async pick(wanted: number, onProgress?: (progress: LoadProgress) => void): Promise<PackedOutline> {
    if (!this.transcript) throw new Error("No transcript is open.");
    this.stopSpending();
    this.stopSweep();
    const index = Math.min(wanted, this.transcript.conversations.length - 1);
    const conversation = at(this.transcript.conversations, index);
    const [meter, limit] = await Promise.all([loadMeter(conversation.model), limitOf(conversation)]);
    const metered = meterConversation(conversation, meter, inPercents("Counting", onProgress));
    this.limit = limit;
    this.current = new Runs(metered, limit.limit, this.summaries);
    return outlineOf(this.transcript, index, this.current, limit);
  }

  private shareSource(choices: ShareChoices, spec: SimulationSpec): ShareSource {
    const { transcript, limit, runs } = this;
    if (!transcript || !limit) throw new Error("No transcript is open.");
    const { metered, recorded } = runs;
    return { ...choices, transcript, limit, metered, recorded, simulated: runs.simulated(spec) };
  }

  sensitiveText(choices: ShareChoices, spec: SimulationSpec) {
    return describeFound(findInSource(this.shareSource(choices, spec)));
  }

  async sharedFile(choices: ShareChoices, spec: SimulationSpec, privacy: Privacy, keys: string[], template: string) {
    const snapshot = snapshotOf(this.shareSource(choices, spec), privacy, keys);
    return { name: snapshot.name, html: await sharedHtml(template, snapshot) };
  }

  askExpectation(spec: RunSpec, moment: Moment, settings: SummarizerSettings) {
    return askExpectation(this.runs, spec, moment, settings);
  }

  ask(spec: RunSpec, moment: Moment, question: string, settings: SummarizerSettings, key: string) {
    this.stopAsking();
    this.asking = new AbortController();
    return ask(this.runs, spec, moment, question, { settings, key, signal: this.asking.signal });
  }

  stopAsking() {
    this.asking?.abort();
  }

  expectation(spec: SimulationSpec, lastCall: number) {
    return expectationOf(this.runs, spec, lastCall);
  }

  async buySummaries(
    spec: SimulationSpec,
    lastCall: number,
    key: string,
    onProgress: (progress: PurchaseProgress) => void,
  ) {
    this.stopSpending();
    this.spending = new AbortController();
    const { signal } = this.spending;
    try {
      await buySummaries(this.runs, spec, lastCall, { key, signal, onProgress });
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  stopSpending() {
    this.spending?.abort();
  }
}
