import type { Counter } from "../../meter/counter";
import type { Section } from "../../summarize/sections";

export const HEADINGS = [
  "Goal",
  "Completed steps",
  "Pending steps",
  "Key facts",
  "Open issues",
  "Conclusions",
] as const;

/** One line of the task state. */
export interface Entry {
  heading: (typeof HEADINGS)[number];
  text: string;
  /** The index of the message it comes from. */
  message: number;
  /** Under the cap, the lowest goes first, and the oldest among equals. */
  worth: number;
}

/** What cannot be found again outranks what one more call would bring back. */
export const WORTH = {
  goal: 9,
  nextStep: 8,
  issue: 7,
  pending: 6,
  conclusion: 5,
  change: 5,
  completed: 4,
  run: 3,
  lookUp: 2,
};

export const sectionsOf = (entries: readonly Entry[]): Section[] =>
  HEADINGS.map((heading) => ({
    heading,
    entries: entries
      .filter((entry) => entry.heading === heading)
      .sort((a, b) => a.message - b.message)
      .map(({ text }) => text),
  }));

export const mostUsefulFirst = (a: Entry, b: Entry): number => b.worth - a.worth || b.message - a.message;

/** The entries that fit, taken in order. */
export function fitting(entries: readonly Entry[], maxTokens: number, countEntry: Counter): Entry[] {
  let room = maxTokens;
  return entries.filter(({ text }) => {
    const tokens = countEntry(text);
    if (tokens > room) return false;
    room -= tokens;
    return true;
  });
}
