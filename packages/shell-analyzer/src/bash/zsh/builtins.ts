import { words } from "@piexis/shared";
import { type ShellWord, valueOf } from "../../model/word.ts";
import { requireNumber } from "../arithmetic.ts";
import { splitFlags } from "../builtins/builtin.ts";
import type { Step } from "../step.ts";
import { isSecretVariable } from "../variables.ts";

/** Builtins and reserved words that Bash lacks, and that start commands or change what later text means. */
const ONLY_IN_ZSH = new Set(
  words(`- noglob nocorrect repeat foreach end r fc sched setopt unsetopt emulate autoload zmodload disable unhash
    functions unfunction integer float private getln vared zparseopts zformat zregexparse zstyle chdir bye print`),
);

/** Adds what zsh's own builtin would do beyond Bash's. It says whether the command must be held for the difference. */
export function differsInZsh(step: Step, name: string, args: readonly ShellWord[]): boolean {
  const { flags, operands } = splitFlags(args);
  switch (name) {
    case "declare":
    case "typeset":
    case "local":
    case "export":
    case "readonly":
      // A name with no value is printed.
      if (name !== "export" && operands.some(({ text }) => !text.includes("=") && isSecretVariable(step.state, text)))
        return true;
      return /[^-+aAfgiprx]/.test(flags) || operands.some(({ text }) => text.startsWith("+"));
    case "unset":
      return /[^-fv]/.test(flags);
    case "read":
      return /[^-rsd]/.test(args.flatMap(({ text }) => (text.startsWith("-") ? text : [])).join(""));
    case "hash":
      return args.some(({ text }) => text.includes("="));
    // These act on the function that they stand in, or on its caller's loop.
    case "trap":
      return step.frame.calls.length > 0;
    case "break":
    case "continue":
      requireNumbers(step, args);
      return step.frame.calls.length > 0 && (step.frame.loops.length === 0 || args.length > 0);
    case "exit":
    case "return":
    case "shift":
      requireNumbers(step, args);
      return name === "shift" && args.some((word) => !/^\d+$/.test(word.text));
    case "test":
    case "[":
      requireNumbers(
        step,
        args.filter((_, index) => args[index - 1]?.text === "-t"),
      );
      return false;
    case "printf":
      requireNumbers(step, numbersOfFormat(args));
      return false;
    default:
      return ONLY_IN_ZSH.has(name);
  }
}

/** Where zsh wants a number it does arithmetic, which can assign and run commands. */
function requireNumbers(step: Step, args: readonly ShellWord[]): void {
  for (const word of args) requireNumber(step, valueOf(word));
}

/** The arguments that `printf` takes as numbers. */
function numbersOfFormat(args: readonly ShellWord[]): readonly ShellWord[] {
  const skipped = args[0]?.text === "-v" ? 2 : args[0]?.text.startsWith("-v") ? 1 : 0;
  const [format, ...values] = args.slice(args[skipped]?.text === "--" ? skipped + 1 : skipped);
  const slots = format?.text.replaceAll("%%", "").match(/%[^A-Za-z]*./g) ?? [];
  const takesText = slots.map((slot) => /^%[-+ #\d.]*[sbqc]$/.test(slot));
  if (format?.literal && takesText.every(Boolean)) return [];
  const inStep =
    format?.literal &&
    !slots.some((slot) => /[*$]/.test(slot)) &&
    !values.some((word) => word.splits && word.content?.kind !== "token");
  return values.filter((_, index) => !inStep || !takesText[index % slots.length]);
}
