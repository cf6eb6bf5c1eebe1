import { create } from "zustand";
import type { Pricing } from "../analysis/cost/cost";
import { type PriceEdits, withEdits } from "../analysis/cost/edited-prices";
import { useChoices } from "./choices";
import { useFile } from "./file";
import { notifyAs } from "./notice";
import { useSummarizer } from "./summarizer";

export type Payer = keyof Pricing;

interface PricingState {
  /** What every cost is worked out with: `listed`, with `edited` on top. */
  pricing: Pricing;
  listed: Pricing;
  /** Whose prices those are; empty where the log names no model. Unset until the first prices arrive. */
  models?: Record<Payer, string>;
  /** By model name, so that one model's price is never applied to another. */
  edited: Record<string, PriceEdits>;
}

export const usePricing = create<PricingState>(() => ({
  pricing: {},
  listed: {},
  edited: useFile.getState().file?.work?.prices ?? {},
}));

useFile.subscribe(({ file }, previous) => {
  if (file?.engine !== previous.file?.engine) usePricing.setState({ edited: file?.work?.prices ?? {} });
});

usePricing.subscribe(({ listed, models, edited, pricing }, before) => {
  if (!models || (listed === before.listed && edited === before.edited)) return;
  const pricesFor = (payer: Payer) =>
    withEdits(listed[payer], Object.hasOwn(edited, models[payer]) ? edited[models[payer]] : undefined);
  const next = { agent: pricesFor("agent"), summarizer: pricesFor("summarizer") };
  if (JSON.stringify(next) !== JSON.stringify(pricing)) usePricing.setState({ pricing: next });
});

/** No edits puts the listed prices back. */
export function editPrices(model: string, edits: PriceEdits | undefined): void {
  const { [model]: _, ...others } = usePricing.getState().edited;
  usePricing.setState({ edited: edits ? { ...others, [model]: edits } : others });
}

function wantedModels(): Record<Payer, string> {
  const { mode, policy } = useChoices.getState();
  const agent = (mode !== "recorded" && policy.model) || useFile.getState().file?.outline.model || "";
  return { agent, summarizer: useSummarizer.getState().settings.model.trim() };
}

let latest: { engine: unknown; models: string } | undefined;

async function listPrices(): Promise<void> {
  const engine = useFile.getState().file?.engine;
  if (!engine) return;
  const models = wantedModels();
  const request = { engine, models: JSON.stringify(models) };
  if (latest?.engine === engine && latest.models === request.models) return;
  latest = request;
  const [agent, summarizer] = await Promise.all([engine.prices(models.agent), engine.prices(models.summarizer)]);
  if (latest === request) usePricing.setState({ models, listed: { agent, summarizer } });
}

const refreshPrices = () => void listPrices().catch(notifyAs("Could not load the prices"));

useFile.subscribe(refreshPrices);
useChoices.subscribe(refreshPrices);
useSummarizer.subscribe(refreshPrices);
refreshPrices();
