import type { Command, Effect, Input, Output, Target } from "../model/effect.ts";
import type { AnalysisRun, Step } from "./step.ts";

/** Where some text ends up, through the programs that pass it on unchanged. */
export interface Destination {
  /** How many of its lines are sure to reach the caller. */
  readonly shownLines: number;
  readonly savedTo: readonly Target[];
  /** Some program may do more with it than pass it on. */
  readonly used: boolean;
}

/** Text is followed through no more stages of a pipeline than this. */
const MAX_STAGES = 16;
const USED: Destination = { shownLines: 0, savedTo: [], used: true };

/** Follows text from step to step. The two ends of one pipe are the same object. */
export class Plumbing {
  readonly #readers: Map<Input | Output, Step[]>;
  readonly #writers: Map<Input | Output, Step[]>;

  constructor(steps: readonly Step[]) {
    const programs = steps.filter(
      ({ launches, command: { traits } }) =>
        !launches || !traits.includes("transparent") || traits.includes("obeys-input"),
    );
    this.#readers = Map.groupBy(programs, (step) => step.command.input);
    this.#writers = Map.groupBy(programs, (step) => step.command.output);
  }

  /** What becomes of all that an input holds. */
  ofInput(input: Input, stages = 0): Destination {
    const [reader, ...others] = this.#readers.get(input) ?? [];
    return reader?.copies?.input && others.length === 0 && stages < MAX_STAGES
      ? this.ofOutput(reader, stages + 1)
      : USED;
  }

  /** What becomes of the text that a step prints. */
  ofOutput(step: Step, stages = 0): Destination {
    const { shownLines, savedTo, used } = this.#beyond(step, stages);
    const lines = step.isCertain ? Math.min(shownLines, step.copies?.lines ?? Infinity) : 0;
    return { shownLines: lines, savedTo: [...step.saves, ...savedTo], used };
  }

  #beyond({ command: { output }, copies }: Step, stages: number): Destination {
    switch (output.kind) {
      case "caller":
      case "discarded":
        return { shownLines: output.kind === "caller" ? Infinity : 0, savedTo: [], used: false };
      case "file":
        return { shownLines: 0, savedTo: [output.path], used: false };
      case "pipe": {
        const next = this.ofInput(output, stages);
        // Other text in the same pipe uses up an unknown part of a limit.
        const sources = (copies?.files.length ?? 0) + (copies?.input ? 1 : 0);
        const alone = sources === 1 && this.#writers.get(output)?.length === 1;
        return alone || next.shownLines === Infinity ? next : { ...next, shownLines: 0 };
      }
      case "captured":
      case "unknown":
        return USED;
    }
  }
}

/** Marks the reads whose file reaches the caller whole. */
export function markShown({ steps, effects }: AnalysisRun, plumbing: () => Plumbing): Effect[] {
  const copiers = new Map<Command, Step>();
  for (const step of steps) if (step.copies) copiers.set(step.command, step);
  return effects.map((effect) => {
    const step = copiers.get(effect.command);
    if (!step?.copies || effect.kind !== "read" || effect.path === undefined || effect.recursive) return effect;
    const { input } = step.command;
    const isInput = step.copies.input && input.kind === "file" && input.path === effect.path;
    const lines = isInput || step.copies.files.includes(effect.path) ? plumbing().ofOutput(step).shownLines : 0;
    return lines === 0 ? effect : { ...effect, shown: lines === Infinity || lines };
  });
}

/**
 * Among the effects from index `start` on, marks each write that empties a file at its opening while a read of that
 * file is still to come. `mayFollow` says whether a read that was listed before the write may yet come after it.
 */
export function markEmptied({ effects, disk }: AnalysisRun, start: number, mayFollow: (read: Effect) => boolean): void {
  const range = effects.slice(start);
  const opensEarly = (effect: Effect) => effect.redirect ?? effect.command.traits.includes("writes-as-it-reads");
  if (!range.some((effect) => effect.kind === "write" && opensEarly(effect))) return;
  /** The last moment at which each file may be read. */
  const readUntil = new Map<string, number>();
  for (const [index, effect] of range.entries()) {
    if (effect.kind !== "read" || effect.path === undefined || effect.recursive) continue;
    const file = disk.physical(effect.path);
    readUntil.set(file, Math.max(readUntil.get(file) ?? 0, mayFollow(effect) ? Infinity : index));
  }
  if (readUntil.size === 0) return;
  for (const [index, effect] of range.entries()) {
    if (effect.kind !== "write" || effect.mode !== "replace" || effect.path === undefined) continue;
    if (opensEarly(effect) && (readUntil.get(disk.physical(effect.path)) ?? -1) > index)
      effects[start + index] = { ...effect, emptiesInput: true };
  }
}
