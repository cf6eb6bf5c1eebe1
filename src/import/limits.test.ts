import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readText } from "./decode";
import { importTranscript } from "./import-transcript";

test("a file past the size limit is refused before it is read", async () => {
  await expect(readText({ size: 300_000_001 })).rejects.toThrow("more than 300 MB");
});

test("so is one that passes it as it is unpacked", async () => {
  const packed = gzipSync(Buffer.alloc(301e6), { level: 1 });
  await expect(readText(new Blob([packed]))).rejects.toThrow("more than 300 MB");
});

test("a conversation past the message limit is refused", () => {
  const text = JSON.stringify(Array(200_001).fill({ role: "user", content: "a" }));
  expect(() => importTranscript(text)).toThrow("has 200,001 messages, and ctxscope opens up to 200,000");
});
