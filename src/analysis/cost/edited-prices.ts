import { type CacheRules, type Prices, type Rates, USUAL_CACHE } from "../../meter/prices";

export type PriceEdits = Partial<Rates & Omit<CacheRules, "readStep">>;

/** A model that is not listed needs an input price; until they are given, its other rates are the same. */
export function withEdits(listed: Prices | undefined, edits: PriceEdits | undefined): Prices | undefined {
  if (!edits) return listed;
  const { input, cacheRead, cacheWrite, output } = edits;
  if (listed) {
    // A rate that was typed in holds for a call of any size.
    const long = listed.long && {
      above: listed.long.above,
      input: input ?? listed.long.input,
      cacheRead: cacheRead ?? listed.long.cacheRead,
      cacheWrite: cacheWrite ?? listed.long.cacheWrite,
      output: output ?? listed.long.output,
    };
    return { ...listed, ...edits, long };
  }
  if (input === undefined) return undefined;
  return { ...USUAL_CACHE, input, cacheRead: input, cacheWrite: input, output: input, ...edits };
}
