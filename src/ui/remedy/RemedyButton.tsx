import { useState } from "react";
import { CODING_AGENTS } from "../../analysis/remedy/coding-agents";
import type { Statement } from "../../analysis/verdict/statements";
import { Button } from "../common/controls";
import { useOutline, useSceneField } from "../common/use-scene";
import { RemedyDialog } from "./RemedyDialog";

/** Set where the run on screen is the log of a coding agent, which has remedies of its own and no pins. */
export function useCodingAgent() {
  const agent = CODING_AGENTS[useOutline().format];
  return useSceneField("run").kind === "recorded" ? agent : undefined;
}

interface Props {
  about?: Statement;
  small?: boolean;
  primary?: boolean;
}

export function RemedyButton({ about, small, primary = true }: Props) {
  const agent = useCodingAgent();
  const { formatName } = useOutline();
  // The scene sends a new copy of the statement with every answer.
  const [opened, setOpened] = useState<{ about?: Statement }>();
  if (!agent) return null;
  return (
    <>
      <Button primary={primary} small={small} onClick={() => setOpened({ about })}>
        What to do in {formatName}…
      </Button>
      {opened && <RemedyDialog agent={agent} about={opened.about} onClose={() => setOpened(undefined)} />}
    </>
  );
}
