import { z } from "zod";
import type { Metered } from "../../meter/meter";
import { at, memoize, memoizeWeakly } from "../../transcript/lists";
import { type Part, textPart } from "../../transcript/message";
import { speakerOf } from "../../transcript/speaker";
import { shortArgument } from "../../transcript/text";
import { shortenArguments } from "../shorten";
import { sizeSchema } from "../size";
import { rungFields, type Strategy, TAIL_UNITS, TAKE_ALL_SETTING, takeAllField } from "./strategy";

export const compactSchema = z.strictObject({
  strategy: z.literal("compact"),
  ...rungFields,
  keep: sizeSchema.default({ unit: "results", value: 3 }),
  takeAll: takeAllField,
  arguments: z.boolean().default(false),
});

/** The key under which memory keeps a message's original. */
export const memoryKey = (message: number): string => `m${message + 1}`;

function referenceTo({ conversation, structure, counted, meter }: Metered, result: number): Part[] {
  const call = structure.answered.get(result);
  const subject = [speakerOf(conversation.messages, structure, result), call && shortArgument(call, 60)];
  const size = Math.round(at(counted, result) * meter.profile.scale).toLocaleString("en-US");
  return [
    textPart(`[compacted: ${subject.filter(Boolean).join(" ")}, about ${size} tokens, key ${memoryKey(result)}]`),
  ];
}

function withoutBulkyArguments({ conversation }: Metered, reply: number): Part[] {
  const reference = () => `[compacted: key ${memoryKey(reply)}]`;
  return at(conversation.messages, reply).parts.map((part) =>
    part.type === "tool-call" ? { ...part, args: shortenArguments(part.args, reference) } : part,
  );
}

// A slider replays many times a second, and a message's compacted form is the same each time.
const compactedForms = memoizeWeakly((metered: Metered) =>
  memoize((message: number) => {
    const isResult = at(metered.conversation.messages, message).role === "tool";
    const parts = isResult ? referenceTo(metered, message) : withoutBulkyArguments(metered, message);
    return { parts, counted: metered.meter.countMessage(parts) };
  }),
);

export const compact: Strategy<z.infer<typeof compactSchema>> = {
  name: "Compact",
  does: "Swaps tool results the model has already seen for short references",
  costs: "no model call",
  loses: "their content, unless the agent fetches it again",
  settings: [
    { key: "keep", label: "Keep last", type: "size", units: TAIL_UNITS, main: true },
    { key: "arguments", label: "Bulky call arguments too", type: "switch" },
    TAKE_ALL_SETTING,
  ],
  run(rung, session, target) {
    const { view, pins } = session;
    const end = Math.min(session.seenEnd, view.tailStart(session.amount(rung.keep)));
    const formOf = compactedForms(view.metered);
    let found = false;
    for (const item of view.items.filter((item) => item < end)) {
      if (!rung.takeAll && session.excessOver(target) <= 0) break;
      const { role } = at(view.messages, item);
      const eligible = role === "tool" || (role === "assistant" && rung.arguments);
      if (!eligible || pins.isPinned(item) || view.replacementOf(item)?.fate === "compacted") continue;
      found = true;
      const { parts, counted } = formOf(item);
      session.replace({ item, fate: "compacted", parts, tokens: view.scaled(counted) });
    }
    return found ? "no gain" : "nothing to take";
  },
};
