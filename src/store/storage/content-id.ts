import { mapChunks } from "../bytes";

async function digestOf(bytes: BufferSource): Promise<string> {
  // A page served over plain HTTP from another machine has no Web Crypto.
  const digest = crypto.subtle
    ? new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))
    : (await import("@noble/hashes/sha2.js")).sha256(new Uint8Array(bytes as ArrayBuffer));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The same for the same bytes, whatever the file is called. */
export async function contentId(bytes: Blob): Promise<string> {
  const digests = await mapChunks(bytes, digestOf);
  return digestOf(new TextEncoder().encode(digests.join("")));
}
