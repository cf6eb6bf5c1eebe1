import { readFile } from "node:fs/promises";
import { InputError } from "../transcript/input-error";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission was denied",
};

export async function readBlob(path: string): Promise<Blob> {
  try {
    return new Blob([await readFile(path)]);
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw new InputError(`Cannot read ${path}: ${CAUSES[code] ?? message}.`);
  }
}
