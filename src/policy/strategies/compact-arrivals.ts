import { at } from "../../transcript/lists";
import { isExcludedResult } from "../excluded-tools";
import type { Session } from "../session";
import type { CompactRung } from "./compact";

export interface OversizedArrival {
  result: number;
  size: number;
  cap: number;
}

/** The results that the model has not seen yet and that exceed an arrival cap, largest first. */
export function oversizedArrivals(rungs: readonly CompactRung[], session: Session): OversizedArrival[] {
  const { view } = session;
  const capOn = (result: number) =>
    Math.min(
      ...rungs.flatMap(({ arrivalCap, excludeTools }) =>
        arrivalCap && !isExcludedResult(view, result, excludeTools) ? [session.amount(arrivalCap).value] : [],
      ),
    );
  return session
    .unpinnedArrivals()
    .filter((message) => at(view.messages, message).role === "tool")
    .map((result) => ({ result, size: view.sentSize(result), cap: capOn(result) }))
    .filter(({ size, cap }) => size > cap)
    .sort((a, b) => b.size - a.size);
}
