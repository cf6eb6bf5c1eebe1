import { useCallback } from "react";
import { Dialog } from "../common/Dialog";
import { withoutExtension } from "../common/download";
import { useAnswer } from "../common/use-answer";
import { useScene } from "../common/use-scene";
import { FaithfulOutput } from "./FaithfulOutput";

export function MemoryExport({ onClose }: { onClose(): void }) {
  const { file, spec, moment } = useScene();
  const text = useAnswer(useCallback(() => file.engine.exportMemory(spec, moment), [file, spec, moment]));
  return (
    <Dialog title="Export: memory" width={760} onClose={onClose}>
      <p className="muted">
        The originals of everything that has left the view by call {moment.call}, under the keys that references use.
      </p>
      {text && (
        <FaithfulOutput
          text={text}
          fileName={`${withoutExtension(file.source.name)}.memory.json`}
          mediaType="application/json"
        />
      )}
    </Dialog>
  );
}
