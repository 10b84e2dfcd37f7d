/** What the strict match and the generous one have in common. */
import { perObject } from "@piexis/shared";
import type { Command } from "@piexis/shell-analyzer";
import type { Where } from "../model.ts";
import type { CommandPattern } from "./command-pattern.ts";
import type { Invocation } from "./invocation.ts";
import { abbreviate, absolute } from "./paths.ts";
import { fits, isLiteral, type Wildcard } from "./wildcard.ts";

/** Whether the command is given every variable that the pattern names. */
export const hasVariables = (pattern: CommandPattern, { environment }: Invocation): boolean =>
  pattern.environment.every((wanted) => environment.some((variable) => fits(wanted, variable)));

/** Whether the pattern names a program by this path. */
export function namesFile(program: Wildcard, file: string, where: Where): boolean {
  const [first = ""] = program;
  if (!first.includes("/")) return false;
  if (isLiteral(program)) return absolute(first, where.workspace, where.home) === file;
  const short = abbreviate(file, where);
  return [file, short, short.replace(/^\.\//, "")].some((spelling) => fits(program, spelling));
}

type Match = (pattern: CommandPattern, command: Command, where: Where) => boolean;

const startsAtHome = ([first = "", ...rest]: Wildcard) =>
  first.startsWith("~/") || (first === "~" && rest.length === 0);

/** A command's words are those that the shell makes, so a `~` in a pattern's arguments also stands for the home folder. */
function spellingsOf(pattern: CommandPattern, { home }: Where): CommandPattern[] {
  if (!pattern.args.some(startsAtHome)) return [pattern];
  const args = pattern.args.map((word) => (startsAtHome(word) ? word.with(0, home + (word[0] ?? "").slice(1)) : word));
  return [pattern, { ...pattern, args }];
}

/** A glob gives one long command many effects in a row. It is matched once for all of them. */
export function oncePerCommand(match: Match): Match {
  const lastOf = perObject((_pattern: CommandPattern): { command?: Command; where?: Where; fits?: boolean } => ({}));
  return (pattern, command, where) => {
    const last = lastOf(pattern);
    if (last.command !== command || last.where !== where)
      Object.assign(last, {
        command,
        where,
        fits: spellingsOf(pattern, where).some((one) => match(one, command, where)),
      });
    return last.fits === true;
  };
}
