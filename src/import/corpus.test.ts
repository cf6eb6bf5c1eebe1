import { expect, it } from "vitest";
import { at } from "../transcript/lists";
import { firstCallAfter, structureOf } from "../transcript/structure";
import { factsOf } from "../transcript/transcript";
import { importTranscript } from "./import-transcript";
import { corpusFiles, describeCorpus, readCorpus } from "./testing/corpus";

const open = (file: string) => importTranscript(readCorpus(file));

describeCorpus("importing real transcripts", () => {
  it.each(corpusFiles)("$file gives its manifest's facts", ({ file, format, facts }) => {
    const transcript = open(file);
    const isAmbiguous = Object.values(facts).every((value) => value === null);
    const known = Object.entries(facts).filter(
      ([name, value]) => value !== null || (name === "peakReportedInputTokens" && !isAmbiguous),
    );
    expect(transcript.format).toBe(format);
    expect(factsOf(transcript)).toMatchObject(Object.fromEntries(known));
    expect(transcript.warnings).toEqual([]);
  });

  it("finds 133 calls, with compactions before calls 51 and 128", () => {
    const transcript = open("claude-code/two-auto-compactions.jsonl");
    const { messages, edits } = at(transcript.conversations, 0);
    const structure = structureOf(messages);
    expect(factsOf(transcript).modelCalls).toBe(133);
    expect(edits.map((edit) => firstCallAfter(structure, edit.at))).toEqual([51, 128]);
  });

  it("finds cleared results", () => {
    const { edits } = at(open("claude-code/microcompact.jsonl").conversations, 0);
    expect(edits.map(({ kind }) => kind)).toEqual(["clearing", "clearing", "compaction"]);
  });

  it("offers a rewound branch", () => {
    expect(open("claude-code/rewind.jsonl").conversations.map(({ thread }) => thread)).toEqual(["main", "branch"]);
  });
});
