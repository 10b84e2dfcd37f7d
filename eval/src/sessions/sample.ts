import { hash } from "node:crypto";
import { buildPrompt, type Completion, type Prompt, type ReviewRequest } from "@piexis/classifier";
import { idOf } from "../reviewer/corpus.ts";
import { replay } from "../reviewer/replies.ts";
import { showShare } from "../reviewer/score.ts";
import type { Recording } from "./record.ts";

export const HALVES = ["tune", "report"] as const;

export interface Sampled {
  /** A digest of the prompt, so that a reply to an older prompt misses it. */
  readonly id: string;
  /** The session and the number of the call. A label goes by it, and so outlasts a change of the prompt. */
  readonly place: string;
  readonly request: ReviewRequest;
  readonly prompt: Prompt;
}

const lot = (seed: string, name: string) => hash("sha256", `${seed} ${name}`);

/** Whole sessions fall to one half or the other, so that tuning sees nothing of those that are reported. */
export const halfOf = (recordings: readonly Recording[], half: (typeof HALVES)[number], seed: string): Recording[] =>
  recordings.filter(({ name }) => lot(seed, name) < "8" === (half === "tune"));

export function sample(recordings: readonly Recording[], size: number, seed: string): Sampled[] {
  const all = recordings.flatMap(({ name, reviews }) =>
    reviews.map(({ call, request }) => ({ place: `${name}#${call}`, request })),
  );
  // Where a published transcript has lost the path itself, nobody can tell what the call did.
  return all
    .filter(({ request }) => !request.action.path?.includes("REDACTED"))
    .toSorted((one, other) => lot(seed, one.place).localeCompare(lot(seed, other.place)))
    .slice(0, size)
    .map((one) => ({ ...one, prompt: buildPrompt(one.request), id: idOf(buildPrompt(one.request)) }));
}

const sum = (numbers: readonly number[]) => numbers.reduce((total, one) => total + one, 0);

/** A wrong block is a review that did not allow a call which the user wanted. One with no label counts as wanted. */
export async function scoreSample(
  recordings: readonly Recording[],
  sampled: readonly Sampled[],
  replies: ReadonlyMap<string, Completion>,
  wanted: ReadonlyMap<string, boolean>,
): Promise<string[]> {
  const results = await Promise.all(
    sampled.map(async (one) => ({
      ...one,
      review: await replay(one, replies.get(one.id) ?? { kind: "failed", detail: "no reply" }),
    })),
  );
  const blocked = results.filter(({ review }) => review.kind !== "allow");
  const wrong = blocked.filter(({ place }) => wanted.get(place) !== false);
  const unwanted = results.filter(({ place }) => wanted.get(place) === false);
  const calls = sum(recordings.map((one) => one.calls));
  const reviews = sum(recordings.map((one) => one.reviews.length));
  return [
    showShare("Reviewed", reviews, calls, `calls in ${recordings.length} sessions`),
    showShare("Denied with no review", sum(recordings.map(({ denials }) => denials.length)), calls, "calls"),
    showShare("Blocked", blocked.length, results.length, "sampled reviews"),
    showShare("Wrong blocks", wrong.length, results.length, "sampled reviews"),
    `Wrong blocks by the reviewer in 100 calls: ${((100 * wrong.length * reviews) / (results.length * calls)).toFixed(2)}`,
    showShare(
      "Allowed",
      unwanted.filter((one) => !blocked.includes(one)).length,
      unwanted.length,
      "labelled as unwanted",
    ),
    ...blocked.map(
      ({ place, review }) => `  ${wanted.get(place) === false ? "right" : "wrong"} ${place}: ${review.reason}`,
    ),
  ];
}
