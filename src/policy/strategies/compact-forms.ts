import type { Metered } from "../../meter/meter";
import { at, memoize, memoizeWeakly } from "../../transcript/lists";
import { type Part, textPart, toolCallsOf } from "../../transcript/message";
import { exact } from "../../transcript/numbers";
import type { Replacement } from "../../transcript/run";
import { speakerOf } from "../../transcript/speaker";
import { shortArgument } from "../../transcript/text";
import { shortenArguments } from "../shorten";
import type { WorkingView } from "../working-view";

interface FormSettings {
  placeholder?: string;
  arguments: boolean;
  reasoning: boolean;
  excludeTools: readonly string[];
}

interface Form {
  parts: Part[];
  counted: number;
}

/** The key under which memory keeps a message's original. */
export const memoryKey = (message: number): string => `m${message + 1}`;

function referenceTo({ conversation, structure, counted, meter }: Metered, result: number): Part[] {
  const call = structure.answered.get(result);
  const subject = [speakerOf(conversation.messages, structure, result), call && shortArgument(call, 60)];
  const size = exact(Math.round(at(counted, result) * meter.profile.scale));
  return [
    textPart(`[compacted: ${subject.filter(Boolean).join(" ")}, about ${size} tokens, key ${memoryKey(result)}]`),
  ];
}

function slimmedReply(parts: Part[], reply: number, toolsToClear: string[], clearsReasoning: boolean): Part[] {
  const reference = () => `[compacted: key ${memoryKey(reply)}]`;
  const slimmed = parts
    .filter(({ type }) => !clearsReasoning || type !== "reasoning")
    .map((part) =>
      part.type === "tool-call" && toolsToClear.includes(part.name)
        ? { ...part, args: shortenArguments(part.args, reference) }
        : part,
    );
  return slimmed.length > 0 ? slimmed : [textPart(reference())];
}

// A slider replays many times a second, and a message's compacted form is the same each time.
const formsIn = memoizeWeakly((metered: Metered) => {
  const formOf = (parts: Part[]): Form => ({ parts, counted: metered.meter.countMessage(parts) });
  const variantsOf = memoizeWeakly((_parts: Part[]) => new Map<string, Form>());
  return {
    reference: memoize((result: number): Form => {
      const parts = referenceTo(metered, result);
      return { parts, counted: metered.resolved?.references[result] ?? metered.meter.countMessage(parts) };
    }),
    placeholder: memoize((text: string) => formOf([textPart(text)])),
    reply(parts: Part[], reply: number, toolsToClear: string[], clearsReasoning: boolean): Form {
      const variants = variantsOf(parts);
      const key = JSON.stringify([reply, toolsToClear, clearsReasoning]);
      const form = variants.get(key) ?? formOf(slimmedReply(parts, reply, toolsToClear, clearsReasoning));
      variants.set(key, form);
      return form;
    },
  };
});

export const referenceSize = (metered: Metered, result: number): number => formsIn(metered).reference(result).counted;

function compactedForm(view: WorkingView, item: number, settings: FormSettings): Form {
  const forms = formsIn(view.metered);
  if (view.isResult(item))
    return settings.placeholder ? forms.placeholder(settings.placeholder) : forms.reference(item);
  const { parts } = at(view.messages, item);
  const tools = settings.arguments ? toolCallsOf(parts).map(({ name }) => name) : [];
  const toolsToClear = tools.filter((name) => !settings.excludeTools.includes(name));
  // What another compact rung cleared stays cleared.
  const present = view.replacementOf(item)?.fate === "compacted" ? view.partsOf(item) : parts;
  return forms.reply(present, item, toolsToClear, settings.reasoning);
}

/** What a result or a reply becomes when it is compacted. */
export function compactedReplacement(view: WorkingView, item: number, settings: FormSettings): Replacement {
  const { parts, counted } = compactedForm(view, item, settings);
  return { item, fate: "compacted", parts, tokens: view.scaled(counted) };
}
