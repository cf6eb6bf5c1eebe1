import { memoizeWeakly } from "../../transcript/lists";
import type { Message } from "../../transcript/message";
import { headOf, oneLine, parseArguments, partsText, singleSpaced, tailOf } from "../../transcript/text";

/** What a result says of its call. */
export interface Outcome {
  /** Flagged as an error, or opening as one. */
  isError: boolean;
  /** Holds a failing run's report. That counts only for a command: a file may quote one. */
  reportsFailure: boolean;
  /** The lines that say what went wrong. */
  fault: string;
  /** The result in one line. */
  gist: string;
}

const LONGEST_GIST = 260;
const LONGEST_FAULT_LINE = 140;
const SCANNED_CHARACTERS = 3000;

const OPENS_AS_ERROR = /^(?:<tool_use_error>|(?:\w*error|\w*exception|fatal)(?::|\s-\s)|failed to |traceback \(most)/i;
const EXIT_CODE = /^\W{0,2}(?:exit code|(?:process |command )?(?:exited|finished) with (?:exit )?code):? (-?\d+)/im;
const FAILING_RUN =
  /^\s*(?:FAIL(?:ED)?\b|Traceback \(most|npm ERR!|fatal: |error(?:\[\w+\])?: )|\b[1-9]\d* (?:failed|failing)\b|\berror TS\d+|: command not found$/m;
const NAMES_A_CAUSE = /\w*(?:error|exception)\b.*:|\bfatal:|not found|no such|denied/i;
const NAMES_A_FAILURE = /\bfail(?:ed|ing|ure)?\b/i;
const TALLY = /\b\d+ (?:passed|passing|failed|failing)\b/;
const WRAPPING = /^(?:exit code|wall time|chunk id|output:$|original token count|process exited|traceback \(most)/i;
const LINE_NUMBER = /^ {0,8}\d+[\t→]/gm;
const RULER = /^[-+|=:\s]*$/;
const DECLARATION = /^(?:export |pub )?(?:default |async )?(?:function|class|def|fn|func|interface|struct) (\w+)/gm;

const isPlain = (value: unknown) => value !== null && typeof value !== "object";

/** A record's own plain fields come first, since they hold its id and status. */
function fieldsText(fields: Record<string, unknown>): string {
  const entries = Object.entries(fields);
  const plain = entries.filter(([, value]) => isPlain(value)).map(([name, value]) => `${name}: ${value}`);
  const nested = entries
    .filter(([, value]) => value && !isPlain(value))
    .map(([name, value]) => `${name}: ${JSON.stringify(value).replaceAll('"', "")}`);
  return [...plain, ...nested].join(", ");
}

function gistOf(text: string, lines: string[]): string {
  const whole = lines.join("; ");
  if (whole.length <= LONGEST_GIST) return whole || "no output";
  const tally = lines.findLast((line) => TALLY.test(line));
  if (tally) return tally;
  const lineCount = text.split("\n").length;
  const names = Array.from(text.matchAll(DECLARATION), ([, name]) => name);
  if (names.length > 0) return `${lineCount} lines, defines ${names.join(", ")}`;
  // After a title or header, the lines with figures are the ones that cannot be guessed.
  const figures = lines.filter((line, index) => index === 0 || /\d/.test(line));
  return lineCount > 1 ? `${lineCount} lines: ${(figures.length > 1 ? figures : lines).join("; ")}` : whole;
}

function faultOf(lines: string[]): string {
  const telling = [NAMES_A_FAILURE, NAMES_A_CAUSE].flatMap((sign) => lines.find((line) => sign.test(line)) ?? []);
  const chosen = telling.length > 0 ? [...new Set(telling)] : lines.slice(0, 2);
  return chosen.map((line) => oneLine(line, LONGEST_FAULT_LINE)).join("; ") || "no output";
}

/** A run reports at its start or its end. */
const endsOf = (text: string) =>
  text.length <= 2 * SCANNED_CHARACTERS
    ? text
    : `${headOf(text, SCANNED_CHARACTERS)}\n${tailOf(text, SCANNED_CHARACTERS)}`;

export const outcomeOf = memoizeWeakly((result: Message): Outcome => {
  const raw = partsText(result.parts).trim();
  const fields = raw.startsWith("{") ? parseArguments(raw) : undefined;
  const output = typeof fields?.output === "string" ? fields.output : fields ? fieldsText(fields) : raw;
  const text = output.replace(LINE_NUMBER, "");
  const ends = endsOf(text);
  const lines = ends
    .replace(/<\/?tool_use_error>/g, "")
    .split("\n")
    .map((line) => singleSpaced(line).trim())
    .filter((line) => !RULER.test(line) && !WRAPPING.test(line));
  const exitCode = (fields ? /"(?:exit_?code|returncode)": ?(-?\d+)/i.exec(raw) : EXIT_CODE.exec(ends))?.[1] ?? "0";
  const isErrorRecord = Boolean(fields?.error) || fields?.success === false || fields?.status === "error";
  return {
    isError: result.isError === true || isErrorRecord || OPENS_AS_ERROR.test(ends),
    reportsFailure: exitCode !== "0" || FAILING_RUN.test(ends),
    fault: faultOf(lines),
    gist: oneLine(gistOf(text, lines), LONGEST_GIST),
  };
});
