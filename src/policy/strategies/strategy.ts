import type { Amount, Idleness } from "../../transcript/run";
import { z } from "../../transcript/zod";
import type { Session } from "../session";
import { type Size, sizeSchema } from "../size";
import { triggerSchema } from "../trigger";

export const rungFields = {
  enabled: z.boolean().default(true),
  /** Without these, the policy's own apply (for clip, the budget). */
  trigger: triggerSchema.optional(),
  target: sizeSchema.optional(),
};

export const takeAllField = z.boolean().default(false);

/** One control in a rung's editor. */
export type Setting<Rung> = {
  key: keyof Rung & string;
  label: string;
  main?: boolean;
} /** `unset` says what having no size means, where that is allowed. */ & (
  | { type: "size"; units: Size["unit"][]; unset?: string }
  | { type: "choice"; options: Record<string, string> }
  | { type: "text"; unset: string }
  | { type: "names" }
  | { type: "switch" }
  | { type: "number" }
);

export const TAIL_UNITS: Size["unit"][] = ["messages", "results", "rounds", "turns", "tokens", "fraction"];

export const TAKE_ALL_SETTING = { key: "takeAll", label: "Take all it may, past the target", type: "switch" } as const;

export interface Strategy<Rung> {
  name: string;
  /** A clause each, for the stepper and the policy panel. */
  does: string;
  costs: string;
  loses: string;
  settings: Setting<Rung>[];
  /** Changes the view, and returns the reason to give if it changed nothing. */
  run(rung: Rung, session: Session, target: Amount): Idleness;
}
