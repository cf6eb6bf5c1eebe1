import { contextLimitOf } from "../meter/catalog";
import type { Capacity } from "../policy/policy";
import { maxOf } from "../transcript/lists";
import type { Conversation } from "../transcript/transcript";

export interface LogLimit {
  limit: number;
  source: "log" | "model" | "assumed";
}

const COMMON_LIMITS = [128_000, 200_000, 400_000, 1_000_000];

/** The log's own limit, else its model's, else the smallest common one that its calls fit in. */
export async function limitOf({ limit, model, messages }: Conversation): Promise<LogLimit> {
  if (limit) return { limit, source: "log" };
  const peak = maxOf(messages, (message) => message.usage?.input ?? 0);
  const modelLimit = model ? await contextLimitOf(model) : undefined;
  if (modelLimit && modelLimit >= peak) return { limit: modelLimit, source: "model" };
  return { limit: COMMON_LIMITS.find((common) => common >= peak) ?? peak, source: "assumed" };
}

/** Rounds to two significant digits, for figures that a person would have typed. */
export const tidy = (tokens: number): number => Math.round(Number(tokens.toPrecision(2)));

export const usualReserve = (limit: number): number => Math.min(8000, tidy(limit / 8));

export const usualCapacity = (limit: number): Capacity => ({ limit, reserve: usualReserve(limit), overhead: 0 });
