import { sumOf } from "../transcript/lists";
import type { Part } from "../transcript/message";
import { type Structure, structureOf } from "../transcript/structure";
import type { Conversation, ToolDefinition } from "../transcript/transcript";
import { type Counter, loadCounter } from "./counter";
import { imageTokens } from "./images";
import { type ModelProfile, profileOf } from "./models";
import { toolDeclarations } from "./tool-declarations";

/** Sizes for one model, in counted tokens: framing is included, the scale is not. */
export interface Meter {
  profile: ModelProfile;
  countText: Counter;
  countPart(part: Part): number;
  countMessage(parts: readonly Part[]): number;
}

/** A conversation with every message counted once. Runs read it and never change it. */
export interface Metered {
  conversation: Conversation;
  structure: Structure;
  meter: Meter;
  counted: number[];
  /** What every call carries: tool definitions and the request's own framing. */
  countedFixed: number;
  /** Set in a shared file, whose text may no longer be the original. */
  resolved?: Resolved;
}

/** A sentence, line or JSON field that a phrase pins, and its counted size once put back. */
export interface Passage {
  text: string;
  counted: number;
}

/** What replay would otherwise read from the text. Messages are named by index. */
export interface Resolved {
  plans: ReadonlySet<number>;
  topicStarts: number[];
  /** The counted size of each result's reference. */
  references: number[];
  /** By phrase, then by message. */
  passages: ReadonlyMap<string, ReadonlyMap<number, Passage[]>>;
}

export async function loadMeter(model: string | undefined): Promise<Meter> {
  const profile = profileOf(model);
  return meterWith(profile, await loadCounter(profile.encoding));
}

export function meterWith(profile: ModelProfile, countText: Counter): Meter {
  const countPart = (part: Part): number => {
    if (part.type === "tool-call") return profile.perToolCall + countText(part.name) + countText(part.args);
    // The estimate is already in the model's tokens, and will be scaled with the rest of its message.
    if (part.type === "image") return Math.ceil(imageTokens(part, profile) / profile.scale);
    return countText(part.text);
  };
  return { profile, countText, countPart, countMessage: (parts) => profile.perMessage + sumOf(parts, countPart) };
}

function countTools(tools: readonly ToolDefinition[], { profile, countText }: Meter): number {
  if (tools.length === 0) return 0;
  const shown =
    profile.family === "claude"
      ? JSON.stringify(tools.map(({ name, description, parameters }) => ({ name, description, parameters })))
      : toolDeclarations(tools);
  return profile.toolPreamble + countText(shown);
}

export function meterConversation(
  conversation: Conversation,
  meter: Meter,
  onProgress?: (fraction: number) => void,
): Metered {
  const { messages, tools } = conversation;
  const counted = messages.map((message, index) => {
    onProgress?.(index / messages.length);
    return meter.countMessage(message.parts);
  });
  const countedFixed = meter.profile.perRequest + countTools(tools, meter);
  return { conversation, structure: structureOf(messages), meter, counted, countedFixed };
}
