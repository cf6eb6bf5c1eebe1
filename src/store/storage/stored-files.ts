import { clear, createStore, delMany, get, getMany, keys, set, update } from "idb-keyval";
import type { Work } from "../../export/workspace";
import { withPaid } from "../latest-work";

const RECORD_VERSION = 1;
const MOST_RECENT = 10;

/** Kept under `record:ID`. The file itself is written once, under `bytes:ID`. */
export interface FileRecord {
  version: number;
  name: string;
  size: number;
  isSample: boolean;
  /** Milliseconds since 1970. */
  usedAt: number;
  work: Work;
}

export interface RecentFile extends Omit<FileRecord, "version" | "work"> {
  id: string;
  paidSummaries: number;
  isNewer: boolean;
}

const store = createStore("ctxscope", "files");
const RECORD = "record:";
const BYTES = "bytes:";

function refuseNewer(record: FileRecord | undefined): void {
  if (!record || !(record.version > RECORD_VERSION)) return;
  throw new Error(
    `A newer ctxscope stored this file, as version ${record.version}. It was left as it is. Update ctxscope to use it.`,
  );
}

/** Undefined where it does not fit the schema. */
export async function checkedWork(work: unknown): Promise<Work | undefined> {
  const { workSchema } = await import("../../export/workspace");
  return workSchema.safeParse(work).data;
}

export async function readStoredWork(id: string): Promise<Work | undefined> {
  const record = await get<FileRecord>(RECORD + id, store);
  if (!record) return undefined;
  refuseNewer(record);
  const work = (await checkedWork(record.work)) ?? (await checkedWork({ view: {}, summaries: record.work?.summaries }));
  if (!work) throw new Error("What this browser stored for it is damaged. Remove it from the recent files.");
  return work;
}

export async function readStoredBytes(id: string): Promise<Blob> {
  const bytes = await get(BYTES + id, store);
  if (bytes instanceof Blob) return bytes;
  throw new Error("This browser has no copy of the file. Open it again from where it came.");
}

export async function storeBytes(id: string, bytes: Blob): Promise<void> {
  if (!(await get(BYTES + id, store))) await set(BYTES + id, bytes, store);
}

/** A fresh look at a known file has an empty view, and leaves the stored policy and pins alone. */
export const storeRecord = (id: string, file: Pick<FileRecord, "name" | "size" | "isSample">, work: Work) =>
  update<FileRecord>(
    RECORD + id,
    (old) => {
      refuseNewer(old);
      const isFresh = Object.keys(work.view).length === 0;
      const merged = isFresh && old?.work ? withPaid(old.work, work) : withPaid(work, old?.work);
      return { version: RECORD_VERSION, ...file, usedAt: Date.now(), work: merged };
    },
    store,
  );

/** Newest first. */
export async function listStoredFiles(): Promise<RecentFile[]> {
  const recordKeys = (await keys(store)).map(String).filter((key) => key.startsWith(RECORD));
  const records = await getMany<Partial<FileRecord> | undefined>(recordKeys, store);
  const files = recordKeys.map((key, index) => {
    const { name, size, isSample, usedAt, version, work } = records[index] ?? {};
    return {
      id: key.slice(RECORD.length),
      name: typeof name === "string" ? name : "A file",
      size: Number(size) || 0,
      isSample: isSample === true,
      usedAt: Number(usedAt) || 0,
      paidSummaries: Object.keys(work?.summaries ?? {}).length,
      isNewer: Number(version) > RECORD_VERSION,
    };
  });
  return files.sort((a, b) => b.usedAt - a.usedAt);
}

export const removeStoredFiles = (ids: string[]): Promise<void> =>
  delMany(
    ids.flatMap((id) => [RECORD + id, BYTES + id]),
    store,
  );

export async function evictOldFiles(): Promise<void> {
  const old = (await listStoredFiles()).slice(MOST_RECENT);
  await removeStoredFiles(old.filter(({ paidSummaries, isNewer }) => !paidSummaries && !isNewer).map(({ id }) => id));
}

export const clearStoredFiles = (): Promise<void> => clear(store);

export function storageProblem(error: unknown): string {
  if (error instanceof Error && !(error instanceof DOMException)) return error.message;
  const isFull = (error as DOMException | null)?.name === "QuotaExceededError";
  return `This browser's storage is ${isFull ? "full" : "blocked or unavailable"}.`;
}
