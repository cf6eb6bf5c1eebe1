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

/** The preset that a policy equals, at whatever capacity. */
export function presetOf(policy: Policy): Preset | undefined {
  const text = policyText(policy);
  return PRESETS.find((preset) => policyText(policyFrom(preset, policy)) === text);
}
