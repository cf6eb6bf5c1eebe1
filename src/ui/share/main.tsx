import "./shared-page.css";
import "../common/theme.css";
import "../common/controls.css";
import "../shell/shell.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { PAYLOAD_ID } from "../../export/share/template";
import { useFile } from "../../store/file";
import { unpackOutline } from "../../store/outline";
import { changeSummarizer } from "../../store/summarizer";
import { startEngine } from "../../worker/start";

const root = createRoot(document.getElementById("root") as HTMLElement);

const fail = (cause: string) =>
  root.render(
    <p className="shared-waiting alert" role="alert">
      {cause}
    </p>,
  );

async function openSharedFile() {
  const payload = new Blob([document.getElementById(PAYLOAD_ID)?.textContent ?? ""]);
  const handle = startEngine(() => fail("The worker that replays this file stopped. Reload the page."));
  const { outline: packed, work } = await handle.engine.open(payload);
  const outline = await unpackOutline(packed);
  const name = outline.shared?.name ?? "";
  document.title = `${name} · ctxscope`;
  if (work?.summarizer) changeSummarizer(work.summarizer);
  useFile.setState({ file: { ...handle, source: { name, read: () => payload }, outline, work } });
  // The stores of a workspace read the open file as they load.
  const { SharedApp } = await import("./SharedApp");
  root.render(
    <StrictMode>
      <SharedApp />
    </StrictMode>,
  );
}

openSharedFile().catch((error: Error) => fail(error.message));
