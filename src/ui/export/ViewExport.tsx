import { useCallback } from "react";
import { overBudgetCause, stepTitle } from "../../analysis/step-words";
import { TARGETS, type TargetId } from "../../export/targets";
import { MEASURE } from "../../run/view-at";
import { exact } from "../../transcript/numbers";
import { Dialog } from "../common/Dialog";
import { withoutExtension } from "../common/download";
import { Section } from "../common/Section";
import { useAnswer } from "../common/use-answer";
import { useScene } from "../common/use-scene";
import { TextOutput } from "./TextOutput";

export function ViewExport({ target, onClose }: { target: TargetId; onClose(): void }) {
  const { file, spec, moment, run, view, steps, floor } = useScene();
  const result = useAnswer(
    useCallback(() => file.engine.exportView(spec, moment, target), [file, spec, moment, target]),
  );
  const { name, extension, mediaType } = TARGETS[target];
  const step = steps.find(({ id }) => id === moment.step);
  const when = step ? `after ${stepTitle(step)}` : moment.step === MEASURE ? "before any step" : "as sent";
  const isOver = view.tokens > run.budget;
  const cause =
    when === "as sent" ? `: ${overBudgetCause(view.tokens, floor, run.budget, run.kind === "simulated")}` : "";
  return (
    <Dialog title={`Export: ${name}`} width={760} onClose={onClose}>
      <p className="muted">
        The {run.kind} view of call {moment.call}, {when}: {run.estimated && "≈"}
        {exact(view.tokens)} tokens. {isOver && <span className="alert">Over budget{cause}.</span>}
      </p>
      {result && result.repairs.length > 0 && (
        <Section title="Repairs and omissions">
          <ul className="note export-repairs">
            {result.repairs.map((repair) => (
              <li key={repair}>{repair}</li>
            ))}
          </ul>
        </Section>
      )}
      {result && (
        <TextOutput
          text={result.text}
          fileName={`${withoutExtension(file.source.name)}.call-${moment.call}.${extension}`}
          mediaType={mediaType}
        />
      )}
    </Dialog>
  );
}
