import { InputError } from "../../transcript/input-error";
import { faultsText, z } from "../../transcript/zod";
import { savedViewSchema } from "../saved-view";
import { conversationSchema } from "./conversation-schema";
import { frozenRecordedSchema, frozenSimulatedSchema, modelSummarySchema } from "./run-schema";

export const SNAPSHOT_VERSION = 1;

export const PRIVACY_NAMES = { redacted: "Redacted", shape: "Shape only", whole: "As it is" };
export type Privacy = keyof typeof PRIVACY_NAMES;

const numbers = z.array(z.number());

/** The list of what may go into a shared file. Parsing drops any other field, on the way in and on the way out. */
export const snapshotSchema = z.object({
  version: z.literal(SNAPSHOT_VERSION),
  privacy: z.enum(["redacted", "shape", "whole"]),
  name: z.string(),
  format: z.string(),
  formatName: z.string(),
  warnings: z.array(z.string()),
  limit: z.object({ limit: z.number(), source: z.enum(["log", "model", "assumed"]) }),
  conversation: conversationSchema,
  /** These and the next four were worked out on the original text. */
  counted: numbers,
  countedFixed: z.number(),
  plans: numbers,
  topicStarts: numbers,
  /** For each message, the counted size of its reference. */
  references: numbers,
  phrases: z.array(
    z.object({
      phrase: z.string(),
      passages: z.array(z.object({ message: z.number(), text: z.string(), counted: z.number() })),
    }),
  ),
  /** Those that a model wrote, by the messages and the summary that it read. */
  summaries: z.array(
    z.object({
      messages: numbers,
      previous: z.string(),
      sections: z.array(z.string()).readonly().optional(),
      summary: modelSummarySchema,
    }),
  ),
  recorded: frozenRecordedSchema,
  /** The run of the view's policy. */
  simulated: frozenSimulatedSchema.optional(),
  view: savedViewSchema,
  summarizerModel: z.string(),
  prices: z.record(z.string(), z.record(z.string(), z.number().min(0))),
});

export type Snapshot = z.infer<typeof snapshotSchema>;

export function parseSnapshot(json: unknown): Snapshot {
  const version = z.object({ version: z.number() }).safeParse(json).data?.version ?? 0;
  if (version > SNAPSHOT_VERSION) {
    throw new InputError(`This shared file is version ${version}, from a newer ctxscope. Ask for it to be sent again.`);
  }
  const { data, error } = snapshotSchema.safeParse(json);
  if (data) return data;
  throw new InputError(`This shared file is damaged. ${faultsText(error, 3)}.`);
}
