import { policySchema } from "../policy/policy";
import { InputError } from "../transcript/input-error";
import { faultsText, z } from "../transcript/zod";
import { savedViewSchema } from "./saved-view";

const FORMAT = "ctxscope-workspace";
const WORKSPACE_VERSION = 1;

const amount = z.number().min(0);

const summarySchema = z.object({
  text: z.string(),
  model: z.string(),
  calls: amount,
  inputTokens: amount.optional(),
  outputTokens: amount.optional(),
  milliseconds: amount,
});

const summarizerSchema = z.object({ model: z.string(), prompt: z.string() });

/** What a user added to a transcript. It has no place for a key or an endpoint. */
export const workSchema = z.object({
  view: savedViewSchema,
  /** Those that were paid for, by `summaryKey`. */
  summaries: z.record(z.string(), summarySchema).default({}),
  /** These two decide which summaries apply. */
  summarizer: summarizerSchema.optional(),
  /** The way back to the summaries, once the policy has moved on. */
  boughtFor: z.object({ policy: policySchema, summarizer: summarizerSchema }).optional(),
  /** Edited prices, by model. */
  prices: z.record(z.string(), z.record(z.string(), amount)).default({}),
});

export type Work = z.infer<typeof workSchema>;

const workspaceSchema = z.object({ name: z.string(), work: workSchema, transcript: z.string() });

export type Workspace = z.infer<typeof workspaceSchema>;

export const workspaceText = (workspace: Workspace): string =>
  `${JSON.stringify({ format: FORMAT, version: WORKSPACE_VERSION, ...workspaceSchema.parse(workspace) }, null, 2)}\n`;

const OPENING = new RegExp(`^\\s*\\{[^{[]{0,1000}"format"\\s*:\\s*"${FORMAT}"`);

/** Undefined where the text is no workspace. */
export function readWorkspace(text: string): Workspace | undefined {
  if (!OPENING.test(text)) return undefined;
  let json: { version?: unknown };
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new InputError(`This workspace is damaged: ${(error as Error).message}`);
  }
  if (Number(json.version) > WORKSPACE_VERSION) {
    throw new InputError(
      `This workspace is version ${json.version}, from a newer ctxscope. Update ctxscope to open it.`,
    );
  }
  if (json.version !== WORKSPACE_VERSION)
    throw new InputError('This workspace is damaged: its "version" is not valid.');
  const { data, error } = workspaceSchema.safeParse(json);
  if (data) return data;
  throw new InputError(`This workspace is damaged. ${faultsText(error, 5)}.`);
}
