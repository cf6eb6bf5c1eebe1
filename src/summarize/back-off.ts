import type { Answer } from "./failures";

const MOST_RETRIES = 4;
const FIRST_WAIT_SECONDS = 2;
const LONGEST_WAIT_SECONDS = 120;

const isAmount = (text: string) => /^\d+(\.\d+)?$/.test(text);

function secondsAskedFor({ headers, body }: Answer): number | undefined {
  const milliseconds = headers.get("retry-after-ms") ?? "";
  if (isAmount(milliseconds)) return Number(milliseconds) / 1000;
  // Gemini puts the delay in the body.
  const after = headers.get("retry-after") ?? /"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1] ?? "";
  if (isAmount(after)) return Number(after);
  const date = Date.parse(after);
  return Number.isNaN(date) ? undefined : Math.max(0, (date - Date.now()) / 1000);
}

/** How long to wait after a busy answer, or nothing when it is time to give up. */
export function secondsToWait(answer: Answer, retriesSoFar: number): number | undefined {
  const seconds = secondsAskedFor(answer) ?? FIRST_WAIT_SECONDS * 2 ** retriesSoFar;
  return retriesSoFar < MOST_RETRIES && seconds <= LONGEST_WAIT_SECONDS ? seconds : undefined;
}

export const waitingSentence = (server: string, status: number, seconds: number, retriesSoFar: number): string =>
  `${server} is busy (${status}). Retry ${retriesSoFar + 1} of ${MOST_RETRIES} in ${Math.ceil(seconds)} s.`;

export function pause(seconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const cancel = () => {
      clearTimeout(timer);
      reject(signal?.reason);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener("abort", cancel);
      resolve();
    }, seconds * 1000);
    signal?.addEventListener("abort", cancel, { once: true });
  });
}
