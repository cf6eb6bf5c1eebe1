import { proxy } from "comlink";
import { create } from "zustand";
import type { PurchaseProgress } from "../worker/buy-summaries";
import type { SimulationSpec } from "../worker/runs";
import { setPolicy, useChoices } from "./choices";
import { currentFile, useFile } from "./file";
import { refreshScene } from "./scene";
import { keyOf, useSummarizer } from "./summarizer";

interface PurchaseState {
  /** Set while summaries are being bought. */
  progress?: PurchaseProgress;
  error?: string;
  /** The policy, model and prompt under which a summary was last bought. */
  boughtFor?: SimulationSpec;
}

export const usePurchase = create<PurchaseState>(() => ({}));

useFile.subscribe(({ file }, previous) => file !== previous.file && usePurchase.setState({}, true));

export async function buySummaries(lastCall: number): Promise<void> {
  const file = currentFile();
  const spec = { policy: useChoices.getState().policy, summarizer: useSummarizer.getState().settings };
  const update = (state: PurchaseState) => useFile.getState().file === file && usePurchase.setState(state);
  let finished = false;
  const onProgress = (progress: PurchaseProgress) => {
    if (progress.done > 0) update({ boughtFor: spec });
    // Progress travels on its own channel, and can arrive after the end.
    if (!finished) update({ progress });
    refreshScene();
  };
  update({ progress: { done: 0, pending: 0 }, error: undefined });
  try {
    await file.engine.buySummaries(spec, lastCall, keyOf(useSummarizer.getState()), proxy(onProgress));
  } catch (error) {
    update({ error: (error as Error).message });
  }
  finished = true;
  update({ progress: undefined });
}

export const cancelPurchase = (): Promise<void> => currentFile().engine.stopSpending();

export function returnToBought({ policy, summarizer }: SimulationSpec): void {
  // The endpoint stays as it is: only the model and prompt decide which summaries apply.
  const { model, prompt } = summarizer;
  useSummarizer.setState(({ settings }) => ({ settings: { ...settings, model, prompt } }));
  setPolicy(policy);
}
