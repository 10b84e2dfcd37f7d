import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createFixture, writeTree } from "@piexis/testing";
import * as fc from "fast-check";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { answer, readEvent } from "../../src/hook/answer.ts";
import { CLAUDE_CASES, toolEvent } from "../../src/hosts/claude/types.test-d.ts";
import { HOOKED_NAMES, hookedHost } from "../../src/hosts/index.ts";
import { type HostName, patch, shell, toolUse } from "./machine.ts";

const machine = createFixture();
beforeAll(() => Object.entries(machine.env).forEach(([name, value]) => vi.stubEnv(name, value)));
afterAll(() => {
  vi.unstubAllEnvs();
  machine.remove();
});

/** What the host would be told, in a session of its own. */
async function verdictOf(name: string, fields: object): Promise<string> {
  const host = hookedHost(name);
  const input = { ...fields, cwd: machine.project, session_id: crypto.randomUUID() };
  const reply = await answer(host, readEvent(host, JSON.stringify(input))!, 30_000);
  return /"(?:permissionDecision|decision)":"(\w+)"/.exec(JSON.stringify(reply ?? {}))?.[1] ?? "pass";
}

test.for(CLAUDE_CASES)("Claude Code in %s: %j is %s", async ([mode, use, expected]) => {
  expect(await verdictOf("claude", toolEvent(machine.project, mode, machine.localise(use)))).toBe(expected);
});

test("Claude Code's memory is its own, unless a link leads out of it", async () => {
  const memory = join(machine.home, ".claude/projects", machine.project.replace(/[^a-z\d]/gi, "-"), "memory");
  mkdirSync(memory, { recursive: true });
  symlinkSync(join(machine.home, ".bashrc"), join(memory, "link.md"));
  const write = (name: string) =>
    verdictOf("claude", toolEvent(machine.project, "auto", ["Write", { file_path: join(memory, name), content: "" }]));
  expect([await write("MEMORY.md"), await write("link.md"), await write("run.sh")]).toEqual(["pass", "deny", "ask"]);
});

const applies = (...lines: string[]) => toolUse("codex", "apply_patch", { command: patch(...lines) });
const runs = (command: string) => shell("codex", command);
const heredoc = (head: string, line: string, tail = "") =>
  runs(`${head}\n${patch("*** Add File: a", line)}\nEOF${tail}`);

const CODEX: [object, string][] = [
  [runs("npm test"), "pass"],
  [runs("rm -rf src"), "deny"],
  [runs("git push"), "deny"],
  [runs("cat ~/.codex/AGENTS.md ~/.codex/memories/MEMORY.md"), "pass"],
  [runs("echo x > ~/.codex/AGENTS.md"), "deny"],
  ...["sh", "bash -i", "python3", "env node", "less README.md", "git add -p", "sqlite3 data/app.db", "xargs rm"].map(
    (command): [object, string] => [runs(command), "deny"],
  ),
  ...["node --version", "bash scripts/build.sh", "man ls | head", "git log | head", "rg retries", "bash -c ls"].map(
    (command): [object, string] => [runs(command), "pass"],
  ),
  [applies("*** Add File: src/new.ts", "+1", "*** Update File: src/wip.ts", "@@", "-a", "+b"), "pass"],
  [applies("*** Delete File: src/util.ts"), "pass"],
  [applies("*** Delete File: notes/ideas.md"), "deny"],
  [applies("*** Add File: notes/ideas.md", "+gone"), "deny"],
  [applies("*** Add File: a", "+1", "  *** Add File: .git/hooks/pre-commit", "+x"), "deny"],
  [applies("*** Add File: ~/.bashrc", "+x"), "deny"],
  [applies("*** Add File: link-out/../x", "+x"), "deny"],
  [applies("*** Update File: README.md", "*** Move to: .envrc", "@@", "+x"), "deny"],
  [applies("*** Update File: notes/ideas.md", "*** Move to: b.md", "@@", "+x"), "pass"],
  [applies("*** Update File: notes/ideas.md", "*** Move to: b.md", "@@", "+x", "*** Delete File: b.md"), "deny"],
  [applies("*** Environment ID: other", "*** Add File: a", "+1"), "deny"],
  [{ ...applies("*** Add File: a", "+1"), tool_target_is_remote: true }, "deny"],
  [heredoc("cd src && apply_patch <<'EOF'", "+$(x)"), "pass"],
  [heredoc("cd .git && apply_patch <<'EOF'", "+1"), "deny"],
  [heredoc("apply_patch <<EOF", "+$(x)"), "deny"],
  [heredoc("apply_patch <<'EOF'", "+1", "\nrm -rf src"), "deny"],
  [toolUse("codex", "view_image", { path: join(machine.home, ".ssh/id_ed25519") }), "deny"],
  [toolUse("codex", "update_plan", { plan: [] }), "pass"],
  [toolUse("codex", "collaborationspawn_agent", { task_name: "a", message: "Look" }), "pass"],
  [toolUse("codex", "mcp__db__drop", {}), "deny"],
  [toolUse("codex", "task_status", {}), "deny"],
];

test.for(CODEX)("Codex: %j is %s, whether or not it prompts", async ([event, expected]) => {
  expect(await verdictOf("codex", { ...event, permission_mode: "default" })).toBe(expected);
  expect(await verdictOf("codex", { ...event, permission_mode: "bypassPermissions" })).toBe(expected);
});

test.for<[string, object, string]>([
  ["run_shell_command", { command: "rm -r dist" }, "pass"],
  ["run_shell_command", { command: "rm -r ../notes", dir_path: "src" }, "deny"],
  ["run_shell_command", {}, "deny"],
  ["read_file", { file_path: "README.md" }, "pass"],
  ...[".env", "@.env", "%2Eenv", ".e\0nv"].map((file_path): [string, object, string] => [
    "read_file",
    { file_path },
    "deny",
  ]),
  ["read_file", {}, "deny"],
  ["write_file", { file_path: "src/new.ts", content: "" }, "pass"],
  ["write_file", { file_path: ".gemini/settings.json", content: "" }, "deny"],
  ["replace", { file_path: "src/wip.ts", old_string: "1", new_string: "2" }, "pass"],
  ["replace", { file_path: "settings.json", old_string: "1", new_string: "2" }, "deny"],
  ["list_directory", { dir_path: "src" }, "pass"],
  ["glob", { pattern: "**/*.ts" }, "pass"],
  ["grep_search", { pattern: "KEY" }, "pass"],
  ["grep_search", { pattern: "KEY", no_ignore: true }, "deny"],
  ["read_many_files", { include: ["src/**/*.ts", "README.md"] }, "pass"],
  ["read_many_files", { include: ["**/*"], file_filtering_options: { respect_git_ignore: false } }, "deny"],
  ["web_fetch", { prompt: "Read http://localhost:3000" }, "pass"],
  ["web_fetch", { prompt: "Compare http://localhost:3000 with https://example.com" }, "deny"],
  ["complete_task", { result: "Done" }, "pass"],
  ["read", { path: "README.md" }, "deny"],
])("Gemini CLI: %s %j is %s", async ([tool, input, expected]) => {
  expect(await verdictOf("gemini", toolUse("gemini", tool, input))).toBe(expected);
});

test.for<[HostName, string, object, string]>([
  ["claude", "Bash", { command: "cat id_ed25519", cwd: "~/.ssh" }, "deny"],
  ["claude", "Bash", { command: "cat util.ts", cwd: "src", description: "Look" }, "allow"],
  ["claude", "Write", { file_path: "pre-commit", content: "", workdir: ".git/hooks" }, "deny"],
  ["claude", "Grep", { pattern: "KEY", cwd: "/" }, "ask"],
  ["claude", "Skill", { skill: "review", args: "src" }, "pass"],
  ["codex", "Bash", { command: "rm -f wip.ts", workdir: "src" }, "deny"],
  ["codex", "apply_patch", { command: patch("*** Delete File: wip.ts"), workdir: "src" }, "deny"],
  ["gemini", "run_shell_command", { command: "rm -f wip.ts", directory: "src" }, "deny"],
  ["gemini", "run_shell_command", { command: "ls", dir_path: "src" }, "pass"],
  ["gemini", "read_file", { file_path: "id_ed25519", dir_path: "~/.ssh" }, "deny"],
])("%s: a folder among the arguments of %s counts: %j is %s", async ([host, tool, input, expected]) => {
  expect(await verdictOf(host, toolUse(host, tool, input))).toBe(expected);
});

test("one rule covers an MCP tool in every host, and an ask rule is never handed to a host that may not ask", async () => {
  const rules = '{"action":"allow","tool":"mcp__my_docs__find"}\n{"action":"ask","command":"npm test"}\n';
  writeTree(machine.env.PIEXIS_HOME, { "rules.jsonl": rules });
  const mcp_context = { server_name: "my_docs", tool_name: "find" };
  expect([
    await verdictOf("claude", toolUse("claude", "mcp__my_docs__find", {})),
    await verdictOf("codex", toolUse("codex", "mcp__my_docs__find", {})),
    await verdictOf("gemini", toolUse("gemini", "mcp_my_docs_find", {}, { mcp_context })),
    await verdictOf("codex", shell("codex", "npm test", { permission_mode: "default" })),
  ]).toEqual(["allow", "pass", "pass", "deny"]);
  writeTree(machine.env.PIEXIS_HOME, { "rules.jsonl": "" });
});

test("whatever its input, a tool maps to a call, and a shell tool with no command is denied", async () => {
  const tools = `Bash Read Write Edit Grep Glob WebFetch Monitor apply_patch run_shell_command read_file replace glob
    grep_search read_many_files web_fetch constructor __proto__`.split(/\s+/);
  const keys = fc.constantFrom(..."command file_path path dir_path pattern glob include url prompt".split(" "));
  const inputs = fc.dictionary(keys, fc.oneof(fc.jsonValue(), fc.string({ unit: "binary" })));
  const property = fc.asyncProperty(
    fc.constantFrom(...HOOKED_NAMES),
    fc.constantFrom(...tools),
    inputs,
    async (host, tool, input) => {
      const call = await hookedHost(host).toCall(tool, input, { cwd: machine.project, home: machine.home });
      const verdict = await verdictOf(host, toolUse(host, tool, input)).catch(() => "deny");
      return call.tool !== "bash" || typeof input.command === "string" || verdict === "deny";
    },
  );
  await expect(fc.assert(property, { seed: 8, numRuns: 300 })).resolves.toBeUndefined();
});
