import { useEffect } from "react";
import { goToCall, lastCall } from "../../store/choices";
import { moveCall, moveStep, moveToEvent, select, togglePlaying } from "../../store/navigation";
import { TRACE_FIELD } from "../trace/TraceField";

export const SHORTCUTS = [
  { key: "ArrowLeft", does: "Previous call", run: () => moveCall(-1) },
  { key: "ArrowRight", does: "Next call", run: () => moveCall(1) },
  { key: "Home", does: "First call", run: () => goToCall(1) },
  { key: "End", does: "Last call", run: () => goToCall(lastCall()) },
  { key: ",", does: "Previous step", run: () => moveStep(-1) },
  { key: ".", does: "Next step", run: () => moveStep(1) },
  { key: "[", does: "Previous event", run: () => moveToEvent(-1) },
  { key: "]", does: "Next event", run: () => moveToEvent(1) },
  { key: "p", does: "Play or pause", run: togglePlaying },
  { key: "/", does: "Trace a phrase", run: () => document.getElementById(TRACE_FIELD)?.focus() },
  { key: "Escape", does: "Clear the selection", run: () => select(undefined) },
];

const OWNS_ITS_KEYS = "input:not([type=checkbox], [type=file]), textarea, select, dialog, [role=menu], [role=tab]";

function onKeyDown(event: KeyboardEvent) {
  // AltGr, which some layouts need for brackets, reports as Control and Alt together.
  const isCommand = event.metaKey || event.ctrlKey !== event.altKey;
  if (isCommand || event.defaultPrevented || (event.target as Element).closest(OWNS_ITS_KEYS)) return;
  const shortcut = SHORTCUTS.find(({ key }) => key === event.key);
  if (!shortcut) return;
  event.preventDefault();
  shortcut.run();
}

export function useShortcuts(): void {
  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
}
