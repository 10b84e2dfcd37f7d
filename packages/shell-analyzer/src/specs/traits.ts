import type { Step } from "../bash/step.ts";

/** Tasks and scripts say in their names that they rewrite files. */
const FORMATS = /format|fmt|prettier|\bfix\b|--(?:write|auto-?correct)|^lint-staged\b/;
const NAMES_INPUT = /(?:^|[=@])(?:-|\/dev\/stdin)$/;
const NAMES_CODE = /^(?:-[cem]|--eval|--command)$|\.(?:py|[cm]?[jt]sx?|\w*sh|rb|pl|php|lua|R|jl)$/;
const ASKS_ABOUT_PROGRAM = /^(?:-[hvV]|--help|--version)$/;

/** Adds the traits that follow from how a program is used. Its effects must be known by now. */
export function addTraitsOfUse(step: Step): void {
  const { argv, words, traits } = step.command;
  const args = argv.slice(1);
  const runsUnread = step.actions.some(({ kind }) => kind === "run" || kind === "unknown");
  if (runsUnread && FORMATS.test(words.join(" "))) step.addTrait("formatter");
  if (step.run.openInput && opensPrompt(step, args)) step.addTrait("opens-prompt");
  const hasNoCode = traits.includes("interpreter") && !args.some((word) => NAMES_CODE.test(word));
  if (hasNoCode || args.some((word) => NAMES_INPUT.test(word))) step.addTrait("obeys-input");
}

function opensPrompt({ command: { traits, input, output }, actions }: Step, args: readonly string[]): boolean {
  if (args.length === 1 && args.every((word) => ASKS_ABOUT_PROGRAM.test(word))) return false;
  // A pager reads its keys from the terminal, wherever its text comes from.
  if (traits.includes("pager")) return output.kind === "caller" || output.kind === "unknown";
  if (input.kind !== "open" && input.kind !== "unknown") return false;
  if (!traits.includes("repl")) return traits.includes("console");
  const hasNothingToRun = args.every((word) => word.startsWith("-")) && !actions.some(({ kind }) => kind === "run");
  return hasNothingToRun || args[0] === "-i" || traits.includes("obeys-input");
}
