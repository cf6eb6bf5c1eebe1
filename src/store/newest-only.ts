/** Runs one job at a time. Of those that arrive meanwhile, only the newest waits; the rest are stale by then. */
export function newestOnly(): (job: () => Promise<void>) => void {
  let waiting: (() => Promise<void>) | undefined;
  let running = false;
  return async (job) => {
    waiting = job;
    if (running) return;
    running = true;
    try {
      while (waiting) {
        const next = waiting;
        waiting = undefined;
        await next();
      }
    } finally {
      running = false;
    }
  };
}
