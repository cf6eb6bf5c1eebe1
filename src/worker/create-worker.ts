/** The build for shared files takes `create-shared-worker` in place of this. */
export const createWorker = (): Worker => new Worker(new URL("./entry.ts", import.meta.url), { type: "module" });
