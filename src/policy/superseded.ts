import type { Metered } from "../meter/meter";
import { at, memoizeWeakly } from "../transcript/lists";
import { isFromCompaction } from "../transcript/message";
import { parseArguments } from "../transcript/text";
import type { WorkingView } from "./working-view";

/** For each result, the next and the previous one from the same tool with the same arguments. */
const linksIn = memoizeWeakly(({ conversation, structure }: Metered) => {
  const successors = new Map<number, number>();
  const predecessors = new Map<number, number>();
  const latest = new Map<string, number>();
  for (const [result, { name, args }] of structure.answered) {
    if (isFromCompaction(at(conversation.messages, result))) continue;
    const request = JSON.stringify([name, parseArguments(args) ?? args]);
    const earlier = latest.get(request);
    latest.set(request, result);
    if (earlier === undefined) continue;
    successors.set(earlier, result);
    predecessors.set(result, earlier);
  }
  return { successors, predecessors };
});

/** The result that a message supersedes. */
export const supersededBy = (view: WorkingView, message: number): number | undefined =>
  linksIn(view.metered).predecessors.get(message);

/** Whether the same call has been answered again by now. */
export const isSuperseded = (view: WorkingView, result: number): boolean =>
  (linksIn(view.metered).successors.get(result) ?? Number.POSITIVE_INFINITY) < view.arrivedEnd;
