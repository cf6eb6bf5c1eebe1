import { proxy } from "comlink";
import { create } from "zustand";
import type { Work } from "../export/workspace";
import type { LoadProgress } from "../worker/engine";
import type { Outline } from "../worker/outline";
import { type EngineHandle, startEngine } from "../worker/start";
import { notify } from "./notice";

export interface Source {
  name: string;
  read(): Promise<Blob> | Blob;
  isSample?: boolean;
  /** From a link or this browser's storage. */
  work?: Work;
}

export interface OpenFile extends EngineHandle {
  source: Source;
  outline: Outline;
  /** What to restore as this conversation opens. */
  work?: Work;
}

interface Loading {
  name: string;
  progress: LoadProgress;
  handle: EngineHandle;
}

export const useFile = create<{ file?: OpenFile; loading?: Loading }>(() => ({}));

export function cancelLoading(): void {
  useFile.getState().loading?.handle.stop();
  useFile.setState({ loading: undefined });
}

/** Whatever is open stays open until the new file has loaded. */
export async function openSource(source: Source): Promise<void> {
  cancelLoading();
  notify(undefined);
  const isLoading = () => useFile.getState().loading?.handle === handle;
  const fail = (cause: string) => {
    if (!isLoading()) return;
    cancelLoading();
    notify({ title: `Could not open ${source.name}`, text: cause });
  };
  const handle = startEngine(() => fail("The worker that reads files stopped. Reload the page and try again."));
  const show = (progress: LoadProgress) => useFile.setState({ loading: { name: source.name, progress, handle } });
  show({ stage: "Reading", fraction: 0 });
  try {
    const onProgress = proxy((progress: LoadProgress) => void (isLoading() && show(progress)));
    const opened = await handle.engine.open(await source.read(), onProgress, source.work);
    if (!isLoading()) return;
    useFile.getState().file?.stop();
    useFile.setState({ file: { ...handle, source, ...opened }, loading: undefined });
  } catch (error) {
    fail((error as Error).message);
  }
}

export const openFile = (file: File): Promise<void> => openSource({ name: file.name, read: () => file });

export const openText = (text: string): Promise<void> =>
  openSource({ name: "pasted text", read: () => new Blob([text]) });

/** Only for addresses on the app's own server: samples, and the file named on the command line. */
export function openAddress(name: string, address: string, isSample = false): Promise<void> {
  const read = async () => {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    return response.blob();
  };
  return openSource({ name, read, isSample });
}

export async function pickConversation(index: number): Promise<void> {
  const { file } = useFile.getState();
  if (!file) return;
  const outline = await file.engine.pick(index);
  if (useFile.getState().file?.engine === file.engine)
    useFile.setState({ file: { ...file, outline, work: undefined } });
}

export function closeFile(): void {
  useFile.getState().file?.stop();
  useFile.setState({ file: undefined });
}

/** For code that runs only while a file is open. */
export function currentFile(): OpenFile {
  const { file } = useFile.getState();
  if (!file) throw new Error("No transcript is open.");
  return file;
}
