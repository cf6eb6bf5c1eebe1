import { z } from "zod";
import { at } from "../../transcript/lists";
import type { Backlog } from "../backlog";
import { EXCLUDE_TOOLS_SETTING, excludeToolsField, isExcludedResult } from "../excluded-tools";
import type { Session } from "../session";
import { sizeSchema, tokenSizeSchema } from "../size";
import { isSuperseded } from "../superseded";
import type { WorkingView } from "../working-view";
import { compactedReplacement } from "./compact-forms";
import { rungFields, type Strategy, TAIL_UNITS, TAKE_ALL_SETTING, takeAllField } from "./strategy";

export { memoryKey } from "./compact-forms";

export const compactSchema = z.strictObject({
  strategy: z.literal("compact"),
  ...rungFields,
  /** In tokens, only tool results count towards it. */
  keep: sizeSchema.default({ unit: "results", value: 3 }),
  takeAll: takeAllField,
  arguments: z.boolean().default(false),
  reasoning: z.boolean().default(false),
  supersededFirst: z.boolean().default(false),
  /** Sent in place of the reference. */
  placeholder: z.string().optional(),
  /** Applies at every call, whether or not the rung's trigger fired. */
  arrivalCap: tokenSizeSchema.optional(),
  /** The rung does nothing unless this many tokens can go. */
  minGain: z.int().min(0).default(0),
  excludeTools: excludeToolsField,
});

export type CompactRung = z.infer<typeof compactSchema>;

function isCompactable(rung: CompactRung, view: WorkingView, message: number): boolean {
  const { role, parts } = at(view.messages, message);
  if (role === "tool") return !isExcludedResult(view, message, rung.excludeTools);
  return parts.some(({ type }) => (type === "tool-call" && rung.arguments) || (type === "reasoning" && rung.reasoning));
}

function* unpinnedBefore(end: number, backlog: Backlog, { view, pins }: Session): Generator<number> {
  for (const message of backlog.before(end)) {
    const isReference = at(view.messages, message).role === "tool" && view.replacementOf(message)?.fate === "compacted";
    if (isReference) backlog.settle(message);
    else if (!pins.isPinned(message)) yield message;
  }
}

function reachesMinGain(rung: CompactRung, session: Session, backlog: Backlog, messages: Iterable<number>): boolean {
  let total = 0;
  for (const message of messages) {
    const gain = session.gainOf(compactedReplacement(session.view, message, rung));
    if (gain > 0) total += gain;
    else backlog.settle(message);
    if (total >= rung.minGain) return true;
  }
  return false;
}

export const compact: Strategy<CompactRung> = {
  name: "Compact",
  does: "Swaps tool results the model has already seen for short references",
  costs: "no model call",
  loses: "their content, unless the agent fetches it again",
  settings: [
    { key: "keep", label: "Keep last", type: "size", units: TAIL_UNITS, main: true },
    {
      key: "arrivalCap",
      label: "Cap on each new result",
      type: "size",
      units: ["tokens", "fraction"],
      unset: "No cap",
    },
    { key: "minGain", label: "Only if this many tokens can go", type: "number" },
    { key: "placeholder", label: "Placeholder", type: "text", unset: "A reference with a memory key" },
    EXCLUDE_TOOLS_SETTING,
    { key: "supersededFirst", label: "Superseded results first", type: "switch" },
    { key: "arguments", label: "Bulky call arguments too", type: "switch" },
    { key: "reasoning", label: "Old reasoning too", type: "switch" },
    TAKE_ALL_SETTING,
  ],
  run(rung, session, target) {
    const { view } = session;
    const end = Math.min(session.seenEnd, view.resultTailStart(session.amount(rung.keep)));
    const backlog = session.backlogOf(rung, (message) => isCompactable(rung, view, message));
    const candidates = () => unpinnedBefore(end, backlog, session);
    if (candidates().next().done) return "nothing to take";
    if (rung.minGain > 0 && !reachesMinGain(rung, session, backlog, candidates())) return "no gain";

    const take = (isDue: (message: number) => boolean) => {
      for (const message of candidates()) {
        if (!rung.takeAll && session.excessOver(target) <= 0) return;
        if (!isDue(message)) continue;
        session.replace(compactedReplacement(view, message, rung));
        backlog.settle(message);
      }
    };
    if (rung.supersededFirst) take((message) => isSuperseded(view, message));
    take(() => true);
    return "no gain";
  },
};
