import { useCallback, useState } from "react";
import type { Remark, RemarksPage } from "../../analysis/trace/remarks";
import { PRESENCE_WORDS } from "../../analysis/trace/trace-words";
import { goToCall, useChoices } from "../../store/choices";
import { select } from "../../store/navigation";
import { tracePhrase } from "../../store/trace";
import { counted } from "../../transcript/numbers";
import { useAnswer } from "../common/use-answer";
import { useSceneField } from "../common/use-scene";
import { Lifeline } from "./Lifeline";
import { Words } from "./Words";

const PAGE = 40;

function follow({ item, phrase, spans }: Remark) {
  const from = spans.at(-1)?.from ?? 1;
  if (useChoices.getState().call < from) goToCall(from);
  select(item);
  tracePhrase(phrase);
}

function tallyOf(counts: RemarksPage["counts"], total: number): string {
  const fates = (["absent", "unknown", "summary"] as const).flatMap((state) =>
    counts[state] ? [`${counts[state]} ${PRESENCE_WORDS[state]}`] : [],
  );
  return `${counted(total, "message")}; by the last call, ${fates.join(", ") || "none lost"}.`;
}

export function Remarks() {
  const { engine } = useSceneField("file");
  const spec = useSceneField("spec");
  const [shown, setShown] = useState(PAGE);
  const page = useAnswer(useCallback(() => engine.remarks(spec, shown), [engine, spec, shown]));
  if (!page) return null;
  const { remarks, counts, total } = page;
  const isMarked = remarks.some(({ words }) => words.length > 1);
  return (
    <section className="stack" aria-label="What the person said">
      <h2 className="headline">What the person said</h2>
      <p className="muted">{tallyOf(counts, total)} Pick one to trace it, or type any phrase above.</p>
      {isMarked && (
        <p className="note remark-key">
          “Absent” means the exact wording is gone. The summary's closest sentence has <mark>these words</mark>, but not{" "}
          <del>these</del>.
        </p>
      )}
      {remarks.map((remark) => (
        <button key={remark.item} type="button" className="card remark" onClick={() => follow(remark)}>
          <span className="row note">
            Message {remark.item + 1}{" "}
            <span className={remark.state === "absent" ? "push alert" : "push"}>
              {remark.state === "verbatim"
                ? "in view"
                : `${PRESENCE_WORDS[remark.state]} from call ${remark.spans.at(-1)?.from}`}
            </span>
          </span>{" "}
          <span>
            <Words words={remark.words} strikesLost />
          </span>
          <Lifeline spans={remark.spans} />
        </button>
      ))}
      {total > remarks.length && (
        <button type="button" className="button" onClick={() => setShown(shown + PAGE * 5)}>
          Show more
        </button>
      )}
    </section>
  );
}
