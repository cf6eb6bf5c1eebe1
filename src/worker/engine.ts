import { compactionOf } from "../analysis/compaction";
import type { Pricing } from "../analysis/cost/cost";
import { findingsOf } from "../analysis/findings/findings";
import { neededFactsOf } from "../analysis/findings/needed-facts";
import { scoreOf } from "../analysis/score";
import type { Point } from "../analysis/sweep/points";
import { remarksOf } from "../analysis/trace/remarks";
import { memoryText } from "../export/memory";
import { exportView, type TargetId } from "../export/targets";
import { readWorkspace, type Work, workspaceText } from "../export/workspace";
import { readText } from "../import/decode";
import { importTranscript } from "../import/import-transcript";
import { listModels } from "../meter/catalog";
import { loadMeter, meterConversation } from "../meter/meter";
import { pricesOf } from "../meter/prices";
import type { Policy } from "../policy/policy";
import { limitOf } from "../run/capacity";
import { atHalfTheHistory, underPressure } from "../run/pressure";
import { type Moment, sentViewAt } from "../run/view-at";
import type { ModelSummary } from "../summarize/request";
import type { SummarizerSettings } from "../summarize/settings";
import { at } from "../transcript/lists";
import type { Item } from "../transcript/run";
import type { Transcript } from "../transcript/transcript";
import { ask, askExpectation } from "./ask";
import { buySummaries, expectationOf, type PurchaseProgress } from "./buy-summaries";
import { type CompareRequest, compareRuns } from "./compare";
import { costReport } from "./cost";
import { detailOf, searchItems } from "./detail";
import { type Outline, outlineOf } from "./outline";
import { type RunSpec, Runs, type SimulationSpec } from "./runs";
import { type SceneRequest, sceneOf } from "./scene";
import { type SweepRequest, sweep } from "./sweep";
import type { FixRequest } from "./tracer";

export interface LoadProgress {
  stage: "Reading" | "Counting";
  fraction: number;
}

export interface Opened {
  outline: Outline;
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
export class Engine {
  private transcript?: Transcript;
  private current?: Runs;
  private readonly summaries = new Map<string, ModelSummary>();
  private spending?: AbortController;
  private sweeping?: AbortController;
  private asking?: AbortController;

  private get runs(): Runs {
    if (!this.current) throw new Error("No transcript is open.");
    return this.current;
  }

  /** Opens a transcript or a workspace. `newerWork` takes the place of the workspace's own. */
  async open(file: Blob, onProgress?: (progress: LoadProgress) => void, newerWork?: Work): Promise<Opened> {
    const text = await readText(file);
    const workspace = readWorkspace(text);
    const work = newerWork ?? workspace?.work;
    this.transcript = importTranscript(workspace?.transcript ?? text, inPercents("Reading", onProgress));
    for (const [key, summary] of Object.entries(work?.summaries ?? {})) this.summaries.set(key, summary);
    const conversation = Math.min(work?.view.conversation ?? 0, this.transcript.conversations.length - 1);
    return { outline: await this.pick(conversation, onProgress), work };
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

  async pick(index: number, onProgress?: (progress: LoadProgress) => void): Promise<Outline> {
    if (!this.transcript) throw new Error("No transcript is open.");
    this.stopSpending();
    this.stopSweep();
    const conversation = at(this.transcript.conversations, index);
    const [meter, limit] = await Promise.all([loadMeter(conversation.model), limitOf(conversation)]);
    const metered = meterConversation(conversation, meter, inPercents("Counting", onProgress));
    this.current = new Runs(metered, limit.limit, this.summaries);
    return outlineOf(this.transcript, index, this.current, limit);
  }

  scene(request: SceneRequest) {
    return sceneOf(this.runs, request);
  }

  detail(spec: RunSpec, moment: Moment, item: Item) {
    return detailOf(this.runs.metered, this.runs.at(spec, moment), moment, item);
  }

  search(spec: RunSpec, phrase: string) {
    return searchItems(this.runs.metered, this.runs.of(spec), phrase);
  }

  exportView(spec: RunSpec, moment: Moment, target: TargetId) {
    return exportView(sentViewAt(this.runs.metered, this.runs.at(spec, moment), moment), target);
  }

  exportMemory(spec: RunSpec, moment: Moment) {
    return memoryText(this.runs.metered, this.runs.of(spec), moment);
  }

  underPressure(policy: Policy) {
    return underPressure(this.runs.metered, policy);
  }

  atHalfTheHistory(policy: Policy) {
    return atHalfTheHistory(this.runs.metered, policy);
  }

  fixes(request: FixRequest) {
    return this.runs.tracer.fixes(request);
  }

  remarks(spec: RunSpec) {
    return remarksOf(this.runs.metered, this.runs.of(spec));
  }

  neededFacts(spec: RunSpec) {
    return neededFactsOf(this.runs.metered, this.runs.of(spec));
  }

  findings(spec: RunSpec) {
    return { findings: findingsOf(this.runs.metered, this.runs.of(spec)), neededFacts: this.neededFacts(spec) };
  }

  compaction(spec: RunSpec, moment: Moment) {
    return compactionOf(this.runs.metered, this.runs.of(spec), moment);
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

  prices(model: string | undefined) {
    return pricesOf(model);
  }

  cost(spec: RunSpec, pricing: Pricing) {
    return costReport(this.runs, spec, pricing);
  }

  compare(request: CompareRequest) {
    return compareRuns(this.runs, request);
  }

  score(spec: RunSpec, pricing: Pricing) {
    return scoreOf(this.runs.metered, spec.policy ? this.runs.trial(spec) : this.runs.recorded, pricing);
  }

  sweep(request: SweepRequest, onPoints: (points: Point[]) => void) {
    this.stopSweep();
    this.sweeping = new AbortController();
    return sweep(this.runs, request, this.sweeping.signal, onPoints);
  }

  stopSweep() {
    this.sweeping?.abort();
  }

  models() {
    return listModels();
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
