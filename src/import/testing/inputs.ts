import { at } from "../../transcript/lists";
import { partsText } from "../../transcript/text";
import type { Conversation } from "../../transcript/transcript";
import { importTranscript } from "../import-transcript";

export const jsonLines = (records: unknown[]): string => records.map((record) => JSON.stringify(record)).join("\n");

export const importJson = (value: unknown) => importTranscript(JSON.stringify(value));

export const firstConversation = (value: unknown): Conversation => at(importJson(value).conversations, 0);

export const textsOf = ({ messages }: Conversation): string[] => messages.map(({ parts }) => partsText(parts));
