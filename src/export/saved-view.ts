import { policySchema } from "../policy/policy";
import { z } from "../transcript/zod";

/** What is on screen, as a link, a workspace and a shared file keep it. What one leaves out opens as usual. */
export const savedViewSchema = z
  .object({
    /** From 0. */
    conversation: z.int().min(0),
    mode: z.enum(["recorded", "whatIf", "compare", "tune"]),
    policy: policySchema,
    call: z.int().min(1),
    step: z.string(),
    /** An index into the record. */
    selected: z.int().min(0),
    tab: z.enum(["message", "trace", "findings", "memory"]),
    query: z.object({ text: z.string(), isRegex: z.boolean() }),
    sizing: z.enum(["record", "sent"]),
    grouping: z.enum(["order", "kind", "tool"]),
  })
  .partial();

export type SavedView = z.infer<typeof savedViewSchema>;
