import { InputError } from "../transcript/input-error";
import { isTyped } from "../transcript/message";
import { oneLine, spokenText } from "../transcript/text";
import type { Conversation, Transcript } from "../transcript/transcript";
import { FORMATS } from "./formats";
import { parseRecords } from "./records";
import { whyNoFormat, whyNoMessages } from "./refusals";
import { Warnings } from "./warnings";

const TITLE_LENGTH = 80;
const PARSING_SHARE = 0.8;

function withTitle(conversation: Conversation, index: number): Conversation {
  const title = conversation.title || spokenText(conversation.messages.find(isTyped)?.parts ?? []);
  return { ...conversation, title: oneLine(title, TITLE_LENGTH) || `Conversation ${index + 1}` };
}

/** Finds a file's format by its content and reads it. Throws an `InputError` if it is no transcript. */
export function importTranscript(text: string, onProgress?: (fraction: number) => void, formats = FORMATS): Transcript {
  const warnings = new Warnings();
  const records = parseRecords(text, warnings, (fraction) => onProgress?.(fraction * PARSING_SHARE));
  onProgress?.(PARSING_SHARE);

  const format = formats.find((candidate) => candidate.matches(records));
  if (!format) {
    const names = formats.map(({ name }) => name);
    throw new InputError(whyNoFormat(records, names));
  }
  const conversations = format
    .read(records, warnings)
    .filter(({ messages }) => messages.length > 0)
    .map(withTitle);
  if (conversations.length === 0) throw new InputError(whyNoMessages(format.name));

  onProgress?.(1);
  return { format: format.id, formatName: format.name, warnings: warnings.list(), conversations };
}
