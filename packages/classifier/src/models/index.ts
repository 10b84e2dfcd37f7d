import type { Model, ModelOptions } from "../model.ts";

// Each SDK takes over 100 ms to import, and most processes never review anything.

export function anthropicModel(options: ModelOptions): Model {
  return async (prompt, signal) => {
    const { askAnthropic } = await import("./anthropic.ts");
    return askAnthropic(options, prompt, signal);
  };
}

/** With a `baseUrl`, talks to any OpenAI-compatible server. */
export function openAiModel(options: ModelOptions): Model {
  return async (prompt, signal) => {
    const { askOpenAi } = await import("./openai.ts");
    return askOpenAi(options, prompt, signal);
  };
}

interface ModelSettings extends Partial<Omit<ModelOptions, "apiKey">> {
  provider?: string;
  /** The variable that holds the key. */
  apiKeyEnv?: string;
}

/** The model that a user's settings name, if there is an address or a key by which to reach it. */
export function configuredModel({ provider, model, baseUrl, apiKeyEnv }: ModelSettings): Model | undefined {
  const isKnown = provider === "anthropic" || provider === "openai";
  const hasKey = isKnown && process.env[apiKeyEnv ?? `${provider.toUpperCase()}_API_KEY`];
  if (!model || !(baseUrl || hasKey)) return undefined;
  const options = { model, baseUrl, apiKey: apiKeyEnv && process.env[apiKeyEnv] };
  return provider === "anthropic" ? anthropicModel(options) : openAiModel(options);
}
