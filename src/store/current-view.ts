import type { SavedView } from "../export/saved-view";
import { selectionAcrossRuns, useChoices } from "./choices";
import { currentFile } from "./file";

export function currentView(): SavedView {
  const { mode, policy, call, step, tab, query, sizing, grouping } = useChoices.getState();
  const { conversation } = currentFile().outline;
  return { conversation, mode, policy, call, step, selected: selectionAcrossRuns(), tab, query, sizing, grouping };
}
