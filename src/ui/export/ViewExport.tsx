import { useCallback } from "react";
import { overBudgetCause } from "../../analysis/step-words";
import { TARGETS, type TargetId } from "../../export/targets";
import { exact } from "../../transcript/numbers";
import { Dialog } from "../common/Dialog";
import { withoutExtension } from "../common/download";
import { Section } from "../common/Section";
import { useAnswer } from "../common/use-answer";
import { useScene } from "../common/use-scene";
import { FaithfulOutput } from "./FaithfulOutput";
import { stepText } from "./scene-words";

export function ViewExport({ target, onClose }: { target: TargetId; onClose(): void }) {
  const scene = useScene();
  const { file, spec, moment, run, view, floor } = scene;
  const result = useAnswer(
    useCallback(() => file.engine.exportView(spec, moment, target), [file, spec, moment, target]),
  );
  const { name, extension, mediaType } = TARGETS[target];
  const when = stepText(scene);
  const isOver = view.tokens > run.budget;
  const cause = when === "as sent" ? `: ${overBudgetCause(view.tokens, floor, run)}` : "";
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
        <FaithfulOutput
          text={result.text}
          fileName={`${withoutExtension(file.source.name)}.call-${moment.call}.${extension}`}
          mediaType={mediaType}
        />
      )}
    </Dialog>
  );
}
