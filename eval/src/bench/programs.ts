import { spawnSync } from "node:child_process";
import { appendFileSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { type Machine, REPOSITORY } from "@piexis/testing";
import { type Figure, inTurns, ms, time } from "./measure.ts";

const PIEXIS = join(REPOSITORY, "apps/cli/dist/piexis.js");
const PEER = join(
  dirname(createRequire(import.meta.url).resolve("cc-safety-net/package.json")),
  "dist/bin/cc-safety-net.js",
);
const ROUNDS = 40;
const TRANSCRIPT_BYTES = 100 * 2 ** 20;

const timed =
  ({ project, env }: Machine, args: readonly string[], input = "") =>
  () =>
    time(() => {
      const { status, stderr } = spawnSync(process.execPath, args, {
        cwd: project,
        env,
        input,
        stdio: ["pipe", "ignore", "pipe"],
      });
      if (status !== 0) throw new Error(`${args.join(" ")} failed: ${stderr.toString()}`);
    });

/** A hook process and `check`, beside the peer's hook and a Node that does nothing. */
export async function startUp(machine: Machine): Promise<Figure[]> {
  const empty = join(machine.root, "empty.cjs");
  writeFileSync(empty, "");
  const figures: Figure[] = [];
  for (const command of ["cat README.md | head -n 5", "git status", 'git commit -m "$(cat README.md)"']) {
    const event = JSON.stringify({
      hook_event_name: "PreToolUse",
      session_id: "benchmark",
      cwd: machine.project,
      tool_name: "Bash",
      tool_input: { command },
    });
    const { bare, hook, peer, check } = await inTurns(ROUNDS, {
      bare: timed(machine, [empty]),
      hook: timed(machine, [PIEXIS, "hook", "claude"], event),
      peer: timed(machine, [PEER, "hook", "--claude-code"], event),
      check: timed(machine, [PIEXIS, "check", "--", command]),
    });
    figures.push(
      {
        what: `hook \`${command}\``,
        piexis: `+${ms(hook - bare)}`,
        beside: `peer +${ms(peer - bare)}, bare Node ${ms(bare)}`,
      },
      { what: `check \`${command}\``, piexis: `+${ms(check - bare)}` },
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
