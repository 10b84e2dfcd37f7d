import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { fixture, send, toolUse } from "./machine.ts";

test("what a session made is still its own in the next hook's process, and not another session's", async () => {
  const machine = fixture();
  const { project, env } = machine;
  const event = (input: object, more = {}) => toolUse("claude", "Bash", input, { permission_mode: "auto", ...more });

  /** As Claude Code does: a new shell in a group of its own, for which it may not wait. */
  async function perform(command: string, inBackground = false) {
    const input = { command, run_in_background: inBackground };
    expect((await send(machine, "claude", event(input))).verdict).toBe("allow");
    const quoted = `eval '${command}' < /dev/null && pwd -P`;
    const shell = spawn("bash", ["-c", quoted], { cwd: project, env, detached: true, stdio: "ignore" });
    if (!inBackground) await once(shell, "exit");
    await send(machine, "claude", event(input, { hook_event_name: "PostToolUse" }));
    return shell.pid ?? Number.NaN;
  }

  await perform("sleep 100 & echo $! > sleep.pid");
  const orphan = Number(readFileSync(`${project}/sleep.pid`, "utf8"));
  onTestFinished(() => void process.kill(orphan));
  const group = await perform("sleep 101", true);
  onTestFinished(() => void process.kill(-group));
  await perform("git commit -q --allow-empty -m Start && git worktree add -q ../side -b side");

  const command = `kill ${orphan}; pkill -P ${group}; git commit --amend --no-edit; echo x >> ../side/README.md`;
  expect((await send(machine, "claude", event({ command }))).verdict).toBe("allow");
  expect((await send(machine, "claude", event({ command }, { session_id: "s2" }))).verdict).not.toBe("allow");
});
