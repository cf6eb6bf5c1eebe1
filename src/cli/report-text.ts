import { maxOf } from "../transcript/lists";
import { counted, exact } from "../transcript/numbers";
import type { Report } from "./report";

function callTable({ calls }: Report): string[] {
  const line = (call: string, tokens: string, reported: string, steps: string) =>
    `${call.padStart(6)}${tokens.padStart(11)}${reported.padStart(11)}  ${steps}`.trimEnd();
  const rows = calls.map(({ call, tokens, reported, overBudget, steps }) => {
    const notes = steps.map(({ strategy, freed }) => `${strategy} ${freed < 0 ? "+" : "−"}${exact(Math.abs(freed))}`);
    if (overBudget) notes.push("over budget");
    return line(
      call === calls.length ? "next" : String(call),
      exact(tokens),
      reported ? exact(reported) : "–",
      notes.join(", "),
    );
  });
  return [line("call", "tokens", "reported", "steps"), ...rows];
}

export function reportText(report: Report): string {
  const { format, transcript, conversations, run, calls, totals } = report;
  const about = run.estimated ? "≈" : "";
  const facts: [string, string | false][] = [
    ["File", `${format}, ${counted(transcript.modelCalls, "call")}, ${counted(transcript.messages, "message")}`],
    ["Conversations", conversations > 1 && `${conversations} (choose one with --conversation)`],
    ["Run", run.kind === "recorded" ? "as recorded" : "simulated; the agent's replies stay as recorded"],
    ["Budget", `${exact(run.budget)}${run.limitAssumed ? " (the limit is assumed)" : ""}`],
    ["Peak", `${about}${exact(maxOf(calls, (call) => call.tokens))} tokens`],
    ["Over budget", counted(calls.filter((call) => call.overBudget).length, "call")],
    ["Summaries", run.offlineExtracts > 0 && `${counted(run.offlineExtracts, "offline extract")}, no model's work`],
    ["Input", `${about}${exact(totals.inputTokens)} tokens`],
    [
      "Needed facts",
      totals.neededFacts > 0 && `${exact(totals.neededFactsInView)} of ${exact(totals.neededFacts)} in view`,
    ],
  ];
  const summary = facts.flatMap(([name, value]) => (value ? [name.padEnd(15) + value] : []));
  return [...callTable(report), "", ...summary].join("\n");
}
