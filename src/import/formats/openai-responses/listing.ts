import type { JsonObject } from "../../json";
import { roleOf } from "../../providers/content";
import { typeOf } from "../../providers/responses";
import type { Warnings } from "../../warnings";

const isOutput = (item: JsonObject) => roleOf(item) === "assistant" || /(?:^reasoning|_call)$/.test(typeOf(item));

/** How many signs there are that a list is out of order. */
function faultsIn(items: JsonObject[]): number {
  const called = new Set<unknown>();
  let faults = 0;
  items.forEach((item, index) => {
    const type = typeOf(item);
    const next = items[index + 1];
    if (type.endsWith("_call")) called.add(item.call_id);
    if (type.endsWith("_call_output") && !called.has(item.call_id)) faults++;
    if (type === "reasoning" && !(next && isOutput(next))) faults++;
    if (index === 0 && isOutput(item)) faults++;
    if (!next && /^(?:system|developer)$/.test(roleOf(item))) faults++;
  });
  return faults;
}

/** The endpoints that list items give the newest first unless asked otherwise, and the listing does not say which. */
export function oldestFirst(items: JsonObject[], warnings?: Warnings): JsonObject[] {
  const reversed = [...items].reverse();
  const lead = faultsIn(reversed) - faultsIn(items);
  if (lead === 0 && items.length > 1) warnings?.add("the listing does not show its order, read as newest first");
  return lead > 0 ? items : reversed;
}
