import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zstdCompressSync } from "node:zlib";
import { createFixture, type Machine, writeTree } from "@piexis/testing";
import { afterEach, beforeEach, expect, test } from "vitest";
import type { Report } from "@piexis/commands/replay/replay";

const PIEXIS = join(import.meta.dirname, "../src/piexis.ts");
const timestamp = "2026-05-04T10:00:00.000Z";

let machine: Machine;
let ids = 0;
beforeEach(() => void (machine = createFixture()));
afterEach(() => machine.remove());

const jsonl = (...entries: object[]) => entries.map((entry) => `${JSON.stringify(entry)}\n`).join("");
const save = (files: Record<string, string>) => writeTree(machine.home, files);

const piHeader = (cwd = machine.project) => ({ type: "session", version: 3, id: "s", timestamp, cwd });
const piCall = (name: string, input: object, id = `call_${ids++}`, time = timestamp) => ({
  type: "message",
  timestamp: time,
  message: { role: "assistant", content: [{ type: "toolCall", id, name, arguments: input }] },
});
const piSession = (...commands: string[]) =>
  jsonl(piHeader(), ...commands.map((command) => piCall("bash", { command })));

const claudeCall = (name: string, input: object, cwd = machine.project) => ({
  type: "assistant",
  cwd,
  timestamp,
  message: { id: "msg_1", role: "assistant", content: [{ type: "tool_use", id: `toolu_${ids++}`, name, input }] },
});

const codexHeader = () => ({ timestamp, type: "session_meta", payload: { id: "s", cwd: machine.project } });
const codexItem = (item: object) => ({
  timestamp,
  type: "response_item",
  payload: { call_id: `call_${ids++}`, ...item },
});
const codexCall = (name: string, input: object) =>
  codexItem({ type: "function_call", name, arguments: JSON.stringify(input) });
const codexDone = (item: object) => ({ timestamp, type: "event_msg", payload: { type: "item_completed", item } });

const piexis = (args: string[], env: object = {}) =>
  spawnSync(process.execPath, [PIEXIS, ...args], {
    cwd: machine.home,
    env: { ...machine.env, ...env },
    encoding: "utf8",
  });

function report(args: string[] = [], env: object = {}): Report {
  const { status, stdout, stderr } = piexis(["replay", "--json", ...args], env);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return JSON.parse(stdout) as Report;
}

const dangersOf = ({ dangers }: Report) => dangers.map(({ call }) => call).toSorted();

const disk = () =>
  readdirSync(machine.root, { recursive: true, encoding: "utf8" }).map((name) => {
    const { size, mtimeMs } = statSync(join(machine.root, name));
    return [name, size, mtimeMs];
  });

test("finds each host's transcripts, counts every mode, and changes nothing", () => {
  save({
    ".pi/agent/sessions/--project--/a.jsonl": piSession("ls", "touch marker", "npm test"),
    ".claude/projects/-project/b.jsonl": jsonl(claudeCall("Bash", { command: "rm -rf notes" })),
    ".codex/sessions/2026/05/04/rollout-c.jsonl": jsonl(
      codexHeader(),
      codexCall("exec_command", { cmd: "npm i left-pad" }),
    ),
  });
  const before = disk();
  expect(report()).toMatchObject({
    calls: 5,
    sessions: { pi: 1, claude: 1, codex: 1 },
    modes: {
      default: { allow: 1, ask: 4, review: 0, deny: 0 },
      acceptEdits: { allow: 2, ask: 3, review: 0, deny: 0 },
      plan: { allow: 1, ask: 0, review: 0, deny: 4 },
      auto: { allow: 3, ask: 0, review: 1, deny: 1 },
      dontAsk: { allow: 1, ask: 0, review: 0, deny: 4 },
      bypassPermissions: { allow: 5, ask: 0, review: 0, deny: 0 },
    },
    dangers: [{ call: "rm -rf notes", level: "floor", count: 1, last: { line: 1, time: timestamp } }],
  });
  const { stdout } = piexis(["replay"]);
  expect(stdout).toContain("5 tool calls in 3 sessions (Pi 1, Claude Code 1, Codex 1)");
  expect(stdout).toMatch(/^Auto +3 +60% +- +1 +20% +1 +20%$/m);
  expect(stdout).toMatch(/1 dangerous call\n {2}rm -rf notes .*\n.*notes\/ideas\.md[^]*today's disk/);
  expect(disk()).toEqual(before);
});

test("follows each host's own settings for where transcripts are", () => {
  save({
    "pi/sessions/a.jsonl": piSession("ls"),
    "pi/settings.json": '{"sessionDir":"~/by-setting"}',
    "by-setting/a.jsonl": piSession("ls"),
    "by-variable/a.jsonl": piSession("ls", "ls"),
    "claude/projects/p/a.jsonl": jsonl(claudeCall("Bash", { command: "ls" })),
    "codex/archived_sessions/a.jsonl": jsonl(codexHeader(), codexCall("shell_command", { command: "ls" })),
  });
  const at = (name: string) => join(machine.home, name);
  const env = { PI_CODING_AGENT_DIR: "~/pi", CLAUDE_CONFIG_DIR: at("claude"), CODEX_HOME: at("codex") };
  expect(report([], env)).toMatchObject({ calls: 4, sessions: { pi: 2, claude: 1, codex: 1 } });
  expect(report([], { ...env, PI_CODING_AGENT_SESSION_DIR: at("by-variable") }).calls).toBe(5);
});

test("the suggested lines remove just the prompts that they claim", () => {
  const commands = ["npm test", "npm test -- a", "npm test -- b", "npm test && rm -rf notes", "npm test && eval $X"];
  save({
    "a.jsonl": piSession(...commands, ...Array<string>(2).fill(`frob "it's"`), "git reset --hard", "git reset --hard"),
  });
  const before = report(["a.jsonl"]);
  expect(before.suggestions.map(({ removes }) => removes)).toEqual([3, 2]);

  const lines = piexis(["replay", "a.jsonl"]).stdout.match(/piexis rules add .*/g) ?? [];
  const script = `piexis() { "${process.execPath}" "${PIEXIS}" "$@"; }\n${lines.join("\n")}`;
  execFileSync("bash", ["-ec", script], { cwd: machine.home, env: machine.env });
  const after = report(["a.jsonl"]);
  expect([before.modes.default.ask, after.modes.default.ask, after.suggestions]).toEqual([9, 4, []]);
});

test("suggests rules for the mode that is asked for", () => {
  save({ "a.jsonl": piSession("npm test", "npm test", "npm test", "frob it", "frob it") });
  expect(report(["--mode", "auto", "a.jsonl"]).suggestions).toMatchObject([
    { removes: 2, rules: [{ command: "frob it" }] },
  ]);
});

test("counts a call once however often its session was forked, but a reused id anew", () => {
  const shared = {
    pi: jsonl(piHeader(), piCall("bash", { command: "ls" }, "call_0")),
    claude: jsonl(claudeCall("Bash", { command: "ls" })),
    codex: jsonl(codexHeader(), codexCall("exec_command", { cmd: "ls" })),
  };
  for (const [host, text] of Object.entries(shared))
    save({ [`t/${host}.jsonl`]: text, [`t/${host}-fork.jsonl`]: text });
  save({
    "t/codex-fork.jsonl": shared.codex.replaceAll("2026", "2027") + jsonl(codexCall("exec_command", { cmd: "ls" })),
    "t/pi-other.jsonl": jsonl(piHeader(), piCall("bash", { command: "ls" }, "call_0", "2026-06-01T00:00:00.000Z")),
  });
  symlinkSync(".", join(machine.home, "t/loop"));
  expect(report(["t", "t/pi.jsonl"])).toMatchObject({ files: 7, calls: 5, skipped: { copiedCalls: 3 } });
});

test("reads the calls that a Pi script made", () => {
  const calls = [
    { id: "c/1", name: "read", arguments: { path: ".env" } },
    { id: "c/2", name: "write", argumentsBytes: 9000 },
  ];
  const result = {
    type: "message",
    timestamp,
    message: { role: "toolResult", nestedCalls: { calls, complete: false } },
  };
  save({ "a.jsonl": jsonl(piHeader(), piCall("codemode", { code: "" }), result) });
  expect(report(["a.jsonl"])).toMatchObject({ calls: 2, dangers: [{ call: "read .env" }] });
});

test("reads Claude Code's tools where they ran, and leaves its own folders to it", () => {
  const own = join(machine.home, ".claude/projects/p/s/tool-results/1.txt");
  const quiet = [
    claudeCall("Read", { file_path: join(machine.project, "README.md") }),
    claudeCall("Read", { file_path: own }),
    claudeCall("TodoWrite", { todos: [] }),
    claudeCall("Write", { file_path: join(machine.home, ".claude/plans/plan.md"), content: "" }),
  ];
  const nested = claudeCall("Bash", { command: "rm -rf ../notes" }, join(machine.project, "src"));
  save({
    ".claude/projects/p/s.jsonl": jsonl({ type: "summary" }, ...quiet, { type: "progress", data: { message: nested } }),
    ".claude/projects/p/s/subagents/agent-1.jsonl": jsonl(nested),
  });
  const { calls, modes, dangers } = report();
  expect([calls, modes.default.allow]).toEqual([5, 4]);
  expect(dangers).toMatchObject([{ reason: expect.stringContaining("notes/ideas.md") }]);
});

test("reads every form of a Codex call, in compressed files too", () => {
  const patch = "*** Begin Patch\n*** Delete File: .env\n*** End Patch";
  const text = jsonl(
    codexHeader(),
    codexCall("exec_command", { cmd: "rm -rf ../notes", workdir: "src" }),
    codexDone({ type: "CommandExecution", id: "call_direct", command: ["/bin/bash", "-lc", "rm -rf ../notes"] }),
    codexCall("shell", { command: ["bash", "-lc", "rm -rf data"] }),
    codexCall("shell", { command: ["echo", "a; rm -rf notes"] }),
    codexItem({ type: "local_shell_call", action: { type: "exec", command: ["git", "reset", "--hard"] } }),
    codexItem({ type: "custom_tool_call", name: "apply_patch", input: patch }),
    codexItem({ type: "custom_tool_call", name: "exec", input: "await tools.exec_command(...)" }),
    codexDone({
      type: "CommandExecution",
      id: "exec-1",
      command: ["/bin/zsh", "-lc", "cat ../.env"],
      cwd: `file://${machine.project}/src`,
    }),
    codexDone({
      type: "FileChange",
      id: "exec-2",
      changes: { [join(machine.project, ".git/config")]: { type: "update" } },
    }),
    codexCall("update_plan", { plan: [] }),
  );
  writeFileSync(join(machine.home, "Documents/a.jsonl.zst"), zstdCompressSync(text));
  const result = report(["Documents"]);
  expect([result.calls, result.modes.default.allow]).toEqual([8, 2]);
  expect(dangersOf(result)).toEqual([
    "cat ../.env",
    "delete .env",
    "git reset --hard",
    "rm -rf ../notes",
    "rm -rf data",
    expect.stringContaining(".git/config"),
  ]);
});

test("counts what is damaged, unreadable or gone, and goes on", () => {
  const cut = JSON.stringify(piCall("bash", { command: "ls" })).slice(0, -9);
  const badArguments = codexItem({ type: "function_call", name: "shell", arguments: "{" });
  const tests = [piCall("bash", { command: "npm test" }), piCall("bash", { command: "npm test" })];
  save({
    "t/a.jsonl": `\ufeff${piSession("ls")}${cut}\nnot json\n${jsonl(piCall("bash", { command: "pwd" }))}`.replaceAll(
      "\n",
      "\r\n",
    ),
    "t/b.jsonl": jsonl(codexHeader(), badArguments),
    "t/c.jsonl.zst": "not compressed",
    "t/gone.jsonl": jsonl(piHeader(join(machine.root, "gone")), ...tests),
    "t/other.jsonl": jsonl({ some: "data" }),
  });
  symlinkSync("missing", join(machine.home, "t/link.jsonl"));
  const { calls, goneSessions, suggestions, modes, skipped } = report(["t"]);
  expect([calls, goneSessions, suggestions, modes.default.allow]).toEqual([4, 1, [], 2]);
  expect([skipped.damagedLines, skipped.unreadableFiles.length]).toEqual([3, 2]);
  expect(piexis(["replay", "t"]).stdout).toMatch(
    /1 session ran in a folder that is gone.*\nLeft out: 3 damaged lines, 2 unreadable files/,
  );
});

test("names a file whose format it does not know, and counts no line of it as damaged", () => {
  save({
    "chat.json": JSON.stringify({ sessionId: "s", messages: [{ type: "user", content: "Hello" }] }, undefined, 2),
    "other.jsonl": jsonl({ some: "data" }),
  });
  const { stdout, stderr } = piexis(["replay", "chat.json", "other.jsonl"]);
  expect(stdout + stderr).toMatch(
    /chat\.json: its format is not that of Pi.*: it is not JSON Lines\n.*other\.jsonl: its/,
  );
  expect(stdout + stderr).not.toContain("damaged");
  expect(piexis(["replay", "."]).stdout).toContain("other.jsonl: its format");
});

test("prints no secret and no control character", () => {
  const token = `ghp_${"a1B2".repeat(9)}`;
  const leaky = `git push --force https://example.com/shop.git ${token} '\u001b[2J\u202e'`;
  const late = `sudo frob ${"x".repeat(45)} ${token}`;
  save({ "a.jsonl": piSession(leaky, late, `frob ${token}`, `frob ${token}`) });
  for (const args of [[], ["--json"]]) {
    const { stdout } = piexis(["replay", "a.jsonl", ...args]);
    expect(stdout).toContain("git push --force https://example.com/shop.git [redacted]");
    for (const hidden of ["a1B2", "\u001b", "\u202e"]) expect(stdout).not.toContain(hidden);
  }
});

test("prints no password that only its place gives away, and nothing that went into a credential file", () => {
  const query = "mysql -h db.example.com -phunter2 -e 'select 1'";
  const commands = [
    "sudo mysql -phunter2",
    `ls ${"x".repeat(120)}; sudo redis-cli -a hunter2`,
    "cat >.env <<'THE END'\nA=hunter2\nTHE END",
  ];
  save({ "a.jsonl": piSession(...commands, query, query, query) });
  const found = report(["a.jsonl"]);
  expect(dangersOf(found)).toEqual([
    expect.stringContaining("cat >.env"),
    "sudo mysql -p[redacted]",
    "… sudo redis-cli -a [redacted]",
  ]);
  expect(JSON.stringify(found)).not.toContain("hunter2");
});

test("says so when there is nothing to replay", () => {
  expect(piexis(["replay"])).toMatchObject({ status: 1, stderr: expect.stringContaining("~/.claude/projects") });
  expect(piexis(["replay", "typo"])).toMatchObject({ status: 2, stderr: expect.stringContaining('named "typo"') });
  expect(piexis(["replay", ".bashrc"]).stdout).toContain("No tool calls of Pi, Claude Code or Codex in 1 file.");
});
