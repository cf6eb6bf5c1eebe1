/** One heading of a structured summary or task state. */
export interface Section {
  heading: string;
  entries: string[];
}

/** Stands under a heading with no entries, so that the gap shows. */
const EMPTY = "(empty)";

export const sectionsText = (sections: readonly Section[]): string =>
  sections
    .map(({ heading, entries }) => `## ${heading}\n${entries.map((entry) => `- ${entry}`).join("\n") || EMPTY}`)
    .join("\n");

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
