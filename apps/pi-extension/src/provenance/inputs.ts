import type { InputEvent } from "@earendil-works/pi-coding-agent";
import type { Provenance, TemplateFile } from "@piexis/core";

/** An input that has not been delivered to the agent yet. */
export interface Input {
  /** As it reached us. */
  readonly text: string;
  readonly source: InputEvent["source"];
  /** The part of it that is the user's own words. Absent if that is none, or cannot be told. */
  readonly typed: string | undefined;
  readonly queued: InputEvent["streamingBehavior"];
  readonly hasImages: boolean;
  /** The skill or template that it names, which Pi will replace by its text. */
  readonly expands: TemplateFile | undefined;
  /** What the agent had last said when it was typed. */
  readonly reply: string | undefined;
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
  if (input === undefined || (input.typed === undefined && input.source === "extension")) return steering;
  // The user has spoken but we cannot tell what they said, so this ends their request even if it is steering.
  if (input.typed === undefined || !(input.expands || isExactly(input, text))) return {};
  return { ...steering, source: input.source, ...(input.typed === text ? {} : { typed: input.typed }) };
}
