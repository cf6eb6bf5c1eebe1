import type { Conversation } from "../../../transcript/transcript";
import type { Format } from "../../format";
import { asObject, asString, valueAt } from "../../json";
import { unwrapLangChainMessage } from "../../providers/langchain";
import { readOpenAiTools } from "../../providers/openai";
import type { Warnings } from "../../warnings";
import { messageIdOf, replay } from "./replay";
import { oldestFirst, type State, statesOf, threadIdOf } from "./states";

/** States belong together if they name one thread, or follow each other in a stream. */
function threadsOf(states: State[]): State[][] {
  const threads = new Map<unknown, State[]>();
  let key: unknown;
  let previousIds = new Set<string | undefined>();
  for (const state of states) {
    const ids = state.sources.map(messageIdOf).filter(Boolean);
    const continues = state.isUpdate || ids.some((id) => previousIds.has(id));
    key = threadIdOf(state) ?? (continues ? key : state);
    const thread = threads.get(key) ?? [];
    thread.push(state);
    threads.set(key, thread);
    previousIds = new Set(ids);
  }
  return [...threads.values()].map(oldestFirst);
}

function readThread(states: State[], warnings: Warnings): Conversation {
  const { record = {} } = states.at(-1) ?? {};
  const replies = states.flatMap(({ sources }) => sources.map((source) => unwrapLangChainMessage(source).fields));
  const places = [record, record.metadata, ...replies.map((fields) => fields.response_metadata)].map(asObject);
  const { messages, edits } = replay(states, warnings);
  return {
    title: asString(valueAt(record, "values", "title") ?? record.title) ?? "",
    thread: "main",
    model: places.map((place) => asString(place.model_name ?? place.model ?? place.model_id)).findLast(Boolean),
    tools: readOpenAiTools(record.tools),
    messages,
    edits,
  };
}

export const langchain: Format = {
  id: "langchain",
  name: "LangChain",
  matches: (records) => statesOf(records).length > 0,
  read: (records, warnings) => threadsOf(statesOf(records)).map((states) => readThread(states, warnings)),
};
