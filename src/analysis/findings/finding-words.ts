import { brief, exact, listText, percent, plural } from "../../transcript/numbers";
import { oneLine } from "../../transcript/text";
import { outcomeText } from "../trace/trace-words";
import { firstLoss } from "../verdict/verdicts";
import type { CompactionLoop, Finding, LostInstruction, LostThenNeeded, RepeatedCall, Waste } from "./finding";
import { FEWEST_USES, type NeededFacts } from "./needed-facts";

export interface Words {
  title: string;
  text: string;
}

const LONGEST_QUOTE = 60;

const quoted = (fact: string) => `“${oneLine(fact, LONGEST_QUOTE)}”`;

const sentences = (...list: (string | false)[]) => list.filter(Boolean).join(" ");

const MOST_NAMED = 4;

function listed(names: string[]): string {
  const more = names.length - MOST_NAMED;
  return listText(more > 0 ? [...names.slice(0, MOST_NAMED), `${exact(more)} more`] : names);
}

const instructionWords = ({ phrase, message, verdicts }: LostInstruction): Words => ({
  title: `Lost instruction: “${oneLine(phrase, LONGEST_QUOTE * 3)}”`,
  text: `You said it in message ${message + 1}. It is ${outcomeText(verdicts)}${firstLoss(verdicts)?.judgedBy ? ", as a model judged" : ""}.`,
});

function loopWords({ compactions, reads, areFiles, tokens, freed }: CompactionLoop): Words {
  const what = areFiles ? `file${reads.length > 1 ? "s" : ""}` : "text";
  return {
    title: `Loop: freeing room, then reading the same ${what} again`,
    text: sentences(
      `After each of ${compactions.length} summaries or trims in a row (calls ${listed(compactions.map(String))}), the agent reads again what it had read before: ${listed(reads.map(({ label }) => quoted(label)))}.`,
      `These freed ${brief(freed)} tokens, and about ${brief(tokens)} came back this way.`,
      "Give the agent a larger window, or have it read less at a time.",
    ),
  };
}

function lostWords({ phrase, call, source, left, others, otherCount, isRecorded }: LostThenNeeded): Words {
  const examples = `${otherCount > others.length ? ", such as" : ":"} ${others.map(quoted).join(", ")}`;
  return {
    title: `Lost, then needed: ${quoted(phrase)}`,
    text: sentences(
      `The agent uses it at call ${call}. It first appears in message ${source + 1}, and its last copy was ${left.fate} at call ${left.call}.`,
      otherCount > 0 &&
        `That step also took ${plural(otherCount, "other fact")} used later${others.length > 0 ? examples : ""}.`,
      isRecorded && "The agent guessed it, or read it in a part of the prompt that is not in the log.",
    ),
  };
}

function repeatWords(finding: RepeatedCall): Words {
  const { label, earlierCall, laterCall, left, isIdentical, tokens, otherCount, otherTokens, isRecorded } = finding;
  return {
    title: `Asked again: ${label}`,
    text: sentences(
      `The result from call ${earlierCall} was ${left.fate} at call ${left.call}.`,
      `Call ${laterCall} asks again and gets ${isIdentical ? "the same" : "mostly the same"} text, ${plural(tokens, "token")}.`,
      otherCount > 0 &&
        `That step also took ${plural(otherCount, "other result")} fetched again (${plural(otherTokens, "token")}).`,
      !isRecorded && "The repeat is in the log; this policy did not cause it.",
    ),
  };
}

function wasteWords({ kind, label, message, counterpart = message, ...figures }: Waste): Words {
  const { results, tokens, calls, carried, share } = figures;
  const cost = `${brief(carried)} tokens, ${percent(share)} of all that the run sent.`;
  const more = results > 1 ? `, and ${plural(results - 1, "more result")} did the same` : "";
  const carrying = `Carrying ${results > 1 ? "their" : "its"} ${exact(tokens)} tokens`;
  const span = `${results > 1 ? "over" : "for"} ${plural(calls, "call")}`;
  if (kind === "duplicate result") {
    return {
      title: `Duplicate result: ${label}`,
      text: `Message ${message + 1} repeats message ${counterpart + 1}, which is still in view${more}. ${carrying} ${span} took ${cost}`,
    };
  }
  if (kind === "superseded result") {
    return {
      title: `Superseded result: ${label}`,
      text: `Message ${message + 1} stays in view after the same call gave a newer result in message ${counterpart + 1}${more}. ${carrying} ${span} took ${cost}`,
    };
  }
  return { title: `Costly result: ${label}`, text: `${carrying} ${span} took ${cost}` };
}

export function wordsFor(finding: Finding): Words {
  if (finding.kind === "lost instruction") return instructionWords(finding);
  if (finding.kind === "compaction loop") return loopWords(finding);
  if (finding.kind === "lost then needed") return lostWords(finding);
  return finding.kind === "repeated call" ? repeatWords(finding) : wasteWords(finding);
}

/** A finding as one paragraph, for a report. */
export function findingText(finding: Finding): string {
  const { title, text } = wordsFor(finding);
  return `${title}. ${text}`;
}

export const NO_FINDINGS = "No lost instruction or fact, repeated call or waste stands out in this run.";

/** Rounded down, so that 100% means that nothing was missing. Undefined with too few uses. */
export const scoreText = ({ needed, inView }: NeededFacts): string | undefined =>
  needed < FEWEST_USES ? undefined : percent(Math.floor((inView * 1000) / needed) / 1000);
