import { z } from "../../transcript/zod";

export const roleSchema = z.enum(["system", "user", "assistant", "tool"]);
export const editKindSchema = z.enum(["compaction", "clearing", "trim"]);

/** Without signatures, and without the provider's own blocks. */
export const partsSchema = z.array(
  z.discriminatedUnion("type", [
    z.object({ type: z.literal("text"), text: z.string() }),
    z.object({ type: z.literal("reasoning"), text: z.string() }),
    z.object({
      type: z.literal("tool-call"),
      id: z.string(),
      name: z.string(),
      args: z.string(),
      isCustom: z.boolean().optional(),
    }),
    z.object({ type: z.literal("image"), url: z.string() }),
    z.object({ type: z.literal("opaque"), label: z.string(), text: z.string() }),
  ]),
);

const someNumber = z.number().optional();

const messageSchema = z.object({
  role: roleSchema,
  parts: partsSchema,
  origin: z.enum(["injected", "summary", "copy"]).optional(),
  isDeveloper: z.boolean().optional(),
  name: z.string().optional(),
  toolCallId: z.string().optional(),
  toolName: z.string().optional(),
  isError: z.boolean().optional(),
  unreadable: z.boolean().optional(),
  usage: z.object({ input: z.number(), output: someNumber, cacheRead: someNumber, cacheWrite: someNumber }).optional(),
  time: someNumber,
});

const editSchema = z.object({
  kind: editKindSchema,
  at: z.number(),
  removed: z.array(z.number()),
  replaced: z.array(z.object({ message: z.number(), text: z.string() })),
  inserted: z.array(z.object({ message: z.number(), before: someNumber })),
  trigger: z.string().optional(),
});

export const conversationSchema = z.object({
  title: z.string(),
  thread: z.enum(["main", "branch", "subagent"]),
  model: z.string().optional(),
  limit: someNumber,
  tools: z.array(
    z.object({ name: z.string(), description: z.string().optional(), parameters: z.unknown().optional() }),
  ),
  messages: z.array(messageSchema),
  edits: z.array(editSchema),
});
