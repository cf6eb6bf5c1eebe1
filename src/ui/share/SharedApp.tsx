import { useEffect } from "react";
import { type Choices, NO_QUERY, useChoices } from "../../store/choices";
import { currentFile } from "../../store/file";
import { remarkOn } from "../../store/notice";
import { Status } from "../shell/Status";
import Workspace from "../workspace/Workspace";

const needsText = ({ mode, tab, query }: Choices) =>
  mode === "tune" || tab === "trace" || tab === "findings" || query.text !== "";

/** On filler these would report that nothing was said, needed or lost. */
function refuseWhatNeedsText(now: Choices, { mode, tab }: Choices) {
  if (!needsText(now)) return;
  useChoices.setState({ mode: now.mode === "tune" ? mode : now.mode, tab, query: NO_QUERY });
  remarkOn({ title: "This file holds no text", text: "Trace, Findings and Tune need it. Ask for a redacted file." });
}

export function SharedApp() {
  const isShape = currentFile().outline.shared?.privacy === "shape";
  useEffect(() => (isShape ? useChoices.subscribe(refuseWhatNeedsText) : undefined), [isShape]);
  return (
    <>
      <Workspace />
      <Status />
    </>
  );
}
