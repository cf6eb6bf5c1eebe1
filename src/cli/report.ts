import { neededFactsOf } from "../analysis/findings/needed-facts";
import { reportedOf } from "../run/recorded";
import { isEstimated } from "../run/view-at";
import { sumOf } from "../transcript/lists";
import { acted, freedBy } from "../transcript/run";
import { factsOf } from "../transcript/transcript";
import { parseArguments } from "./arguments";
import { type LoadedRun, loadRun, RUN_OPTIONS } from "./load-run";
import { reportText } from "./report-text";
import { checkExpected, type PhraseTrace, tracePhrases, traceText } from "./traces";

function reportOf({ transcript, metered, run, limitAssumed }: LoadedRun, traces: PhraseTrace[]) {
  const facts = neededFactsOf(metered, run);
  const reported = reportedOf(metered);
  return {
    format: transcript.format,
    warnings: transcript.warnings,
    conversations: transcript.conversations.length,
    transcript: factsOf(transcript),
    run: {
      kind: run.kind,
      model: metered.conversation.model ?? null,
      budget: run.budget,
      limitAssumed,
      estimated: isEstimated(metered, run),
      scale: run.scale,
      offlineExtracts: run.kind === "simulated" ? run.summaries.length : 0,
    },
    calls: run.calls.map(({ tokens, steps }, index) => ({
      call: index + 1,
      tokens,
      reported: reported[index] ?? null,
      overBudget: tokens > run.budget,
      steps: steps.filter(acted).map((step) => ({ strategy: step.cause, freed: freedBy(step) })),
    })),
    // The last call has not been made, so it is no part of the bill.
    totals: {
      inputTokens: sumOf(run.calls.slice(0, -1), (call) => call.tokens),
      cost: null,
      neededFacts: facts.needed,
      neededFactsInView: facts.inView,
    },
    traces: traces.map(({ phrase, report }) => ({
      phrase,
      spans: report.chapters.map(({ from, to, state }) => ({ from, to, state })),
    })),
  };
}

export type Report = ReturnType<typeof reportOf>;

export async function report(args: string[]): Promise<number> {
  const phrases = { type: "string", multiple: true } as const;
  const { values, path } = parseArguments(args, {
    ...RUN_OPTIONS,
    json: { type: "boolean" },
    trace: phrases,
    expect: phrases,
  });
  const { trace = [], expect = [] } = values;
  const loaded = await loadRun(path, values);
  const traces = tracePhrases(loaded, [...trace, ...expect]);
  const result = reportOf(loaded, traces);
  const prose = () =>
    [reportText(result), ...traces.map((each) => traceText(each, loaded.transcript.formatName))].join("\n\n");
  console.log(values.json ? JSON.stringify(result, null, 2) : prose());
  return checkExpected(traces.filter(({ phrase }) => expect.includes(phrase)));
}
