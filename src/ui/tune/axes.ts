import { percent } from "../../transcript/numbers";

export const AXIS = {
  type: "number",
  tick: { fill: "var(--muted)", fontSize: 11 },
  stroke: "var(--edge)",
  tickLine: false,
} as const;

export const SHARE_AXIS = {
  ...AXIS,
  width: 48,
  tickFormatter: percent,
  domain: [(least: number) => Math.max(0, Math.floor(least * 50 - 0.01) / 50), 1] as [
    (least: number) => number,
    number,
  ],
  padding: { top: 10, bottom: 8 },
};
