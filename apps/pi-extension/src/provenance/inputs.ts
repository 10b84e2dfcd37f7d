import type { InputEvent } from "@earendil-works/pi-coding-agent";
import type { Provenance } from "@piexis/core";

/** An input that has not been delivered to the agent yet. */
export interface Input {
  /** As it reached us. */
  readonly text: string;
  readonly source: InputEvent["source"];
  /** The part of it that is the user's own words. Absent if that is none, or cannot be told. */
  readonly typed: string | undefined;
  readonly queued: InputEvent["streamingBehavior"];
  readonly hasImages: boolean;
  /** Whether it names a skill or a template, which Pi will replace by its text. */
  readonly expands: boolean;
}

// Pi adds a note below the text for each image that it had to resize.
const isExactly = (input: Input, text: string) =>
  text === input.text || (input.hasImages && text.startsWith(`${input.text}\n\n[Image`));

/** The input that a message came from: the newest with its text, else the one whose turn it is. */
export function inputOf(waiting: readonly Input[], text: string, startsRun: boolean): Input | undefined {
  const candidates = waiting.filter(({ queued }) => !startsRun || queued === undefined);
  const exact = candidates.findLast((input) => isExactly(input, text));
  if (exact || startsRun) return exact ?? candidates.at(-1);
  return waiting.find(({ queued }) => queued === "steer") ?? waiting.find(({ queued }) => queued === "followUp");
}

/** Where a delivered message came from. It has a source only if it is the user's own input, unchanged or expanded. */
export function originOf(input: Input | undefined, text: string): Omit<Provenance, "digest" | "time"> {
  const steering = input?.queued === "steer" ? { steering: true } : {};
  if (input?.typed === undefined || !(input.expands || isExactly(input, text))) return steering;
  return { ...steering, source: input.source, ...(input.typed === text ? {} : { typed: input.typed }) };
}
