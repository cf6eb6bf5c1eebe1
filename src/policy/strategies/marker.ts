import { rangeText } from "../../transcript/numbers";
import type { Insert } from "../../transcript/run";

/** [summarized: messages 3–41] */
export const markerOf = (label: string, [first, last]: Insert["covers"]): string =>
  `[${label}: ${first === last ? "message" : "messages"} ${rangeText([first + 1, last + 1])}]`;
