import { hasPublicTokenizer } from "../meter/models";
import type { Metered } from "../meter/record";
import { at } from "../transcript/lists";
import type { Part } from "../transcript/message";
import {
  compareIds,
  INFERRED,
  type ItemId,
  insertOf,
  isDigest,
  isInsertId,
  MEASURE,
  type PinReason,
  type Run,
  type Step,
} from "../transcript/run";
import type { Fate, SentMessage, SentView } from "../transcript/view";
import { changesIn, itemSlots, originalOf, sizeOf, slotOf } from "./intervals";

export interface Moment {
  call: number;
  step: string;
  /** Messages that this call also sends, from memory. */
  recalled?: ItemId[];
}

export interface Change {
  call: number;
  step: Step;
}

export interface ItemState {
  item: ItemId;
  fate: Fate;
  /** Its size as first written. */
  size: number;
  /** Its size in this view; zero once it has left. */
  sent: number;
  position: number;
  /** What is sent in its place. */
  replacement?: Part[];
  pin?: PinReason;
  /** The steps that touched it, oldest first. */
  history?: Change[];
}

export interface View {
  /** Everything that has been in a view so far, in order. */
  items: ItemState[];
  tokens: number;
  unlogged: number;
}

/** The steps of one call that lie at or before a moment. A step that the call lacks counts as Sent. */
function stepsUpTo(steps: Step[], step: string): Step[] {
  if (step === MEASURE) return [];
  const index = steps.findIndex(({ id }) => id === step);
  return index < 0 ? steps : steps.slice(0, index + 1);
}

/** Compares two items by their place in a view. */
export const inViewOrder = (a: Pick<ItemState, "item" | "position">, b: Pick<ItemState, "item" | "position">): number =>
  a.position - b.position || compareIds(a.item, b.item);

export function viewAt(metered: Metered, run: Run, moment: Moment): View {
  const current = at(run.calls, moment.call - 1);
  const done = stepsUpTo(current.steps, moment.step);
  const states = itemSlots<ItemState>(run);
  for (const { item, call, step, fate, tokens, position, replacement } of changesIn(metered, run)) {
    if (call > moment.call || (call === moment.call && step && !done.includes(step))) break;
    const slot = slotOf(run, item);
    let history = states[slot]?.history;
    // Most items change once, and pushing to an empty list would reserve room for many more.
    if (step && history) history.push({ call, step });
    else if (step) history = [{ call, step }];
    const shown = isInsertId(item) && insertOf(run, item).kind === "pinned phrase" ? "pinned" : fate;
    states[slot] = {
      item,
      fate: shown,
      size: sizeOf(run, item),
      sent: tokens,
      position,
      replacement,
      pin: undefined,
      history,
    };
  }

  for (const { message, reason, from, until = Number.POSITIVE_INFINITY } of run.pins) {
    const state = states[message];
    if (!state || from > moment.call || moment.call >= until) continue;
    state.fate = "pinned";
    state.pin ??= reason;
  }
  return {
    items: states.filter((state) => state !== undefined).sort(inViewOrder),
    tokens: done.at(-1)?.after ?? current.measured,
    unlogged: done.findLast((step) => step.unlogged !== undefined)?.unlogged ?? current.unlogged,
  };
}

/** False only where every figure is a count in the model's own vocabulary. */
export const isEstimated = ({ meter }: Metered, run: Run): boolean =>
  !hasPublicTokenizer(meter.profile) || run.scale !== 1 || run.calls.some((call) => call.unlogged > 0);

/** The messages before which the view differs from the real call that produced them. */
function followingChange({ conversation, structure }: Metered, run: Run, { items, unlogged }: View): Set<ItemId> {
  const isSimulated = run.kind === "simulated";
  // A message up to this index was written before the latest change so far.
  let changedUpTo = unlogged > 0 ? Infinity : -1;
  // A simulation undoes the agent's own edits, which every later reply saw.
  const firstUndone = isSimulated ? (conversation.edits[0]?.at ?? Infinity) : Infinity;
  const following = new Set<ItemId>();
  for (const { item, history } of items) {
    if (item <= changedUpTo || item >= firstUndone) following.add(item);
    const call = history?.at(-1)?.call;
    if (call) changedUpTo = Math.max(changedUpTo, isSimulated ? Infinity : at(structure.callEnds, call - 1) - 1);
  }
  return following;
}

export function sentViewAt(metered: Metered, run: Run, moment: Moment): SentView {
  const { model, tools } = metered.conversation;
  const view = viewAt(metered, run, moment);
  const { items, tokens } = view;
  const following = followingChange(metered, run, view);
  const messages = items
    .filter(({ sent }) => sent > 0)
    .map(({ item, fate, sent, replacement }): SentMessage => {
      const original = originalOf(metered, run, item);
      if (!("kind" in original)) {
        const followsChange = (original.role === "assistant" && following.has(item)) || undefined;
        return {
          ...original,
          parts: replacement ?? original.parts,
          number: item + 1,
          fate,
          tokens: sent,
          followsChange,
        };
      }
      const { role, parts, kind } = original;
      return { role, parts, origin: isDigest(kind) ? "summary" : "copy", fate, tokens: sent };
    });
  const { budget, reserve } = run;
  const estimated = isEstimated(metered, run);
  return {
    call: moment.call,
    simulated: run.kind === "simulated",
    model,
    tools,
    messages,
    tokens,
    estimated,
    isGuess: items.some(({ history }) => history?.at(-1)?.step.cause === INFERRED),
    budget,
    reserve,
  };
}
