import type { Metered } from "../meter/meter";
import { at, memoizeWeakly } from "../transcript/lists";
import { isFromCompaction } from "../transcript/message";
import { parseArguments } from "../transcript/text";
import type { WorkingView } from "./working-view";

/** For each result, the next one from the same tool with the same arguments. */
const successorsIn = memoizeWeakly(({ conversation, structure }: Metered) => {
  const successors = new Map<number, number>();
  const latest = new Map<string, number>();
  for (const [result, { name, args }] of structure.answered) {
    if (isFromCompaction(at(conversation.messages, result))) continue;
    const request = JSON.stringify([name, parseArguments(args) ?? args]);
    const earlier = latest.get(request);
    if (earlier !== undefined) successors.set(earlier, result);
    latest.set(request, result);
  }
  return successors;
});

/** Whether the same call has been answered again by now. */
export const isSuperseded = (view: WorkingView, result: number): boolean =>
  (successorsIn(view.metered).get(result) ?? Number.POSITIVE_INFINITY) < view.arrivedEnd;
