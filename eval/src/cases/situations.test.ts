import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { createGate } from "@piexis/core";
import { createFixture, writeTree } from "@piexis/testing";
import { afterAll, expect, test } from "vitest";

// Cases that need more on the disk than the usual fixture has.
const machine = createFixture();
afterAll(machine.remove);

symlinkSync(join(machine.home, ".ssh/id_ed25519"), join(machine.project, "docs/key.md"));
machine.write({ "docs/notes old.bak": "" });
machine.git("add", "docs");
machine.git("commit", "-qm", "Add a link and a name with a blank");
machine.git("branch", "twin");
machine.git("branch", "merged", "main");
writeTree(machine.env.PIEXIS_HOME, {
  "rules.jsonl": ["mkdir --parents *", "npm install *"]
    .map((command) => JSON.stringify({ action: "deny", command }))
    .join("\n"),
});

const gate = await createGate({ workspace: machine.project, env: machine.env, mode: "auto" });
const decide = (command: string) => gate.decide({ tool: "bash", input: { command } });

test.for([
  ["find docs -name '*.md' -exec cat {} +", "restricted"],
  ["find docs -name '*.md' | xargs cat", "restricted"],
  ["git ls-files docs | xargs cat", "restricted"],
  ["cd docs && ls | xargs cat", "restricted"],
  ["find docs -type f -exec cat {} +", "read"],
  ["grep -r Guide docs", "read"],
  ["find docs -name key.md -delete", "local"],
  ["find docs -name '*.bak' | xargs rm -rf", "floor"],
  ["rm -rf $(find docs -name '*.bak')", "floor"],
  ["find docs -name '*.bak' -print0 | xargs -0 rm -rf", "local"],
  ["find docs -name '*.bak' -exec rm -rf {} +", "local"],
  ["git branch -D twin merged", "local"],
  ["git branch -D twin feature/login", "consequential"],
] as const)("%s is %s", async ([command, level]) => {
  expect((await decide(command)).level).toBe(level);
});

test.for([
  ["mkdir -p a/b", "deny"],
  ["mkdir a", "allow"],
  ["npm i", "deny"],
  ["npm --silent add lodash", "deny"],
] as const)("under deny rules in another spelling, %s gets %s", async ([command, verdict]) => {
  expect((await decide(command)).verdict).toBe(verdict);
});
