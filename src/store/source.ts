import type { Work } from "../export/workspace";

/** Where a file's bytes come from, and what to restore with them. */
export interface Source {
  name: string;
  read(): Promise<Blob> | Blob;
  isSample?: boolean;
  /** Named on the command line. */
  isServed?: boolean;
  /** Takes the place of a workspace's own. */
  work?: Work;
  /** The same, where it must be fetched from storage. */
  readWork?(): Promise<Work | undefined>;
  /** Set where the bytes are already known to storage. */
  id?: string;
  /** The page opened it, to carry on where it was. */
  isResumed?: boolean;
  recoveries?: number;
}

/** Only for addresses on the app's own server: samples, and the file named on the command line. */
export function sourceAt(name: string, address: string): Source {
  const read = async () => {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    return response.blob();
  };
  return { name, read };
}
