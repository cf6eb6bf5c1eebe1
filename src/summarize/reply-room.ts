/** Models run over the length they are asked for, and each counts tokens its own way. */
export const OVERRUN = 1.5;

const MOST_HIDDEN_TOKENS = 8192;

// Providers refuse a limit above the model's own, which is 32,768 for the default OpenAI model.
const LARGEST_LIMIT = 32_000;

/** The output limit to send for a reply of `maxTokens`. A reasoning model's hidden tokens count against it too. */
export const replyRoom = (maxTokens: number, window: number): number =>
  Math.min(LARGEST_LIMIT, Math.ceil(maxTokens * OVERRUN) + Math.min(MOST_HIDDEN_TOKENS, Math.floor(window / 8)));
