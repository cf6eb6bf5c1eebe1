import { loadVocabulary } from "../../meter/counter";
import { profileOf } from "../../meter/models";
import { fillTemplate } from "./payload";
import type { Snapshot } from "./snapshot";

export async function sharedHtml(template: string, snapshot: Snapshot): Promise<string> {
  const vocabulary = await loadVocabulary(profileOf(snapshot.conversation.model).encoding);
  return fillTemplate(template, { snapshot, vocabulary });
}
