import "./answer.css";
import { useCallback } from "react";
import { depthSentence, PARTLY_THERE } from "../../analysis/trace/trace-words";
import type { Answer, Occasion } from "../../analysis/verdict/answer";
import { firstLoss, outcomeOf } from "../../analysis/verdict/verdicts";
import { goToCall, setQuery } from "../../store/choices";
import { traceStatement, useCorrections } from "../../store/instructions";
import { inspect } from "../../store/navigation";
import { exact, plural } from "../../transcript/numbers";
import { useAnswer } from "../common/use-answer";
import { useSceneField } from "../common/use-scene";
import { WHEN } from "../keep/RecentFiles";
import { RemedyButton, useCodingAgent } from "../remedy/RemedyButton";
import { Outcome } from "../trace/Lifeline";
import { OfflineNote } from "../trace/OfflineNote";
import { sampleOf } from "../welcome/samples";

type Leading = Answer["leading"][number];

/** What stands in the instruction's place: the summary's words, or how deep the instruction itself lies. */
function Evidence({ instruction }: { instruction: Leading }) {
  const span = outcomeOf(instruction.verdicts);
  if (!span) return null;
  if (span.verdict === "in-view") return <span className="muted">{depthSentence(instruction.depth)}</span>;
  if (span.verdict === "quoted") return <span className="muted">The summary has it word for word.</span>;
  if (span.sentence) {
    return (
      <span className="muted two-lines" title={span.sentence}>
        {span.verdict === "reworded" ? "The summary says" : "Closest in the summary"}:{" "}
        <q>{span.sentence.replaceAll("**", "")}</q>
      </span>
    );
  }
  const [noSummary, noSentence] =
    span.verdict === "gone"
      ? ["No summary took its place.", "Nothing in the summary comes close."]
      : ["The log does not show what was kept.", PARTLY_THERE];
  return <span className="muted">{span.caveat ?? (span.summary === undefined ? noSummary : noSentence)}</span>;
}

function Breach({ reply, call }: NonNullable<Answer["breach"]>) {
  const visit = () => {
    goToCall(call);
    inspect(reply);
  };
  return (
    <button type="button" className="link alert" onClick={visit}>
      See the reply that broke it
    </button>
  );
}

function When({ call, time, typed }: Occasion) {
  const clauses = [time !== undefined && `on ${WHEN.format(time)}`, typed && `after you typed “${typed}”`];
  const text = `Call ${exact(call)} came ${clauses.filter(Boolean).join(", ")}${typed ? "" : "."}`;
  return (
    <p className="answer-occasion clamp" title={text}>
      {text}
    </p>
  );
}

export function AnswerPanel() {
  const { engine, source } = useSceneField("file");
  const spec = useSceneField("spec");
  const corrections = useCorrections();
  const agent = useCodingAgent();
  const sample = sampleOf(source);
  const answer = useAnswer(
    useCallback(() => engine.answer(spec, corrections, sample), [engine, spec, corrections, sample]),
  );
  const [first] = answer?.leading ?? [];
  return (
    <section
      className="answer"
      aria-label="What was lost"
      aria-busy={!answer}
      data-simulated={spec.policy !== undefined}
    >
      <h2 className="headline">
        {answer && <span className="answer-event">{answer.event} </span>}
        {answer?.loss ?? "Reading what you said…"}
      </h2>
      {answer?.occasion && <When {...answer.occasion} />}
      {answer?.doubt && <p className="answer-remark">{answer.doubt}</p>}
      {answer?.leading.map((instruction) => (
        <button
          key={`${instruction.message} ${instruction.text}`}
          type="button"
          className="answer-row"
          data-verdict={outcomeOf(instruction.verdicts)?.verdict}
          onClick={() => traceStatement(instruction)}
        >
          <q className="two-lines" title={instruction.text}>
            {instruction.text}
          </q>
          <Outcome verdicts={instruction.verdicts} />
          <Evidence instruction={instruction} />
        </button>
      ))}
      {answer?.remark && <p className="answer-remark">{answer.remark}</p>}
      {answer && (
        <div className="row wrap note">
          {first && first.verdicts.at(-1)?.verdict !== "in-view" && (
            <RemedyButton small primary={answer.lostOrUnsure > 0} />
          )}
          {answer.breach && <Breach {...answer.breach} />}
          {first && !agent && (
            <span>Pick one to see why{firstLoss(first.verdicts) && ", and what would have kept it"}.</span>
          )}
          {answer.lostOrUnsure > answer.leading.length && (
            <span>
              {answer.leading.length} of the {exact(answer.lostOrUnsure)} are shown.
            </span>
          )}
          <button type="button" className="link" onClick={() => setQuery({ text: "" })}>
            {first?.firmness && answer.instructions > answer.leading.length
              ? `See all ${plural(answer.instructions, "instruction")}`
              : "See everything you typed"}
          </button>
          <OfflineNote />
        </div>
      )}
    </section>
  );
}
