import type { Format } from "./format";
import { anthropic } from "./formats/anthropic";
import { claudeCode } from "./formats/claude-code";
import { openaiChat } from "./formats/openai-chat";

/** The first match wins. Many formats embed a provider's message list, so the specific ones come first. */
export const FORMATS: readonly Format[] = [claudeCode, anthropic, openaiChat];
