import { stripVTControlCharacters } from "node:util";
import { matchesKey } from "@earendil-works/pi-tui";
import type { Frontend } from "@piexis/commands";
import { createGate } from "@piexis/core";
import { messageOf } from "@piexis/shared";
import { split } from "shlex";
import { hostOf, shellEnvironment } from "../gate/open.ts";
import { STATUS } from "../session/status.ts";
import { type Command, type Context, requireConsent } from "./command.ts";

/** The commands that the `piexis` program has too. */
type Name = "check" | "log" | "replay" | "rules";

function frontendOf({ session, gate }: Context, output: string[], signal: AbortSignal): Frontend {
  const { ctx } = session;
  return {
    program: "/permissions",
    wrapsLines: true,
    cwd: () => ctx.cwd,
    // With another mode or profile it is still this session: its grants, its quarantine and what it has made.
    gate: async ({ mode, profile }) =>
      (mode ?? profile) === undefined
        ? gate
        : createGate({
            workspace: gate.where.workspace,
            mode,
            profile,
            state: gate.state,
            projectTrusted: ctx.isProjectTrusted(),
            env: shellEnvironment(),
            host: hostOf(session, gate.where.workspace),
          }),
    files: async () => gate,
    print: async (text) => void output.push(text),
    warn: (line) => void output.push(`${line}\n`),
    consent: (question, what) => requireConsent(session, question, what),
    progress: (line) =>
      ctx.ui.setStatus(STATUS.progress, line && (ctx.mode === "tui" ? `${line} (Esc stops it)` : line)),
    signal,
  };
}

/** Shows what the command prints by itself, since that is printable already and may have colours. */
export async function runShared(context: Context, name: Name, args: string[]): Promise<readonly string[]> {
  const { session } = context;
  const command = (await import("@piexis/commands"))[name];
  const output: string[] = [];
  const escape = new AbortController();
  const frontend = frontendOf(context, output, session.untilEnd(escape.signal));
  const options = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  if (options.includes("--help") || options.includes("-h")) return command.usage(frontend).trimEnd().split("\n");

  const stopListening = session.ctx.ui.onTerminalInput((data) => {
    if (name !== "replay" || !matchesKey(data, "escape")) return undefined;
    escape.abort(new Error("The replay was stopped."));
    return { consume: true };
  });
  try {
    await command.run(args, frontend);
    return [];
  } finally {
    stopListening();
    const text = output.join("").trimEnd();
    if (text) session.notify(session.ctx.mode === "tui" ? text : stripVTControlCharacters(text));
  }
}

/** Quoted as in a shell. A line that was copied from Pi's screen has breaks where it had spaces. */
function wordsOf(line: string): string[] {
  try {
    return split(line.replace(/\s*\n\s*/g, " "));
  } catch (cause) {
    throw new Error(`The arguments cannot be read: ${messageOf(cause)}.`, { cause });
  }
}

export const shared =
  (name: Name): Command =>
  (context) =>
    runShared(context, name, wordsOf(context.argument));

/** Leading options, such as `--mode auto --`, and then the rest. */
const OPTIONS_FIRST = /^((?:(?:--(?:mode|profile)[ =]\s*\S+|--?\w\S*)\s*)*)(?:--(?:\s+|$))?(.*)$/s;

/** No shell has read the line, so the command needs no quotes. One pair around all of it is taken off. */
export const check: Command = (context) => {
  const [, options = "", rest = ""] = OPTIONS_FIRST.exec(context.argument) ?? [];
  const command = /^'[^']*'$|^"[^"]*"$/.test(rest) ? rest.slice(1, -1) : rest;
  return runShared(context, "check", [...wordsOf(options), "--", command]);
};
