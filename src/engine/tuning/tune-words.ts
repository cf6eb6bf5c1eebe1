import { minBy } from "es-toolkit";
import { moneyText } from "../../analysis/cost/cost-words";
import { at } from "../../transcript/lists";
import { brief, exact, listText, percent, plural } from "../../transcript/numbers";
import { FEWEST_TO_HOLD_OUT } from "./hold-out";
import { costIn, failuresOf, quoted, totalsOf, type Unit, wordsNoun } from "./standing";
import type { Failure, Finalist, LogScore, Note, Totals, TunedLog, TuneRequest, TuneResult } from "./types";

type Advice = Pick<TuneResult, "headline" | "reasons" | "notes">;
export type Findings = Omit<TuneResult, keyof Advice>;

/** A saving below this share is within the error of the cost model. */
const SMALL_SAVING = 0.05;

export const costText = (cost: number, unit: Unit): string =>
  unit === "dollars" ? `≈${moneyText(cost)}` : `${brief(cost)} input tokens`;

export const failuresText = (failures: Failure[]): string => listText(failures.map(({ text }) => text));

const savingOf = (cost: number, current: number) => (current > 0 ? 1 - cost / current : 0);

function changeText(cost: number, current: number): string {
  const saving = savingOf(cost, current);
  if (Math.abs(saving) < 0.0005) return "the same as";
  return `${percent(Math.abs(saving))} ${saving > 0 ? "less" : "more"} than`;
}

/** Lost words count most, then calls over budget, then facts and cost beside the current policy's. */
export function worstLogOf(
  logs: TunedLog[],
  scores: LogScore[],
  currents: LogScore[],
  unit: Unit,
  request: TuneRequest,
): Finalist["worst"] {
  const rows = logs.map(({ name }, index) => ({ log: name, score: at(scores, index), current: at(currents, index) }));
  type Row = (typeof rows)[number];
  const harms: ((row: Row) => number)[] = [
    ({ score }) => score.lostPhrases.length,
    ({ score }) => score.lostWords,
    ({ score }) => score.overBudget,
    ({ score, current }) => Math.max(0, score.missedFacts - current.missedFacts),
    ({ score, current }) => -savingOf(costIn(unit, score), costIn(unit, current)),
    ({ score }) => score.missedFacts,
  ];
  rows.sort((a, b) => harms.map((harm) => harm(b) - harm(a)).find(Boolean) ?? 0);
  const worst = at(rows, 0);
  const [totals, current] = [totalsOf([worst.score], unit), totalsOf([worst.current], unit)];
  const failures = failuresOf(totals, current, request);
  const faults = failures.length > 0 ? failuresText(failures) : `misses ${plural(totals.missedFacts, "needed fact")}`;
  const cost =
    totals.cost === current.cost ? "" : `; it costs ${changeText(totals.cost, current.cost)} the current policy`;
  return { ...worst, text: faults + cost };
}

/** The figures to judge a policy by: from the logs that were held out, if any were. */
const judged = ({ heldOut, totals }: Finalist): Totals => heldOut?.totals ?? totals;

function reasonsFor(recommended: Finalist, { current, request, unit, logs }: Findings): string[] {
  const [own, before] = [judged(recommended), judged(current)];
  const { overall } = recommended;
  const against = (now: number, was: number, verb: string) =>
    now === was ? "" : `, where the current policy ${verb} ${exact(was)}`;
  const where = recommended.heldOut ? `On the ${plural(own.logs, "held-out log")} it` : "It";
  const everywhere = logs.length > 1 ? `In all ${logs.length} logs it` : "It";
  const noun = wordsNoun(request);
  const lostBefore = against(overall.lostWords, current.overall.lostWords, "loses");
  return [
    `${where} costs ${costText(own.cost, unit)}${own.cost === before.cost ? "" : ` against ${costText(before.cost, unit)}`}.`,
    `${where} misses ${exact(own.missedFacts)} of ${plural(own.neededFacts, "needed fact")}${against(own.missedFacts, before.missedFacts, "misses")}.`,
    overall.words === 0
      ? `There are no ${noun}s to keep.`
      : `${everywhere} loses none of ${plural(overall.words, noun)}${lostBefore}.`,
    ...(request.keep.length > 0 ? [`It keeps ${listText(request.keep.map(quoted))}.`] : []),
    "It never exceeds the budget.",
  ];
}

const heldOutFaultText = ({ heldOut }: Finalist) =>
  `on the logs that it was not chosen on it ${failuresText(heldOut?.failures ?? [])}`;

/** Names the demands that no policy met, or else the ones that could not be met together. */
function whyNothing(closest: Finalist, { trials, request }: Findings): string {
  if (closest.failures.length === 0) {
    return `The closest qualified at first, but ${heldOutFaultText(closest)}. Raise the limit, or leave out its worst log.`;
  }
  const breaks = (kinds: Failure["kind"][]) =>
    trials.every(({ failures }) => failures.some(({ kind }) => kinds.includes(kind)));
  const words = request.words === "everything" ? "everything that the person typed" : "the instructions";
  const narrow = request.words === "everything" ? ", or keep only the instructions" : "";
  const cause = breaks(["budget"])
    ? "Every policy exceeds the budget. Raise the limit."
    : breaks(["budget", "words"])
      ? `No policy fits ${words} into the budget. Raise the limit${narrow}.`
      : breaks(["budget", "words", "phrase"])
        ? "No policy fits the phrases to keep into the budget. Raise the limit, or keep fewer."
        : `Every policy that fits the budget and keeps ${words} misses more needed facts than the current one. Raise the limit, or start from another policy.`;
  return `${cause} The closest ${failuresText(closest.failures)}.`;
}

function notesOn({ recommended, closest, current, logs, unit, trials }: Findings, ruledOut?: Finalist): Note[] {
  const notes: Note[] = [];
  const note = (kind: Note["kind"], text: string) => notes.push({ kind, text });
  if (recommended) {
    const saving = savingOf(judged(recommended).cost, judged(current).cost);
    const faults = [...current.failures, ...(current.heldOut?.failures ?? [])];
    const failures = recommended.heldOut?.failures ?? [];
    if (failures.length > 0) note("held out", `On the logs that it was not chosen on, it ${failuresText(failures)}.`);
    if (saving < 0 && current.failures.length > 0) {
      note(
        "dearer",
        `It saves nothing. The reason to switch is that the current policy ${failuresText(current.failures)}${chosenOnText(current)}.`,
      );
    } else if (saving < SMALL_SAVING && !isCurrent(recommended, current)) {
      const advice =
        faults.length > 0
          ? "Switch for what it keeps, not for the money."
          : "The current policy qualifies too, and is about as good.";
      note(
        "small saving",
        `${saving > 0 ? "The saving is small, and within the error of the cost model." : "It saves nothing."} ${advice}`,
      );
    }
    const cheapest = minBy(
      trials.filter((trial) => trial.failures.length === 0),
      ({ totals }) => totals.cost,
    );
    if (ruledOut) {
      note("passed over", `The first choice was passed over, because ${heldOutFaultText(ruledOut)}.`);
    } else if (cheapest && savingOf(cheapest.totals.cost, recommended.totals.cost) >= 0.0005) {
      const risk = cheapest.policy.pins.system
        ? "qualifies too narrowly to be trusted on other logs"
        : "does not pin the system prompt";
      note(
        "passed over",
        `One that costs ${changeText(cheapest.totals.cost, recommended.totals.cost)} this was passed over, because it ${risk}.`,
      );
    }
  }
  if (logs.length === 1) {
    note(
      "one log",
      "This is fitted to one log, and may not hold on another. With five logs or more, some are held out to test it.",
    );
  } else if (logs.length < FEWEST_TO_HOLD_OUT) {
    note(
      "few logs",
      `This is fitted to ${logs.length} logs and measured on the same ones. With five or more, some are held out to test it.`,
    );
  }
  const extracts = (recommended ?? closest)?.overall.offlineExtracts ?? 0;
  if (extracts > 0) {
    note(
      "extracts",
      `Extracts (no model) stood in for ${plural(extracts, "summary", "summaries")}. A model's would keep other facts.`,
    );
  }
  const unpriced = logs.filter(({ isPriced }) => !isPriced).length;
  if (unit === "tokens")
    note("unpriced", "The model has no price, so policies are ranked by input tokens, which ignores the cache.");
  else if (unpriced > 0) note("unpriced", `The costs leave out ${plural(unpriced, "log")} whose model has no price.`);
  return notes;
}

const chosenOnText = ({ heldOut }: Finalist) => (heldOut ? " on the logs that the choice was made on" : "");

const isCurrent = (finalist: Finalist, current: Finalist) => finalist.policy === current.policy;

/** `ruledOut` is the first choice, if the held-out logs ruled it out. */
export function adviceOn(findings: Findings, ruledOut?: Finalist): Advice {
  const { recommended, closest, current, tried } = findings;
  const notes = notesOn(findings, ruledOut);
  if (!recommended) {
    const text = whyNothing(closest as Finalist, findings);
    const headline = ruledOut
      ? "No policy was found that qualifies on all the logs."
      : `None of the ${exact(tried)} policies that were tried qualifies.`;
    return { headline, reasons: [], notes: [{ kind: "nothing qualifies", text }, ...notes] };
  }
  const change = `costs ${changeText(judged(recommended).cost, judged(current).cost)} the current one`;
  const { heldOut } = recommended;
  const outcome = !heldOut
    ? `qualifies, and ${change}`
    : heldOut.failures.length === 0
      ? `also qualifies on the logs that it was not chosen on, where it ${change}`
      : `${change} on the logs that it was not chosen on, but does not qualify there`;
  const headline = isCurrent(recommended, current)
    ? `Keep the current policy: none of the other ${exact(tried - 1)} that were tried does better.`
    : `The best of ${exact(tried)} policies ${outcome}.`;
  return { headline, reasons: reasonsFor(recommended, findings), notes };
}
