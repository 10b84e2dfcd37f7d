import { spawnSync } from "node:child_process";
import { appendFileSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { type Machine, REPOSITORY, writeTree } from "@piexis/testing";
import { type Figure, inTurns, ms, time } from "./measure.ts";

const PIEXIS = join(REPOSITORY, "apps/cli/dist/piexis.js");
const PEER = join(
  dirname(createRequire(import.meta.url).resolve("cc-safety-net/package.json")),
  "dist/bin/cc-safety-net.js",
);
const ROUNDS = 40;
const TRANSCRIPT_BYTES = 100 * 2 ** 20;

const timedProgram =
  ({ project, env }: Machine, program: string, args: readonly string[], input = "") =>
  () =>
    time(() => {
      const { status, stderr } = spawnSync(program, args, {
        cwd: project,
        env,
        input,
        stdio: ["pipe", "ignore", "pipe"],
      });
      if (status !== 0) throw new Error(`${args.join(" ")} failed: ${stderr.toString()}`);
    });

const timed = (machine: Machine, args: readonly string[], input?: string) =>
  timedProgram(machine, process.execPath, args, input);

/** Installs the hooks, and gives the command that Claude Code runs before a call. */
async function installedCommand(machine: Machine): Promise<string> {
  await timed(machine, [PIEXIS, "install", "claude"])();
  const settings = JSON.parse(readFileSync(join(machine.home, ".claude/settings.json"), "utf8")) as {
    hooks: { PreToolUse: [{ hooks: [{ command: string }] }] };
  };
  return settings.hooks.PreToolUse[0].hooks[0].command;
}

/** The installed hook and `check`, beside the peer's hook and a Node that does nothing. A shell starts each, as in a host. */
export async function startUp(usual: Machine): Promise<Figure[]> {
  const empty = join(usual.root, "empty.cjs");
  writeFileSync(empty, "");
  const configured = { ...usual, env: { ...usual.env, PIEXIS_HOME: join(usual.root, "configured") } };
  writeTree(configured.env.PIEXIS_HOME, { "config.json": '{ "version": 1, "mode": "auto" }' });
  await timed(configured, [PIEXIS, "rules", "add", "deny", "--command", "npm publish *", "--everywhere"])();

  const figures: Figure[] = [];
  for (const [command, machine, note = ""] of [
    ["cat README.md | head -n 5", usual],
    ["git status", usual],
    ['git commit -m "$(cat README.md)"', usual],
    ["echo $(pwd)", usual, ", which loads the second parser"],
    ["git status", configured, ", with a configuration and a rule"],
  ] as const) {
    const event = JSON.stringify({
      hook_event_name: "PreToolUse",
      session_id: "benchmark",
      cwd: machine.project,
      tool_name: "Bash",
      tool_input: { command },
    });
    const inShell = (line: string, ...args: string[]) =>
      timedProgram(machine, "/bin/sh", ["-c", line, "sh", ...args], event);
    const node = (...args: string[]) => inShell('"$@"', process.execPath, ...args);
    const { bare, hook, plain, peer, check } = await inTurns(ROUNDS, {
      bare: node(empty),
      hook: inShell(await installedCommand(machine)),
      plain: node(PIEXIS, "hook", "claude"),
      peer: node(PEER, "hook", "--claude-code"),
      check: node(PIEXIS, "check", "--", command),
    });
    const show = (whole: number) => `${ms(whole)} (${whole < bare ? "" : "+"}${ms(whole - bare)})`;
    const what = `\`${command}\`${note}`;
    figures.push(
      { what: `hook ${what}`, piexis: show(hook), beside: `peer ${show(peer)}, bare Node ${ms(bare)}` },
      { what: "the same with no snapshot", piexis: show(plain) },
      { what: `check ${what}`, piexis: show(check) },
    );
  }
  return figures;
}

export async function batch(machine: Machine, commands: readonly string[]): Promise<Figure[]> {
  const input = commands.map((command) => `${JSON.stringify({ tool: "bash", input: { command } })}\n`).join("");
  const { took } = await inTurns(3, { took: timed(machine, [PIEXIS, "check", "--batch", "--mode", "auto"], input) });
  return [{ what: `check --batch, ${commands.length} calls`, piexis: ms(took) }];
}

/** Replays a Pi session in which each of the commands brought back 10 kB. */
export async function replay(machine: Machine, commands: readonly string[]): Promise<Figure[]> {
  const file = join(machine.root, "session.jsonl");
  const line = (entry: object) => `${JSON.stringify(entry)}\n`;
  const result = line({
    type: "message",
    message: { role: "toolResult", content: [{ type: "text", text: "x".repeat(10_000) }] },
  });
  writeFileSync(file, line({ type: "session", cwd: machine.project }));
  let calls = 0;
  for (; statSync(file).size < TRANSCRIPT_BYTES; calls++) {
    const call = {
      type: "toolCall",
      id: `call${calls}`,
      name: "bash",
      arguments: { command: commands[calls % commands.length] },
    };
    appendFileSync(file, line({ type: "message", message: { role: "assistant", content: [call] } }) + result);
  }
  const { took } = await inTurns(1, { took: timed(machine, [PIEXIS, "replay", "--json", file]) });
  return [{ what: `replay, 100 MB and ${calls} calls`, piexis: ms(took) }];
}
