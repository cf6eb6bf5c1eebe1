import { textPart } from "../../transcript/message";
import { marked, type Outgoing, type Repairs } from "./repairs";

const markedUserMessage = (text: string): Outgoing => ({ role: "user", parts: [textPart(marked(text))] });

/** For an API that takes system text only ahead of the messages. */
export function splitSystem(messages: readonly Outgoing[], repairs: Repairs): { system: Outgoing[]; rest: Outgoing[] } {
  const firstOther = messages.findIndex(({ role }) => role !== "system");
  const opening = firstOther < 0 ? messages.length : firstOther;
  const rest = messages.slice(opening).map((message): Outgoing => {
    if (message.role !== "system") return message;
    repairs.add("Sent a system message that comes after the start as marked user text", message);
    return { ...message, role: "user", parts: [textPart(marked("system message")), ...message.parts] };
  });
  return { system: messages.slice(0, opening), rest };
}

export function startWithUser(messages: Outgoing[], repairs: Repairs): Outgoing[] {
  if (messages[0]?.role === "user") return messages;
  repairs.add("Added a marked user message first, since the view does not start with one");
  return [markedUserMessage("the view starts here"), ...messages];
}

export function endWithUser(messages: Outgoing[], repairs: Repairs): Outgoing[] {
  if (messages.at(-1)?.role !== "assistant") return messages;
  repairs.add("Added a marked user message last, since the view ends on a reply");
  return [...messages, markedUserMessage("continue")];
}
