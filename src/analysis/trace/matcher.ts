import { RE2JS } from "re2js";
import { InputError } from "../../transcript/input-error";
import { memoizeWeakly } from "../../transcript/lists";
import type { Part } from "../../transcript/message";
import { phrasePattern } from "../../transcript/phrase";
import { headOf, partsText, tailOf } from "../../transcript/text";

export interface Query {
  text: string;
  isRegex: boolean;
}

export interface Excerpt {
  before: string;
  match: string;
  after: string;
}

/** The first match in a message, with the text around it. */
export type Matcher = (parts: readonly Part[]) => Excerpt | undefined;

type Find = (text: string) => [start: number, end: number] | undefined;

const CONTEXT = 70;
const LONGEST_MATCH = 400;

function findPhrase(phrase: string): Find {
  const pattern = phrasePattern(phrase);
  return (text) => {
    pattern.lastIndex = 0;
    const match = pattern.exec(text);
    return match ? [match.index, match.index + match[0].length] : undefined;
  };
}

/** RE2 takes linear time on any pattern, where the built-in engine can take years. */
function findRegex(source: string): Find {
  let pattern: RE2JS;
  try {
    pattern = RE2JS.compile(source, RE2JS.CASE_INSENSITIVE | RE2JS.MULTILINE);
  } catch (error) {
    const cause = (error as Error).message.replace("error parsing regexp: ", "");
    throw new InputError(
      `This regular expression is not valid: ${cause}. Look-arounds and back-references are not supported.`,
    );
  }
  if (pattern.test("")) throw new InputError("This regular expression matches empty text, and so every message.");
  return (text) => {
    const matcher = pattern.matcher(text);
    return matcher.find() ? [matcher.start(), matcher.end()] : undefined;
  };
}

export function matcherFor({ text: wanted, isRegex }: Query): Matcher {
  const find = isRegex ? findRegex(wanted) : findPhrase(wanted);
  return memoizeWeakly((parts: readonly Part[]) => {
    const text = partsText(parts);
    const found = find(text);
    if (!found) return undefined;
    const [start, end] = found;
    return {
      before: (start > CONTEXT ? "…" : "") + tailOf(text.slice(0, start), CONTEXT),
      match: headOf(text.slice(start, end), LONGEST_MATCH),
      after: headOf(text.slice(end), CONTEXT) + (text.length - end > CONTEXT ? "…" : ""),
    };
  });
}
