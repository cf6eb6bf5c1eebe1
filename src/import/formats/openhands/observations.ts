// The log keeps observations as structures. These approximate the text that OpenHands made of them.
import type { Part } from "../../../transcript/message";
import { headOf, tailOf } from "../../../transcript/text";
import { asObject, asString, asText, type JsonObject, objectsIn, stringsIn } from "../../json";
import { textParts } from "../../providers/content";

export const DEFAULT_MAX_CHARACTERS = 30_000;

const lines = (...texts: unknown[]): string => texts.map(asString).filter(Boolean).join("\n");

export const imageParts = (urls: unknown): Part[] => stringsIn(urls).map((url) => ({ type: "image", url }));

export function truncated(text: string, maxCharacters: number): string {
  if (text.length <= maxCharacters) return text;
  const half = Math.floor(maxCharacters / 2);
  return lines(headOf(text, half), "[... Observation truncated due to length ...]", tailOf(text, half));
}

export function commandText(output: string, metadata: unknown): string {
  const { prefix, suffix, working_dir, py_interpreter_path, exit_code } = asObject(metadata);
  return lines(
    asText(prefix) + output + asText(suffix),
    working_dir && `[Current working directory: ${asText(working_dir)}]`,
    py_interpreter_path && `[Python interpreter: ${asText(py_interpreter_path)}]`,
    typeof exit_code === "number" && exit_code !== -1 && `[Command finished with exit code ${exit_code}]`,
  );
}

/** The workspace facts and microagent knowledge that a legacy `recall` put into the prompt. */
export function recalledText(extras: JsonObject): string {
  return lines(
    extras.repo_name,
    extras.repo_directory,
    extras.repo_instructions,
    Object.keys(asObject(extras.runtime_hosts)).join("\n"),
    extras.additional_agent_instructions,
    extras.date,
    extras.conversation_instructions,
    objectsIn(extras.microagent_knowledge)
      .map(({ content }) => asText(content))
      .join("\n"),
  );
}

/** Early SDK tools each had a field of their own for their output. */
export function sdkOutputParts(observation: JsonObject, content: Part[]): Part[] {
  const { error, output, message, metadata } = observation;
  const ownText = asString(error) ?? asString(output) ?? asString(message);
  const parts = content.length > 0 ? content : textParts(ownText ?? "");
  if (!("exit_code" in asObject(metadata))) return parts;
  const printed = parts.map((part) => (part.type === "text" ? part.text : "")).join("");
  return textParts(truncated(commandText(printed, metadata), DEFAULT_MAX_CHARACTERS));
}
