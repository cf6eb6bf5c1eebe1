import { InputError } from "../transcript/input-error";
import { sumOf } from "../transcript/lists";
import type { Message } from "../transcript/message";
import { percent } from "../transcript/numbers";
import { oneLine, partsText } from "../transcript/text";
import type { Conversation, Gap } from "../transcript/transcript";
import { asText, asTime, isObject, type JsonObject } from "./json";
import type { Warnings } from "./warnings";

// An importer can match a file that it only half understands: a newer version, or another agent's lookalike.
// These checks know no format. They compare what the file holds with what came out of it.

/** Where formats keep what a model reads or writes. */
const TEXT_KEY = /^(?:text|content|output|result|response|prompt|message|body|value)$/i;

/** Where they keep what only the person's screen shows. */
const DISPLAY_KEY = /display|invocationMessage|pastTense|toolSpecificData|resultDetails|toolUseResult|^edits$/i;

const SHORTEST_TEXT = 6;
const COMPARED_LENGTH = 24;
const MOST_TEXTS = 300;

/** Logs also hold text that is never sent, such as progress notes, so only a small share read is a bad sign. */
const LEAST_SHARE_READ = { toOpen: 0.1, toTrust: 0.4 };

/** In a record's type. */
const CHANGES_HISTORY =
  /compact|summar|condens|compress|truncat|trim|prun|clear|evict|forg[eo]t|rewind|rollback|revert|undo|(?<!p)reset|remov|delet|replac|(?<!dis)patch|context.?edit|(?<!file.)history/i;

/** As the name of one of its fields. */
const LISTS_CHANGES =
  /^(?:\$|summary$|compact|first.?kept|replacement|(?:removed?|forgotten|deleted|kept).?(?:\w*ids|messages)$)/i;

/** Letters and digits alone, so that it makes no difference how often a text was escaped on its way. */
const lettersOf = (text: string) => text.replace(/\\+[nrt]|[^\p{L}\p{N}]/gu, "");

/** The beginnings of the first few hundred different texts in some records, with those of one word apart. */
function textsIn(records: JsonObject[]) {
  const [texts, words] = [new Set<string>(), new Set<string>()];
  const visit = (value: unknown, key: string) => {
    if (texts.size >= MOST_TEXTS || DISPLAY_KEY.test(key)) return;
    if (Array.isArray(value)) for (const element of value) visit(element, key);
    else if (isObject(value)) for (const [name, field] of Object.entries(value)) visit(field, name);
    // Importers take JSON and event streams apart, so their text does not come out as it went in.
    else if (typeof value === "string" && TEXT_KEY.test(key) && !/^[\s"]*(?:[[{]|data:|event:)/.test(value)) {
      // An importer may take off the tag that a harness wraps around a text.
      const start = value.slice(0, 200).replace(/^\s*<[\w-]+>/, "");
      const letters = lettersOf(start).slice(0, COMPARED_LENGTH);
      const sample = /[^\w./+=-]/.test(start.trim()) ? texts : words;
      if (letters.length >= SHORTEST_TEXT && sample.size < MOST_TEXTS) sample.add(letters);
    }
  };
  visit(records, "");
  return { texts, words };
}

interface Search {
  /** How much of the messages is searched. */
  characters: number;
  /** By a log's first record, once the log is so long that its later lines play no part. */
  settledShares: WeakMap<object, number>;
}

// The texts come from a log's start, so the quick search nearly always finds enough of them.
const QUICK_SEARCH: Search = { characters: 300_000, settledShares: new WeakMap() };
const LONG_SEARCH: Search = { characters: 3_000_000, settledShares: new WeakMap() };

function shareRead(records: JsonObject[], conversations: Conversation[], { characters, settledShares }: Search) {
  const [first = {}] = records;
  const settled = settledShares.get(first);
  if (settled !== undefined) return settled;
  const { texts, words } = textsIn(records);
  if (texts.size === 0) return 1;
  const read: string[] = [];
  let room = characters;
  for (const { messages, edits, tools } of conversations) {
    const others = [JSON.stringify(tools), ...edits.flatMap(({ replaced }) => replaced.map(({ text }) => text))];
    for (const source of [...others, ...messages]) {
      if (room <= 0) break;
      const text = (typeof source === "string" ? source : partsText(source.parts)).slice(0, 20_000);
      room -= text.length;
      read.push(text);
    }
  }
  const letters = lettersOf(read.join(""));
  // A lone word may be an id or a status, so it counts only where a message is that very word.
  const whole = new Set(read.filter((text) => text.length <= 200).map(lettersOf));
  const wordsRead = sumOf(words, (word) => Number(whole.has(word)));
  const share = (sumOf(texts, (text) => Number(letters.includes(text))) + wordsRead) / (texts.size + wordsRead);
  if (texts.size >= MOST_TEXTS && room <= 0) settledShares.set(first, share);
  return share;
}

const isEmpty = ({ parts, unreadable }: Message) => !unreadable && partsText(parts).trim() === "";

/** A role of which nearly every message came out empty. */
function emptiedRole(conversations: Conversation[]): string | undefined {
  const messages = conversations.flatMap((conversation) => conversation.messages);
  const names = { tool: "tool result", user: "message from the person", assistant: "reply" };
  return Object.entries(names).find(([role]) => {
    const own = messages.filter((message) => message.role === role);
    // Stops early in a sound log, which is asked again at every new line while it is followed.
    let filled = 0;
    return own.length > 0 && own.every((message) => isEmpty(message) || ++filled < own.length / 10);
  })?.[1];
}

function unreadText(records: JsonObject[], conversations: Conversation[], formatName: string): Gap[] {
  const emptied = emptiedRole(conversations);
  const enough = emptied ? 1 : LEAST_SHARE_READ.toTrust;
  if (shareRead(records, conversations, QUICK_SEARCH) >= enough) return [];
  const share = shareRead(records, conversations, LONG_SEARCH);
  if (share >= enough) return [];
  const lookalike = `It may be from another agent than ${formatName}, or from a newer version.`;
  if (share < LEAST_SHARE_READ.toOpen) {
    throw new InputError(
      `This file has the outline of the ${formatName} format, but its text could not be read. ${lookalike}`,
    );
  }
  const fault = emptied
    ? `Nearly every ${emptied} came out empty`
    : `Only ${percent(share)} of this file's text could be read`;
  return [{ kind: "unread text", reason: `${fault}. ${lookalike}` }];
}

const timeOf = ({ timestamp, time }: JsonObject) => asTime(timestamp ?? time);

/** A skipped record is placed by its time. Where that cannot be done, it may have come anywhere. */
function skippedRecord(records: JsonObject[], { messages }: Conversation, warnings: Warnings): Gap[] {
  const types = [...warnings.unknownTypes];
  if (types.length === 0 && warnings.brokenLines.length === 0) return [];
  for (const record of records) {
    const typed = [record, ...Object.values(record).filter(isObject)].find((each) =>
      [each.type, each.subtype, each.kind, ...Object.keys(each)].some((name) => types.includes(asText(name))),
    );
    const names = typed && [typed.type, typed.subtype, typed.kind].map(asText).filter(Boolean);
    if (!typed || !names) continue;
    if (!CHANGES_HISTORY.test(names.join(" ")) && !Object.keys(typed).some((key) => LISTS_CHANGES.test(key))) continue;
    const time = timeOf(record);
    const later =
      time && messages.some((message) => message.time)
        ? messages.findIndex((each) => (each.time ?? 0) > time)
        : undefined;
    const name = oneLine(names.at(-1) ?? Object.keys(typed).join(", "), 40);
    const reason = `A record of unknown type "${name}" was skipped, and it may have changed the history.`;
    return [{ kind: "skipped record", at: later === -1 ? messages.length : later, reason }];
  }
  const broken = warnings.brokenLines.find(({ start }) =>
    CHANGES_HISTORY.test(start.match(/"(?:\w*type|\$\w+)"[^,]*/g)?.join() ?? ""),
  );
  return broken
    ? [{ kind: "skipped record", reason: `Line ${broken.number} is damaged, and it may have changed the history.` }]
    : [];
}

/** Marks what an import left out. Throws an `InputError` if that is nearly everything. */
export function withGaps(records: JsonObject[], conversations: Conversation[], formatName: string, warnings: Warnings) {
  const unread = unreadText(records, conversations, formatName);
  return conversations.map((conversation): Conversation => {
    const gaps = [...(conversation.gaps ?? []), ...unread, ...skippedRecord(records, conversation, warnings)];
    for (const { reason } of gaps) warnings.addOnce(reason);
    return gaps.length > 0 ? { ...conversation, gaps } : conversation;
  });
}

const SKIMMED_MESSAGES = 60;

/** A reader that has the wrong format makes empty messages, or few, or JSON written out as text. */
const isProse = ({ parts }: Message) => /^[^[{]{40}/.test(partsText(parts).trimStart());

/** As `withGaps`, but a log that begins with prose in every role is taken on trust, and its gaps go unmarked. */
export const withGapsIfDoubtful: typeof withGaps = (records, conversations, formatName, warnings) => {
  const beginning = conversations[0]?.messages.slice(0, SKIMMED_MESSAGES) ?? [];
  const isRead = ["user", "assistant", "tool"].every((role) =>
    beginning.some((each) => each.role === role && isProse(each)),
  );
  return isRead ? conversations : withGaps(records, conversations, formatName, warnings);
};
