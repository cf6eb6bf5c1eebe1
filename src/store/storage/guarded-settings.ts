import { createJSONStorage } from "zustand/middleware";
import { notify } from "../notice";
import { useSummarizer } from "../summarizer";
import { storageProblem } from "./stored-files";

function storedVersion(name: string): number {
  try {
    return Number(JSON.parse(localStorage.getItem(name) ?? "{}").version);
  } catch {
    return Number.NaN;
  }
}

/** Makes a failed write of the summarizer's settings a notice, and leaves those of a newer version alone. */
export function guardSettings(): void {
  let isReported = false;
  const setItem = (name: string, value: string) => {
    try {
      if (storedVersion(name) > JSON.parse(value).version) throw new Error("A newer ctxscope stored its own here.");
      localStorage.setItem(name, value);
    } catch (error) {
      const text = `${storageProblem(error)} Yours last until this tab is reloaded.`;
      if (!isReported) notify({ title: "The summarizer's settings are not being kept", text });
      isReported = true;
    }
  };
  const storage = createJSONStorage<ReturnType<typeof useSummarizer.getState>>(() => ({
    getItem: (name) => localStorage.getItem(name),
    removeItem: (name) => localStorage.removeItem(name),
    setItem,
  }));
  // zustand leaves `persist` out where even naming localStorage throws.
  useSummarizer.persist?.setOptions({ storage });
}
