import type { Dialect, MessageField } from "./dialect";
import type { Outgoing, Repairs } from "./repairs";

const WORDS: [MessageField, string][] = [
  ["isDeveloper", "the developer role of a system message"],
  ["name", "a speaker's name"],
  ["phase", "a reply's phase"],
  ["isError", "a result's error flag"],
];

/** A message with only such fields as the API takes. */
export function carryFields(message: Outgoing, { fields }: Dialect, repairs: Repairs): Outgoing {
  const carried = { ...message };
  for (const [field, words] of WORDS) {
    if (!message[field] || fields.includes(field)) continue;
    repairs.add(`Left out ${words}, which this API has no field for`, message);
    carried[field] = undefined;
  }
  return carried;
}
