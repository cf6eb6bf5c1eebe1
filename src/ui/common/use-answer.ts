import { useEffect, useState } from "react";
import { newestOnly } from "../../store/newest-only";
import { notifyAs } from "../../store/notice";

/** The worker's answer to a memoized question. The last answer stays until the next arrives, so nothing flickers. */
export function useAnswer<Answer>(ask: () => Promise<Answer> | undefined): Answer | undefined {
  const [answer, setAnswer] = useState<Answer>();
  const [enqueue] = useState(newestOnly);
  useEffect(() => {
    enqueue(async () => {
      try {
        setAnswer(await ask());
      } catch (error) {
        notifyAs("Something went wrong")(error);
      }
    });
  }, [ask, enqueue]);
  return answer;
}
