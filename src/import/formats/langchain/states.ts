import { asCount, asObject, asString, asTime, isObject, type JsonObject, objectsIn, valueAt } from "../../json";
import { isLangChainMessage } from "../../providers/langchain";

const DEEPEST_WRAPPER = 3;
const WHOLE_STATE_KEY = /^(?:values|channel_values|state|data|kwargs|inputs?|outputs?|result|request|response)$/;

/** A message list as one record gives it. */
export interface State {
  record: JsonObject;
  sources: JsonObject[];
  /** A node's streamed output, which adds to the messages before it instead of replacing them. */
  isUpdate: boolean;
}

/** The longest message list, under whatever keys. */
function listIn(record: JsonObject): JsonObject[] {
  let longest: JsonObject[] = [];
  let level: unknown[] = [record];
  for (let depth = 0; depth < DEEPEST_WRAPPER; depth++) {
    level = level.filter(isObject).flatMap((parent) => Object.values(parent));
    for (const list of level.filter(Array.isArray).map((list) => objectsIn(list.flat()))) {
      if (list.length > longest.length && list.some(isLangChainMessage)) longest = list;
    }
  }
  return longest;
}

function isNodeOutput(record: JsonObject): boolean {
  const [key = "", ...others] = Object.keys(record);
  return others.length === 0 && !WHOLE_STATE_KEY.test(key) && Array.isArray(valueAt(record, key, "messages"));
}

export function threadIdOf({ record }: State): string | undefined {
  const places = [record, record.checkpoint, record.metadata, valueAt(record, "config", "configurable")];
  return places.map((place) => asString(asObject(place).thread_id)).find(Boolean);
}

const orderOf = ({ record }: State): number =>
  asCount(valueAt(record, "metadata", "step")) ?? asTime(record.created_at ?? record.createdAt) ?? 0;

/** A thread's history is listed newest first. */
export const oldestFirst = (states: State[]): State[] => [...states].sort((a, b) => orderOf(a) - orderOf(b));

export function statesOf(records: JsonObject[]): State[] {
  // One stray record that passes for a message does not make the file a message list.
  const bareMessages = records.filter(isLangChainMessage).length;
  const isList =
    bareMessages > 0 && (bareMessages + records.filter((record) => "role" in record).length) * 2 >= records.length;
  if (isList) return [{ record: {}, sources: records, isUpdate: false }];
  return records
    .map((record) => ({ record, sources: listIn(record), isUpdate: isNodeOutput(record) }))
    .filter(({ sources }) => sources.length > 0);
}
