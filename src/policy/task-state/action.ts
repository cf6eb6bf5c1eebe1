import { memoizeWeakly } from "../../transcript/lists";
import type { ToolCallPart } from "../../transcript/message";
import { mainArgument, parseArguments, shortArgument } from "../../transcript/text";

/** What a tool call did, and to what. */
export interface Action {
  tool: string;
  /** The file, id, query or command, in full. */
  subject: string;
  /** The subject, short enough to show. */
  label: string;
  /** Equal for two tries at the same thing. */
  attempt: string;
  isCommand: boolean;
  isChange: boolean;
}

const LONGEST_LABEL = 80;
const COMMAND_TOOL = /bash|shell|exec|terminal|^run/i;
const CHANGING_TOOL = /edit|write|patch|create|update|delete|remove|replace|cancel|book|send|refund|issue_|modify/i;
const PATCHED_FILE = /\*\*\* (?:Add|Update|Delete) File: ([^\n\\"]+)/g;

/** Trimming a command's output does not make it another command. */
const bareCommand = (command: string) =>
  command.replace(/^(?:ba|z)?sh -l?c /, "").replace(/(?: 2>&1)?(?: \| (?:head|tail)(?: -n)?(?: -?\d+)?)?$/, "");

function subjectOf(call: ToolCallPart, isCommand: boolean): string {
  const patched = Array.from(call.args.matchAll(PATCHED_FILE), ([, path]) => path);
  if (patched.length > 0) return patched.join(", ");
  if (isCommand) return bareCommand(mainArgument(call));
  // An editor tool's `command` is only a verb.
  const path = parseArguments(call.args)?.path;
  return /editor|edit_tool/.test(call.name) && typeof path === "string" ? path : mainArgument(call);
}

export const actionOf = memoizeWeakly((call: ToolCallPart): Action => {
  const isCommand = COMMAND_TOOL.test(call.name);
  const subject = subjectOf(call, isCommand) || call.name;
  const onlyLooks = /^(get|list|search|read|find|view)/i.test(call.name) || /"command": ?"view"/.test(call.args);
  return {
    tool: call.name,
    subject,
    label: shortArgument({ ...call, args: subject }, LONGEST_LABEL) || call.name,
    attempt: `${call.name} ${subject}`,
    isCommand,
    isChange: !onlyLooks && CHANGING_TOOL.test(call.name),
  };
});
