import type { ReactNode } from "react";
import type { FactFate } from "../../analysis/compaction-blocks";

export const FACT_WORDS: Record<FactFate, string> = {
  kept: "kept",
  elsewhere: "elsewhere in the view",
  lost: "lost",
  unknown: "unknown",
};

/** Each fate has its own sign as well as its colour. */
export const FactMark = ({ fate, children }: { fate: FactFate; children: ReactNode }) => (
  <mark className="fact-mark" data-fate={fate} title={FACT_WORDS[fate]}>
    {children}
  </mark>
);
