import type { Api, OpaquePart, ReasoningPart, Role } from "../transcript/message";

/** What one provider's API accepts, as far as the shared repairs need to know. */
export interface Dialect {
  api: Api;
  defaultModel: string;
  servesModel(model: string): boolean;
  /** Must match ids such as `call_12`, which stand in for the ones it refuses. */
  callId: RegExp;
  longestToolName: number;
  takesBlankText: boolean;
  /** The roles whose messages may hold an image. */
  imageRoles: Role[];
  takesReasoning(part: ReasoningPart): boolean;
  /** Asked only about the API's own blocks. */
  takesOpaque(part: OpaquePart, role: Role): boolean;
}
