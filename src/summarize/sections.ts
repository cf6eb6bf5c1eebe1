import type { Counter } from "../meter/counter";
import { memoize, memoizeByText, memoizeWeakly, sumOf } from "../transcript/lists";

/** One heading of a structured summary or task state. */
export interface Section {
  heading: string;
  entries: string[];
}

export const SUMMARY_HEADINGS = ["Goals", "Decisions", "Key facts", "Open questions"] as const;

/** Stands under a heading with no entries, so that the gap shows. */
const EMPTY = "(empty)";

export const sectionsText = (sections: readonly Section[]): string =>
  sections
    .map(({ heading, entries }) => `## ${heading}\n${entries.map((entry) => `- ${entry}`).join("\n") || EMPTY}`)
    .join("\n");

/** Counts `sectionsText` from its lines. A task state is written at almost every call, and mostly of the same ones. */
export const sectionCounter = memoizeWeakly((count: Counter) => {
  const ofHeading = memoize((heading: string) => count(`## ${heading}\n`));
  const ofEntry = memoizeByText((entry) => count(`- ${entry}\n`.toWellFormed()));
  const ofLastEntry = memoizeByText((entry) => count(`- ${entry}`.toWellFormed()));
  const [empty, lastEmpty] = [count(`${EMPTY}\n`), count(EMPTY)];
  const ofSections = (sections: readonly Section[]) => {
    const lines = sumOf(sections, ({ heading, entries }) => ofHeading(heading) + (sumOf(entries, ofEntry) || empty));
    // The last line has no line feed.
    const last = sections.at(-1)?.entries.at(-1);
    return lines + (last === undefined ? lastEmpty - empty : ofLastEntry(last) - ofEntry(last));
  };
  return { ofEntry, ofSections };
});

/** The tokens that the headings take even with no entries. */
export const sizeOfHeadings = (headings: readonly string[], count: Counter): number =>
  count(sectionsText(headings.map((heading) => ({ heading, entries: [] }))));

/** Reads back what `sectionsText` wrote. Text ahead of the first heading is left out. */
export const sectionsIn = (text: string): Section[] =>
  text
    .split(/^## /m)
    .slice(1)
    .map((block) => {
      const [heading = "", ...lines] = block.split("\n");
      return {
        heading,
        entries: lines.filter((line) => line && line !== EMPTY).map((line) => line.replace(/^- /, "")),
      };
    });
