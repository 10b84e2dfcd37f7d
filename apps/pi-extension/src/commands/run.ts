import type { Gate } from "@piexis/core";
import { printable } from "@piexis/shared";
import type { Session } from "../session/session.ts";
import { approve, clear, learned, revoke } from "./answers.ts";
import { browse } from "./browse.ts";
import { type Command, tell } from "./command.ts";
import { doctor } from "./doctor.ts";
import { check, shared } from "./frontend.ts";
import { init } from "./init.ts";
import { type Request, SUBCOMMANDS } from "./register.ts";
import { list, why } from "./reports.ts";
import { addDir, confirmFiles, mode, profile, rearm } from "./settings.ts";
import { undo } from "./undo.ts";

const COMMANDS: Readonly<Record<keyof typeof SUBCOMMANDS, Command>> = {
  list,
  mode,
  profile,
  approve,
  why,
  revoke,
  clear,
  learned,
  confirm: confirmFiles,
  "add-dir": addDir,
  rearm,
  undo,
  rules: shared("rules"),
  check,
  log: shared("log"),
  replay: shared("replay"),
  doctor,
};

function permissions(session: Session, gate: Gate, line: string): ReturnType<Command> {
  const [, name = "", argument = ""] = /^(\S*)\s*(.*)$/s.exec(line.trim()) ?? [];
  if (!name) return browse({ session, gate, argument });
  if (!Object.hasOwn(COMMANDS, name)) {
    const usage = Object.entries(SUBCOMMANDS).map(([known, help]) => `  ${known.padEnd(8)} ${help}`);
    return [name === "help" ? "/permissions takes:" : `/permissions has no "${name}". It takes:`, ...usage];
  }
  const known = name as keyof typeof COMMANDS;
  // `/permissions clear learned` must not clear something else.
  if (argument && !/^[[<]/.test(SUBCOMMANDS[known])) throw new Error(`/permissions ${name} takes no argument.`);
  return COMMANDS[known]({ session, gate, argument });
}

async function linesFor(session: Session, request: Request): Promise<readonly string[]> {
  const gate = await session.gate();
  switch (request.name) {
    case "permissions":
      return permissions(session, gate, request.line);
    case "init":
      return init({ session, gate, argument: "" });
    case "plan":
      await mode({ session, gate, argument: "plan" });
      return (await request.start()) ? [] : ["The mode is Plan. Leave it by approving a plan, or with Alt+M."];
  }
}

/** Runs a slash command or a shortcut. */
export const runCommand = (session: Session, request: Request): Promise<void> =>
  tell(session, async () => (await linesFor(session, request)).map(printable).join("\n"));
