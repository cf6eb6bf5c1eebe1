import { create } from "zustand";
import type { Work } from "../export/workspace";
import type { OpenFile } from "./file";

export const NO_WORK: Work = { view: {}, summaries: {}, prices: {} };

/** Written by `work.ts`, so that the first screen's script can read the work without loading the stores behind it. */
export const useLatestWork = create<{ latest?: { file: OpenFile; work: Work; isChanged: boolean } }>(() => ({}));

export function latestWorkOn(file: OpenFile): Work | undefined {
  const { latest } = useLatestWork.getState();
  return latest?.file === file ? latest.work : file.work;
}

/** The newer work, having lost nothing that was paid for. */
export const withPaid = (newer: Work, older: Work | undefined): Work => ({
  ...newer,
  summaries: { ...older?.summaries, ...newer.summaries },
  boughtFor: newer.boughtFor ?? older?.boughtFor,
});
