import { at, groupBy } from "../transcript/lists";
import { type ToolCallPart, textPart, toolCallsOf } from "../transcript/message";
import { structureOf } from "../transcript/structure";
import { marked, type Outgoing, type Repairs } from "./repairs";

/** Gives each call an id that is valid and its own, and keeps the one it has where that will do. */
function idGiver(messages: readonly Outgoing[], validId: RegExp): (id: string) => string {
  const written = new Set(messages.flatMap(({ parts }) => toolCallsOf(parts).map(({ id }) => id)));
  const given = new Set<string>();
  let serial = 0;
  return (id) => {
    if (validId.test(id) && !given.has(id)) {
      given.add(id);
      return id;
    }
    do serial++;
    while (written.has(`call_${serial}`));
    return `call_${serial}`;
  };
}

function orphanAsUserText(result: Outgoing, repairs: Repairs): Outgoing {
  repairs.add("Sent a tool result as marked user text, since its call is not in the view", result);
  const marker = marked(
    `${result.isError ? "error from" : "result of"} ${result.toolName ?? "a tool"}, whose call is not in this view`,
  );
  return { role: "user", number: result.number, parts: [textPart(marker), ...result.parts] };
}

function standInResult(toolCallId: string, reply: Outgoing, repairs: Repairs): Outgoing {
  repairs.add("Added a stand-in result for a call that has none", reply);
  return { role: "tool", toolCallId, parts: [textPart(marked("this view holds no result for this call"))] };
}

/** Puts exactly one result for each call straight after its reply, under an id that no other call has. */
export function pairResults(messages: readonly Outgoing[], validId: RegExp, repairs: Repairs): Outgoing[] {
  const { answered } = structureOf(messages);
  const replyOf = new Map(messages.flatMap(({ parts }, index) => toolCallsOf(parts).map((call) => [call, index])));
  const resultsOf = groupBy(answered, ([, call]) => replyOf.get(call));
  const idFor = idGiver(messages, validId);

  const roundAt = (index: number): Outgoing[] => {
    const reply = at(messages, index);
    const ids = new Map<ToolCallPart, string>();
    const parts = reply.parts.map((part) => {
      if (part.type !== "tool-call") return part;
      const id = idFor(part.id);
      if (id !== part.id) repairs.add("Gave a new id to a call whose own is repeated or not valid here", reply);
      ids.set(part, id);
      return { ...part, id };
    });
    const results = (resultsOf.get(index) ?? []).map(([position, call], order) => {
      const result = { ...at(messages, position), toolCallId: ids.get(call) };
      if (position !== index + 1 + order) repairs.add("Moved a tool result up to follow its call", result);
      ids.delete(call);
      return result;
    });
    return [{ ...reply, parts }, ...results, ...Array.from(ids.values(), (id) => standInResult(id, reply, repairs))];
  };

  return messages.flatMap((message, index) => {
    if (message.role === "assistant") return roundAt(index);
    if (message.role !== "tool") return [message];
    return answered.has(index) ? [] : [orphanAsUserText(message, repairs)];
  });
}
