import { isObject } from "../../import/json";
import type { Repairs } from "./repairs";

/** Providers refuse a whole request over one lone surrogate, and a file cannot hold one. */
export function wellFormed(text: string, repairs: Repairs): string {
  if (text.isWellFormed()) return text;
  repairs.add("Replaced half of a character (a lone surrogate) with U+FFFD");
  return text.toWellFormed();
}

export function requestText(request: object, repairs: Repairs): string {
  const mend = (_key: string, value: unknown) => {
    if (typeof value === "string") return wellFormed(value, repairs);
    if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
      repairs.add("Rounded a number that is too large to hold exactly");
    }
    if (!isObject(value) || Object.keys(value).every((key) => key.isWellFormed())) return value;
    return Object.fromEntries(Object.entries(value).map(([key, field]) => [wellFormed(key, repairs), field]));
  };
  return `${JSON.stringify(request, mend, 2)}\n`;
}
