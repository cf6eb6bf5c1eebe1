import type { Metered } from "../meter/meter";
import { hasPublicTokenizer } from "../meter/models";
import { at } from "../transcript/lists";
import type { Part } from "../transcript/message";
import { type Item, isDigest, type PinReason, type Run, type Step } from "../transcript/run";
import type { Fate, SentMessage, SentView } from "../transcript/view";

/** The two ends of every call's steps. Any other step is named by its id. */
export const MEASURE = "measure";
export const SENT = "sent";

export interface Moment {
  call: number;
  step: string;
  /** Messages that this call also sends, from memory. */
  recalled?: Item[];
}

export interface Change {
  call: number;
  step: Step;
}

export interface ItemState {
  item: Item;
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

export function viewAt({ structure }: Metered, run: Run, moment: Moment): View {
  const states: ItemState[] = [];
  const enter = (item: Item, position: number) => {
    const size = run.sizes[item] ?? at(run.inserts, item - run.sizes.length).tokens;
    const fate = run.inserts[item - run.sizes.length]?.kind === "pinned phrase" ? "pinned" : "kept";
    states[item] = { item, fate, size, sent: size, position, history: states[item]?.history };
  };
  const end = at(structure.callEnds, moment.call - 1);
  for (let message = 0; message < end; message++) if (!run.withheld.has(message)) enter(message, message);

  const current = at(run.calls, moment.call - 1);
  let { measured: tokens, unlogged } = current;
  for (let call = 1; call <= moment.call; call++) {
    const isCurrent = call === moment.call;
    for (const step of isCurrent ? stepsUpTo(current.steps, moment.step) : at(run.calls, call - 1).steps) {
      const touch = (item: Item, change: Partial<ItemState>) => {
        const state = Object.assign(at(states, item), change);
        state.history = [...(state.history ?? []), { call, step }];
      };
      for (const { item, fate } of step.removals) touch(item, { fate, sent: 0, replacement: undefined });
      for (const { item, fate, parts, tokens } of step.replacements)
        touch(item, { fate, sent: tokens, replacement: parts });
      for (const { item, position } of step.insertions) {
        enter(item, position);
        touch(item, {});
      }
      if (isCurrent) {
        tokens = step.after;
        unlogged = step.unlogged ?? unlogged;
      }
    }
  }

  for (const { message, reason, from, until } of run.pins) {
    if (from > moment.call || moment.call >= until) continue;
    const state = at(states, message);
    state.fate = "pinned";
    state.pin ??= reason;
  }
  return { items: states.filter(Boolean).sort((a, b) => a.position - b.position || a.item - b.item), tokens, unlogged };
}

/** An item as first written. */
export const originalOf = ({ conversation }: Metered, run: Run, item: Item) =>
  conversation.messages[item] ?? at(run.inserts, item - conversation.messages.length);

/** False only where every figure is a count in the model's own vocabulary. */
export const isEstimated = ({ meter }: Metered, run: Run): boolean =>
  !hasPublicTokenizer(meter.profile) || run.scale !== 1 || run.calls.some((call) => call.unlogged > 0);

export function sentViewAt(metered: Metered, run: Run, moment: Moment): SentView {
  const { messages: record, model, tools } = metered.conversation;
  const { items, tokens } = viewAt(metered, run, moment);
  const messages = items
    .filter(({ sent }) => sent > 0)
    .map(({ item, fate, sent, replacement }): SentMessage => {
      const message = record[item];
      if (message) return { ...message, parts: replacement ?? message.parts, number: item + 1, fate, tokens: sent };
      const { role, parts, kind } = at(run.inserts, item - record.length);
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
    budget,
    reserve,
  };
}
