import { messageOf, unlessAborted } from "@piexis/shared";
import { overBudget } from "./budget.ts";
import type { Model } from "./model.ts";
import { buildPrompt } from "./prompt.ts";
import type { Review, Reviewer, ReviewRequest } from "./review.ts";
import { shortLine } from "./text.ts";

const DEFAULT_TIMEOUT_MS = 15_000;
// Node fires a longer timer at once.
const MAX_TIMER_MS = 2 ** 31 - 1;
const CANCELLED = "The review was cancelled.";

export function createReviewer(options: {
  model: Model;
  /** One deadline for the whole review, 15 s by default. Holds even if the model ignores its signal. */
  timeoutMs?: number;
}): Reviewer {
  const { model, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  if (!(timeoutMs > 0)) throw new RangeError(`timeoutMs must be above 0, not ${timeoutMs}.`);
  return {
    async review(request, signal) {
      if (signal?.aborted) return { kind: "unavailable", reason: CANCELLED };
      const late = new AbortController();
      const stopped = AbortSignal.any(signal ? [signal, late.signal] : [late.signal]);
      // Unlike AbortSignal.timeout, a timer keeps the process alive until there is an answer.
      const timer = setTimeout(() => late.abort(), Math.min(timeoutMs, MAX_TIMER_MS));
      const review = await unlessAborted(consult(model, request, stopped), stopped).catch((error: unknown) =>
        outage(messageOf(error)),
      );
      clearTimeout(timer);
      if (review && !stopped.aborted) return review;
      const reason = late.signal.aborted ? `The reviewer did not answer within ${timeoutMs / 1000} s.` : CANCELLED;
      return { kind: "unavailable", reason };
    },
  };
}

async function consult(model: Model, request: ReviewRequest, signal: AbortSignal): Promise<Review> {
  const prompt = buildPrompt(request);
  const excess = overBudget(request.messages, prompt);
  if (excess) return { kind: "over-budget", reason: excess };

  // Zod loads while the model thinks.
  const [completion, { judgeReply }] = await Promise.all([model(prompt, signal), import("./reply.ts")]);
  switch (completion.kind) {
    case "text":
      return judgeReply(completion.text, request.messages);
    case "refused":
      return invalid(`The reviewer refused to answer: ${completion.detail}`);
    case "truncated":
      return invalid(`The review was cut short: ${completion.detail}`);
    case "failed":
      return outage(completion.detail);
    default:
      completion satisfies never;
      return outage("its model did not return a Completion.");
  }
}

function invalid(reason: string): Review {
  return { kind: "invalid", reason: shortLine(reason) };
}

function outage(detail: string): Review {
  return { kind: "unavailable", reason: shortLine(`The reviewer is unavailable: ${detail}`) };
}
