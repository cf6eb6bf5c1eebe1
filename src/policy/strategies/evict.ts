import { z } from "zod";
import { at, sumOf } from "../../transcript/lists";
import { toolCallsOf } from "../../transcript/message";
import { groupOf } from "../../transcript/structure";
import { EXCLUDE_TOOLS_SETTING, excludeToolsField, isExcludedResult } from "../excluded-tools";
import type { Session } from "../session";
import { sizeSchema } from "../size";
import { isSuperseded } from "../superseded";
import type { WorkingView } from "../working-view";
import { rungFields, type Strategy, TAIL_UNITS, TAKE_ALL_SETTING, takeAllField } from "./strategy";

export const evictSchema = z.strictObject({
  strategy: z.literal("evict"),
  ...rungFields,
  keep: sizeSchema.default({ unit: "rounds", value: 3 }),
  takeAll: takeAllField,
  /** Ties go oldest first. */
  order: z.enum(["largest", "superseded", "oldest"]).default("largest"),
  /** A round that uses one of these stays whole. */
  excludeTools: excludeToolsField,
});

type EvictRung = z.infer<typeof evictSchema>;

const isResult = (view: WorkingView, message: number) => at(view.messages, message).role === "tool";

function opensToolRound({ excludeTools }: EvictRung, view: WorkingView, message: number): boolean {
  const round = view.heldGroupOf(message);
  if (round[0] !== message) return false;
  const calls = toolCallsOf(at(view.messages, message).parts);
  const results = round.filter((member) => isResult(view, member));
  return (
    calls.length + results.length > 0 &&
    !calls.some(({ name }) => excludeTools.includes(name)) &&
    !results.some((result) => isExcludedResult(view, result, excludeTools))
  );
}

/** The first message of each round that may go, oldest first. */
function* evictableRounds(rung: EvictRung, session: Session): Generator<number> {
  const { view, pins } = session;
  const end = session.droppableEnd(rung.keep);
  for (const first of session.backlogOf(rung, (message) => opensToolRound(rung, view, message)).before(end)) {
    const reachesTail = groupOf(view.metered.structure, first).some((member) => member >= end && view.holds(member));
    if (!reachesTail && !pins.isHeld(first)) yield first;
  }
}

function isSupersededRound(view: WorkingView, first: number): boolean {
  const results = view.heldGroupOf(first).filter((member) => isResult(view, member));
  return results.length > 0 && results.every((result) => isSuperseded(view, result));
}

const URGENCY = {
  largest: (view: WorkingView, first: number) =>
    sumOf(groupOf(view.metered.structure, first), (member) => view.sentSize(member)),
  superseded: (view: WorkingView, first: number) => Number(isSupersededRound(view, first)),
};

function inOrder(rounds: Iterable<number>, { order }: EvictRung, view: WorkingView): Iterable<number> {
  if (order === "oldest") return rounds;
  return Array.from(rounds, (first) => ({ first, urgency: URGENCY[order](view, first) }))
    .sort((a, b) => b.urgency - a.urgency)
    .map(({ first }) => first);
}

export const evict: Strategy<EvictRung> = {
  name: "Evict",
  does: "Removes whole tool rounds, and never conversation",
  costs: "no model call",
  loses: "those calls, their results and what the agent said with them",
  settings: [
    { key: "keep", label: "Keep last", type: "size", units: TAIL_UNITS, main: true },
    {
      key: "order",
      label: "First to go",
      type: "choice",
      options: { largest: "Largest", superseded: "Superseded", oldest: "Oldest" },
      main: true,
    },
    EXCLUDE_TOOLS_SETTING,
    TAKE_ALL_SETTING,
  ],
  run(rung, session, target) {
    const { view } = session;
    let found = false;
    for (const first of inOrder(evictableRounds(rung, session), rung, view)) {
      if (!rung.takeAll && session.excessOver(target) <= 0) break;
      found = true;
      session.drop(view.heldGroupOf(first));
    }
    return found ? "no gain" : "nothing to take";
  },
};
