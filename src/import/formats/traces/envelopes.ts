import { asList, asObject, asText, asTime, isObject, type JsonObject, objectsIn, valueAt } from "../../json";

const CONTAINERS = [
  ...["resourceSpans", "resource_spans", "batches", "scopeSpans", "scope_spans"],
  ...["instrumentationLibrarySpans", "instrumentation_library_spans", "spans", "data", "trace", "traces", "result"],
];
const DEEPEST_ENVELOPE = 6;
const DEEPEST_VALUE = 32;
const DEEPEST_NAME = 8;

const isSpan = (value: JsonObject): boolean =>
  Boolean(value.attributes ?? value.tags) && (spanIdOf(value) !== "" || startOf(value) !== undefined);

/** The spans in OTLP, Tempo or Jaeger envelopes, or in an SDK's or a backend's plain dump. */
export function spansIn(records: JsonObject[]): JsonObject[] {
  const spans: JsonObject[][] = [];
  let level = records;
  for (let depth = 0; depth <= DEEPEST_ENVELOPE; depth++) {
    spans.push(level.filter(isSpan));
    level = level.flatMap((record) => CONTAINERS.flatMap((key) => objectsIn([record[key]].flat())));
  }
  return spans.flat();
}

export function spanIdOf(span: JsonObject): string {
  const context = asObject(span.spanContext ?? span._spanContext ?? span.context);
  return asText(
    span.spanId ?? span.spanID ?? span.span_id ?? context.spanId ?? context.span_id ?? (span.traceId && span.id),
  );
}

export const parentIdOf = (span: JsonObject): string =>
  asText(
    span.parentSpanId ??
      span.parent_span_id ??
      span.parent_id ??
      span.parentId ??
      valueAt(span, "parentSpanContext", "spanId") ??
      objectsIn(span.references)[0]?.spanID,
  );

/** In milliseconds, from a date, a pair of seconds and nanoseconds, or a count whose size gives away its unit. */
export function startOf(span: JsonObject): number | undefined {
  const start =
    span.startTimeUnixNano ?? span.start_time_unix_nano ?? span.startTime ?? span.start_time ?? span.timestamp;
  if (Array.isArray(start)) return Number(asText(start[0])) * 1e3 + Number(asText(start[1])) / 1e6 || undefined;
  const count = Number(asText(start));
  if (!count) return asTime(start);
  return count / (count > 1e17 ? 1e6 : count > 1e14 ? 1e3 : 1);
}

/** OTLP wraps each value in an object that names its type. */
function plainValue(value: unknown, depth: number): unknown {
  if (!isObject(value) || depth > DEEPEST_VALUE) return value;
  const list = value.arrayValue ?? value.array_value;
  const map = value.kvlistValue ?? value.kvlist_value;
  if (list) return asList(valueAt(list, "values")).map((element) => plainValue(element, depth + 1));
  return map ? fromPairs(valueAt(map, "values"), depth + 1) : Object.values(value)[0];
}

const fromPairs = (pairs: unknown, depth: number): JsonObject =>
  Object.fromEntries(objectsIn(pairs).map(({ key, value }) => [asText(key), plainValue(value, depth)]));

/** Attributes by their dotted names. Some backends nest them, and then each level is listed too. */
export function attributesOf(holder: JsonObject): JsonObject {
  const source = holder.attributes ?? holder.tags ?? holder.fields;
  let level = Object.entries(Array.isArray(source) ? fromPairs(source, 0) : asObject(source));
  const levels = [level];
  while (levels.length < DEEPEST_NAME && level.length > 0) {
    level = level.flatMap(([name, value]) =>
      Object.entries(asObject(value)).map(([key, child]): [string, unknown] => [`${name}.${key}`, child]),
    );
    levels.push(level);
  }
  return Object.fromEntries(levels.flat());
}

/** The list that was flattened to `prefix.0.name`, `prefix.1.name` and so on, in numeric order. */
export function listUnder(attributes: JsonObject, prefix: string): JsonObject[] {
  const whole = objectsIn(attributes[prefix]);
  if (whole.length > 0) return whole.map((element) => attributesOf({ attributes: element }));
  const elements = new Map<number, [string, unknown][]>();
  for (const [key, value] of Object.entries(attributes)) {
    const [, index, name] = (key.startsWith(prefix) && /^\.(\d+)\.(.+)$/.exec(key.slice(prefix.length))) || [];
    if (name && !elements.get(Number(index))?.push([name, value])) elements.set(Number(index), [[name, value]]);
  }
  return [...elements].sort(([a], [b]) => a - b).map(([, fields]) => Object.fromEntries(fields));
}
