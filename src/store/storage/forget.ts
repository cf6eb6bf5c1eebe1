import { defaultSettings } from "../../summarize/settings";
import { closeFile } from "../file";
import { notify, remarkOn } from "../notice";
import { cancelLoading } from "../open";
import { useSummarizer } from "../summarizer";
import { inTurn, refreshRecent, unstored } from "./keep";
import { clearStoredFiles, removeStoredFiles, storageProblem } from "./stored-files";

const otherTabs = new BroadcastChannel("ctxscope.forget");

/** Other sites can share this origin, as on GitHub Pages. */
function ownLocalKeys(): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith("ctxscope"));
  } catch {
    return [];
  }
}

export const hasSettingsToForget = (): boolean =>
  ownLocalKeys().length > 0 || Object.values(useSummarizer.getState().keys).some(Boolean);

async function forgetHere(): Promise<void> {
  cancelLoading();
  closeFile();
  useSummarizer.setState({ settings: defaultSettings("openai"), keys: {}, remember: false });
  for (const key of ownLocalKeys()) localStorage.removeItem(key);
  try {
    await inTurn(() => {
      unstored.clear();
      return clearStoredFiles();
    });
    remarkOn({ title: "Everything is forgotten", text: "This browser holds no files, summaries, settings or keys." });
  } catch (error) {
    notify({ title: "Keys and settings are forgotten, but files could not be", text: storageProblem(error) });
  }
  await refreshRecent();
}

// An open tab would otherwise write its file and key straight back.
otherTabs.onmessage = forgetHere;

export function forgetEverything(): Promise<void> {
  otherTabs.postMessage("forget");
  return forgetHere();
}

export async function forgetFile(id: string): Promise<void> {
  unstored.delete(id);
  try {
    await inTurn(() => removeStoredFiles([id]));
  } catch (error) {
    notify({ title: "Could not remove it", text: storageProblem(error) });
  }
  await refreshRecent();
}
