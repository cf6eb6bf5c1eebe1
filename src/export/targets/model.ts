import { profileOf } from "../../meter/models";
import type { Repairs } from "./repairs";

export function modelFor(
  model: string | undefined,
  standIn: string,
  isServed: (model: string) => boolean,
  repairs: Repairs,
): string {
  if (model && isServed(model)) return model;
  const reason = model ? `this API does not serve ${JSON.stringify(model)}` : "the transcript names none";
  repairs.add(`Set the model to ${standIn}, since ${reason}`);
  return standIn;
}

/** Many servers speak OpenAI's formats, so a name of no known family stays. */
export const openAiModelFor = (model: string | undefined, repairs: Repairs): string =>
  modelFor(model, "gpt-5", (name) => ["openai", "other"].includes(profileOf(name).family), repairs);
