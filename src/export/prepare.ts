import { textPart } from "../transcript/message";
import { partsText } from "../transcript/text";
import type { ToolDefinition } from "../transcript/transcript";
import type { SentView } from "../transcript/view";
import { carryParts } from "./carry-parts";
import type { Dialect } from "./dialect";
import { pairResults } from "./pair-results";
import { marked, type Outgoing, type Repairs } from "./repairs";
import { carryTools } from "./tools";

export interface Prepared {
  model: string;
  tools: ToolDefinition[];
  /** Only a tool result may be empty. */
  messages: Outgoing[];
}

function modelFor(model: string | undefined, dialect: Dialect, repairs: Repairs): string {
  if (model && dialect.servesModel(model)) return model;
  const reason = model ? `this API does not serve ${JSON.stringify(model)}` : "the transcript names none";
  repairs.add(`Set the model to ${dialect.defaultModel}, since ${reason}`);
  return dialect.defaultModel;
}

/** A provider's compaction block works only with its compaction switched on, while text works everywhere. */
function readableSummary(message: Outgoing, repairs: Repairs): Outgoing {
  if (message.origin !== "summary") return message;
  const text = partsText(message.parts);
  const userText = (...texts: string[]): Outgoing => ({ ...message, role: "user", parts: texts.map(textPart) });
  if (message.unreadable) {
    repairs.add("Sent a marked user message for a summary that is encrypted or missing", message);
    return userText(marked("a summary that cannot be read stood here"), text);
  }
  if (message.role !== "assistant") return message;
  repairs.add("Sent the provider's compaction summary as marked user text", message);
  return userText(marked("summary of the earlier conversation"), text);
}

/** The repairs that every provider's request needs. */
export function prepare(view: SentView, dialect: Dialect, repairs: Repairs): Prepared {
  const model = modelFor(view.model, dialect, repairs);
  const carried = view.messages.flatMap((original) => {
    const message = carryParts(readableSummary(original, repairs), dialect, repairs);
    if (message.parts.length > 0 || message.role === "tool") return [message];
    repairs.add("Left out a message with nothing to send", message);
    return [];
  });
  return {
    model,
    messages: pairResults(carried, dialect.callId, repairs),
    tools: carryTools(view.tools, dialect, repairs),
  };
}
