import { startTransition, useEffect, useState } from "react";

/** Counts up to `last`, one frame at a time. Drawing every panel for the first time in one task would freeze the page. */
export function useStages(last: number): number {
  const [stage, setStage] = useState(0);
  useEffect(() => {
    if (stage === last) return;
    const request = requestAnimationFrame(() => startTransition(() => setStage(stage + 1)));
    return () => cancelAnimationFrame(request);
  }, [stage, last]);
  return stage;
}
