import { writeTree } from "@piexis/testing";
import { expect, test } from "vitest";
import { fixture, send, shell } from "./machine.ts";

const OVERWRITES_IN_ZSH = "echo x >! src/wip.ts";
const DELETES_IN_BASH = "x='none src/wip.ts'; rm -f $x";

test.for([
  ["claude", { SHELL: "/bin/zsh" }, "rm -f src/**/*.ts", true],
  ["claude", { SHELL: "/bin/zsh" }, "git status --short && ls src/**/*.ts | head", false],
  ["claude", { SHELL: "/bin/bash" }, OVERWRITES_IN_ZSH, false],
  ["claude", { SHELL: "/bin/bash", CLAUDE_CODE_SHELL: "/bin/zsh" }, OVERWRITES_IN_ZSH, true],
  ["claude", { SHELL: "/bin/zsh", CLAUDE_CODE_SHELL: "/missing/bash" }, OVERWRITES_IN_ZSH, true],
  ["claude", { SHELL: "/usr/bin/fish" }, OVERWRITES_IN_ZSH, true],
  ["claude", { SHELL: "/usr/bin/fish" }, DELETES_IN_BASH, true],
  ["claude", { SHELL: "/usr/bin/fish" }, "git status", false],
  ["codex", { SHELL: "/bin/zsh" }, OVERWRITES_IN_ZSH, true],
  ["gemini", { SHELL: "/bin/zsh" }, "echo $HOME:h", false],
] as const)("%s with %j, %s: held is %s", async ([host, env, command, held]) => {
  const machine = fixture();
  Object.assign(machine.env, env);
  const { verdict } = await send(machine, host, shell(host, command));
  expect(verdict).toMatch(held ? /^(?:ask|deny)$/ : /^(?:allow|pass)$/);
});

test.for([
  ["/bin/zsh", "/bin/bash", OVERWRITES_IN_ZSH, "deny"],
  ["/bin/bash", "/bin/zsh", DELETES_IN_BASH, "deny"],
  ["/bin/bash", "/bin/bash", OVERWRITES_IN_ZSH, "pass"],
  ["/usr/bin/fish", "/usr/bin/fish", "git status --short && ls src/*.ts | head", "pass"],
] as const)("Codex with the login shell %s and SHELL=%s: %s is %s", async ([login, SHELL, command, expected]) => {
  const machine = fixture();
  // A test cannot change the account.
  writeTree(machine.root, { "account.cjs": `require("node:os").userInfo = () => ({ shell: "${login}" });` });
  Object.assign(machine.env, { SHELL, NODE_OPTIONS: `--require "${machine.root}/account.cjs"` });
  expect((await send(machine, "codex", shell("codex", command))).verdict).toBe(expected);
});
