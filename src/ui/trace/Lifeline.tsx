import { callName, callsText, outcomeText, verdictText } from "../../analysis/trace/trace-words";
import { outcomeOf, type VerdictSpan } from "../../analysis/verdict/verdicts";
import { useSceneField, useTrace } from "../common/use-scene";

/** A statement's life in a few words, in its colour. */
export function Outcome({ verdicts, text = outcomeText(verdicts) }: { verdicts: VerdictSpan[]; text?: string }) {
  const { verdict, judgedBy } = outcomeOf(verdicts) ?? {};
  return (
    <span className="outcome" data-verdict={verdict}>
      <span className="swatch" />
      {text}
      {judgedBy && ", as a model judged"}
    </span>
  );
}

/** Spans on the timeline's own scale. Each runs up to the call at which the next begins. */
export function Lifeline({ spans, isLabelled }: { spans: VerdictSpan[]; isLabelled?: boolean }) {
  const last = useSceneField("run").tokens.length;
  const describe = (span: VerdictSpan) => `${callsText(span, last)}: ${verdictText(span)}`;
  const at = (call: number) => (100 * (Math.min(call, last) - 1)) / Math.max(1, last - 1);
  return (
    <span
      className={isLabelled ? "lifeline labelled" : "lifeline"}
      role="img"
      aria-label={spans.map(describe).join("; ")}
    >
      {spans.map((span) => (
        <span
          key={span.from}
          data-verdict={span.verdict}
          title={describe(span)}
          style={{ left: `${at(span.from)}%`, width: `${at(span.to + 1) - at(span.from)}%` }}
        >
          {isLabelled && (
            <span className="lifeline-label">
              <span>{verdictText(span)}</span>
              <span> from {callName(span.from, last)}</span>
            </span>
          )}
        </span>
      ))}
    </span>
  );
}

export function TimelineLifeline() {
  const trace = useTrace();
  return trace?.said ? <Lifeline spans={trace.segments} isLabelled /> : null;
}
