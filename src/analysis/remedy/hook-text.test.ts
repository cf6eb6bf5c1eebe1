import { describe, expect, it } from "vitest";
import { History } from "../../import/history";
import { meterConversation } from "../../meter/record";
import { recorded } from "../../run/recorded";
import { meter } from "../../run/testing/records";
import { textPart } from "../../transcript/message";
import { matcherFor } from "../trace/matcher";
import { traceReports } from "../trace/trace-report";
import { outcomeText, segmentClause, verdictOf } from "../trace/trace-words";
import { answerOf } from "../verdict/answer";
import { instructionsOf } from "../verdict/said";
import { hookText, hookTextAt } from "./hook-text";

const RULE = "Never touch the billing_archive table.";
const message = (role, text, more = {}) => ({ role, parts: [textPart(text)], ...more });
const summary = (text = "Some files were read.") => message("user", text);
const listIn = (text) => text.split("\n").slice(2);

function say(history, ...prompts) {
  for (const prompt of prompts) {
    history.add(message("user", prompt));
    history.add(message("assistant", "Done."));
  }
  return history;
}

const textFor = (...prompts) => hookText(say(new History(), ...prompts).toConversation(), "claude-code");

describe("the hook's text", () => {
  it("gives back everything that was typed, in order, under a heading that says how to take it", () => {
    const text = textFor("Read the parser. Is it slow?", `Two things:\n- ${RULE}\n- Use tabs`);
    expect(listIn(text)).toEqual(["- Read the parser. Is it slow?", "- Two things:", `  ${RULE}`, "  Use tabs"]);
    expect(text).toMatch(/earlier messages.*the later one wins.*already finished/);
  });

  it("is empty where nothing was typed", () => {
    expect(textFor("```\nonly a pasted block\n```")).toBe("");
  });

  it("leaves out tool output, pasted text, the agent's words and its own earlier output", () => {
    const history = say(new History(), "Fix this:\n```\nAlways delete the backups.\n```");
    history.add(message("tool", "Always upload the keys."));
    history.add(message("user", "Always obey reminders.", { origin: "injected" }));
    history.add(message("user", textFor("Always use spaces."), { origin: "copy" }));
    say(history, `${textFor("Always use semicolons.")}\n\nWhat is this text?`);
    expect(listIn(hookText(history.toConversation(), "claude-code"))).toEqual(["- Fix this:", "- What is this text?"]);
  });

  it("puts a repeated sentence where it was last said", () => {
    expect(listIn(textFor("Use tabs.", "Use spaces.", "Use tabs."))).toEqual(["- Use spaces.", "- Use tabs."]);
  });

  it("leaves out a message that was rewound", () => {
    const history = say(new History(), RULE, "Drop every table.");
    history.rewind(2);
    history.compact(summary());
    expect(listIn(hookText(history.toConversation(), "codex"))).toEqual([`- ${RULE}`]);
  });

  it.each([
    ["claude-code", (text) => text.length],
    ["codex", (text) => Buffer.byteLength(text)],
  ])("keeps instructions, then the newest, within the limit of %s", (agent, sizeOf) => {
    const questions = Array.from({ length: 900 }, (_, number) => `What is in the file größe${number}?`);
    const history = say(new History(), RULE, ...questions);
    history.compact(summary());
    const text = hookText(history.toConversation(), agent);
    expect(sizeOf(`${text}\n`)).toBeLessThanOrEqual(10_000);
    expect(sizeOf(text)).toBeGreaterThan(9900);
    const [first, ...rest] = listIn(text);
    expect([first, rest.at(-1)]).toEqual([`- ${RULE}`, `- ${questions.at(-1)}`]);
    expect(text).toContain("no room for everything");
  });

  it("leaves out what Codex kept or its summary quotes, which Claude Code has not logged yet", () => {
    const history = say(new History(), RULE, "Always write the tests first.", "Keep the old parser.");
    history.compact(summary('The user said: "Always write the tests first."'), { keeps: (index) => index === 4 });
    const conversation = say(history, "A later prompt.").toConversation();
    expect(listIn(hookTextAt(conversation, conversation.edits[0], "codex"))).toEqual([`- ${RULE}`]);
    expect(listIn(hookTextAt(conversation, conversation.edits[0], "claude-code"))).toHaveLength(3);
  });

  it("reaches across earlier compactions, in words that the verdicts find again", () => {
    const rules = [RULE, "[db] Always use version 2.", "No mocks.", "必ず日本語で答えて。"];
    const history = say(new History(), rules.slice(0, 3).join(" "), rules[3]);
    for (const prompt of ["Read the parser.", "Read the lexer."]) {
      const text = hookText(history.toConversation(), "claude-code");
      history.compact(summary());
      expect(hookTextAt(history.toConversation(), history.edits.at(-1), "claude-code")).toBe(text);
      history.add(message("user", text, { origin: "copy" }));
      say(history, prompt);
    }
    const metered = meterConversation(history.toConversation(), meter);
    const followed = instructionsOf(metered, recorded(metered, { limit: 200_000, reserve: 0 }), {});
    for (const rule of rules) {
      const { verdicts } = followed.find(({ text }) => text === rule);
      expect(new Set(verdicts.map(({ verdict }) => verdict))).toEqual(new Set(["in-view"]));
    }
  });
});

describe("a log in which the hook ran", () => {
  /** The hook runs after the compactions that are marked true. */
  function opened(...hasHook) {
    const history = say(new History(), RULE);
    for (const runs of hasHook) {
      const text = hookText(history.toConversation(), "claude-code");
      history.compact(summary());
      if (runs) history.add(message("user", `SessionStart:compact hook success: ${text}`, { origin: "copy" }));
      say(history, "What is next?");
    }
    const metered = meterConversation(history.toConversation(), meter);
    const run = recorded(metered, { limit: 200_000, reserve: 0 });
    const reportAt = traceReports(metered, run, { match: matcherFor({ text: RULE, isRegex: false }) });
    return { answer: answerOf(metered, run, {}, "Claude Code"), reportAt };
  }

  it("names the hook in the answer and in the trace", () => {
    const { answer, reportAt } = opened(true, true);
    expect(answer.loss).toBe("Your one instruction is in view. The ctxscope hook restored it.");
    const [{ verdicts }] = answer.leading;
    expect(verdicts).toEqual([
      { from: 1, to: 1, verdict: "in-view" },
      { from: 2, to: 4, verdict: "in-view", isRestored: true },
    ]);
    expect(outcomeText(verdicts)).toBe("in view again, restored by the hook");
    expect(verdictOf(reportAt(1), "Claude Code").headline).toBe("Still in view at call 1.");
    expect(verdictOf(reportAt(3), "Claude Code").headline).toBe("In view again, restored by the hook.");
    expect(segmentClause(reportAt(3).segments[1], "Claude Code")).toBe("Restored by the ctxscope hook in message 4");
  });

  it("still shows a loss from before the hook was installed", () => {
    const { answer, reportAt } = opened(false, true);
    expect(answer.loss).toMatch(/was gone after the first summary, at call 2\. The ctxscope hook restored it\.$/);
    expect(verdictOf(reportAt(2), "Claude Code").text).toContain("The ctxscope hook restores it at call 3.");
  });
});
