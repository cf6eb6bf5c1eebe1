import { at } from "./lists";
import type { Message } from "./message";
import type { Structure } from "./structure";

/** Who a message is from: "user", "assistant", "system", "harness", or a tool's name. */
export function speakerOf(messages: readonly Message[], structure: Structure, index: number): string {
  const message = at(messages, index);
  if (message.role === "tool") return structure.answered.get(index)?.name ?? message.toolName ?? "tool";
  return message.origin === "injected" && message.role !== "system" ? "harness" : message.role;
}
