import type { Work } from "../export/workspace";
import type { SummarizerSettings } from "../summarize/settings";
import { useChoices } from "./choices";
import { currentView } from "./current-view";
import { type OpenFile, useFile } from "./file";
import { IS_SHARED } from "./is-shared";
import { useLatestWork } from "./latest-work";
import { remarkOn } from "./notice";
import { usePricing } from "./pricing";
import { usePaid, usePurchase } from "./purchase";
import { changeSummarizer, useSummarizer } from "./summarizer";

const modelAndPrompt = ({ model, prompt }: Pick<SummarizerSettings, "model" | "prompt">) => ({ model, prompt });

export function currentWork(): Work {
  const { boughtFor } = usePurchase.getState();
  return {
    view: currentView(),
    summaries: usePaid.getState().summaries,
    summarizer: modelAndPrompt(useSummarizer.getState().settings),
    boughtFor: boughtFor && { policy: boughtFor.policy, summarizer: modelAndPrompt(boughtFor.summarizer) },
    prices: usePricing.getState().edited,
  };
}

/** Never the provider or endpoint: a file must not decide where a key goes. */
function adoptSummarizer(file: OpenFile | undefined): void {
  const saved = file?.work?.summarizer;
  const { model, prompt } = useSummarizer.getState().settings;
  if (!saved || (saved.model === model && saved.prompt === prompt)) return;
  changeSummarizer(modelAndPrompt(saved));
  if (IS_SHARED) return;
  remarkOn({
    title: "The summarizer's model and prompt are now those saved with this file",
    text: "They decide which paid summaries apply. Your provider, endpoint and key are unchanged.",
  });
}

function publish(): void {
  const { file } = useFile.getState();
  const { latest } = useLatestWork.getState();
  const isChanged = latest?.file.engine === file?.engine;
  useLatestWork.setState({ latest: file && { file, work: currentWork(), isChanged } });
}

let isDue = false;

/** Waits until every store has heard of a new file, so that no work mixes two files. */
function publishSoon(): void {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    publish();
  });
}

useFile.subscribe(({ file }, previous) => {
  if (file === previous.file) return;
  adoptSummarizer(file);
  publishSoon();
});
useChoices.subscribe(publishSoon);
usePaid.subscribe(publishSoon);
usePricing.subscribe((now, before) => now.edited !== before.edited && publishSoon());
useSummarizer.subscribe((now, before) => now.settings !== before.settings && publishSoon());
adoptSummarizer(useFile.getState().file);
publishSoon();
