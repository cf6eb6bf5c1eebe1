import { uniqBy } from "es-toolkit";
import type { Metered } from "../../meter/record";
import { at, maxOf } from "../../transcript/lists";
import type { Run } from "../../transcript/run";
import { firstCallAfter } from "../../transcript/structure";
import { type Depth, depthOf } from "../trace/trace-report";
import {
  doubtSentence,
  eventSentence,
  lossSentence,
  noRuleSentence,
  onsetOf,
  othersSentence,
  remarksSentence,
  restSentence,
  scopeSentence,
  summaryCalls,
} from "./answer-words";
import { holdersOf } from "./follow";
import { readingOf } from "./reading";
import { type Corrections, type FollowedStatement, saidIn } from "./said";
import { firstLoss, IN_SUMMARY, IN_VIEW, troubleOf, UNSURE } from "./verdicts";

/** What a session lost, for the top of the screen and of a report. */
export interface Answer {
  /** What was done to the history. */
  event: string;
  /** What that did to what the person typed. */
  loss: string;
  /** What places the loss, or else the last summary, in the person's day. */
  occasion?: Occasion;
  /** Why the worst verdict is no more than unsure. */
  doubt?: string;
  /** About the instructions that `loss` does not count, and the rest of what the person typed. */
  remark?: string;
  /** The few statements most worth a look. One that never left the view has its depth at the end. */
  leading: (FollowedStatement & { depth?: Depth })[];
  /** How many statements `loss` counts as lost or doubtful. */
  lostOrUnsure: number;
  instructions: number;
  /** The reply that broke the first of them, and the first call that holds that reply. */
  breach?: { reply: number; call: number };
}

export interface Occasion {
  call: number;
  /** Milliseconds since the epoch. */
  time?: number;
  /** The last thing of substance that the person typed before the call. */
  typed?: string;
}

/** What is known of a sample: its instruction, and the index of the reply that breaks it. */
export interface Story {
  rule: string;
  brokenBy: number;
}

const MOST_LEADING = 3;
const FEWEST_TELLING_WORDS = 3;
const MOST_CHARACTERS_SHOWN = 150;

export const worstFirst = (statements: FollowedStatement[]): FollowedStatement[] =>
  statements.toSorted((a, b) => troubleOf(b) - troubleOf(a) || b.firmness - a.firmness);

const standsAlone = ({ text }: FollowedStatement) =>
  readingOf(text).stems.size >= FEWEST_TELLING_WORDS && !text.endsWith(":");

/** A reader gets most from a firm statement that stands on its own and fits on the screen. */
function worthOf(statement: FollowedStatement): number {
  const { text, firmness } = statement;
  if (!standsAlone(statement)) return firmness;
  return firmness + (text.length > MOST_CHARACTERS_SHOWN || text.endsWith("?") ? 1 : 2);
}

/** Nobody remembers a session by its call numbers. A simulated call never took place, so it has no occasion. */
function occasionOf({ conversation, structure }: Metered, run: Run, said: FollowedStatement[], call?: number) {
  if (call === undefined || run.kind === "simulated") return undefined;
  const reply = at(structure.callEnds, call - 1);
  const time = conversation.messages[reply]?.time;
  const typed = said.findLast((each) => each.message < reply && standsAlone(each))?.text;
  return reply < conversation.messages.length && (time || typed) ? { call, time, typed } : undefined;
}

export function answerOf(metered: Metered, run: Run, corrections: Corrections, harness: string, story?: Story): Answer {
  const isRule = ({ text }: FollowedStatement) => text === story?.rule;
  const bestFirst = (statements: FollowedStatement[]) =>
    statements.toSorted((a, b) => Number(isRule(b)) - Number(isRule(a)) || worthOf(b) - worthOf(a));
  const said = saidIn(metered, run, corrections).map(({ follow }) => follow());
  const instructions = said.filter(({ firmness }) => firmness > 0);
  // What is said again counts once, and not at all beside the instruction that it repeats.
  const others = uniqBy([...instructions, ...said], ({ text }) => text).filter(
    ({ firmness, verdicts }) => !firmness && verdicts.at(-1)?.verdict === "gone",
  );
  const worst = maxOf(instructions, troubleOf);
  const troubled = worst < UNSURE ? [] : instructions.filter((each) => troubleOf(each) === worst);
  // What was lost comes before what a summary kept, even if it is only a question.
  const othersLead = !story && others.length > 0 && (worst === IN_SUMMARY || instructions.length === 0);
  const leading = bestFirst(
    othersLead ? others : instructions.filter((each) => isRule(each) || troubleOf(each) === worst),
  );
  const counted = othersLead ? others : troubled;
  const example = leading.find((each) => counted.includes(each));
  const rest = instructions.filter((each) => troubleOf(each) < worst);
  const remarks = othersLead
    ? [noRuleSentence(others)]
    : [example && restSentence(rest, run), remarksSentence(others), !example && scopeSentence(run)];
  return {
    event: eventSentence(metered, run, harness, troubled),
    loss: othersLead ? othersSentence(others, run) : lossSentence(instructions, run),
    occasion: occasionOf(metered, run, said, example ? onsetOf(example) : summaryCalls(run).at(-1)),
    doubt: worst === UNSURE ? doubtSentence(metered, run, troubled) : undefined,
    remark: remarks.filter(Boolean).join(" ") || undefined,
    leading: leading.slice(0, MOST_LEADING).map((each) => ({
      ...each,
      depth:
        troubleOf(each) === IN_VIEW
          ? depthOf(metered, run, holdersOf(metered, run, each), run.calls.length)
          : undefined,
    })),
    lostOrUnsure: counted.length,
    instructions: instructions.length,
    breach:
      story && leading.some((each) => isRule(each) && firstLoss(each.verdicts))
        ? { reply: story.brokenBy, call: firstCallAfter(metered.structure, story.brokenBy) }
        : undefined,
  };
}
