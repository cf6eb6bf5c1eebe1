import type { Prices } from "../../meter/prices";

/** One request's tokens. Reads and writes are parts of the input; the rest of it is billed as plain. */
export interface Billed {
  inputTokens: number;
  cacheRead: number;
  cacheWrite: number;
  outputTokens: number;
}

export function moneyFor({ inputTokens, cacheRead, cacheWrite, outputTokens }: Billed, prices: Prices): number {
  const rates = prices.long && inputTokens > prices.long.above ? prices.long : prices;
  const plain = inputTokens - cacheRead - cacheWrite;
  const input = plain * rates.input + cacheRead * rates.cacheRead + cacheWrite * rates.cacheWrite;
  return (input + outputTokens * rates.output) / 1e6;
}
