import { readingOf } from "./reading";

const anyOf = (words: string) =>
  `(?:${words
    .trim()
    .split(/\s*,\s*/)
    .join("|")})`;

const OPENING = `^(?:${anyOf("ok(?:ay)?, yes, yeah, so, now, and, but, also, then, oh, ah, hm+, well, please, actually, just, great, thanks")}\\b[\\s,:.!-]*)*`;

/** Binds whatever else the sentence does. */
const RULE = new RegExp(
  `\\b${anyOf(`never, always, must(?:n't)?, from now on, going forward, under no, not allowed, make sure, remember, prefer\\w*,
    instead, rather than, no need, avoid, whenever, every time, at (?:most|least), nie, niemals, immer, ab jetzt`)}\\b|必ず|禁止|絶対|常に|必须|务必|始终|不要|一律`,
  "i",
);

/** Work that is over once it is done. */
const ERRAND =
  anyOf(`(?:double |triple |re-?)?check, explain, review, look, take a (?:\\w+ )?look, tell, summari[sz]e, fix,
  investigate, find, search, read, verify, validate, help, try, continue, proceed, go (?:ahead|on|through), commit, push,
  rebase, run, re-?run, debug, clarify, analy[sz]e, see, give me, show me, print, discuss, start, respond, address, update,
  draft, implement, do (?:it|that|this), generate, list, open, build, test`);

const ASKS_FOR_ERRAND = new RegExp(
  `${OPENING}(?:${anyOf("(?:can|could|would|will) (?:you|we), let'?s, let us")} )?(?:${anyOf("please, also, now, just, first, quickly")} )*${ERRAND}\\b`,
  "i",
);

/** A question that puts forward a way of doing things. */
const PROPOSAL =
  /\b(?:(?:can|could|couldn't|can't) (?:we|there)|would it be|we (?:could|can|should)|what if we|how about|why (?:aren't|don't|not))\b/i;

const QUESTION = new RegExp(
  `[?？]\\W*$|[吗呢か]。?$|${OPENING}${anyOf("what(?:'s)?, why, how, where(?:'s)?, which, who, is, isn't, are, does, doesn't, did, do (?:we|you|i), (?:can|could|would) you")}\\b`,
  "i",
);

const DIRECTIVE =
  /\b(?:should(?:n't)?|don'?t|do not|only|keep|stop|let'?s|needs?|wants?|i'd|i like|i (?:still )?feel|too? (?:much|many)|fine|without|use|using)\b|^no\b/i;

const DECISION = /\b(?:should|let'?s|don'?t|do not|only|keep|i'd)\b/i;

/** Tells what happened, or what the person saw. */
const REPORT =
  /\b(?:i(?:'ve| have)? (?:just |also |actually |still )?(?:got|did|had|made|ran|saw|see|lost|reset|\w{3,}ed)|i'm (?:getting|seeing|pretty)|was|were|had|still|fail(?:s|ed|ing)|error|bug|looks?|seems?|thanks?|thank you|good (?:catch|point|job)|well done|makes sense|sorry|lol|works now)\b|:$/i;

/** Tells how something is, as a pasted review does, and asks nothing of anyone. */
const DESCRIPTION = /^(?:The|This|These|However|While|When|Without|Lines?)\b|^(?:\w+ Severity|Instead of .{0,40}:)$/;
const ADDRESSES =
  /\b(?:I|we|you|my|our|your|me|us|please|should\w*|must\w*|never|always|only|needs?|ha(?:s|ve) to|use|keep|not to|don't|do not)\b|, (?!\w*(?:the|it|this))\w+ (?:the|a|an|it|them|all)\b/i;

/** The words in an address ask for nothing. */
const LINK = /\bhttps?:\/\/\S+/g;

/** Agrees to what the agent proposed, and says nothing of its own. */
const ASSENT = new RegExp(`${OPENING}let'?s \\w+ (?:it|this|that|them)(?: too| then| please)?\\W*$`, "i");

export const FIRMEST = 3;

/**
 * How plainly a statement should still bind the agent, from 3 for a rule down to 0 for what is no instruction. It leans
 * towards yes, since a listed one-off is dismissed with a click, while a missed rule is never seen.
 */
export function firmnessOf(statement: string): number {
  const text = statement.replaceAll("’", "'").replace(LINK, "link");
  if (ASSENT.test(text)) return 0;
  // A question or an errand may carry a decision: "Let's keep it in the metadata, can you show me how?"
  const decides = (clause: string) => DECISION.test(clause) && firmnessOfWhole(clause) > 0;
  return firmnessOfWhole(text) || Number(text.split(/, |; | and | - /).some(decides));
}

function firmnessOfWhole(text: string): number {
  const { stems, denied } = readingOf(text);
  const [isRule, isDirective] = [RULE.test(text), DIRECTIVE.test(text)];
  const firmness = isRule || (isDirective && denied.size > 0) ? FIRMEST : isDirective ? 2 : 1;
  if (stems.size < (denied.size > 0 || firmness > 1 ? 1 : 2)) return 0;
  if (QUESTION.test(text))
    return (PROPOSAL.test(text) && (isRule || !ASKS_FOR_ERRAND.test(text))) ||
      (isRule && /\b(?:can|could|would) you\b/i.test(text))
      ? 1
      : 0;
  if (DESCRIPTION.test(text) && !ADDRESSES.test(text)) return 0;
  if (isRule) return firmness;
  if (ASKS_FOR_ERRAND.test(text))
    return /\b(?:don'?t|do not|only|without|before|after|keep)\b/i.test(text) ? firmness : 0;
  return isDirective || PROPOSAL.test(text) || !REPORT.test(text) ? firmness : 0;
}
