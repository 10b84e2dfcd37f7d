import { type Config, configuredModel, createReviewer, type Reviewer } from "@piexis/core";

const USUAL_TIMEOUT_MS = 15_000;

/** The configured reviewer, if it can be reached from here: a login that only Pi holds is of no use to a hook. */
export function reviewerOf({ classifier = "off" }: Config, maxMs: number): Reviewer | undefined {
  if (classifier === "off") return undefined;
  const model = configuredModel(classifier);
  return model && createReviewer({ model, timeoutMs: Math.min(classifier.timeoutMs ?? USUAL_TIMEOUT_MS, maxMs) });
}
