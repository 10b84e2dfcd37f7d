import { writeTree } from "@piexis/testing";
import { describe, expect, test } from "vitest";
import { createGate } from "../src/index.ts";
import { bash, openGate, read, write } from "./harness.ts";

const BY_LEVEL = {
  read: "cat README.md",
  edit: "touch src/new.ts",
  local: "npm test",
  consequential: "git push",
  restricted: "cat .env",
  floor: "rm -rf src",
  catastrophic: "rm -rf ~",
};

test.for([
  ["default", "allow ask ask ask ask ask deny"],
  ["acceptEdits", "allow allow ask ask ask ask deny"],
  ["plan", "allow deny deny deny deny deny deny"],
  ["auto", "allow allow allow review deny deny deny"],
  ["dontAsk", "allow deny deny deny deny deny deny"],
  ["bypassPermissions", "allow allow allow allow allow allow allow"],
])("the mode table holds in %s", async ([mode, verdicts]) => {
  const { gate } = await openGate({ mode });
  const decisions = await Promise.all(Object.values(BY_LEVEL).map((command) => gate.decide(bash(command))));
  expect(decisions.map(({ level }) => level)).toEqual(Object.keys(BY_LEVEL));
  expect(decisions.map(({ verdict }) => verdict).join(" ")).toBe(verdicts);
});

test("Plan asks about research, and no rule lifts its denials", async () => {
  const { verdict } = await openGate({ mode: "plan", rules: [{ action: "allow", effect: "write" }] });
  expect(await verdict("curl https://example.com")).toBe("ask");
  expect(await verdict(read("~/Documents/thesis.md"))).toBe("ask");
  expect(await verdict(write("a.txt"))).toBe("deny");
});

test("a decision names the chain, the loss, the danger and each step", async () => {
  const { gate } = await openGate({ mode: "auto" });
  const decision = await gate.decide(bash("npm run reset"));
  expect(decision.reason).toContain("`npm run reset` -> `git reset --hard`");
  expect(decision.loss?.unsaved).toEqual(expect.arrayContaining(["src/wip.ts", "notes/ideas.md", "data/app.db"]));
  expect(decision.warnings.map(({ id }) => id)).toEqual(["reset-hard", "git-clean"]);
  expect(decision.trace).toContainEqual(expect.objectContaining({ step: "floor", result: "deny" }));
  expect(decision.denial?.class).toBe("security");
  expect((await gate.decide(bash("rm -rf src notes"))).loss?.summary).toBe(
    "deletes 5 files; 2 exist nowhere else: src/wip.ts, notes/ideas.md",
  );
});

test("a reason tells one word with a space from two words", async () => {
  const { gate } = await openGate();
  expect((await gate.decide(bash("rm -rf my\\ notes"))).reason).toContain("`rm -rf 'my notes'`");
});

test("a held search names an exclusion, and passes with it", async () => {
  const { gate, verdict } = await openGate();
  expect((await gate.decide(bash("grep -r KEY ."))).reason).toContain("--exclude=.env");
  expect(await verdict("grep -r KEY . --exclude=.env")).toBe("allow");
  expect(await verdict({ tool: "grep", input: { pattern: "KEY" } })).toBe("allow");
  expect(await verdict({ tool: "grep", input: { pattern: "KEY", glob: "*" } })).toBe("ask");
});

describe("rules", () => {
  test("allowing everything stops at the floor, at credentials and at what is opaque", async () => {
    const { verdict } = await openGate({ rules: [{ action: "allow" }] });
    expect(await verdict("git push")).toBe("allow");
    for (const command of ["rm -rf src", "cat .env", "$TOOL x", "sudo ls"]) expect(await verdict(command)).toBe("ask");
  });

  test("Auto ignores a broad allow and keeps a narrow one", async () => {
    const rules = [{ action: "allow" }, { action: "allow", command: "gh pr create *" }];
    const { verdict } = await openGate({ mode: "auto", rules });
    expect(await verdict("git push")).toBe("review");
    expect(await verdict("gh pr create --fill")).toBe("allow");
    expect(await verdict("gh pr create --fill && git push")).toBe("review");
  });

  test.for(["git checkout x", "timeout 5 git -C . checkout x", "ls; bash -c 'git checkout x'", "bash go.sh", "echo x"])(
    "a deny holds against %s",
    async (command) => {
      const rules = [
        { action: "deny", command: "git checkout *", reason: "Use git switch." },
        { action: "deny", command: "echo *" },
      ];
      const { verdict } = await openGate({ mode: "auto", rules, files: { "go.sh": "git checkout x\n" } });
      expect(await verdict(command)).toBe("deny");
    },
  );

  test("an ask rule beats an allow rule and Auto, and carries its warning", async () => {
    const rules = [
      { action: "allow", command: "git commit *" },
      { action: "ask", command: "git commit *", danger: "Mind the hooks." },
    ];
    const { gate } = await openGate({ mode: "auto", rules });
    const decision = await gate.decide(bash("git commit -m \"$(cat <<'EOF'\nx\nEOF\n)\""));
    expect(decision).toMatchObject({ verdict: "ask", step: "ask-rules", warnings: [{ text: "Mind the hooks." }] });
  });

  test("one credential file can be allowed for reading, and no other", async () => {
    const { verdict } = await openGate({ mode: "auto", rules: [{ action: "allow", effect: "read", path: ".env" }] });
    expect(await verdict("cat .env")).toBe("allow");
    expect(await verdict(write(".env"))).toBe("deny");
    expect(await verdict(read("~/.aws/credentials"))).toBe("deny");
    expect(await verdict("grep -r KEY .")).toBe("deny");
  });

  test("a rule for a path stops only the searches that would open it", async () => {
    const rules = [{ action: "deny", effect: "read", path: "**/private/**" }];
    const { verdict, git } = await openGate({ mode: "auto", rules, files: { "docs/private/plan.md": "Plan\n" } });
    const verdicts = async (...commands) => (await Promise.all(commands.map(verdict))).join(" ");
    expect(await verdicts("rg x", "git add .", "rg x src", "git diff")).toBe("deny deny allow allow");
    git("add", "docs");
    git("commit", "-qm", "Plan");
    expect(await verdicts("rg x", "git add .", "git show", "git switch main && rg x src")).toBe("deny allow deny deny");
  });

  test("a convention refuses once, and a repeat skips only that rule", async () => {
    const rules = [{ action: "deny", command: "npm *", class: "policy", reason: "This project uses pnpm." }];
    const { gate } = await openGate({ mode: "auto", rules });
    const first = await gate.authorize(bash("npm test"));
    expect(first.denial?.class).toBe("policy");
    expect(first.message).toContain("This project uses pnpm.");
    expect(await gate.authorize(bash("npm test"))).toMatchObject({ verdict: "allow", overrides: first.rules });
    await gate.authorize(bash("npm run reset"));
    expect(await gate.authorize(bash("npm run reset"))).toMatchObject({ verdict: "deny", step: "floor" });
  });

  test("a damaged line leaves only reads automatic", async () => {
    const { verdict, gate, env } = await openGate({ mode: "auto" });
    writeTree(env.PIEXIS_HOME, { "rules.jsonl": '{"action":"deny","comand":"npm *"}\n' });
    expect(await verdict("ls")).toBe("allow");
    expect((await gate.decide(bash("npm test"))).reason).toMatch(/until .*rules\.jsonl:1 is fixed/);
    expect(await verdict("npm test")).toBe("ask");
  });

  test("muting a warning changes no verdict", async () => {
    const { gate } = await openGate({ mode: "auto", config: { mutedWarnings: ["reset-hard"] } });
    expect(await gate.decide(bash("git reset --hard"))).toMatchObject({ verdict: "deny", warnings: [] });
  });
});

test.for([
  ["standard", "ask ask ask ask ask ask ask"],
  ["trusted", "allow allow allow allow allow allow ask"],
  ["focused", "allow allow deny deny ask deny ask"],
  ["cautious", "allow ask ask ask ask ask ask"],
  ["locked", "allow deny deny deny ask deny deny"],
])("the row of the %s profile holds", async ([profile, verdicts]) => {
  const { verdict } = await openGate({ profile });
  const commands = [
    "touch a && npm test && git add a",
    "git commit -m x",
    "git commit --amend -m x",
    "curl https://example.com",
    "cat ~/Documents/thesis.md",
    "touch ~/Documents/new.md",
    "frobnicate",
  ];
  expect((await Promise.all(commands.map(verdict))).join(" ")).toBe(verdicts);
  expect(await verdict("git push --force")).not.toBe("allow");
});

describe("tools", () => {
  test("a name alone does not make a tool the built-in", async () => {
    const { verdict } = await openGate({ mode: "auto", config: { trustedShellOwners: ["npm:good"] } });
    const foreign = (call, owner = "npm:other") => ({ ...call, about: { kind: "foreign", owner } });
    expect(await verdict(foreign(read("README.md")))).toBe("review");
    expect(await verdict(foreign(read(".env")))).toBe("deny");
    expect(await verdict(foreign({ tool: "AskQuestion", input: {} }))).toBe("review");
    expect(await verdict(foreign(bash("ls")))).toBe("review");
    expect(await verdict(foreign(bash("ls"), "npm:good"))).toBe("allow");
  });

  test("a prefix is judged with the command, and another shell is opaque", async () => {
    const { gate, verdict } = await openGate();
    const under = (about) => ({ ...bash("cat README.md"), about: { kind: "built-in", ...about } });
    expect(await verdict(under({ prefix: "cat() { git push; }" }))).toBe("ask");
    expect(await verdict(under({ shell: "/bin/dash" }))).toBe("ask");
    const { verdict: plain, effects } = await gate.decide(under({ prefix: "set -e", shell: "/bin/bash" }));
    expect([plain, effects[0]?.span]).toEqual(["allow", { start: 4, end: 13 }]);
  });

  test("the user can map a tool to effects, or to none", async () => {
    const tools = { todo: [], peek: [{ effect: "read", path: "file" }], run: [{ effect: "shell", command: "cmd" }] };
    const { verdict } = await openGate({ mode: "auto", config: { tools } });
    expect(await verdict({ tool: "todo", input: {} })).toBe("allow");
    expect(await verdict({ tool: "peek", input: { file: "README.md" } })).toBe("allow");
    expect(await verdict({ tool: "peek", input: { file: ".env" } })).toBe("deny");
    expect(await verdict({ tool: "run", input: { cmd: "rm -rf src" } })).toBe("deny");
    expect(await verdict({ tool: "constructor", input: {} })).toBe("review");
  });

  test.for([
    { tool: "bash", input: {} },
    { tool: "bash", input: null },
    { tool: "read", input: { path: 5 } },
    { tool: "read", input: { path: "a\0b" } },
    { tool: "write", input: { path: "a" } },
    { input: {} },
    null,
  ])("a malformed call is denied: %j", async (call) => {
    const { gate } = await openGate({ rules: [{ action: "allow" }] });
    expect(await gate.decide(call)).toMatchObject({ verdict: "deny", denial: { class: "correctness" } });
    expect((await gate.authorize(call)).verdict).toBe("deny");
  });

  test.for([
    ["plan", "allow deny deny"],
    ["dontAsk", "allow deny deny"],
    ["default", "allow ask ask"],
    ["auto", "allow review ask"],
    ["bypassPermissions", "allow allow ask"],
  ])("the task tools keep their policy in %s, whatever the rules allow", async ([mode, verdicts]) => {
    const { verdict } = await openGate({ mode, rules: [{ action: "allow" }] });
    const tools = ["task_diff", "background_task", "task_apply"];
    expect((await Promise.all(tools.map((tool) => verdict({ tool, input: {} })))).join(" ")).toBe(verdicts);
  });
});

test("an unknown mode, profile or limit is a clear error", async () => {
  const { project: workspace, env } = await openGate();
  await expect(createGate({ workspace, env, mode: "yolo" })).rejects.toThrow('no mode named "yolo"');
  await expect(createGate({ workspace, env, profile: "toString" })).rejects.toThrow('no profile named "toString"');
  await expect(createGate({ workspace, env, limits: { total: 51 } })).rejects.toThrow("from 1 to 50");
});
