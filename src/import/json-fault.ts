const SPACE = /[ \t\r\n]*/y;
const LITERAL = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const UNFINISHED_LITERAL = /(?:t|tr|tru|f|fa|fal|fals|n|nu|nul|-|(?<=\d)[.eE][+-]?)$/y;
const PLAIN_CHARACTERS = /[ !#-[\]-\uFFFF]*/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4}|(?:u[\da-fA-F]*)?$)/y;

/**
 * The offset at which a text stops being JSON; its length if it ends too soon.
 * `JSON.parse` gives no position in some browsers, and for some faults in none.
 */
export function jsonFaultOffset(text: string): number {
  let offset = 0;
  const skip = (pattern: RegExp): boolean => {
    pattern.lastIndex = offset;
    const found = pattern.test(text);
    if (found) offset = pattern.lastIndex;
    return found;
  };
  const take = (character: string): boolean => {
    skip(SPACE);
    const found = text[offset] === character;
    if (found) offset++;
    return found;
  };
  const finishString = (): boolean => {
    do skip(PLAIN_CHARACTERS);
    while (skip(ESCAPE));
    return text[offset] === '"' && take('"');
  };

  const closers: string[] = [];
  for (;;) {
    if (closers.at(-1) === "}" && !(take('"') && finishString() && take(":"))) return offset;
    const closer = take("{") ? "}" : take("[") ? "]" : undefined;
    if (closer && !take(closer)) {
      closers.push(closer);
      continue;
    }
    const isValue = closer !== undefined || (take('"') ? finishString() : skip(LITERAL));
    if (skip(UNFINISHED_LITERAL) || !isValue) return offset;
    while (closers.length > 0 && take(closers.at(-1) ?? "")) closers.pop();
    skip(SPACE);
    if (closers.length === 0 || !take(",")) return offset;
  }
}
