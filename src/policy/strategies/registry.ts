import { z } from "../../transcript/zod";
import { clip, clipSchema } from "./clip";
import { compact, compactSchema } from "./compact";
import { evict, evictSchema } from "./evict";
import type { Strategy } from "./strategy";
import { summarize, summarizeSchema } from "./summarize";
import { taskState, taskStateSchema } from "./task-state";
import { slidingWindow, windowSchema } from "./window";

export const rungSchema = z.discriminatedUnion("strategy", [
  compactSchema,
  evictSchema,
  windowSchema,
  summarizeSchema,
  taskStateSchema,
  clipSchema,
]);

export type Rung = z.infer<typeof rungSchema>;
export type StrategyId = Rung["strategy"];

export const STRATEGIES: { [Id in StrategyId]: Strategy<Extract<Rung, { strategy: Id }>> } = {
  compact,
  evict,
  window: slidingWindow,
  summarize,
  "task-state": taskState,
  clip,
};

export const isStrategy = (cause: string): cause is StrategyId => Object.hasOwn(STRATEGIES, cause);

export const strategyOf = (rung: Rung) => STRATEGIES[rung.strategy] as Strategy<Rung>;

export const defaultRung = (strategy: StrategyId): Rung => rungSchema.parse({ strategy });
