/** The strict match, for an allow. */
import type { Via } from "@piexis/shell-analyzer";
import { isFed, isAbove, type Subject, type Where } from "../model.ts";
import { hasVariables, namesFile, oncePerCommand } from "./command-match.ts";
import { type CommandPattern, isEverything } from "./command-pattern.ts";
import {
  hasGlobalOption,
  type Invocation,
  invocationOf,
  invocationOfVia,
  typedCommand,
  wordsAsTyped,
} from "./invocation.ts";
import { fits, isAnything, isLiteral, type Wildcard } from "./wildcard.ts";

/** Variables that cannot change which code an unfamiliar program runs. */
const PLAIN_VARIABLE = /^(?:CI|NO_COLOR|FORCE_COLOR|TERM|LANG|LC_ALL|TZ|NODE_ENV|DEBUG|RUST_LOG|RUST_BACKTRACE)=/;

export const significantVariables = (environment: readonly string[]): string[] =>
  environment.filter((variable) => !PLAIN_VARIABLE.test(variable));

const namesVariables = (pattern: CommandPattern, environment: readonly string[]): boolean =>
  significantVariables(environment).every((variable) => pattern.environment.some((wanted) => fits(wanted, variable)));

const endsInStar = ({ args }: CommandPattern): boolean => isAnything(args.at(-1) ?? []);

/** Whether the words fit the patterns in order, with none left over. */
function fitsInOrder(patterns: readonly Wildcard[], words: readonly string[], computed: readonly string[]): boolean {
  const fitsOne = (pattern: Wildcard, word: string) =>
    fits(pattern, word) && !computed.includes(word) && (isLiteral(pattern) || !word.split("/").includes(".."));
  // The numbers of words that the patterns so far can have used up, in rising order.
  let used = [0];
  for (const pattern of patterns) {
    const [fewest] = used;
    if (fewest === undefined) return false;
    used = isAnything(pattern)
      ? Array.from({ length: words.length - fewest + 1 }, (_, extra) => fewest + extra)
      : used.filter((count) => count < words.length && fitsOne(pattern, words[count] ?? "")).map((count) => count + 1);
  }
  return used.at(-1) === words.length;
}

function fitsInvocation(pattern: CommandPattern, invocation: Invocation, where: Where): boolean {
  const { file, literal, computed, words } = invocation;
  const name = words[0] ?? "";
  const named = file === undefined ? fits(pattern.program, name) : namesFile(pattern.program, file, where);
  if (!named || !hasVariables(pattern, invocation)) return false;
  if (!literal && (computed.includes(name) || !endsInStar(pattern))) return false;
  return fitsInOrder(pattern.args, words.slice(1), computed);
}

const fitsWithoutGlobalOptions = oncePerCommand((pattern, command, where) =>
  fitsInvocation(pattern, invocationOf(command), where),
);

const fitsAsTyped = oncePerCommand((pattern, command, where) =>
  fitsInvocation(pattern, { ...invocationOf(command), words: wordsAsTyped(command) }, where),
);

/** Whether the pattern names the command, or a script that started it, and all else that could change what it does. */
export function surelyMatchesCommand(
  pattern: CommandPattern,
  subject: Subject,
  where: Where,
  namesPath: boolean,
): boolean {
  const { command, action, redirect, path, level } = subject;
  if (!command) return false;
  if (isEverything(pattern)) return true;

  // Above `local`, the input or a global option can choose the cluster, the account or the code.
  const mustBeExact = isAbove(level, "local") && !endsInStar(pattern);
  const { environment } = typedCommand(subject) ?? command;
  if (!namesVariables(pattern, environment) || (mustBeExact && isFed(subject.command))) return false;

  const isNamedScript = (via: Via) =>
    via.kind === "script" && fitsInvocation(pattern, { ...invocationOfVia(via), environment }, where);
  if (command.via.some(isNamedScript)) return true;

  const isHarmlessRedirect = path?.scratch && !isAbove(level, "edit");
  if (redirect && !namesPath && !isHarmlessRedirect) return false;
  const isUnknown = action?.kind === "unknown";
  if (isUnknown && !namesVariables(pattern, command.environment)) return false;
  if (fitsAsTyped(pattern, command, where)) return true;
  return fitsWithoutGlobalOptions(pattern, command, where) && !((mustBeExact || isUnknown) && hasGlobalOption(command));
}
