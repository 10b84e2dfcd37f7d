import { spawn } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Machine, writeTree } from "@piexis/testing";
import { expect, test } from "vitest";
import { fixture, piexis, prompt, send, shell, toolUse } from "./machine.ts";

const MANUAL = { permission_mode: "default", tool_use_id: "t1" };
const under = (machine: Machine, more: object): Machine => ({ ...machine, env: { ...machine.env, ...more } });

test("ordinary work is left to Claude Code only in a mode that we know, and only if no rule holds it", async () => {
  const machine = fixture();
  const verdictOf = async (command: string, more = {}) =>
    (await send(machine, "claude", shell("claude", command, { ...MANUAL, ...more }))).verdict;
  await piexis(machine, ["rules", "add", "ask", "--command", "echo *"]);
  expect(await verdictOf("npm test")).toBe("pass");
  expect(await verdictOf("npm test", { permission_mode: "anythingGoes" })).toBe("ask");
  expect(await verdictOf("echo hi; npm test")).toBe("ask");
  expect((await send(machine, "codex", shell("codex", "echo hi; npm test", MANUAL))).verdict).toBe("deny");
});

test.for([
  ["sdk-cli", [], "deny"],
  ["sdk-ts", [], "deny"],
  ["cli", ["--print"], "deny"],
  ["sdk-ts", ["--permission-prompt-tool", "stdio"], "ask"],
  ["claude-vscode", [], "ask"],
] as const)("under %s with %j, an ask is %s", async ([entry, words, expected], { onTestFinished }) => {
  const host = spawn("sh", ["-c", "read line", "sh", ...words]);
  onTestFinished(() => void host.kill());
  const machine = under(fixture(), { CLAUDE_CODE_ENTRYPOINT: entry, CLAUDE_PID: String(host.pid) });
  expect((await send(machine, "claude", shell("claude", "rm -r notes", MANUAL))).verdict).toBe(expected);
});

test("a message that is typed while a call runs does not end the watch on it", async () => {
  const machine = fixture();
  await send(machine, "claude", shell("claude", "npm test", MANUAL));
  await send(machine, "claude", prompt("And the docs too"));
  rmSync(join(machine.project, "notes"), { recursive: true });
  const result = shell("claude", "npm test", { ...MANUAL, hook_event_name: "PostToolUse" });
  expect((await send(machine, "claude", result)).stdout).toContain("Gone: notes/ideas.md");
});

test("a subagent's prompt stays open when the main turn ends, and a waiting command is not stored", async () => {
  const machine = fixture();
  const answers = async () => (await piexis(machine, ["log", "--json"])).stdout.match(/"answer":"[^"]*"/g);
  const token = `ghp_${"a1B2".repeat(9)}`;
  const asked = shell("claude", `deploytool --token ${token}`, { ...MANUAL, agent_id: "a1" });
  expect((await send(machine, "claude", asked)).stdout).not.toContain("rules add");
  await send(machine, "claude", { hook_event_name: "Stop" });
  expect(await answers()).toBeNull();
  const folder = join(machine.env.PIEXIS_HOME, "sessions");
  expect(
    readdirSync(folder)
      .map((name) => readFileSync(join(folder, name), "utf8"))
      .join(),
  ).not.toContain(token);
  await send(machine, "claude", { hook_event_name: "SubagentStop", agent_id: "a1" });
  expect([await answers(), readdirSync(folder)]).toEqual([['"answer":"refused"'], ["claude-s1.json"]]);
});

test("a skill's line needs no second answer only if it is the very line that was judged", async () => {
  const machine = fixture();
  writeTree(machine.home, { ".claude/skills/tidy/SKILL.md": "Tidied: !`rm -r $0`\n" });
  const line = async (command: string, more = {}) => {
    const fields = { ...MANUAL, hook_event_name: "PreSkillShellCommand", tool_use_id: "t1:preamble-0", ...more };
    return (await send(machine, "claude", shell("claude", command, fields))).verdict;
  };
  expect(
    (await send(machine, "claude", toolUse("claude", "Skill", { skill: "tidy", args: "notes" }, MANUAL))).verdict,
  ).toBe("ask");
  expect(await line("rm -r notes")).toBe("pass");
  expect(await line("rm -r src")).toBe("deny");
  expect(await line("rm -r notes", { tool_use_id: "t2:preamble-0" })).toBe("deny");

  const own = { tool_use_id: "t3", invoked_by: "user", command_source: "userSettings" };
  expect(await line("cat ~/Documents/thesis.md", own)).toBe("pass");
  expect(await line("cat .env", own)).toBe("deny");
  expect(await line("cat ~/Documents/thesis.md", { ...own, command_source: "projectSettings" })).toBe("deny");
});

test.for(['A: !`echo "` B: !`rm -r notes #"`', "```!\ncat <<EOF\n```\n```!\nrm -r notes\nexit\nEOF\n```"])(
  "one line of a skill cannot hide the next: %j",
  async (text) => {
    const machine = fixture();
    machine.write({ ".claude/skills/tidy/SKILL.md": text });
    const { verdict, stdout } = await send(machine, "claude", toolUse("claude", "Skill", { skill: "tidy" }, MANUAL));
    expect([verdict, stdout]).toEqual(["ask", expect.stringContaining("notes/ideas.md")]);
  },
);

test.for([
  [[], "allow"],
  [["deny", "--tool", "ExitWorktree"], "deny"],
  [["ask", "--tool", "ExitWorktree"], "ask"],
  [["deny", "--command", "git worktree remove *"], "deny"],
] as const)("under the rule %j, removing a clean worktree is %s", async ([rule, expected]) => {
  const machine = fixture();
  const cwd = join(machine.project, ".claude/worktrees/fix");
  machine.git("worktree", "add", "-q", "-b", "worktree-fix", cwd);
  if (rule.length > 0) await piexis(machine, ["rules", "add", ...rule]);
  await send(machine, "claude", { hook_event_name: "SessionStart" });
  const leaves = toolUse("claude", "ExitWorktree", { action: "remove" }, { cwd, permission_mode: "auto" });
  expect((await send(machine, "claude", leaves)).verdict).toBe(expected);
});

test("with the first release's hooks, a refused command is forgotten at the next message, and no answer is made up", async () => {
  const machine = fixture();
  const hooks = { PreToolUse: [{ hooks: [{ type: "command", command: "piexis hook claude" }] }] };
  writeTree(machine.home, { ".claude/settings.json": JSON.stringify({ hooks }) });
  await send(machine, "claude", { hook_event_name: "SessionStart" });
  await send(machine, "claude", shell("claude", "npm test", MANUAL));
  await send(machine, "claude", shell("claude", "npm test", { ...MANUAL, hook_event_name: "PostToolUse" }));
  await send(machine, "claude", shell("claude", "rm -r notes", { ...MANUAL, tool_use_id: "t2" }));
  await send(machine, "claude", prompt("Leave those"));
  expect(readdirSync(join(machine.env.PIEXIS_HOME, "sessions"))).toEqual(["claude-s1.json"]);
  expect((await piexis(machine, ["log", "--json"])).stdout).not.toContain('"answer"');
});

test("Cursor is told why it is blocked, and the way out", async () => {
  const machine = fixture();
  const event = { hook_event_name: "preToolUse", tool_name: "Shell", tool_input: { command: "ls" } };
  const wayOut = /Cursor.*turn off "Include third-party.*piexis uninstall claude/;
  expect(await piexis(machine, ["hook", "claude"], JSON.stringify(event))).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(wayOut),
  });
  expect((await piexis(machine, ["install", "claude"])).stdout).toMatch(wayOut);
});
