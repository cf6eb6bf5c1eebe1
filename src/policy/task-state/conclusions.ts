import { CONCLUSION } from "../../summarize/offline-extract";
import { memoizeWeakly } from "../../transcript/lists";
import type { Message } from "../../transcript/message";
import { headOf, oneLine, sentencesOf, spokenText } from "../../transcript/text";

const LONGEST_CONCLUSION = 240;
const SHORTEST_CONCLUSION = 20;
const CONCLUSIONS_PER_MESSAGE = 3;
const SCANNED_CHARACTERS = 6000;

const FINDING = /\b(so|therefore|caused by|instead of|confirms|shows|ruled out|decision|the cause)\b/i;
const INTENTION = /^(?:(?:now|next|first|so),? )?(?:let me|let['’]s|i['’]ll|i will|(?:i|we) need to)\b|[?:]$/i;

const OBSERVATION = /\d|\b(but|only|not|no)\b/i;
const LIST_STEP = /^(?:\d+[.)]|[-*] \[[ x]\]) /i;

const isStatement = (sentence: string) =>
  sentence.length >= SHORTEST_CONCLUSION && !INTENTION.test(sentence) && !LIST_STEP.test(sentence);

const concludes = (sentence: string) => CONCLUSION.test(sentence) || FINDING.test(sentence);

/** The sentences in which a reply says what it found or decided. */
export const conclusionsOf = memoizeWeakly((reply: Message): string[] => {
  const statements = sentencesOf(headOf(spokenText(reply.parts), SCANNED_CHARACTERS)).filter(isStatement);
  const observations = statements.filter((sentence) => OBSERVATION.test(sentence));
  return [...new Set([...statements.filter(concludes), ...observations])]
    .slice(0, CONCLUSIONS_PER_MESSAGE)
    .map((sentence) => oneLine(sentence.replace(/^[-*#]+ /, ""), LONGEST_CONCLUSION));
});
