import type { Metered, Passage } from "../meter/meter";
import { at, memoize, memoizeWeakly, sumOf } from "../transcript/lists";
import { type Message, textPart } from "../transcript/message";
import { passageAround, phrasePattern } from "../transcript/phrase";
import type { Insert } from "../transcript/run";
import { groupOf } from "../transcript/structure";
import { partsText } from "../transcript/text";
import type { WorkingView } from "./working-view";

const passagesIn = memoizeWeakly((message: Message) =>
  memoize((phrase: string): string[] => {
    const text = partsText(message.parts);
    return Array.from(text.matchAll(phrasePattern(phrase)), ({ index, 0: match }) =>
      passageAround(text, index, index + match.length),
    );
  }),
);

const partsFor = (message: number, passage: string) => [textPart(`[pinned from message ${message + 1}] ${passage}`)];

export function passagesOf({ conversation, meter, resolved }: Metered, message: number, phrase: string): Passage[] {
  const stored = resolved?.passages.get(phrase);
  if (stored) return stored.get(message) ?? [];
  const texts = passagesIn(at(conversation.messages, message))(phrase);
  return [...new Set(texts)].map((text) => ({ text, counted: meter.countMessage(partsFor(message, text)) }));
}

/** Pinned passages that must go back into the view if certain messages leave it. */
export interface Rescue {
  tokens: number;
  apply(): void;
}

const NO_RESCUE: Rescue = { tokens: 0, apply() {} };

export class PinnedPhrases {
  /** The size of the passages put back so far. */
  tokens = 0;
  private readonly rescued = new Set<string>();

  constructor(
    private readonly phrases: readonly string[],
    private readonly view: WorkingView,
  ) {}

  rescueFrom(messages: readonly number[]): Rescue {
    if (this.phrases.length === 0) return NO_RESCUE;
    const { view } = this;
    const inserts = new Map<string, Insert>();
    for (const message of messages) {
      const passages = this.phrases.flatMap((phrase) => passagesOf(view.metered, message, phrase));
      for (const { text: passage, counted } of passages) {
        if (this.rescued.has(passage) || inserts.has(passage)) continue;
        const parts = partsFor(message, passage);
        const tokens = view.scaled(counted);
        inserts.set(passage, { kind: "pinned phrase", role: "user", parts, tokens, covers: [message, message] });
      }
    }
    const tokens = sumOf(inserts.values(), (insert) => insert.tokens);
    const apply = () => {
      this.tokens += tokens;
      for (const [passage, insert] of inserts) {
        this.rescued.add(passage);
        // After the whole round, so that it never comes between a call and its results.
        const group = groupOf(view.metered.structure, insert.covers[0]);
        view.insert(insert, at(group, group.length - 1) + 0.25);
      }
    };
    return { tokens, apply };
  }
}
