import { at, groupBy, sumOf } from "../../transcript/lists";
import type { Run } from "../../transcript/run";
import type { Waste } from "./finding";
import { labelOf, successivePairs, type ToolResult } from "./tool-results";

/** A result sent from one call up to, and not including, another. */
interface Burden {
  result: ToolResult;
  from: number;
  until: number;
  counterpart?: ToolResult;
}

const FEWEST_TOKENS = 100;
const LEAST_SHARE = 0.008;
/** Every long run has a costliest result. It is news only where it is large, and a real part of the whole. */
const COSTLY = { fewestTokens: 500, leastShare: 0.025, fewestCalls: 3 };

function callsCovered(burdens: Burden[]): number {
  let covered = 0;
  let reached = 0;
  for (const { from, until } of burdens.toSorted((a, b) => a.from - b.from)) {
    covered += Math.max(0, until - Math.max(from, reached));
    reached = Math.max(reached, until);
  }
  return covered;
}

const carriedBy = ({ result, from, until }: Burden) => result.whole.tokens * (until - from);

/** A costly result may have earned its place; a second copy has not. */
const weightOf = ({ kind, carried }: Waste) => (kind === "costly result" ? carried / 4 : carried);

/** Duplicate, superseded and costly results, the dearest first. A result counts towards one finding at most. */
export function waste(results: ToolResult[], run: Run): Waste[] {
  // The last call has not been made, and has cost nothing.
  const lastCall = run.calls.length;
  const sent = sumOf(run.calls.slice(0, -1), ({ tokens }) => tokens);
  const claimed = new Set<ToolResult>();

  const findingsFor = (kind: Waste["kind"], burdens: Burden[], causeOf: (result: ToolResult) => unknown): Waste[] => {
    const paid = burdens
      .map((burden) => ({ ...burden, until: Math.min(burden.until, lastCall) }))
      .filter(({ result, from, until }) => from < until && !claimed.has(result));
    return [...groupBy(paid, ({ result }) => causeOf(result)).values()].flatMap((group) => {
      const carried = sumOf(group, carriedBy);
      if (carried < LEAST_SHARE * sent) return [];
      for (const { result, counterpart = result } of group) {
        claimed.add(result);
        if (kind === "duplicate result") claimed.add(counterpart);
      }
      const { result, from, counterpart } = at(group, 0);
      return {
        kind,
        call: from,
        message: result.message,
        label: labelOf(result),
        results: group.length,
        tokens: sumOf(group, (burden) => burden.result.whole.tokens),
        calls: callsCovered(group),
        carried,
        share: carried / sent,
        counterpart: counterpart?.message,
      };
    });
  };

  const comparable = results.filter(({ text }) => text !== undefined);
  const isSizeable = ({ whole }: ToolResult) => whole.tokens >= FEWEST_TOKENS;
  const whileBothAreSent = (result: ToolResult, counterpart: ToolResult): Burden => ({
    result,
    counterpart,
    from: Math.max(result.whole.from, counterpart.whole.from),
    until: Math.min(result.whole.until, counterpart.whole.until),
  });

  const duplicates = successivePairs(comparable.filter(isSizeable), ({ text = "" }) => text).map(({ earlier, later }) =>
    whileBothAreSent(later, earlier),
  );
  const superseded = successivePairs(comparable, ({ request }) => request)
    .filter(({ earlier, later }) => isSizeable(earlier) && !later.isError && earlier.text !== later.text)
    .map(({ earlier, later }) => whileBothAreSent(earlier, later));
  const costly = results
    .map((result) => ({ result, from: result.whole.from, until: Math.min(result.whole.until, lastCall) }))
    .filter(
      ({ result, from, until }) => result.whole.tokens >= COSTLY.fewestTokens && until - from >= COSTLY.fewestCalls,
    )
    .filter((burden) => carriedBy(burden) >= COSTLY.leastShare * sent);

  return [
    ...findingsFor("duplicate result", duplicates, ({ text }) => text),
    ...findingsFor("superseded result", superseded, ({ request }) => request),
    ...findingsFor("costly result", costly, (result) => result),
  ].sort((a, b) => weightOf(b) - weightOf(a));
}
