import { z } from "../../transcript/zod";
import { ofBudget, sizeSchema, tokenSizeSchema } from "../size";
import { rungFields, type Setting, TAIL_UNITS, TAKE_ALL_SETTING, takeAllField } from "./strategy";

export const summarizeSchema = z.strictObject({
  strategy: z.literal("summarize"),
  ...rungFields,
  keep: sizeSchema.default({ unit: "messages", value: 6 }),
  takeAll: takeAllField,
  mode: z.enum(["rolling", "regenerate", "append"]).default("rolling"),
  format: z.enum(["prose", "structured"]).default("prose"),
  /** The smaller of these two is the summary's cap. */
  cap: tokenSizeSchema.default(ofBudget(0.15)),
  maxTokens: z.int().min(1).default(2000),
  keepTyped: tokenSizeSchema.optional(),
  place: z.enum(["first", "last"]).default("first"),
  cut: z.enum(["round", "turn", "topic"]).default("round"),
  readDropped: z.boolean().default(true),
});

export type SummarizeRung = z.infer<typeof summarizeSchema>;

export const SUMMARIZE_SETTINGS: Setting<SummarizeRung>[] = [
  { key: "keep", label: "Keep last", type: "size", units: TAIL_UNITS, main: true },
  {
    key: "mode",
    label: "Each summary",
    type: "choice",
    options: { rolling: "Rolls up the last one", regenerate: "Rereads the record", append: "Adds to the others" },
    main: true,
  },
  { key: "format", label: "Format", type: "choice", options: { prose: "Prose", structured: "Structured" } },
  { key: "cap", label: "Summary cap", type: "size", units: ["fraction", "tokens"] },
  { key: "maxTokens", label: "Never more tokens than", type: "number" },
  { key: "keepTyped", label: "Keep newest typed messages", type: "size", units: ["tokens", "fraction"], unset: "None" },
  { key: "place", label: "Place the summary", type: "choice", options: { first: "First", last: "Last" } },
  {
    key: "cut",
    label: "Cut after",
    type: "choice",
    options: { round: "Any round", turn: "A finished turn", topic: "A finished topic" },
  },
  { key: "readDropped", label: "Also read what earlier rungs dropped", type: "switch" },
  TAKE_ALL_SETTING,
];
