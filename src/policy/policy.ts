import { InputError } from "../transcript/input-error";
import { faultsText, z } from "../transcript/zod";
import { pinsSchema } from "./pins";
import { ofBudget, sizeSchema } from "./size";
import { rungSchema } from "./strategies/registry";
import { triggerSchema } from "./trigger";

export const POLICY_VERSION = 1;

/** A bare number is a fraction of the budget. */
const orFraction = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((value) => (typeof value === "number" ? ofBudget(value) : value), schema);

export const policySchema = z
  .strictObject({
    version: z.literal(POLICY_VERSION),
    /** The model that the limit and scale were taken from. */
    model: z.string().optional(),
    limit: z.int().min(1),
    reserve: z.int().min(0).default(0),
    trigger: orFraction(triggerSchema).default(ofBudget(0.75)),
    target: orFraction(sizeSchema).default(ofBudget(0.5)),
    /** From counted tokens to the model's. Without it, the model's usual scale. */
    scale: z.number().min(0.1).max(10).optional(),
    /** Tokens that every call carries and the log does not hold. */
    overhead: z.int().min(0).default(0),
    pins: pinsSchema.prefault({}),
    ladder: z.array(rungSchema),
  })
  .refine(({ limit, reserve }) => reserve < limit, { path: ["reserve"], error: "must be less than the limit" });

export type Policy = z.infer<typeof policySchema>;

/** The settings that belong to the model and the log. A preset leaves them as they are. */
export type Capacity = Pick<Policy, "model" | "limit" | "reserve" | "scale" | "overhead">;

export const capacityOf = ({ model, limit, reserve, scale, overhead }: Capacity): Capacity => ({
  model,
  limit,
  reserve,
  scale,
  overhead,
});

export const budgetOf = ({ limit, reserve }: Pick<Policy, "limit" | "reserve">): number => limit - reserve;

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`The policy is not valid JSON: ${(error as Error).message}`);
  }
}

export function parsePolicy(text: string): Policy {
  const json = parseJson(text);
  const version = z.object({ version: z.number() }).safeParse(json).data?.version;
  if (version === undefined) throw new InputError('This is not a policy: it has no "version" number.');
  if (version > POLICY_VERSION) {
    throw new InputError(`This policy is version ${version}, from a newer ctxscope. Update ctxscope to open it.`);
  }
  const { data, error } = policySchema.safeParse(json);
  if (data) return data;
  throw new InputError(`The policy is not valid. ${faultsText(error, 5, "policy")}.`);
}

export const policyText = (policy: Policy): string => `${JSON.stringify(policySchema.parse(policy), null, 2)}\n`;
