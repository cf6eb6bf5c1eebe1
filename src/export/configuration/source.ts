/** A string, or a list of them. JSON's escapes mean the same in JavaScript and in Python. */
export const literal = (value: string | string[]): string => JSON.stringify(value);

export const lines = (...parts: (string | false)[]): string => parts.filter((part) => part !== false).join("\n");

export const indented = (text: string, spaces: number): string =>
  text.replace(/(^|\n)(?=[^\n])/g, `$1${" ".repeat(spaces)}`);
