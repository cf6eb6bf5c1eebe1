import { groupBy } from "../transcript/lists";

/** Where a text holds a fact. */
export interface Mention {
  fact: string;
  start: number;
  end: number;
}

// Tool arguments are JSON, where a word may follow an escaped line feed.
const ESCAPE_OR_WORD = /\\+[nrt]?|(\w+)/g;
const ENDS_IN_ESCAPE = /\\[nrt]$/;

function anchorOf(fact: string) {
  const words = Array.from(fact.matchAll(/\w+/g), ({ 0: word, index }) => ({ word, offset: index }));
  return words.reduce((longest, next) => (next.word.length >= longest.word.length ? next : longest), {
    word: "",
    offset: 0,
  });
}

function standsAlone(text: string, start: number, end: number): boolean {
  const lead = text.slice(Math.max(0, start - 2), start);
  const isJoinedAhead = /\w$/.test(lead) && /\w/.test(text.charAt(start)) && !ENDS_IN_ESCAPE.test(lead);
  return !isJoinedAhead && !/\w/.test(text.charAt(end));
}

/**
 * Finds facts as whole words, also inside a longer path, in order and the longest first.
 * Each is looked up by its longest word, so that thousands of facts cost one pass over a text.
 */
export function mentionFinder(facts: Iterable<string>): (text: string) => Mention[] {
  const byWord = groupBy(
    Array.from(facts, (fact) => ({ fact, ...anchorOf(fact) })),
    ({ word }) => word,
  );
  return (text) => {
    const mentions: Mention[] = [];
    for (const { 1: word, index } of text.matchAll(ESCAPE_OR_WORD)) {
      for (const { fact, offset } of (word && byWord.get(word)) || []) {
        const start = index - offset;
        const end = start + fact.length;
        if (start >= 0 && text.startsWith(fact, start) && standsAlone(text, start, end)) {
          mentions.push({ fact, start, end });
        }
      }
    }
    return mentions.sort((a, b) => a.start - b.start || b.end - a.end);
  };
}
