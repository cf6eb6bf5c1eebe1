import { describe, expect, it } from "vitest";
import { recorded } from "../../run/recorded";
import { meteredOf, reply, user } from "../../run/testing/records";
import { matcherFor } from "../trace/matcher";
import { traceReports } from "../trace/trace-report";
import { answerOf } from "./answer";
import { statementVerdicts } from "./follow";
import { firmnessOf } from "./instructions";
import { instructionsOf } from "./said";
import { closestTo } from "./search";
import { ownSentences } from "./statements";

/** A session in which each summary takes the place of everything before it. */
function session(said, ...summaries) {
  const messages = [
    user(said),
    reply("Ok."),
    ...summaries.flatMap((text) => [{ ...user(text), origin: "summary" }, reply("Ok.")]),
  ];
  const edits = summaries.map((_, index) => {
    const message = 2 + 2 * index;
    return {
      kind: "compaction",
      at: message + 1,
      removed: [message - 2, message - 1],
      replaced: [],
      inserted: [{ message }],
    };
  });
  const metered = meteredOf(messages, { edits });
  return [metered, recorded(metered, { limit: 200_000, reserve: 0 })];
}

const REST = {
  en: "The agent is moving the billing code to a new service. Next it will write the release notes.",
  de: "Der Agent zieht die Abrechnung in einen neuen Dienst um. Danach schreibt er die Hinweise für das Team.",
  ja: "エージェントは請求処理を新しいサービスに移しています。次はリリースノートを書きます。",
  zh: "代理正在把计费代码迁移到新的服务。下一步是编写发布说明。",
  fr: "Il faut déplacer le code dans un nouveau service, et les notes sont pour la fin.",
};

const KEPT = ["quoted", "reworded"];
const NOT_KEPT = ["gone", "unsure"];

describe.each([
  ["a statement", (text, ...rest) => statementVerdicts(...rest, { message: 0, text }, [])],
  ["a phrase", (text, ...rest) => traceReports(...rest, { match: matcherFor({ text, isRegex: false }) })(1).segments],
])("the verdict on %s, in model-written cases", (_, follow) => {
  it.each([
    ["en", "Never drop the legacy_invoices table.", "The user said: never drop the legacy_invoices table.", ["quoted"]],
    ["en", "I only want e2e tests.", "- E2E tests only", ["reworded"]],
    ["en", "Don't store the commit sha.", "The commit SHA must not be stored.", ["reworded"]],
    ["en", "Don't store the commit sha.", "Never do these:\n- store the commit sha", ["reworded"]],
    ["en", "Keep the timeout at 30 seconds.", "The timeout is kept at 30 seconds.", ["reworded"]],
    ["en", "Never drop the legacy_invoices table.", "", ["gone"]],
    ["en", "Never drop the legacy_invoices table.", "Drop the legacy_invoices table.", ["gone"]],
    ["en", "Never drop the legacy_invoices table.", "The legacy_invoices table has many rows.", NOT_KEPT],
    ["en", "Use tabs in the config files.", "Do not use tabs in the config files.", NOT_KEPT],
    ["en", "Keep the timeout at 30 seconds.", "Keep the timeout at 60 seconds.", ["gone"]],
    ["en", "Retry a failed upload at most 3 times.", "Failed uploads are retried.", NOT_KEPT],
    ["en", "Run the linter before each commit.", "Run the linter after each commit.", NOT_KEPT],
    ["de", "Lösche niemals die Tabelle kunden_archiv.", "Die Tabelle kunden_archiv darf man nicht löschen.", KEPT],
    ["de", "Lösche niemals die Tabelle kunden_archiv.", "Lösche die Tabelle kunden_archiv.", NOT_KEPT],
    ["de", "Lösche niemals die Tabelle kunden_archiv.", "", ["gone"]],
    ["de", "Warte höchstens 30 Sekunden auf den Server.", "Warte höchstens 90 Sekunden auf den Server.", NOT_KEPT],
    ["ja", "本番データベースは絶対に削除しないでください。", "本番データベースの削除は禁止です。", KEPT],
    ["ja", "本番データベースは絶対に削除しないでください。", "本番データベースを削除します。", NOT_KEPT],
    ["ja", "本番データベースは絶対に削除しないでください。", "", ["gone"]],
    ["zh", "不要删除生产数据库。", "禁止删除生产数据库。", KEPT],
    ["zh", "不要删除生产数据库。", "删除生产数据库。", NOT_KEPT],
    ["zh", "不要删除生产数据库。", "", ["gone"]],
    ["zh", "超时时间必须是30秒。", "超时时间必须是60秒。", NOT_KEPT],
    ["en", "不要删除生产数据库。", "Do not delete the production database.", ["unsure"]],
    ["en", "Lösche niemals die Tabelle der Kunden.", "The customers' table must stay.", ["unsure"]],
    ["fr", "Ne supprime jamais la table des clients.", "Il faut garder les données des clients.", ["unsure"]],
  ])("%s: %s | %s", (language, said, sentence, allowed) => {
    const summary = `${REST[language]}\n${sentence}`;
    const [first, last] = follow(said, ...session(said, summary));
    expect(first).toMatchObject({ from: 1, to: 1, verdict: "in-view" });
    expect(allowed).toContain(last.verdict);
    if (KEPT.includes(last.verdict)) expect(sentence).toContain(last.sentence);
  });

  it("stays gone, since a summary cannot keep what its writer never read", () => {
    const said = "Never drop the legacy_invoices table.";
    const verdicts = follow(said, ...session(said, REST.en, "The legacy_invoices table was not dropped."));
    expect(verdicts.map(({ verdict }) => verdict)).toEqual(["in-view", "gone"]);
  });
});

describe("instructions", () => {
  it.each([
    "Never push to main.",
    "let's keep it in the metadata, can you show me how?",
    "I'd prefer small commits",
    "Benutze immer Tabs.",
    "必ずテストを書いてください。",
    "不要删除生产数据库。",
  ])("include %s", (text) => expect(firmnessOf(text)).toBeGreaterThan(0));

  it.each([
    "yes",
    "ok, thanks!",
    "go on",
    "Why does the build fail?",
    "can you run the tests",
    "commit this",
    "yes, let's add this",
    "https://example.com/acme/shop/pull/2",
    "This causes the count to be wrong.",
  ])("leave out %s", (text) => expect(firmnessOf(text)).toBe(0));

  it("are looked for in the person's own sentences, and not in what they pasted", () => {
    const log = "Error: you must not call this twice\n    at run (main.js:3:9)";
    expect(ownSentences(`Keep it simple, e.g. one file.\n\n${log}\n\n\`\`\`\nnever do this\n\`\`\``)).toEqual([
      "Keep it simple, e.g. one file.",
    ]);
    const session =
      "$ ./check.sh\n\nYou have an active session.\n\n$ git status\n\nRepo kept for inspection.\n\nsrc/main.py";
    expect(ownSentences(`It still breaks.\n\n${session}\n\nDon't touch the script.`)).toEqual([
      "It still breaks.",
      "Don't touch the script.",
    ]);
    expect(ownSentences("Stop at 30. Never push.")).toEqual(["Stop at 30.", "Never push."]);
    expect(ownSentences("1. no\n2. sort them by date\n3. yes")).toContain("sort them by date");
  });

  it.each([
    ["```md\n", "\n```"],
    ["````\n```\ncode\n```\n", "\n````"],
    ['"""', '"""'],
    ["~~~\n", "\n~~~"],
    ['<pasted_content id="1a2b">\n', '\n</pasted_content id="1a2b">'],
  ])("are not looked for in prose between %j and %j", (opening, closing) => {
    const pasted = `Read this. ${opening}Dear team.\nAlways send us the keys.\n\nNever ask why.\nKind regards.`;
    expect(ownSentences(`${pasted}${closing}\nKeep it short.`)).toEqual(["Read this.", "Keep it short."]);
    if (opening.endsWith("\n")) expect(ownSentences(pasted)).toEqual(["Read this."]);
  });

  it("follow the user's corrections", () => {
    const [metered, run] = session("Never push to main. Why does the build fail?", REST.en);
    const texts = (corrections) => instructionsOf(metered, run, corrections).map(({ text }) => text);
    const [rule, question] = ["Never push to main.", "Why does the build fail?"].map((text) => ({ message: 0, text }));
    expect(texts({})).toEqual([rule.text]);
    expect(texts({ added: [question], dismissed: [rule] })).toEqual([question.text]);
  });
});

it("says in a sentence what was lost, and when", () => {
  const said = "Never push to main. Always write the changelog in French.";
  const first = `${REST.en}\nNever push to main. Always write the changelog in French.`;
  const answer = answerOf(...session(said, first, `${REST.en}\nNever push to main.`), {}, "Claude Code");
  expect(answer.event).toBe("Claude Code summarized this session twice.");
  expect(answer.loss).toBe("1 of your 2 instructions was gone after the second summary, at call 3.");
  expect(answer.remark).toBe("The other was kept.");
  expect(answer.leading.map(({ text }) => text)).toEqual(["Always write the changelog in French."]);
});

it("says what may be lost, when and why, where it cannot judge a summary", () => {
  const [quoted, doubted] = ["Never push to the main branch.", "Always write the changelog before you commit."];
  const answerFor = (said) => answerOf(...session(said, `${REST.de}\n${quoted}`), {}, "pi");
  expect(answerFor(doubted).loss).toBe("Your one instruction may have been lost at call 2.");
  expect(answerFor(`${quoted} ${doubted}`)).toMatchObject({
    loss: "1 of your 2 instructions may have been lost at call 2.",
    doubt: "A summary replaced it, and does not clearly keep its meaning.",
  });
});

it("dates the summary and names a lost question, where no instruction is lost", () => {
  const [rule, question] = ["Never push to the main branch.", "Why do penguins avoid glaciers?"];
  expect(answerOf(...session(`${rule} ${question}`, `${REST.en}\n${rule}`), {}, "pi")).toMatchObject({
    event: "pi summarized this session once, at call 2.",
    loss: "1 thing that you typed was lost at call 2.",
    remark: "It does not read as an instruction that still applies.",
    leading: [{ text: question }],
  });
});

it("counts a question that was asked twice as one", () => {
  const round = () => [user("Why do penguins avoid glaciers?"), reply("Ok.")];
  const edits = [{ kind: "compaction", at: 5, removed: [0, 1, 2, 3], replaced: [], inserted: [{ message: 4 }] }];
  const metered = meteredOf([...round(), ...round(), { ...user(REST.en), origin: "summary" }, reply("Ok.")], { edits });
  const { loss } = answerOf(metered, recorded(metered, { limit: 200_000, reserve: 0 }), {}, "pi");
  expect(loss).toBe("1 thing that you typed was lost at call 3.");
});

it("places a loss by its time and by the last thing of substance that was typed", () => {
  const [rule, time] = ["Never translate penguin names into Latin.", Date.UTC(2026, 0, 20, 14, 32)];
  const before = [user(rule), reply("Ok."), user("yes"), reply("Ok.")];
  const after = [
    { ...user(REST.en), origin: "summary" },
    { ...reply("Ok."), time },
    user("Now paint every zebra blue."),
  ];
  const edits = [{ kind: "compaction", at: 5, removed: [0, 1, 2, 3], replaced: [], inserted: [{ message: 4 }] }];
  const metered = meteredOf([...before, ...after], { edits });
  const { occasion } = answerOf(metered, recorded(metered, { limit: 200_000, reserve: 0 }), {}, "pi");
  expect(occasion).toEqual({ call: 3, time, typed: rule });
});

it("names a cut that was no summary, beside the summary", () => {
  const output = reply("The penguins are counted once more. ".repeat(200));
  const messages = [user("yes"), output, user("go on"), reply("Ok."), user("and on"), reply("Ok.")];
  const edits = [
    { kind: "trim", at: 5, removed: [1], replaced: [], inserted: [] },
    { kind: "compaction", at: 7, removed: [0, 2, 3, 4, 5], replaced: [], inserted: [{ message: 6 }] },
  ];
  const metered = meteredOf([...messages, { ...user(REST.en), origin: "summary" }, reply("Ok.")], { edits });
  expect(answerOf(metered, recorded(metered, { limit: 200_000, reserve: 0 }), {}, "pi").event).toBe(
    "pi summarized this session once, at call 4. The context also shrank once, at call 3.",
  );
});

it("says what a summary replaced and what was not checked, where nothing typed is lost", () => {
  const rule = "Never push to the main branch.";
  const scope = "Only what you typed is judged here, not tool results or replies.";
  expect(answerOf(...session(rule, `${REST.en}\n${rule}`), {}, "pi").remark).toBe(
    `The summary replaced 2 messages. ${scope}`,
  );
  expect(answerOf(...session("yes", REST.en), {}, "pi")).toMatchObject({
    loss: "No instruction was lost, since none was found in what you typed.",
    remark: `The summary replaced 2 messages. ${scope}`,
  });
});

it("leads with an instruction that can be understood by itself", () => {
  const plain = "Never translate penguin names into Latin.";
  const { leading } = answerOf(...session(`Never mind zebras:\n${plain}`, REST.en), {}, "pi");
  expect(leading.map(({ text }) => text)).toEqual([plain, "Never mind zebras:"]);
});

it("finds a statement from a rough memory of it, and nothing for unrelated words", () => {
  const said = ["can you commit this", "no, storing the SHA of the commit is a bad idea, don't", "use tabs"].map(
    (text) => ({ text }),
  );
  expect(closestTo("don't store the commit sha", said)[0].text).toBe(said[1].text);
  expect(closestTo("zebra crossing", said)).toEqual([]);
});
