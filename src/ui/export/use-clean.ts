import { useMemo } from "react";
import { type Clean, cleanerFor } from "../../export/redaction/clean";
import { useSummarizer } from "../../store/summarizer";
import { realKeys } from "../../summarize/settings";

/** The user's own API keys always go. */
export function useClean(redacts: boolean): Clean {
  const keys = useSummarizer((state) => state.keys);
  return useMemo(() => cleanerFor(realKeys(Object.values(keys)), redacts), [keys, redacts]);
}
