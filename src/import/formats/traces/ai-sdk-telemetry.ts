import type { Format } from "../../format";
import { isSdkSpan } from "./attributes";
import { attributesOf, spansIn } from "./envelopes";
import { langfuse, observationsIn, spanAttributesOf } from "./langfuse";
import { otel } from "./otel";

/** The AI SDK's spans, as it emits them or as Langfuse stored them. */
export const aiSdkTelemetry: Format = {
  id: "vercel-ai",
  name: "Vercel AI SDK telemetry",
  matches: (records) =>
    spansIn(records).some((span) => isSdkSpan(attributesOf(span))) ||
    observationsIn(records).some((observation) => isSdkSpan(spanAttributesOf(observation))),
  read: (records, warnings) => (langfuse.matches(records) ? langfuse : otel).read(records, warnings),
};
