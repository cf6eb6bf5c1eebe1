import "./help.css";
import { CircleHelp } from "lucide-react";
import { Fragment } from "react";
import { showHelp, useHelp } from "../../store/help";

import { IS_SHARED } from "../../store/is-shared";
import { Dialog } from "../common/Dialog";
import { IconButton } from "../common/IconButton";
import { startTour } from "../tour/start-tour";
import { SHORTCUTS } from "../workspace/shortcuts";

const KEY_NAMES: Record<string, string> = { ArrowLeft: "←", ArrowRight: "→", Escape: "Esc", z: "Z", Z: "Shift Z" };
const COMMAND = navigator.userAgent.includes("Mac") ? "⌘" : "Ctrl";

const close = () => showHelp(false);

const ShortcutsDialog = () => (
  <Dialog title="Shortcuts" width={380} onClose={close}>
    <dl className="shortcuts">
      {SHORTCUTS.map(({ key, command, does }) => (
        <Fragment key={key}>
          <dt>{does}</dt>
          <dd>
            <kbd>{[command && COMMAND, KEY_NAMES[key] ?? key].filter(Boolean).join(" ")}</kbd>
          </dd>
        </Fragment>
      ))}
    </dl>
    {!IS_SHARED && (
      <button type="button" className="button" onClick={() => void startTour().then(close)}>
        Take the tour on a sample
      </button>
    )}
  </Dialog>
);

export function Help() {
  const isOpen = useHelp((help) => help.isOpen);
  return (
    <>
      <IconButton icon={CircleHelp} label="Shortcuts and tour" onClick={() => showHelp(true)} />
      {isOpen && <ShortcutsDialog />}
    </>
  );
}
