import { InputError } from "../transcript/input-error";
import { checkSize } from "./limits";

const GZIP_SIGNATURE = "31,139";

async function gunzip(blob: Blob): Promise<Blob> {
  let bytes = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      bytes += chunk.length;
      checkSize(bytes);
      output.enqueue(chunk);
    },
  });
  try {
    return await new Response(blob.stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(limit)).blob();
  } catch {
    checkSize(bytes);
    throw new InputError("This gzip file is damaged or cut short. Copy or compress it again.");
  }
}

/** A file's text, as UTF-8. A byte order mark is dropped. */
export async function readText(blob: Blob): Promise<string> {
  checkSize(blob.size);
  const isGzip = new Uint8Array(await blob.slice(0, 2).arrayBuffer()).join() === GZIP_SIGNATURE;
  return (isGzip ? await gunzip(blob) : blob).text();
}
