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
  /** Its other short arguments in brackets, or nothing. */
  details: string;
  isCommand: boolean;
  isLookUp: boolean;
  isChange: boolean;
}

const LONGEST_LABEL = 80;
const LONGEST_DETAIL = 24;
const MOST_DETAILS = 3;
const DEEP_PATH = /^(?:\/[^\s/]+){2,}((?:\/[^\s/]+){3})$/;
const LOOK_UP_TOOL = /^(get|list|search|read|find|view|grep|glob|ls$)/i;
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

function detailsOf({ args }: ToolCallPart, subject: string): string {
  const details = Object.values(parseArguments(args) ?? {})
    .filter((value) => typeof value === "string")
    .filter((value) => value !== subject && value.length <= LONGEST_DETAIL && /^\S+$/.test(value));
  return details.length > 0 ? ` (${details.slice(0, MOST_DETAILS).join(", ")})` : "";
}

export const actionOf = memoizeWeakly((call: ToolCallPart): Action => {
  const isCommand = COMMAND_TOOL.test(call.name);
  const subject = subjectOf(call, isCommand) || call.name;
  const isLookUp = LOOK_UP_TOOL.test(call.name) || /"command": ?"view"/.test(call.args);
  return {
    tool: call.name,
    subject,
    label: shortArgument({ ...call, args: subject.replace(DEEP_PATH, "…$1") }, LONGEST_LABEL) || call.name,
    attempt: `${call.name} ${subject}`,
    details: isCommand || /[/*]/.test(subject) ? "" : detailsOf(call, subject),
    isCommand,
    isLookUp,
    isChange: !isLookUp && CHANGING_TOOL.test(call.name),
  };
});
