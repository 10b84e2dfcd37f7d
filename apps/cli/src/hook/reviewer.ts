import { type Config, configuredModel, createReviewer, introduction, type Reviewer } from "@piexis/core";
import type { Turn } from "./turn.ts";

const USUAL_TIMEOUT_MS = 15_000;

/** The configured reviewer, if it can be reached from here: a login that only Pi holds is of no use to a hook. */
export function reviewerOf({ classifier = "off" }: Config, maxMs: number): Reviewer | undefined {
  if (classifier === "off") return undefined;
  const model = configuredModel(classifier);
  return model && createReviewer({ model, timeoutMs: Math.min(classifier.timeoutMs ?? USUAL_TIMEOUT_MS, maxMs) });
}

/** Says what the reviewer is sent, unless the user has been told. */
export async function introduce({ gate, tell }: Turn, { classifier = "off" }: Config): Promise<void> {
  if (classifier === "off") return;
  const { baseUrl = "", provider = "the reviewer" } = classifier;
  const notice = await introduction(gate.piexisHome, URL.parse(baseUrl)?.host ?? provider);
  if (notice) tell(notice);
}
