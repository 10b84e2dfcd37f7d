import type { ShellWord, Value } from "../../model/word.ts";
import type { Flow } from "../state.ts";
import type { Step } from "../step.ts";

/** An argument of a builtin. Only `declare` and its kin are given arrays. */
export interface Argument extends ShellWord {
  readonly array?: { readonly value: Value; readonly elements: readonly Value[] | undefined };
}

/** A builtin that changes the shell itself, which no spec can do. */
export type Builtin = (step: Step, args: readonly Argument[]) => Flow;

/** The letters of the leading options, and the words after them. */
export function splitFlags(args: readonly Argument[]): { flags: string; operands: readonly Argument[] } {
  const found = args.findIndex((word) => !word.literal || !/^[-+][A-Za-z]+$/.test(word.text));
  const end = found < 0 ? args.length : found;
  const flags = args.slice(0, end).map((word) => word.text);
  return { flags: flags.join(""), operands: args.slice(args[end]?.text === "--" ? end + 1 : end) };
}
