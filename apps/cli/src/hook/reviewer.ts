import { anthropicModel, type Config, createReviewer, openAiModel, type Reviewer } from "@piexis/core";

const USUAL_KEYS: Readonly<Record<string, string>> = { anthropic: "ANTHROPIC_API_KEY", openai: "OPENAI_API_KEY" };
const USUAL_TIMEOUT_MS = 15_000;

/** The configured reviewer, if it can be reached from here: a login that only Pi holds is of no use to a hook. */
export function reviewerOf({ classifier = "off" }: Config, mostMs: number): Reviewer | undefined {
  if (classifier === "off") return undefined;
  const { provider = "", model, baseUrl, apiKeyEnv, timeoutMs = USUAL_TIMEOUT_MS } = classifier;
  const usualKey = Object.hasOwn(USUAL_KEYS, provider) ? USUAL_KEYS[provider] : undefined;
  if (!model || !(baseUrl || (usualKey && process.env[apiKeyEnv ?? usualKey]))) return undefined;
  const adapter = provider === "anthropic" ? anthropicModel : openAiModel;
  return createReviewer({
    model: adapter({ model, baseUrl, apiKey: apiKeyEnv && process.env[apiKeyEnv] }),
    timeoutMs: Math.min(timeoutMs, mostMs),
  });
}
