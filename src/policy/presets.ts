import { memoize } from "../transcript/lists";
import { type Capacity, capacityOf, POLICY_VERSION, type Policy, policySchema, policyText } from "./policy";
import { CORE_PRESETS } from "./presets/core";
import { HARNESS_PRESETS } from "./presets/harnesses";
import type { Preset } from "./presets/preset";
import { SINGLE_PRESETS } from "./presets/single";

export { DEFAULT_PRESET, NAIVE_PRESET } from "./presets/core";
export type { Preset };

export const PRESETS: Preset[] = [...CORE_PRESETS, ...SINGLE_PRESETS, ...HARNESS_PRESETS];

export const policyFrom = ({ rules }: Preset, capacity: Capacity): Policy =>
  policySchema.parse({ version: POLICY_VERSION, ...capacityOf(capacity), ...rules });

const ANY_CAPACITY = capacityOf({ limit: 1, reserve: 0, overhead: 0 });

const rulesText = (policy: Policy) => policyText({ ...policy, ...ANY_CAPACITY });

const rulesTextOf = memoize((preset: Preset) => rulesText(policyFrom(preset, ANY_CAPACITY)));

/** The preset that a policy equals, at whatever capacity. */
export function presetOf(policy: Policy): Preset | undefined {
  const text = rulesText(policy);
  return PRESETS.find((preset) => rulesTextOf(preset) === text);
}
