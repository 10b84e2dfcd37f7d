import { mkdirSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { bare, judge } from "./setup.ts";

const SKILL = ".claude/skills/a/SKILL.md";
const headed = (lines: string) => `---\nname: a\n${lines}\n---\nBe brief.\n`;

function isProtected(path: string, text: string): boolean {
  const machine = bare();
  machine.write({ [path]: text });
  return judge(machine).locate(path).protected !== undefined;
}

test.for([
  [SKILL, "Status: !`git status`\n"],
  [SKILL, "```!\nmake\n```\n"],
  [SKILL, headed("allowed-tools: Read")],
  [SKILL, `\uFEFF${headed('"hooks" :\n  Stop: []').replaceAll("\n", "\r\n")}`],
  [SKILL, "---\n{name: a, hooks: {}}\n---\n"],
  [SKILL, headed('"ho\\x6fks": {}')],
  ["web/.claude/commands/team/a.md", "!`make`"],
  [".claude/agents/a.md", headed("permissionMode: bypassPermissions")],
  [".claude/agents/a.md", headed("mcpServers:\n  - a")],
  [".claude/agents/a.md", headed("tools:\n  - Read\n  - Bash")],
  [".claude/skills/a/hooks/hooks.json", "{}"],
  [".agents/skills/a/SKILL.md", headed("allowed-tools: Bash")],
  [".github/agents/a.agent.md", headed("mcp-servers: {}")],
  [".gemini/commands/a.toml", 'prompt = "!{make}"'],
  [".gemini/commands/a.toml", 'prompt = "\\u0021{make}"'],
  [".opencode/command/a.md", "now!`make`"],
  [".opencode/agents/a.md", headed("permission:\n  bash: allow")],
  [".opencode/plugins/a.ts", ""],
  [".codex/agents/a.toml", ""],
] as const)("%s with %j is protected", ([path, text]) => {
  expect(isProtected(path, text)).toBe(true);
});

test.for([
  [SKILL, "Prefer `vec!` to `Vec::new`, and avoid `!` in `if`. Done!\n```sh\n! grep a b\n```\n"],
  [SKILL, headed("description: On React hooks: when to write one")],
  [SKILL, `${headed("model: haiku")}\nhooks: are described below\n---\nallowed-tools: is a field\n`],
  [".claude/agents/a.md", headed("tools: Read, Grep\npermissionMode: plan\ndescription: Reviews Bash")],
  [".claude/skills/a/reference.md", "!`make`"],
  ["docs/skills/a/SKILL.md", "!`make`"],
  [".gemini/commands/a.toml", 'prompt = "Explain {{args}}!"'],
  [".opencode/commands/a.md", headed("agent: plan")],
  [".codex/skills/a/SKILL.md", headed("description: Tidy")],
] as const)("%s with %j is only words", ([path, text]) => {
  expect(isProtected(path, text)).toBe(false);
});

test("a skill counts where a link from the project or from the home folder leads", async () => {
  const machine = bare();
  const { project, home } = machine;
  machine.write({ "skills/a/SKILL.md": "!`make`", "skills/b/SKILL.md": "Words.", "mine/SKILL.md": "!`make`" });
  for (const folder of [`${project}/.claude`, `${home}/.claude/skills`]) mkdirSync(folder, { recursive: true });
  symlinkSync("../skills", `${project}/.claude/skills`);
  symlinkSync(`${project}/mine`, `${home}/.claude/skills/mine`);
  const { sensitive } = judge(machine);
  expect([...(await sensitive("skills")).protected, ...(await sensitive("mine")).protected]).toEqual([
    "skills/a/SKILL.md",
    "mine/SKILL.md",
  ]);
});
