import { memoizeWeakly } from "../transcript/lists";
import { type OpenFile, useFile } from "./file";
import { newestOnly } from "./newest-only";
import { notifyAs } from "./notice";

/** Runs `refresh` on the open file, newest request only. Each file has its own queue, since a stopped worker never answers. */
export function refresherOf(refresh: (file: OpenFile) => Promise<void>, failure: string): () => void {
  const queueOf = memoizeWeakly((_file: OpenFile) => newestOnly());
  return () => {
    const { file } = useFile.getState();
    if (file) queueOf(file)(() => refresh(file).catch(notifyAs(failure)));
  };
}
