import { memoizeWeakly, sumOf } from "../../transcript/lists";
import type { Part } from "../../transcript/message";
import { partsText } from "../../transcript/text";
import { FIRMEST, firmnessOf } from "./instructions";
import { type Language, languageOf } from "./language";
import { bareText, type Reading, readingOf, sentencesIn } from "./reading";

/** What one summary did with a statement. */
export interface Judgement {
  verdict: "quoted" | "reworded" | "unsure" | "gone";
  /** The summary's sentence that holds the statement, or else comes closest. */
  sentence?: string;
  /** Why it is not kept, where the sentence looks as if it were. */
  caveat?: string;
  /** The model whose judgement this is. */
  judgedBy?: string;
}

/** A statement or phrase, made ready for judging. */
export interface Claim extends Reading {
  bare: string;
  language?: Language;
  firmness: number;
}

/** A phrase means what it does in its `sentence`: "drop the table" may stand after a "never". */
export function claimOf(text: string, sentence = text): Claim {
  const [own, around] = [readingOf(text), readingOf(sentence)];
  const within = (stems: Set<string>, more: Set<string>) =>
    new Set([...own.stems].filter((s) => stems.has(s) || more.has(s)));
  return {
    ...own,
    denied: within(own.denied, around.denied),
    doubted: within(own.doubted, around.doubted),
    bare: bareText(text),
    language: languageOf(sentence) ?? languageOf(text),
    firmness: firmnessOf(sentence),
  };
}

/** Shares of a statement's weight. `docs/measurements.md` says how they were chosen and tested. */
export const THRESHOLDS = {
  /** In one sentence: at least this much is a rewording. */
  kept: 0.55,
  /** Enough in a summary that read the statement itself and has many of its words, as where it cuts a quote short. */
  keptAtFirstHand: 0.3,
  /** A summary that read the statement itself nearly always keeps it, so most of its words must be nowhere in it. */
  goneAtFirstHand: 0.4,
  /** In one sentence of a summary of a summary. Decisions live on as descriptions, with few of their words. */
  goneInstruction: 0.3,
  goneOther: 0.5,
};

interface Summary {
  sentences: (Reading & { bare: string })[];
  bare: string;
  language?: Language;
  /** The sentences that hold each stem. */
  holding: Map<string, Reading[]>;
}

const summaryOf = memoizeWeakly((parts: readonly Part[]): Summary => {
  const text = partsText(parts);
  let heading = "";
  const sentences = text.split("\n").flatMap((line) => {
    // The items under "Never do these:" are read with those words.
    const lead = BULLET.test(line) ? heading : "";
    if (!lead || /:\W*$/.test(line)) heading = FORBIDDING_HEADING.test(line) ? "not " : "";
    return sentencesIn(line.replace(BULLET, "")).map((each) => ({
      ...readingOf(lead + each),
      text: each,
      bare: bareText(each),
    }));
  });
  const holding = new Map<string, Reading[]>();
  for (const sentence of sentences) {
    for (const stem of sentence.stems) holding.get(stem)?.push(sentence) ?? holding.set(stem, [sentence]);
  }
  return { sentences, holding, bare: bareText(text), language: languageOf(text) };
});

const BULLET = /^\s*(?:[-*•]|\d+[.)])\s+/;
const FORBIDDING_HEADING = /^\W*(?:\w+ ){0,3}(?:do not|don'ts?|never|avoid|forbidden|must not)(?: \w+){0,2}\W*:\W*$/i;

const OPPOSITES = [
  ["before", "after"],
  ["enable", "disable"],
  ["include", "exclude"],
  ["allow", "forbid"],
  ["least", "most"],
  ["minimum", "maximum"],
  ["above", "below"],
  ["over", "under"],
  ["true", "false"],
  ["first", "last"],
  ["add", "remove"],
  ["keep", "remove"],
  ["keep", "delete"],
  ["keep", "drop"],
  ["vor", "nach"],
].map(
  (pair) => pair.map((word) => new RegExp(`\\b${word.replace(/e$/, "")}(?:e|e?s|ed|ing)?\\b`, "i")) as [RegExp, RegExp],
);

/** A rule is not kept by a sentence that only tells of the same things. */
const FIRM = /\b(?:always|only|must|every)\b/i;
const OBLIGING =
  /\b(?:always|only|must|every|each|all|should|before|after|just|exclusively|never|not?|user|requir\w*|want\w*|prefer\w*|ask\w*|rule|use|keep)\b/i;

/** How a sentence that has the claim's words still says something else. A flat contradiction is `isFlat`. */
export function conflictWith(claim: Claim, sentence: Reading): { caveat: string; isFlat: boolean } | undefined {
  const missing = [...claim.numbers].filter((number) => !sentence.numbers.has(number));
  if (missing.length > 0) {
    const isFlat = [...sentence.numbers].some((number) => !claim.numbers.has(number));
    return { caveat: isFlat ? "The summary has another number." : "The summary leaves out a number.", isFlat };
  }
  const shared = [...claim.stems].filter((stem) => sentence.stems.has(stem));
  // "Remove" stands for a negation only where the other side does not say "remove" as well.
  const isDoubted = (by: Reading, other: Reading) => (stem: string) =>
    by.doubted.has(stem) || (by.refused.has(stem) && ![...by.refusals].every((word) => other.refusals.has(word)));
  const denied = shared.filter((stem) => claim.denied.has(stem));
  if (claim.denied.size > 0 && !denied.some(isDoubted(sentence, claim))) {
    return { caveat: "The summary leaves out the negation.", isFlat: denied.length === claim.denied.size };
  }
  const deniedThere = shared.filter((stem) => sentence.denied.has(stem) && !sentence.affirmed.has(stem));
  if (deniedThere.length > 0 && !deniedThere.some(isDoubted(claim, sentence))) {
    return { caveat: "The summary adds a negation.", isFlat: deniedThere.length === claim.stems.size };
  }
  const has = (word: RegExp, not: RegExp, { text }: Reading) => word.test(text) && !not.test(text);
  const isOpposed = OPPOSITES.some(
    ([a, b]) => (has(a, b, claim) && has(b, a, sentence)) || (has(b, a, claim) && has(a, b, sentence)),
  );
  // "Never drop it" and "keep it" agree.
  if (isOpposed && claim.denied.size > 0 === deniedThere.length > 0) {
    return { caveat: "The summary may say the opposite.", isFlat: false };
  }
  const isWeakened = FIRM.test(claim.text) && claim.language === "English" && !OBLIGING.test(sentence.text);
  return isWeakened ? { caveat: "The summary does not give it as a rule.", isFlat: false } : undefined;
}

/** The sentences that share words with a claim, best first. A word weighs more the rarer it is in the summary. */
function ranked({ stems }: Claim, { sentences, holding }: Summary) {
  const weightOf = (stem: string) => Math.log(1 + sentences.length / (1 + (holding.get(stem)?.length ?? 0)));
  const whole = sumOf([...stems], weightOf);
  const found = new Map<Reading, { sentence: Reading; share: number; words: number }>();
  let anywhere = 0;
  for (const stem of stems) {
    const share = weightOf(stem) / whole;
    if (holding.has(stem)) anywhere += share;
    for (const sentence of holding.get(stem) ?? []) {
      const sum = found.get(sentence) ?? { share: 0, words: 0 };
      found.set(sentence, { sentence, share: sum.share + share, words: sum.words + 1 });
    }
  }
  const closest = [...found.values()].sort(
    (a, b) => b.share - a.share || a.sentence.text.length - b.sentence.text.length,
  );
  return { closest, anywhere };
}

/** Fewer words than this meet in any long summary by chance. */
const TELLING_WORDS = 3;
const MANY_WORDS = 5;
const NAME = /^[!-~]+$/;

export const isTelling = ({ stems, bare }: Claim): boolean =>
  stems.size > 1 || bare.trim().split(" ").length > TELLING_WORDS;

/** Whether a sentence gives a few words as a quotation, and does not merely contain them. */
const quotes = (sentence: string, bare: string) =>
  sentence.split(/["“”„「」]|:\s/).some((piece) => bareText(piece) === bare);

/** `isFirstHand` where the summary was written with the statement itself in view, and not from an earlier summary. */
export function judge(claim: Claim, parts: readonly Part[], isFirstHand: boolean): Judgement {
  const summary = summaryOf(parts);
  const agrees = (sentence: Reading) => !conflictWith(claim, sentence);

  if (summary.bare.includes(claim.bare)) {
    const holding = summary.sentences.filter(({ bare }) => bare.includes(claim.bare));
    const quoting = holding.find(
      (each) =>
        (quotes(each.text, claim.bare) && each.denied.size <= claim.denied.size) || (isTelling(claim) && agrees(each)),
    );
    if (quoting) return { verdict: "quoted", sentence: quoting.text };
    // It runs over several sentences.
    if (holding.length === 0) return { verdict: "quoted", sentence: ranked(claim, summary).closest[0]?.sentence.text };
  }

  const { closest, anywhere } = ranked(claim, summary);
  const [best] = closest;
  const sentence =
    best && (best.words >= TELLING_WORDS || best.share >= THRESHOLDS.goneInstruction) ? best.sentence.text : undefined;
  const language = claim.language ?? summary.language;
  if (language === "other" || (summary.language && language !== summary.language)) {
    const caveat =
      language === summary.language ? "Only quotes are known in this language." : "The summary is in another language.";
    return { verdict: "unsure", sentence, caveat };
  }
  if (claim.stems.size === 0) return { verdict: "unsure", caveat: "It has too few words to judge by." };

  const isLenient = isFirstHand && claim.firmness < FIRMEST;
  const alike = closest.filter(
    ({ share, words }) => share >= (isLenient && words >= MANY_WORDS ? THRESHOLDS.keptAtFirstHand : THRESHOLDS.kept),
  );
  const fewest = isFirstHand
    ? Math.min(TELLING_WORDS, Math.max(claim.stems.size, claim.denied.size > 0 ? 1 : 2))
    : TELLING_WORDS;
  const kept = alike.find((each) => agrees(each.sentence));
  const conflict = alike[0] && conflictWith(claim, alike[0].sentence);
  const isContradicted = conflict?.isFlat && kept?.share !== best?.share;
  if (kept && kept.words >= fewest && !isContradicted && !NAME.test(claim.text)) {
    return { verdict: "reworded", sentence: kept.sentence.text };
  }
  if (conflict) {
    const isCertain =
      conflict.isFlat && !kept && claim.stems.size > 1 && claim.stems.size - (best?.words ?? 0) <= claim.numbers.size;
    return { verdict: isCertain ? "gone" : "unsure", sentence, caveat: conflict.caveat };
  }

  const faint = claim.firmness > 0 ? THRESHOLDS.goneInstruction : THRESHOLDS.goneOther;
  // A long instruction may live on in a sentence that has only a small share of it.
  const isRetold = claim.firmness > 0 && (best?.words ?? 0) > TELLING_WORDS && (best?.share ?? 0) >= faint / 2;
  const isGone = isFirstHand ? anywhere < THRESHOLDS.goneAtFirstHand : !isRetold && (best?.share ?? 0) < faint;
  return { verdict: isGone ? "gone" : "unsure", sentence };
}
