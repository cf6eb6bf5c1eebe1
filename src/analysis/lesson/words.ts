import { brief, exact, listText, plural } from "../../transcript/numbers";
import { freedBy } from "../../transcript/run";
import { moneyText } from "../cost/cost-words";
import type { Score } from "../score";
import type { StepSummary } from "../step-summary";
import { spanAt } from "../trace/lifeline";
import { callName, outcomeText, VERDICT_WORDS } from "../trace/trace-words";
import { firstLoss, type VerdictSpan } from "../verdict/verdicts";

export interface StopWords {
  title: string;
  text: string;
  costs?: string;
}

/** What every stop of one lesson shares. */
export interface Setting {
  budget: number;
  /** The call at which the strategies are compared. */
  call: number;
  lastCall: number;
  isEstimated: boolean;
}

/** How one policy does. */
export interface Result {
  score: Pick<Score, "overBudget" | "summarizerCalls" | "offlineExtracts" | "inputTokens" | "modelledMoney">;
  verdicts: VerdictSpan[];
}

export const sizeText = ({ isEstimated }: Setting, tokens: number): string =>
  `${isEstimated ? "≈" : ""}${brief(tokens)}`;

/** Where the model has no price, the tokens stand in for the money. */
export const billText = (setting: Setting, { modelledMoney, inputTokens }: Result["score"]): string =>
  modelledMoney === null ? `${sizeText(setting, inputTokens)} tokens` : `≈${moneyText(modelledMoney)}`;

export const fitText = ({ overBudget }: Result["score"]): string =>
  overBudget === 0 ? "all fit" : `${exact(overBudget)} over budget`;

function billSentence(setting: Setting, { score }: Result): string {
  const fit = score.overBudget === 0 ? "every call fits" : `${plural(score.overBudget, "call")} would still not fit`;
  return `The session comes to ${billText(setting, score)}, and ${fit}.`;
}

export function fillsWords(setting: Setting, overflow?: { call: number; tokens: number }): StopWords {
  const window = `a simulated window of ${exact(setting.budget)} tokens`;
  const ending = overflow
    ? `In ${window}, ${callName(overflow.call, setting.lastCall)} needs ${sizeText(setting, overflow.tokens)}. Something has to go.`
    : `This session is so short that it fits ${window}.`;
  return {
    title: "The window fills",
    text: `Every call sends the whole history again. Each tile is a message, as large as its tokens, and a pinned one always stays. ${ending}`,
  };
}

/** `isBroken` where someone has named the reply, made at the setting's call, that broke the rule. */
export function breaksWords({ call, lastCall }: Setting, verdicts: VerdictSpan[], isBroken: boolean): StopWords {
  const then = spanAt(verdicts, call);
  const loss = isBroken ? then?.verdict === "gone" && then : firstLoss(verdicts);
  const lost =
    loss &&
    `${loss.summary === undefined ? "The rule left the view" : "A summary left the rule out"} at ${callName(loss.from, lastCall)}`;
  if (isBroken) {
    const cause = lost
      ? `${lost}, so at call ${call} the model no longer had it.`
      : `At call ${call} the rule was ${VERDICT_WORDS[then?.verdict ?? "unsure"]}, so a loss may not be the cause.`;
    return { title: "The agent breaks the rule", text: `This is what the log records. ${cause}` };
  }
  return lost
    ? { title: "The agent loses the rule", text: `This is what the log records. ${lost}, and nothing told the model.` }
    : {
        title: "What happened to the rule",
        text: "The log records no certain loss of this rule. The next stops show what each strategy would do to it.",
      };
}

export const windowWords = (setting: Setting, result: Result): StopWords => ({
  title: "A sliding window",
  text: "When the view nears the budget, the oldest messages are dropped. Age is all that counts, so a rule goes like anything else.",
  costs: `It calls no model, and loses whole messages. ${billSentence(setting, result)}`,
});

export const compactWords = (setting: Setting, result: Result, hasResults: boolean): StopWords => ({
  title: "Compact tool results",
  text: hasResults
    ? "Old tool results shrink to one-line references, and the conversation stays. Only so much can be freed this way."
    : "Old tool results shrink to one-line references, and the conversation stays. This session has none to compact.",
  costs: `It calls no model, but the agent may have to fetch a result again. ${billSentence(setting, result)}`,
});

const modelCallsText = (count: number) =>
  count === 0 ? "It calls no model" : `It takes ${plural(count, "model call")}`;

/** `recorded` are the rule's verdicts in the log itself. */
export function summaryWords(setting: Setting, result: Result, recorded: VerdictSpan[]): StopWords {
  const { summarizerCalls, offlineExtracts } = result.score;
  const contrast =
    firstLoss(recorded)?.summary === undefined
      ? "A model's summary may differ."
      : "In the log, the agent's own summary left it out.";
  const caveat = offlineExtracts > 0 ? ` Here an extract (no model) stands in. ${contrast}` : "";
  return {
    title: "Summaries",
    text: `A model rewrites the old messages in brief, and decides each time whether the rule matters.${caveat}`,
    costs: `${modelCallsText(summarizerCalls)}, and loses detail. ${billSentence(setting, result)}`,
  };
}

export const pinWords = (setting: Setting, result: Result, pinned: number): StopWords => ({
  title: "A pin",
  text: "No strategy may touch a pinned message. A pin frees nothing, so this is the sliding window again, with the rule's message pinned.",
  costs: `Its ${sizeText(setting, pinned)} tokens go with every call, and someone has to know what to pin. ${billSentence(setting, result)}`,
});

/** `recalled` is the size of what comes back, unless the rule's message never left. */
export function memoryWords(setting: Setting, recalled?: number): StopWords {
  const at = callName(setting.call, setting.lastCall);
  const ending = recalled
    ? `Here the agent recalls the rule's message at ${at}.`
    : `At ${at} the rule's message has not left, so there is nothing to recall.`;
  return {
    title: "Memory with recall",
    text: `Whatever the sliding window drops is stored outside the window, where the agent can look it up. ${ending}`,
    costs: `A recall takes a tool call${recalled ? ` and ${sizeText(setting, recalled)} tokens` : ""}. The agent has to think of asking, and one that has forgotten a rule has no reason to.`,
  };
}

export const recallText = ({ call, lastCall }: Setting, verdicts: VerdictSpan[]): string =>
  `${outcomeText(verdicts)}; back at ${callName(call, lastCall)} if the agent asks`;

const DEEDS: Record<string, string> = {
  compact: "compacting",
  window: "the sliding window",
  summarize: "a summary, which also reads what was dropped,",
  clip: "clipping",
};

/** `steps` are those that acted at `call`. */
export function hierarchyWords(setting: Setting, result: Result, call: number, steps: StepSummary[]): StopWords {
  const deeds = steps.map((step) => `${DEEDS[step.cause]} frees ${sizeText(setting, freedBy(step))}`);
  const example =
    deeds.length > 0 ? ` At ${callName(call, setting.lastCall)} the view nears the budget: ${listText(deeds)}.` : "";
  return {
    title: "The hierarchy",
    text: `Pin the rule. Then compact, drop and summarize: cheapest first, and only as far as needed.${example}`,
    costs: `${modelCallsText(result.score.summarizerCalls)} here. ${billSentence(setting, result)}`,
  };
}

export const eachWords = ({ call, lastCall }: Setting): StopWords => ({
  title: "Each strategy, at one call",
  text: `This is ${callName(call, lastCall)} under each strategy alone, and under the hierarchy. The rule is pinned in all four, so what differs is what else the model still has.`,
});

export const tableWords = ({ budget }: Setting, hasExtracts: boolean): StopWords => ({
  title: "Side by side",
  text: `The whole session, simulated in ${exact(budget)} tokens. The bills are estimated, with the prompt cache that every cut breaks.${hasExtracts ? " Extracts (no model) stand in for summaries." : ""}`,
});
