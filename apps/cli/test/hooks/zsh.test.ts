import { expect, test } from "vitest";
import { fixture, send, shell } from "./machine.ts";

const OVERWRITES_IN_ZSH = "echo x >! src/wip.ts";
const DELETES_IN_BASH = "x='none src/wip.ts'; rm -f $x";

test.for([
  ["claude", { SHELL: "/bin/zsh" }, "rm -f src/**/*.ts", true],
  ["claude", { SHELL: "/bin/zsh" }, "git status --short && ls src/**/*.ts | head", false],
  ["claude", { SHELL: "/bin/bash" }, OVERWRITES_IN_ZSH, false],
  ["claude", { SHELL: "/bin/bash", CLAUDE_CODE_SHELL: "/bin/zsh" }, OVERWRITES_IN_ZSH, true],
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
