import { shrinkToFit } from "../../meter/fit";
import { at, sumOf } from "../../transcript/lists";
import type { Idleness } from "../../transcript/run";
import { z } from "../../transcript/zod";
import type { Backlog } from "../backlog";
import type { Session } from "../session";
import { clipParts } from "../shorten";
import { rungFields, type Strategy } from "./strategy";

export const clipSchema = z.strictObject({ strategy: z.literal("clip"), ...rungFields });

/** Below this a clipped message is little more than its marker. */
const SMALLEST_CLIP = 32;

// A message may not shrink as far as planned (many calls, a pinned passage), leaving more for the others to give.
const MOST_PASSES = 4;

// Once this many share the level, they are cut deeper, or every later call would trim them all again.
const CROWD = 16;
const CROWDED_SHARE = 0.7;

/** The size to which the largest messages must come down to free `excess`. */
function levelFor(sizes: number[], excess: number): number {
  sizes.sort((a, b) => b - a);
  let total = 0;
  for (let count = 1; count <= sizes.length; count++) {
    total += at(sizes, count - 1);
    const level = Math.floor((total - excess) / count);
    if (level < (sizes[count] ?? SMALLEST_CLIP)) continue;
    return count < CROWD ? level : Math.max(SMALLEST_CLIP, Math.floor(level * CROWDED_SHARE));
  }
  return SMALLEST_CLIP;
}

export function clipMessage(session: Session, item: number, most: number): void {
  const { view } = session;
  // A message clipped again is cut from its original, so that it has one marker with a true count.
  const compacted = view.replacementOf(item)?.fate === "compacted";
  const whole = compacted ? view.partsOf(item) : at(view.messages, item).parts;
  const { parts, tokens } = shrinkToFit(
    compacted ? view.sentSize(item) : at(view.sizes, item),
    most,
    (share) => {
      const parts = clipParts(whole, share);
      return { parts, tokens: view.sizeOf(parts) };
    },
    (candidate) => candidate.tokens,
  );
  session.replace({ item, fate: "clipped", parts, tokens });
}

function clipLargest(session: Session, messages: number[], excess: () => number, backlog?: Backlog): Idleness {
  const { view } = session;
  let candidates = messages.filter((item) => view.sentSize(item) > SMALLEST_CLIP);
  if (candidates.length === 0) return "nothing to take";
  for (let pass = 0; pass < MOST_PASSES && excess() > 0; pass++) {
    const sizes = candidates.map((item) => view.sentSize(item));
    const level = levelFor(sizes, excess());
    for (const item of candidates) if (view.sentSize(item) > level) clipMessage(session, item, level);
    // One that stays above the level is as small as it gets.
    for (const item of candidates) if (level === SMALLEST_CLIP || view.sentSize(item) > level) backlog?.settle(item);
    candidates = candidates.filter((item) => view.sentSize(item) <= level && view.sentSize(item) > SMALLEST_CLIP);
  }
  return "no gain";
}

const sentSizeOf = ({ view }: Session, items: number[]) => sumOf(items, (item) => view.sentSize(item));

/** Whether the pins and the newest round alone exceed the budget. */
export const newestRoundOverflows = (session: Session): boolean =>
  session.view.tokens > session.budget &&
  session.floor + sentSizeOf(session, session.unpinnedArrivals()) > session.budget;

/** Runs ahead of the ladder, so that one huge result does not push out the history. */
export function clipNewestRound(session: Session): Idleness {
  const round = session.unpinnedArrivals();
  const room = Math.floor((session.budget - session.floor) / 2);
  return clipLargest(session, round, () => sentSizeOf(session, round) - room);
}

export const clip: Strategy<z.infer<typeof clipSchema>> = {
  name: "Clip",
  does: "Cuts the middle out of the largest messages while the view exceeds the budget",
  costs: "no model call",
  loses: "the middle of those messages, even recent ones",
  settings: [],
  run(rung, session, target) {
    const { view, pins } = session;
    // Clipping removes no message, so it could never reach a target that counts them.
    const most = target.unit === "tokens" ? target.value : session.budget;
    if (view.tokens <= most) return "not needed";
    const entryAt = (message: number) => (view.sentSize(message) > SMALLEST_CLIP ? message : undefined);
    const backlog = session.backlogOf(rung, "oldest", { entryAt });
    const unpinned = [...backlog.before(view.arrivedEnd)].filter((message) => !pins.isPinned(message));
    return clipLargest(session, unpinned, () => view.tokens - most, backlog);
  },
};
