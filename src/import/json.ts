// Loose accessors: files carry nulls, gaps and wrong types, and none of them may throw.

export type JsonObject = Record<string, unknown>;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const asObject = (value: unknown): JsonObject => (isObject(value) ? value : {});

export const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const objectsIn = (value: unknown): JsonObject[] => asList(value).filter(isObject);

export const stringsIn = (value: unknown): string[] => asList(value).filter((element) => typeof element === "string");

/** An empty string counts as missing. */
export const asString = (value: unknown): string | undefined =>
  typeof value === "string" && value !== "" ? value : undefined;

/** A figure such as a token count: finite and not negative. Some exporters write whole numbers as text. */
export function asCount(value: unknown): number | undefined {
  const figure = typeof value === "string" && /^\d{1,15}$/.test(value) ? Number(value) : value;
  return typeof figure === "number" && Number.isFinite(figure) && figure >= 0 ? figure : undefined;
}

/** A date written as text, in milliseconds since the epoch. */
export const asTime = (value: unknown): number | undefined => Date.parse(asString(value) ?? "") || undefined;

/** A string as it is, nothing for a missing value, and anything else as JSON. */
export const asText = (value: unknown): string =>
  typeof value === "string" ? value : value === undefined || value === null ? "" : JSON.stringify(value);

export const valueAt = (value: unknown, ...path: string[]): unknown =>
  path.reduce((parent, key) => asObject(parent)[key], value);

/** A line that begins an object or a list of them, as "[INFO] started" does not. */
export const OPENS_JSON = /^\s*(?:\{|\[\s*(?:[{[]|$))/;

/** Undefined for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
