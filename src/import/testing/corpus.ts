import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, it } from "vitest";
import type { TranscriptFacts } from "../../transcript/transcript";

export interface CorpusFile {
  /** Relative to `corpusDir`. */
  file: string;
  format: string;
  traits: string[];
  /** Null where the file is ambiguous; a null peak beside known facts means no usage. */
  facts: Record<Exclude<keyof TranscriptFacts, "messages">, number | null>;
}

/** A folder of real transcripts with a `manifest.json`. Empty when none is given. */
const corpusDir = process.env.CTXSCOPE_CORPUS ? resolve(process.env.CTXSCOPE_CORPUS) : "";

export const readCorpus = (file: string): string => readFileSync(join(corpusDir, file), "utf8");

export const corpusFiles: CorpusFile[] = corpusDir ? JSON.parse(readCorpus("manifest.json")) : [];

/** Without a corpus `suite` is never called, so it may read files as it is collected. */
export function describeCorpus(name: string, suite: () => void): void {
  if (corpusDir) {
    describe(name, () => {
      suite();
    });
    return;
  }
  const notice = `${name}: skipped, because CTXSCOPE_CORPUS is not set`;
  // The default reporter shows neither a skipped test's title nor the console of a file that runs nothing.
  process.stderr.write(`${notice}\n`);
  it.skip(notice, () => {});
}
