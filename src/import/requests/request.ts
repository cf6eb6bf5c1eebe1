import type { Message, Usage } from "../../transcript/message";
import type { ToolDefinition } from "../../transcript/transcript";

/** One call as a request log or a trace has it. */
export interface LoggedRequest {
  /** Everything that was sent, the system prompt included. */
  input: Message[];
  /** Empty where the log has no response. */
  output: Message[];
  tools: ToolDefinition[];
  usage?: Usage;
  model?: string;
  time?: number;
  responseId?: string;
  /** The response whose conversation the server put ahead of `input`. */
  previousResponseId?: string;
}
