import type { Work } from "../../export/workspace";

const KEY = "ctxscope.tab";
const TAB_VERSION = 1;

/** What this tab has open. Session storage is written at once, so it catches a change made just before a reload. */
export interface Tab {
  id: string;
  name: string;
  isSample: boolean;
  /** Without its summaries, which are in IndexedDB. */
  work: Work;
  /** Reloads since it last opened. */
  attempts: number;
}

export function readTab(): Tab | undefined {
  try {
    const { version, ...tab } = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
    return version === TAB_VERSION && typeof tab.name === "string" ? tab : undefined;
  } catch {
    return undefined;
  }
}

export function writeTab(tab: Tab | undefined): void {
  try {
    // First, so that a failed write does not leave an earlier file to be restored.
    sessionStorage.removeItem(KEY);
    if (tab) sessionStorage.setItem(KEY, JSON.stringify({ version: TAB_VERSION, ...tab }));
  } catch {
    // A reload then lands on the start, which lists the file or says why it cannot.
  }
}
