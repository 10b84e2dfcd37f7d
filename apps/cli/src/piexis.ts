#!/usr/bin/env node
import { EXIT, UsageError } from "@piexis/commands/usage";
import type { Subcommand } from "./cli.ts";
import { cacheCompiledCode } from "./compile-cache.ts";

/** Each command is loaded only when it is used: a hook starts this program for every tool call. */
const COMMANDS: Readonly<Record<string, { summary: string; load: () => Promise<Subcommand> }>> = {
  check: { summary: "Explain how a command would be judged", load: () => import("./commands/check.ts") },
  replay: {
    summary: "Show what Piexis would have done in your past sessions",
    load: () => import("./commands/replay.ts"),
  },
  rules: { summary: "List, add, remove and check your rules", load: () => import("./commands/rules.ts") },
  log: { summary: "Show the audit log", load: () => import("./commands/log.ts") },
  undo: { summary: "Bring back uncommitted work that a call took", load: () => import("./commands/undo.ts") },
  install: { summary: "Gate Claude Code, Codex or Gemini CLI", load: () => import("./commands/install.ts") },
  uninstall: { summary: "Take the hooks out again", load: () => import("./commands/uninstall.ts") },
  doctor: { summary: "Say whether each agent is really gated", load: () => import("./commands/doctor.ts") },
  approve: { summary: "Let a call that a hook denied run once", load: () => import("./commands/approve.ts") },
  confirm: {
    summary: "Adopt a repository's command or skill as your words",
    load: () => import("./commands/confirm.ts"),
  },
  hook: { summary: "Answer one hook event of another agent", load: () => import("./commands/hook.ts") },
};

const help = () => `Usage: piexis <command> [options]

Piexis judges a coding agent's tool calls by what they would do and what they would lose.

${Object.entries(COMMANDS)
  .map(([name, { summary }]) => `  ${name.padEnd(11)}${summary}`)
  .join("\n")}

Run "piexis <command> --help" for more, or "piexis --version".

Exit codes: ${EXIT.ok} done, ${EXIT.failed} failed, ${EXIT.usage} bad usage.
`;

/** The usual place for compiled code is the temp folder, where an agent may write. */
function useCompileCache(): void {
  const home = process.env.PIEXIS_HOME || `${process.env.HOME}/.piexis`;
  if (home.startsWith("/") && process.getBuiltinModule("node:fs").existsSync(home))
    cacheCompiledCode(`${home}/compile-cache`);
}

async function main([name, ...args]: string[]): Promise<number | void> {
  if (name === "--help" || name === "-h" || name === "help") return void process.stdout.write(help());
  if (name === "--version" || name === "-v") {
    const { default: manifest } = await import("../package.json", { with: { type: "json" } });
    return console.log(manifest.version);
  }
  if (name === undefined) {
    process.stderr.write(help());
    return EXIT.usage;
  }
  const command = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  if (command === undefined) throw new UsageError(`There is no command named "${name}".`);
  // Its exit code also makes a host block the call.
  if (Number.parseInt(process.versions.node, 10) < 22)
    throw new UsageError(`This needs Node 22.19 or newer, and ${process.execPath} is ${process.version}.`);
  if (name === "hook" || name === "check") useCompileCache();
  const subcommand = await command.load();
  const options = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  if (!options.includes("--help") && !options.includes("-h")) return subcommand.run(args);
  process.stdout.write(subcommand.USAGE);
}

async function report(error: unknown): Promise<void> {
  const { messageOf, printable } = await import("@piexis/shared");
  const isUsage = error instanceof UsageError;
  console.error(`piexis: ${printable(messageOf(error))}`);
  if (isUsage)
    console.error(
      `Run "piexis ${Object.hasOwn(COMMANDS, process.argv[2] ?? "") ? `${process.argv[2]} ` : ""}--help" for usage.`,
    );
  process.exitCode = isUsage ? EXIT.usage : EXIT.failed;
}

main(process.argv.slice(2)).then((code) => (process.exitCode = code ?? EXIT.ok), report);
