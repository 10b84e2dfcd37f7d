import { createGate, type ToolCall } from "@piexis/core";
import { type Machine, writeTree } from "@piexis/testing";
import { expect, test } from "vitest";
import { fixture, onTerminal, piexis } from "./hooks/machine.ts";
import { bash } from "./program.ts";

const IMPORT = ["rules", "import", "claude"];
const settings = (permissions: object) => JSON.stringify({ permissions });

function withRules(permissions: object): Machine {
  const machine = fixture();
  writeTree(machine.home, { ".claude/settings.json": settings(permissions) });
  return machine;
}

async function verdictsOf({ project, env }: Machine, calls: readonly (string | ToolCall)[]): Promise<string> {
  const gate = await createGate({ workspace: project, env });
  const decisions = await Promise.all(calls.map((call) => gate.decide(typeof call === "string" ? bash(call) : call)));
  return decisions.map(({ verdict }) => verdict).join(" ");
}

const write = (path: string) => ({ tool: "write", input: { path, content: "" } });
const mcp = (tool: string): ToolCall => ({ tool, input: {}, about: { kind: "mcp", readOnly: false } });
const fetch = (host: string): ToolCall => ({
  tool: "WebFetch",
  input: {},
  about: { kind: "declared", actions: [{ kind: "fetch", host, source: "web" }] },
});

test.for<[string, string, (string | ToolCall)[], string]>([
  ["allow", "Bash(npm test)", ["npm test", "npm test -- -u", "npm test; git push"], "allow ask ask"],
  ["allow", "Bash(git push:*)", ["git push", "git push origin topic", "git push -f origin main"], "allow allow ask"],
  ["allow", "Bash(shopctl sync*)", ["shopctl syncall -v", "shopctl deploy"], "allow ask"],
  ["allow", "Bash(cat *)", ["cat ~/Documents/thesis.md", "cat .env"], "ask ask"],
  ["allow", "Bash(find *)", ["find dist -delete", "find . -exec shopctl {} +"], "ask ask"],
  ["allow", "Bash(ls && shopctl)", ["shopctl"], "ask"],
  ["allow", "Bash(npm\u00A0test)", ["npm test"], "ask"],
  ["allow", "bash", ["npm test"], "ask"],
  ["allow", "*", ["npm test"], "ask"],
  ["allow", "Bash()", ["npm test"], "ask"],
  ["allow", "Bash(:*)", ["npm test"], "ask"],
  ["allow", "Bash(shopctl * status:*)", ["shopctl deploy status"], "ask"],
  ["allow", "Bash(file-sync:*)", ["file-sync now"], "allow"],
  ["allow", "Bash(shopctl ~/Documents)", ["shopctl ~/Documents", "shopctl ~"], "allow ask"],
  ["allow", "NotebookEdit", [write("a.md")], "ask"],
  ["allow", "Write(docs/**)", [write("docs/a.md")], "ask"],
  ["allow", "Edit(docs/**)", [write("docs/a.md"), write("src/docs/a.md"), "rm docs/guide.md"], "allow ask ask"],
  ["allow", "Edit(/docs/**)", [write("docs/a.md"), write("~/.claude/docs/a.md")], "ask allow"],
  ["allow", "Edit(*.{ts,md})", [write("a.ts")], "ask"],
  ["allow", "Read(~/Documents)", ["cat ~/Documents/thesis.md", "ls ~/Documents", "ls ~"], "allow allow ask"],
  ["allow", "Read(//**)", ["cat /etc/hosts", "cat ~/.ssh/id_ed25519"], "allow ask"],
  ["allow", "WebFetch(domain:*.a.com)", [fetch("x.a.com"), fetch("a.com"), "curl https://x.a.com"], "allow ask ask"],
  ["allow", "WebFetch(domain:a.*)", [fetch("a.evil.com")], "ask"],
  ["allow", "mcp__git", [mcp("mcp__git__log"), mcp("mcp__github__merge")], "allow ask"],
  ["allow", "mcp__*", [mcp("mcp__git__log")], "ask"],
  ["ask", "Bash(git log *)", ["git log", "git status"], "ask allow"],
  ["deny", "Bash(git push *--force*)", ["git push origin x --force-with-lease", "git push"], "deny ask"],
  ["deny", "Bash(*prod*)", ["ls a prod.txt", "prodctl up", "ls"], "deny deny allow"],
  ["deny", "Read(./guide.md)", ["cat docs/guide.md", write("guide.md"), "cat README.md"], "deny deny allow"],
  ["deny", "Bash(ls ~/Documents*)", ["ls ~/Documents", 'ls "$HOME/Documents/a"', "ls ~"], "deny deny ask"],
  ["deny", "Read(docs)", ["cat docs/guide.md"], "deny"],
  ["deny", "Edit(docs/**)", [write("src/docs/a.md"), "rm docs/guide.md", "cat docs/guide.md"], "deny deny allow"],
  ["deny", "mcp__*", [mcp("mcp__git__log")], "deny"],
])("%s %s", async ([action, rule, calls, expected]) => {
  const machine = withRules({ [action]: [rule] });
  expect((await piexis(machine, [...IMPORT, "--yes"])).code).toBe(0);
  expect(await verdictsOf(machine, calls)).toBe(expected);
});

test("an allow is not saved without a deny that may narrow it", async () => {
  const machine = withRules({ allow: ["Bash(shopctl *)", "Edit(docs/**)"], deny: ["Bash(shopctl d*y)"] });
  const { stdout } = await piexis(machine, [...IMPORT, "--yes"]);
  expect(stdout).toMatch(/Bash\(shopctl \*\)\n +No equal: it would hold without deny Bash\(shopctl d\*y\)/);
  expect(await verdictsOf(machine, ["shopctl deploy", write("docs/a.md")])).toBe("ask allow");
});

test("a project's rules stay in it, and a repository's allows wait for its trust", async () => {
  const machine = fixture();
  machine.write({
    ".claude/settings.json": settings({ allow: ["Bash(theirs)"], deny: ["Edit(/docs/**)"] }),
    ".claude/settings.local.json": settings({ allow: ["Bash(mine)"] }),
  });
  await piexis(machine, [...IMPORT, "--yes"]);
  expect(await verdictsOf(machine, ["theirs", "mine", write("docs/a.md")])).toBe("ask allow deny");
  expect(await verdictsOf({ ...machine, project: `${machine.home}/other-project` }, ["mine"])).toBe("ask");

  machine.write({ ".claude/settings.local.json": settings({ allow: ["Bash(planted)"] }) });
  machine.git("add", "-f", ".claude");
  machine.git("commit", "-qm", "Settings");
  await piexis(machine, [...IMPORT, "--yes"]);
  expect(await verdictsOf(machine, ["planted"])).toBe("ask");
  const projects = { [machine.project]: { hasTrustDialogAccepted: true } };
  writeTree(machine.home, { ".claude.json": JSON.stringify({ projects }) });
  await piexis(machine, [...IMPORT, "--yes"]);
  expect(await verdictsOf(machine, ["theirs"])).toBe("allow");
});

test("nothing is saved until the user confirms, and nothing twice", async () => {
  const token = `ghp_${"a1B2".repeat(9)}`;
  const machine = withRules({ allow: ["Bash(npm test)", `Bash(deploy ${token})`] });
  expect(await piexis(machine, IMPORT, "y\n")).toMatchObject({ code: 1, stderr: expect.stringContaining("--yes") });
  expect((await piexis(machine, [...IMPORT, "--dry-run", "--yes"])).stdout).not.toContain(token);
  await onTerminal(machine, IMPORT, "\n");
  expect(await verdictsOf(machine, ["npm test"])).toBe("ask");
  expect((await onTerminal(machine, IMPORT, "y\n")).stdout).toContain("Saved 1 rule.");
  expect((await piexis(machine, IMPORT)).stdout).toContain("nothing new");
  expect((await piexis(machine, ["check", "--mode", "auto", "piexis rules import claude --yes"])).stdout).toMatch(
    /^deny/,
  );
});

test.for([
  ['{"permissions":{"deny":"Bash(rm *)","allow":["Bash"]}}', /"permissions.deny" in .* is not a list/],
  ['{"permissions":{"allow":["Bash"]', /settings.json cannot be read: line 1/],
] as const)("%s is refused", async ([text, cause]) => {
  const machine = fixture();
  writeTree(machine.home, { ".claude/settings.json": text });
  expect(await piexis(machine, [...IMPORT, "--yes"])).toMatchObject({ code: 1, stderr: expect.stringMatching(cause) });
});
