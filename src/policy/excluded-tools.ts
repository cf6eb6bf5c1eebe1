import { speakerOf } from "../transcript/speaker";
import { z } from "../transcript/zod";
import type { WorkingView } from "./working-view";

export const excludeToolsField = z.array(z.string().min(1)).default([]);

export const EXCLUDE_TOOLS_SETTING = { key: "excludeTools", label: "Never these tools", type: "names" } as const;

export const isExcludedResult = (view: WorkingView, result: number, excludeTools: readonly string[]): boolean =>
  excludeTools.length > 0 && excludeTools.includes(speakerOf(view.messages, view.metered.structure, result));
