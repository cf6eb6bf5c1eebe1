import { expect } from "@playwright/test";

/** Stores `seed`, if given, and answers with everything in IndexedDB. */
export const database = (page, seed) =>
  page.evaluate(async (seed) => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const opening = indexedDB.open("ctxscope");
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    const store = (await done(opening)).transaction("files", "readwrite").objectStore("files");
    if (seed) {
      store.put(seed.record, `record:${seed.id}`);
      store.put(new Blob([seed.bytes]), `bytes:${seed.id}`);
    }
    const values = await done(store.getAll());
    await new Promise((resolve) => store.transaction.addEventListener("complete", resolve));
    return values.map((value) => (value instanceof Blob ? "bytes" : value));
  }, seed);

/** A file is shown before its copy is written, and a reload in between has nothing to reopen. */
export const untilStored = (page, files) =>
  expect.poll(async () => (await database(page)).filter((value) => value === "bytes").length).toBe(files);
