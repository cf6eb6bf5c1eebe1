import { create } from "zustand";
import { persist } from "zustand/middleware";
import { defaultSettings, type SummarizerSettings } from "../summarize/settings";
import { IS_SHARED } from "./is-shared";

interface SummarizerState {
  settings: SummarizerSettings;
  /** By origin, so that a key entered for one endpoint is never sent to another. */
  keys: Record<string, string>;
  remember: boolean;
}

const NOWHERE = { getItem: () => null, setItem() {}, removeItem() {} };

export const useSummarizer = create<SummarizerState>()(
  persist((): SummarizerState => ({ settings: defaultSettings("openai"), keys: {}, remember: false }), {
    name: "ctxscope.summarizer",
    version: 1,
    partialize: ({ settings, keys, remember }) => ({ settings, remember, keys: remember ? keys : {} }),
    ...(IS_SHARED && { storage: NOWHERE }),
  }),
);

const originOf = ({ baseUrl }: SummarizerSettings) => (URL.canParse(baseUrl) ? new URL(baseUrl).origin : "");

export const keyOf = ({ settings, keys }: SummarizerState): string => keys[originOf(settings)] ?? "";

export const setKey = (key: string): void =>
  void useSummarizer.setState(({ settings, keys }) => ({ keys: { ...keys, [originOf(settings)]: key } }));

export const changeSummarizer = (change: Partial<SummarizerSettings>): void =>
  void useSummarizer.setState(({ settings }) => ({ settings: { ...settings, ...change } }));
