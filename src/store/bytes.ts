import { checkSize } from "../import/limits";

/** Small enough that handling one does not hold up a frame. Stored ids depend on it. */
const CHUNK_BYTES = 2 ** 21;

export async function mapChunks<Result>(blob: Blob, map: (chunk: ArrayBuffer) => Result | Promise<Result>) {
  const results: Result[] = [];
  for (let start = 0; start < blob.size; start += CHUNK_BYTES) {
    results.push(await map(await blob.slice(start, start + CHUNK_BYTES).arrayBuffer()));
  }
  return results;
}

/** A `File` only points at the disk, and cannot be read once the log has grown or moved. */
export async function lastingCopy(blob: Blob): Promise<Blob> {
  if (!(blob instanceof File)) return blob;
  checkSize(blob.size);
  return new Blob(await mapChunks(blob, (chunk) => new Blob([chunk])));
}
