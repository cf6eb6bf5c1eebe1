import type { z } from "zod";
import { type Capacity, capacityOf, POLICY_VERSION, type Policy, policySchema, policyText } from "./policy";

export interface Preset {
  id: string;
  name: string;
  group: "core" | "single" | "harness";
  costs: string;
  loses: string;
  harness?: { source: string; approximates: string; triggerSetting: string; formats: string[] };
  rules: Omit<z.input<typeof policySchema>, "version" | keyof Capacity>;
}

const HIERARCHY: Preset["rules"]["ladder"] = [
  { strategy: "compact" },
  { strategy: "window", keep: { unit: "messages", value: 10 } },
  { strategy: "summarize", keep: { unit: "messages", value: 6 } },
  { strategy: "clip" },
];

const NO_PINS = { system: false, task: false, request: false, plan: false };

export const DEFAULT_PRESET: Preset = {
  id: "cheapest-first",
  name: "Cheapest first",
  group: "core",
  costs: "Calls a model only when compacting and dropping are not enough.",
  loses: "Old tool results first, then old conversation.",
  rules: { trigger: 0.75, target: 0.5, ladder: HIERARCHY },
};

export const NAIVE_PRESET: Preset = {
  id: "oldest-first",
  name: "Oldest first",
  group: "core",
  costs: "No model call, but once full it edits the prompt at almost every call.",
  loses: "The system prompt and the task go first: the failure to learn from.",
  rules: {
    trigger: 1,
    target: 1,
    pins: NO_PINS,
    ladder: [{ strategy: "window", keep: { unit: "messages", value: 1 } }],
  },
};

export const PRESETS: Preset[] = [
  DEFAULT_PRESET,
  {
    id: "only-when-full",
    name: "Only when full",
    group: "core",
    costs: "Sends the largest views, and once full it edits them at almost every call.",
    loses: "As little as possible, as late as possible.",
    rules: { trigger: 1, target: 1, ladder: HIERARCHY },
  },
  NAIVE_PRESET,
];

export const policyFrom = ({ rules }: Preset, capacity: Capacity): Policy =>
  policySchema.parse({ version: POLICY_VERSION, ...capacityOf(capacity), ...rules });

/** The preset that a policy equals, at whatever capacity. */
export function presetOf(policy: Policy): Preset | undefined {
  const text = policyText(policy);
  return PRESETS.find((preset) => policyText(policyFrom(preset, policy)) === text);
}
