import { asObject, asText, type JsonObject, valueAt } from "../../json";
import { blocksOf } from "../../providers/exchanges";

export const isMessageRecord = (record: JsonObject): boolean => record.type === "user" || record.type === "assistant";

/** A line of a reply that the harness made up, with no call behind it. */
export const isSynthetic = (record: JsonObject): boolean =>
  valueAt(record, "message", "model") === "<synthetic>" || record.isApiErrorMessage === true;

export const isReplyRecord = (record: JsonObject): boolean => record.type === "assistant" && !isSynthetic(record);

export const isBoundary = (record: JsonObject): boolean => record.subtype === "compact_boundary";

export const callIdsOf = (record: JsonObject): string[] =>
  blocksOf(record.message).flatMap((block) => (block.type === "tool_use" ? [asText(block.id)] : []));

export const answeredIdsOf = (record: JsonObject): string[] =>
  blocksOf(record.message).flatMap((block) => (block.type === "tool_result" ? [asText(block.tool_use_id)] : []));

/** The stretch that a compaction kept, by `headUuid` and `tailUuid`. */
export const preservedSegmentOf = (boundary: JsonObject | undefined): JsonObject =>
  asObject(valueAt(boundary, "compactMetadata", "preservedSegment"));
