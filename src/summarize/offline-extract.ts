import type { Counter } from "../meter/counter";
import { memoize, memoizeWeakly } from "../transcript/lists";
import { type Part, toolCallsOf } from "../transcript/message";
import { oneLine, sentencesOf, shortArgument, spokenText } from "../transcript/text";
import type { SummaryRequest, SummarySource } from "./request";

export interface ExtractLine {
  /** Ends in a line feed. */
  text: string;
  tokens: number;
  score: number;
}

const LONGEST_SENTENCE = 240;
const SENTENCES_PER_MESSAGE = 12;
const SCANNED_CHARACTERS = 6000;

export const RULE = /\b(never|always|must|do not|don['’]t|no|not|only|avoid|leave out|need|keep|make sure|rule)\b/i;
export const CONCLUSION =
  /\b(found|because|decided|conclu\w+|root cause|confirmed|fixed|means|turns out|recommend\w*|so the|the (?:problem|issue|bug) (?:is|was))\b/i;
const SPECIFIC = /\d|\w[/_.]\w/;

/** What the person asked for outranks what the agent concluded, which outranks what it merely did. */
function scoreOf(line: string): number {
  const specific = SPECIFIC.test(line) ? 0.5 : 0;
  if (line.startsWith("- user: ")) return 2 + (RULE.test(line) ? 2 : 0) + specific;
  if (line.startsWith("- assistant: ")) return 0.5 + (CONCLUSION.test(line) ? 1.5 : 0) + specific;
  if (line.startsWith("- called ")) return 1.25;
  return (/^- \S+ failed: /.test(line) ? 1.5 : 0.75) + specific;
}

function linesOf({ speaker, isResult, isError, parts }: SummarySource): string[] {
  const said = sentencesOf(spokenText(parts).slice(0, SCANNED_CHARACTERS)).filter((sentence) => sentence.length > 11);
  const quote = (label: string) => (sentence: string) => `- ${label}: ${oneLine(sentence, LONGEST_SENTENCE)}`;
  if (isResult) return isError ? said.slice(0, 1).map(quote(`${speaker} failed`)) : [];
  if (speaker === "harness") return [];
  const calls = toolCallsOf(parts).map((call) => `- called ${call.name}: ${shortArgument(call, 80)}`);
  return [...said.slice(0, SENTENCES_PER_MESSAGE).map(quote(speaker)), ...calls];
}

const readerFor = memoizeWeakly((count: Counter) => {
  const weigh = memoize((line: string): ExtractLine => {
    const text = `${line.toWellFormed()}\n`;
    return { text, tokens: count(text), score: scoreOf(line) };
  });
  const known = new WeakMap<readonly Part[], ExtractLine[]>();
  return {
    ofSource(source: SummarySource): ExtractLine[] {
      const lines = known.get(source.parts) ?? linesOf(source).map(weigh);
      known.set(source.parts, lines);
      return lines;
    },
    ofSummary: (summary: string): ExtractLine[] =>
      summary
        .split("\n")
        .flatMap((line) => (line.startsWith("- ") ? [line] : sentencesOf(line).map((sentence) => `- ${sentence}`)))
        .map(weigh),
  };
});

/** The best lines that fit, in their first order. Among equals the newer wins. */
export function pickLines<Line extends ExtractLine>(lines: readonly Line[], maxTokens: number): Line[] {
  const distinct = [...new Set(lines)];
  const picked = new Set<Line>();
  let room = maxTokens;
  for (const line of distinct.toReversed().sort((a, b) => b.score - a.score)) {
    if (line.tokens > room) continue;
    room -= line.tokens;
    picked.add(line);
  }
  return distinct.filter((line) => picked.has(line));
}

/** Stands in for a summary with no model: sentences picked from the source, the same ones every time. */
export function offlineExtract({ previous, sources, maxTokens }: SummaryRequest, count: Counter): string {
  const reader = readerFor(count);
  const lines = [...reader.ofSummary(previous), ...sources.flatMap(reader.ofSource)];
  return pickLines(lines, maxTokens)
    .map((line) => line.text)
    .join("")
    .trimEnd();
}
