import { create } from "zustand";
import type { Work } from "../../export/workspace";
import { type OpenFile, useFile } from "../file";
import { NO_WORK, useLatestWork, withPaid } from "../latest-work";
import { notify } from "../notice";
import { findKeptWith, type Kept } from "../open";
import type { Source } from "../source";
import { dropWaitingLink, linkWaitingFor, remarkOnLeftOut, withLink } from "../waiting-link";
import { contentId } from "./content-id";
import { guardSettings } from "./guarded-settings";
import {
  checkedWork,
  evictOldFiles,
  listStoredFiles,
  type RecentFile,
  readStoredBytes,
  readStoredWork,
  storageProblem,
  storeBytes,
  storeRecord,
} from "./stored-files";
import { type Tab, writeTab } from "./tab";

const SAVE_DELAY_MS = 400;
/** Storage that never answers must not hold up a file. */
const PATIENCE_MS = 3000;

export const useRecent = create<{ files: RecentFile[]; problem?: string }>(() => ({ files: [] }));

export const refreshRecent = (): Promise<void> =>
  inTurn(listStoredFiles).then(
    (files) => useRecent.setState({ files, problem: undefined }),
    (error) => useRecent.setState({ files: [], problem: storageProblem(error) }),
  );

let lastJob: Promise<unknown> = Promise.resolve();

/** So that a read sees the writes before it, and no late write undoes a removal. */
export function inTurn<Result>(job: () => Promise<Result>): Promise<Result> {
  const result = lastJob.then(job);
  lastJob = result.catch(() => {});
  return result;
}

/** Work that storage refused, by id. It lasts as long as the page. */
export const unstored = new Map<string, Work>();

function keptWork(id: string): Promise<Work | undefined> {
  const stored = inTurn(() => readStoredWork(id)).catch(() => undefined);
  const tooLate = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  return Promise.race([stored, tooLate]).then((work) => {
    const refused = unstored.get(id);
    return refused ? withPaid(refused, work) : work;
  });
}

async function findKept(bytes: Blob, source: Source): Promise<Kept> {
  const id = source.id ?? (await contentId(bytes));
  const kept = await keptWork(id);
  const addTo = (own: Work | undefined) => {
    const link = linkWaitingFor(source);
    const work = link ? withLink(own, link) : own;
    return kept ? withPaid(work ?? NO_WORK, kept) : work;
  };
  return { id, addTo };
}

/** The summarizer's settings belong to the browser, and follow a stored file only for the sake of its summaries. */
const forReopening = (work: Work): Work =>
  Object.keys(work.summaries).length > 0 ? work : { ...work, summarizer: undefined };

export const storedSource = ({ id, name, isSample }: Pick<RecentFile, "id" | "name" | "isSample">): Source => ({
  id,
  name,
  isSample,
  read: () => readStoredBytes(id),
  readWork: () => inTurn(() => readStoredWork(id)).then((work) => work && forReopening(work)),
});

export async function workOfTab(tab: Tab): Promise<Work | undefined> {
  const [own, stored] = await Promise.all([checkedWork(tab.work), keptWork(tab.id)]);
  const work = own ? withPaid(own, stored) : stored;
  return work && forReopening(work);
}

let reportedFor: OpenFile["engine"] | undefined;

async function store({ id, source, engine }: OpenFile, work: Work, isOpening = false): Promise<void> {
  if (!id) return;
  try {
    await inTurn(async () => {
      const bytes = await source.read();
      const whole = withPaid(work, unstored.get(id));
      unstored.set(id, whole);
      const file = { name: source.name, size: bytes.size, isSample: source.isSample ?? false };
      await storeRecord(id, file, whole);
      unstored.delete(id);
      if (isOpening) await evictOldFiles();
      // Another tab may have evicted them since, but a copy that did not fit is not tried at every change.
      if (reportedFor !== engine) await storeBytes(id, bytes);
    });
  } catch (error) {
    if (reportedFor === engine) return;
    reportedFor = engine;
    const text = `${storageProblem(error)} You can carry on, and save with Export → Workspace file.`;
    notify({ title: `${source.name} is not being kept for a reload`, text });
  }
}

function noteInTab({ id, source }: OpenFile, work: Work): void {
  const { name, isSample = false } = source;
  if (id) writeTab({ id, name, isSample, work: { ...work, summaries: {} }, attempts: 0 });
}

let unsaved: { file: OpenFile; work: Work; timer: ReturnType<typeof setTimeout> } | undefined;

function save(): void {
  if (!unsaved) return;
  const { file, work, timer } = unsaved;
  clearTimeout(timer);
  unsaved = undefined;
  if (useFile.getState().file === file) noteInTab(file, work);
  store(file, work);
}

function onOpened(file: OpenFile): void {
  noteInTab(file, file.work ?? NO_WORK);
  store(file, file.work ?? NO_WORK, true);
  const link = linkWaitingFor(file.source);
  if (!link) return;
  dropWaitingLink();
  remarkOnLeftOut(link);
}

export function startKeeping(): void {
  guardSettings();
  findKeptWith(findKept);
  useFile.subscribe(({ file, loading }, previous) => {
    if (!file && !loading) writeTab(undefined);
    if (file?.engine === previous.file?.engine) return;
    save();
    if (file) onOpened(file);
  });
  useLatestWork.subscribe(({ latest }, previous) => {
    if (!latest?.isChanged) return;
    unsaved = { ...latest, timer: unsaved?.timer ?? setTimeout(save, SAVE_DELAY_MS) };
    if (latest.work.summaries !== previous.latest?.work.summaries) save();
  });
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
}
