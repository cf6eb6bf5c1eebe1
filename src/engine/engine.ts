import { isEqual } from "es-toolkit";
import type { Query } from "../analysis/trace/matcher";
import { type Corrections, instructionsOf } from "../analysis/verdict/said";
import { troubleOf, UNSURE } from "../analysis/verdict/verdicts";
import type { Overrides, Redaction } from "../export/redaction/redaction";
import type { ShareChoices, ShareSource } from "../export/share/build";
import { sharedHtml, snapshotOf, textsInSource } from "../export/share/share";
import type { Privacy } from "../export/share/snapshot";
import { policiesBeside } from "../export/share/view";
import { TARGETS, type TargetId } from "../export/targets";
import { correctionsIn, inConversation, readWorkspace, type Work, workspaceText } from "../export/workspace";
import { readText } from "../import/decode";
import { type ImportedLog, importLog } from "../import/import-transcript";
import { loadMeter } from "../meter/meter";
import { memoryKey } from "../meter/record";
import { type Policy, parsePolicy } from "../policy/policy";
import { PRESETS, policyFrom } from "../policy/presets";
import { UNSETTLED_MESSAGES } from "../run/incremental-replay";
import { coldAt } from "../run/recall";
import type { RecordedRun } from "../run/recorded";
import type { Moment } from "../run/view-at";
import type { Account } from "../summarize/failures";
import { listModels } from "../summarize/list-models";
import type { Limit } from "../summarize/quote";
import type { ModelSummary } from "../summarize/request";
import { defaultSettings, type SummarizerSettings } from "../summarize/settings";
import { at } from "../transcript/lists";
import type { MessageId } from "../transcript/run";
import type { Transcript } from "../transcript/transcript";
import { ask, askExpectation, type Side, type SideProgress } from "./ask";
import { buySummaries, expectationOf, type PurchaseProgress } from "./buy-summaries";
import { limitOf } from "./capacity";
import { type CheckRequest, checkOf } from "./check";
import { GrowingRuns, sharedStart } from "./growing-runs";
import { Inspector } from "./inspector";
import { outlineOf, type PackedOutline } from "./outline";
import { outlookOf } from "./outlook";
import { reportOf, reportText } from "./report";
import type { RunSpec, Runs, SimulationSpec } from "./runs";
import { doubtsIn, settle, settlingQuote } from "./settle";

export { cleanerFor } from "../export/redaction/clean";
export type { Found } from "../export/redaction/find";
export { foundText } from "../export/redaction/found-words";
export { SHORTEST_HIDDEN } from "../export/redaction/repeats";
export { TEMPLATE_FILE } from "../export/share/template";
export type { Privacy };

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

export const PRESET_IDS = PRESETS.map(({ id }) => id);

export const TARGET_IDS = Object.keys(TARGETS) as TargetId[];

export function presetPolicy(id: string): Policy | undefined {
  const preset = PRESETS.find((each) => each.id === id);
  return preset && policyFrom(preset);
}

export const readPolicy = async (file: Blob): Promise<Policy> => parsePolicy(await readText(file));

/** One open session. The page and the command line both ask this, so they cannot disagree. */
export class Engine extends Inspector {
  private transcript?: Transcript;
  private log?: ImportedLog;
  private growing?: GrowingRuns;
  private grown?: [Transcript, conversation: number, Runs];
  private readonly summaries = new Map<string, ModelSummary>();
  private spending?: AbortController;
  private asking?: AbortController;

  /** Reads a transcript or a workspace. A log that `isLive` can then `grow`, at the price of keeping its parsed lines. */
  async read(file: Blob, onProgress?: (progress: LoadProgress) => void, isLive = false) {
    const text = await readText(file);
    const workspace = readWorkspace(text);
    const work = workspace?.work;
    const log = importLog(workspace?.transcript ?? text, inPercents("Reading", onProgress));
    this.transcript = log.transcript;
    this.log = isLive && !workspace ? log : undefined;
    this.addSummaries(work?.summaries ?? {});
    const { conversations, warnings } = this.transcript;
    // A branch repeats its trunk, and a sub-agent has no words of the person's.
    const main = conversations.flatMap(({ thread }, index) => (thread === "main" ? index : []));
    return { conversations: conversations.length, mainConversations: main.length > 0 ? main : [0], warnings, work };
  }

  /** Counts one of the file's conversations, and makes it the one that questions are about. */
  async select(wanted: number, onProgress?: (progress: LoadProgress) => void): Promise<void> {
    const { transcript } = this;
    if (!transcript) throw new Error("No transcript is open.");
    this.stopSpending();
    const index = Math.min(wanted, transcript.conversations.length - 1);
    const conversation = at(transcript.conversations, index);
    const [meter, limit] = await Promise.all([loadMeter(conversation.model), limitOf(conversation, transcript.format)]);
    this.growing = new GrowingRuns(meter, this.summaries, this.log !== undefined);
    this.show(transcript, index, this.growing.advance(conversation, limit, inPercents("Counting", onProgress)));
  }

  /** Takes in the file as it now is. Given the lines that were `added` to it, only those are parsed. */
  async grow(whole: Blob, added?: Blob): Promise<void> {
    const log = (added && this.log?.extended(await added.text())) ?? importLog(await readText(whole));
    [this.log, this.transcript] = [log, log.transcript];
  }

  /** Works out the grown conversation. Questions are about the earlier one until `showGrowth`. */
  async prepareGrowth(): Promise<{ outline: PackedOutline; isRewritten: boolean }> {
    const { transcript = this.shown.transcript } = this;
    const index = Math.min(this.shown.conversation, transcript.conversations.length - 1);
    const conversation = at(transcript.conversations, index);
    const [meter, limit] = await Promise.all([loadMeter(conversation.model), limitOf(conversation, transcript.format)]);
    if (!this.growing || !isEqual(this.growing.meter.profile, meter.profile)) {
      this.growing = new GrowingRuns(meter, this.summaries, true);
    }
    const runs = this.growing.advance(conversation, limit);
    this.grown = [transcript, index, runs];
    const before = this.runs.metered.conversation.messages;
    const unchanged = sharedStart(before, runs.metered.conversation.messages);
    return {
      outline: outlineOf(transcript, index, runs, unchanged),
      isRewritten: unchanged < before.length - UNSETTLED_MESSAGES || runs.recorded.calls.length < this.lastCall,
    };
  }

  showGrowth(): void {
    if (this.grown) this.show(...this.grown);
    this.grown = undefined;
  }

  outlook(corrections: Corrections) {
    return outlookOf(this.runs, corrections);
  }

  async open(file: Blob, onProgress?: (progress: LoadProgress) => void): Promise<Opened> {
    const { work } = await this.read(file, onProgress);
    return { outline: await this.pick(work?.view.conversation ?? 0, onProgress), work };
  }

  async pick(conversation: number, onProgress?: (progress: LoadProgress) => void): Promise<PackedOutline> {
    await this.select(conversation, onProgress);
    return this.outline();
  }

  /** The run that some work shows in the selected conversation. It has no policy where that is the recorded run. */
  savedRun(work: Work | undefined) {
    const here = work && inConversation(work, this.shown.conversation);
    const { mode = "recorded", policy } = here?.view ?? {};
    const usual = defaultSettings("openai");
    const { model, prompt } = work?.summarizer ?? usual;
    const summarizer = { ...usual, model, prompt };
    return { policy: mode === "recorded" ? undefined : policy, summarizer, corrections: here && correctionsIn(here) };
  }

  get lastCall(): number {
    return this.runs.recorded.calls.length;
  }

  async report(spec: RunSpec, phrases: string[], corrections: Corrections = {}) {
    const { transcript, runs, tracer } = this.shown;
    const run = runs.of(spec);
    // The command line chooses no summarizer, so summaries are priced as the agent's own work.
    const pricing = await this.pricing(spec.policy?.model);
    const traces = phrases.map((phrase) => ({ phrase, report: tracer.atTheEnd(run, phrase, corrections.judgements) }));
    const json = reportOf(transcript, runs, run, traces, pricing, corrections);
    const { event, loss, doubt, remark } = await this.answer(spec, corrections);
    const answer = [`${event} ${loss}`, doubt, remark].filter(Boolean).join("\n");
    return { json, text: reportText(json, answer, traces, transcript.formatName) };
  }

  async check(request: CheckRequest) {
    const pricing = await this.pricing(request.spec.policy?.model);
    return checkOf(this.runs, request, pricing);
  }

  /** The messages whose originals are in memory at a call, by key. */
  memory(spec: RunSpec, call: number): Map<string, MessageId> {
    return new Map(coldAt(this.runs.metered, this.runs.of(spec), call).map((item) => [memoryKey(item), item]));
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

  private shareSource(choices: ShareChoices, spec: RunSpec): ShareSource {
    const { transcript, runs } = this.shown;
    const { metered } = runs;
    if (spec.policy) {
      const simulated = { run: runs.simulated(spec), policy: spec.policy };
      const beside = policiesBeside({ ...choices.view, policy: spec.policy }).map((policy) => ({
        policy,
        run: runs.simulated({ ...spec, policy }),
      }));
      return { ...choices, transcript, metered, limit: runs.limit, recorded: runs.recorded, simulated, beside };
    }
    const recorded = runs.of(spec) as RecordedRun;
    const limit =
      recorded.limit === runs.limit.limit ? runs.limit : { limit: recorded.limit, source: "assumed" as const };
    return { ...choices, transcript, metered, limit, recorded };
  }

  sensitiveInShared(choices: ShareChoices, spec: RunSpec, keys: readonly string[]) {
    return this.sensitiveText(keys, textsInSource(this.shareSource(choices, spec)));
  }

  /** Every text of a redacted shared file, to be searched before it is sent. */
  sharedTexts(choices: ShareChoices, spec: RunSpec, redaction: Redaction) {
    return textsInSource(this.shareSource(choices, spec), redaction);
  }

  async sharedFile(
    choices: ShareChoices,
    spec: RunSpec,
    privacy: Privacy,
    keys: readonly string[],
    template: string,
    { hide, unhide }: Overrides = {},
  ) {
    const source = this.shareSource(choices, spec);
    const found = privacy === "shape" ? [] : await this.sensitiveText(keys, textsInSource(source));
    const snapshot = snapshotOf(source, privacy, { keys, found, hide, unhide });
    return { name: snapshot.name, html: await sharedHtml(template, snapshot), found };
  }

  listModels(settings: SummarizerSettings, key: string) {
    return listModels({ settings, key });
  }

  askExpectation(spec: RunSpec, moment: Moment, settings: SummarizerSettings, question?: string) {
    return askExpectation(this.runs, spec, moment, settings, question);
  }

  ask(
    spec: RunSpec,
    moment: Moment,
    question: string,
    account: Account,
    onProgress?: (side: Side, progress: SideProgress) => void,
  ) {
    this.stopAsking();
    this.asking = new AbortController();
    return ask(this.runs, spec, moment, question, { ...account, signal: this.asking.signal }, onProgress);
  }

  /** What is unsure about the traced phrase or, without one, about the instructions. */
  private doubts(spec: RunSpec, corrections: Corrections, query: Query) {
    const { runs, tracer } = this.shown;
    const run = runs.of(spec);
    const trace = tracer.report(run, query, 0, corrections.judgements);
    if (!trace)
      return doubtsIn(
        runs.metered,
        run,
        instructionsOf(runs.metered, run, corrections).filter((each) => troubleOf(each) === UNSURE),
      );
    if ("error" in trace || !trace.said) return [];
    const text = query.message === undefined ? trace.said.excerpt.match : query.text;
    return doubtsIn(runs.metered, run, [{ text, verdicts: trace.segments }]);
  }

  async settlingQuote(spec: RunSpec, corrections: Corrections, query: Query, settings: SummarizerSettings) {
    await this.judged(spec, corrections);
    return settlingQuote(this.doubts(spec, corrections, query), settings, this.runs.metered.meter.countText);
  }

  /** `onWait` is told of each back-off, and then of its end. */
  settle(
    spec: RunSpec,
    corrections: Corrections,
    query: Query,
    account: Account,
    limit: Limit,
    onWait?: (waiting?: string) => void,
  ) {
    this.stopAsking();
    this.asking = new AbortController();
    const connection = { ...account, signal: this.asking.signal, onRetry: onWait, onResume: onWait };
    return settle(this.doubts(spec, corrections, query), limit, this.runs.metered.meter.countText, connection);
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
    limit: Limit,
    onProgress: (progress: PurchaseProgress) => void,
  ) {
    this.stopSpending();
    this.spending = new AbortController();
    const { signal } = this.spending;
    try {
      return await buySummaries(this.runs, spec, lastCall, { key, limit, signal, onProgress });
    } catch (error) {
      if (signal.aborted) return "cancelled";
      throw error;
    }
  }

  stopSpending() {
    this.spending?.abort();
  }
}
