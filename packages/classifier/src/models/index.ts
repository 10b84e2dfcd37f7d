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
