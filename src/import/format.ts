import type { Conversation } from "../transcript/transcript";
import type { JsonObject } from "./json";
import type { Warnings } from "./warnings";

/** A reader for one kind of file. Its `records` are the file's lines, the elements of its root list, or its root alone. */
export interface Format {
  id: string;
  /** As a person would say it. */
  name: string;
  matches(records: JsonObject[]): boolean;
  /** Conversations with no messages are dropped afterwards, and those with no title are given one. */
  read(records: JsonObject[], warnings: Warnings): Conversation[];
}
