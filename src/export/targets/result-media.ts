import { type Part, textPart } from "../../transcript/message";
import { marked, type Outgoing, type Repairs } from "./repairs";

/** For an API whose results hold only text: their images and files follow the round in a user message. */
export function moveMediaOutOfResults(messages: readonly Outgoing[], repairs: Repairs): Outgoing[] {
  const moved: Part[] = [];
  return messages.flatMap((message, index): Outgoing[] => {
    if (message.role !== "tool") return [message];
    const parts = message.parts.map((part) => {
      if (part.type === "text") return part;
      const [article, noun] = part.type === "image" ? ["an", "image"] : ["a", "file"];
      repairs.add(`Moved ${article} ${noun} from a tool result to a user message after its round`, message);
      moved.push(textPart(marked(`${noun} from the result of ${message.toolCallId}`)), part);
      return textPart(marked(`${noun} moved to the next user message`));
    });
    const result = { ...message, parts };
    const endsRound = messages[index + 1]?.role !== "tool";
    return endsRound && moved.length > 0 ? [result, { role: "user", parts: moved.splice(0) }] : [result];
  });
}
