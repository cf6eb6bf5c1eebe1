import type { LanguageModel } from "ai";
import type { Account } from "./failures";
import { endpointOf } from "./settings";

/** The key and URL are always passed, even an empty key: left out, the SDK reads them from the environment. */
export async function loadModel({ settings, key }: Account, fetch: typeof globalThis.fetch): Promise<LanguageModel> {
  const options = { baseURL: endpointOf(settings), apiKey: key, fetch };
  const model = settings.model.trim();
  switch (settings.provider) {
    case "openai": {
      const { createOpenAI } = await import("@ai-sdk/openai");
      return createOpenAI(options).chat(model);
    }
    case "anthropic": {
      const { createAnthropic } = await import("@ai-sdk/anthropic");
      return createAnthropic({ ...options, headers: { "anthropic-dangerous-direct-browser-access": "true" } })(model);
    }
    case "gemini": {
      const { createGoogleGenerativeAI } = await import("@ai-sdk/google");
      return createGoogleGenerativeAI(options)(model);
    }
    case "compatible": {
      const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
      return createOpenAICompatible({ ...options, name: "compatible" })(model);
    }
  }
}
