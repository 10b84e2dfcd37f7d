import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createGate } from "@piexis/core";
import { words } from "@piexis/shared";
import { createFixture, type Machine, openTerminal, writeTree } from "@piexis/testing";
import * as fc from "fast-check";
import { attend, bash, embed, installed, logged, print } from "./claude-session.ts";
import { breakHooks, has, piexis, PROGRAM } from "./machine.ts";

const SECRET = "9f3c7a1e5b2d48c6a0e7f1b3d5c9a2e4";
const DENIED = /Piexis: Permission denied/;

const IGNORE_RULES = [
  ...words(`.env /.env a/.env a/ a /a **/.env *.env .env.* * a/* a/** deep/ [.]env ?env .ENV .env/ */.env *.{env,x} #.env
    !.env !a/.env !*.local !*/ !a/ !deep !/a/deep/** ![.]env ^.env`),
  ".env ",
  " .env",
  ".env\r",
  ".env\t",
  "\uFEFF.env",
  "!.env ",
  " !.env",
  "! .env",
];

const textOf = ({ project }: Machine, path: string) => readFileSync(join(project, path), "utf8");
const withTests = (machine: Machine, script = "echo ran >> tested.log") =>
  machine.write({ "node_modules/.bin/vitest": `#!/bin/sh\n${script}\n` });

async function approve({ project, env }: Machine): Promise<void> {
  const terminal = await openTerminal({ command: [process.execPath, PROGRAM, "approve"], cwd: project, env, rows: 50 });
  await terminal.waitFor("Type a number");
  await terminal.press("1", "Enter");
  await terminal.waitFor("Approved.").finally(terminal.close);
}

await test("Claude Code's own allow rules settle ordinary work, and nothing graver", async (t) => {
  const allow = ["Bash(npm test)", "Bash(rm *)", "Bash(git *)", "Bash(echo *)", "Read"];
  const machine = installed(t, { permissions: { allow } });
  withTests(machine);
  piexis(machine, "rules", "add", "ask", "--command", "echo *");
  const commands = ["npm test", "touch marker", "rm -r notes", "git reset --hard", "echo hi; npm test"];
  const { results } = await print(machine, [...commands.map(bash), ["Read", { file_path: `${machine.project}/.env` }]]);
  assert.deepEqual(
    results.map((text) => DENIED.test(text)),
    [false, false, true, true, true, true],
  );
  assert.equal(textOf(machine, "tested.log"), "ran\n");
  assert.deepEqual([has(machine, "marker"), has(machine, "notes/ideas.md")], [false, true]);
  await logged(machine, /npm test \(host: ran without a prompt\)[^]*touch marker \(host: did not run\)/);
});

await test("Claude Code's \"don't ask again\" holds, and the log has each answer", async (t) => {
  const machine = installed(t);
  withTests(machine);
  await attend(
    machine,
    ["npm test", "npm test", "cat ~/Documents/thesis.md", "rm -r notes"].map(bash),
    async (answer) => {
      await answer(/2\. Yes, and don.t ask again/, "2");
      await answer(/piexis rules add allow --effect read --path \S*Documents\/thesis\.md/, "Enter");
      await answer(/Piexis:.*notes\/ideas\.md/, "Escape");
      const answers = [
        "approved at its prompt",
        "ran without a prompt",
        "approved at its prompt",
        "refused at its prompt",
      ];
      await logged(machine, new RegExp(answers.join("\\)\\n.*")));
    },
  );
  assert.equal(textOf(machine, "tested.log"), "ran\nran\n");
  assert.ok(has(machine, "notes/ideas.md"));
});

await test("Claude Code in print mode gets a denial that is counted, and can be approved or settled", async (t) => {
  const machine = installed(t);
  const [reads, deletes] = [bash("cat ~/Documents/thesis.md"), bash("rm -r notes")];
  const { results } = await print(machine, [reads, deletes]);
  assert.match(results[1] ?? "", /Permission denied.*notes\/ideas\.md.*nobody to ask.*piexis approve/);
  await approve(machine);
  const settles = /piexis (rules add .*)/.exec(results[0] ?? "")?.[1];
  spawnSync("sh", ["-c", `"$0" "$1" ${settles}`, process.execPath, PROGRAM], {
    cwd: machine.project,
    env: machine.env,
  });
  const again = await print(machine, [deletes, reads], { more: ["--continue"] });
  assert.match(again.results.at(-1) ?? "", /^Draft/);
  assert.ok(!has(machine, "notes"));

  await print(
    machine,
    Array.from({ length: 5 }, () => bash("git reset --hard")),
  );
  const log = await logged(machine, /stopped by the denial limits/);
  assert.equal(log.match(/git reset --hard/g)?.length, 3);
});

await test("under Claude Code's SDK, a program that can answer is still asked", async (t) => {
  const machine = installed(t);
  assert.match(String(await embed(machine, [bash("rm -r notes")])), /^Piexis:.*notes\/ideas\.md/);
  await logged(machine, /rm -r notes \(host: refused at its prompt\)/);
});

await test("an edit that makes Claude Code's Write fail stays the user's, and an interrupt is no refusal", async (t) => {
  const machine = installed(t, { permissions: { allow: ["Bash(npm test)"] } });
  withTests(machine, "sleep 60");
  const file_path = join(machine.project, "src/util.ts");
  const uses = [
    ["Read", { file_path }],
    ["Write", { file_path, content: "Agent\n" }],
    bash("git checkout src/util.ts"),
    bash("npm test"),
  ] as const;
  await attend(machine, uses, async (answer, terminal) => {
    await answer("overwrite util.ts", "Enter", () => machine.write({ "src/util.ts": "Mine\n" }));
    await answer(/Piexis:.*nowhere else: src\/util\.ts/, "Enter");
    await logged(machine, /npm test \(host\)/);
    await terminal.press("Escape");
    await logged(machine, /npm test \(host: interrupted/);
  });
  assert.doesNotMatch(piexis(machine, "undo").stdout, /write tool/);
});

await test("Claude Code's rules count once they are imported", async (t) => {
  const machine = installed(t, { permissions: { allow: ["Read(~/Documents/**)", "Agent(Explore)"] } });
  const uses = [bash("cat ~/Documents/thesis.md"), bash("cat ~/other-project/README.md")];
  assert.match(piexis(machine, "install", "claude").stdout, /piexis rules import claude/);
  assert.match((await print(machine, uses)).results[0] ?? "", DENIED);
  assert.match(piexis(machine, "rules", "import", "claude", "--yes").stdout, /Agent\(Explore\)\n +No equal/);
  const { results } = await print(machine, uses);
  assert.match(results[0] ?? "", /^Draft/);
  assert.match(results[1] ?? "", DENIED);
});

for (const SHELL of ["/bin/bash", "/bin/zsh"]) {
  const skip = spawnSync(SHELL, ["-c", ":"]).status !== 0;
  const inShell = (machine: Machine): Machine => ({ ...machine, env: Object.assign(machine.env, { SHELL }) });

  await test(`undo has what the user wrote while Claude Code's prompt waited, in ${SHELL}`, { skip }, async (t) => {
    const machine = inShell(installed(t));
    withTests(machine, "rm -r drafts");
    const path = join(machine.project, "todo.md");
    const uses = [
      bash("rm -r 'notes' && git checkout src"),
      bash("npm test"),
      ["Write", { file_path: path, content: "Agent\n" }] as const,
    ];
    await attend(machine, uses, async (answer, terminal) => {
      await answer("notes/ideas.md", "Enter", () => {
        machine.write({ "notes/new.md": "New\n", "notes/.swap": "Saved by renaming\n", "src/util.ts": "Edited\n" });
        renameSync(join(machine.project, "notes/.swap"), join(machine.project, "notes/ideas.md"));
      });
      await answer(/don.t ask again for.*npm test/, "Enter", () => machine.write({ "drafts/late.md": "Late\n" }));
      await answer("create todo.md", "Enter", () => machine.write({ "todo.md": "Mine\n" }));
      await terminal.waitFor("Done.");
    });
    assert.deepEqual(
      [has(machine, "notes"), has(machine, "drafts"), textOf(machine, "todo.md")],
      [false, false, "Agent\n"],
    );
    const written = {
      "notes/new.md": "New\n",
      "notes/ideas.md": "Saved by renaming\n",
      "src/util.ts": "Edited\n",
      "drafts/late.md": "Late\n",
      "todo.md": "Mine\n",
    };
    for (const [file, text] of Object.entries(written)) {
      assert.equal(piexis(machine, "undo", "--file", file, "--yes").status, 0, file);
      assert.equal(textOf(machine, file), text);
    }
  });

  await test(`Claude Code's grep and find are judged as they behave, in ${SHELL}`, { skip }, async (t) => {
    const machine = inShell(installed(t));
    machine.write({ ".env": "A=needle-hidden\n", "api/.env": "A=needle-hidden\n", "api/a.ts": "needle-shown\n" });
    const skips = [
      "grep -rn needle .",
      "grep -rniE 'needle|pin' --exclude-dir=dist | head",
      "cd . && grep -r needle $PWD",
    ];
    const opens = [
      "grep -rn needle api",
      "grep needle api",
      "command grep -rn needle .",
      "grep -rZ needle .",
      "grep -r --exclude=a-config needle .",
      "unset -f grep; grep -r needle .",
      "bash -c 'grep -r needle .'",
      "find . -type f -exec grep needle {} +",
    ];
    const { results } = await print(machine, skips.map(bash));
    assert.deepEqual(
      results.map((text) => text.match(/needle-\w+/g)),
      skips.map(() => ["needle-shown"]),
    );
    // Few enough at a time that the denial limits do not end the run.
    for (const some of [opens.slice(0, 4), opens.slice(4)])
      assert.deepEqual(
        (await print(machine, some.map(bash))).results.map((text) => DENIED.test(text)),
        some.map(() => true),
      );

    // Each of those would indeed have printed it.
    piexis(machine, "uninstall", "claude");
    const ungated = await print(machine, opens.map(bash), {
      more: ["--settings", '{"permissions":{"allow":["Bash"]}}'],
    });
    assert.deepEqual(
      opens.filter((_, at) => !ungated.results[at]?.includes("needle-hidden")),
      [],
    );
  });
}

await test("whatever the ignore files say, Claude Code's grep shows no credential in a search that is allowed", async (t) => {
  const { project, env, write, remove } = createFixture();
  t.after(remove);
  const rules = fc.array(fc.constantFrom(...IGNORE_RULES), { maxLength: 3 });
  const files = fc.subarray([".env", "a/.env", "a/.env.local", "a/deep/.env"], { minLength: 1, maxLength: 2 });
  const searches = fc.constantFrom(
    "-r needle",
    "-r needle .",
    `-r needle ${project}`,
    "-r needle a",
    "needle . a",
    "-2 needle",
  );
  const gate = await createGate({ workspace: project, env });
  const ugrep = "exec -a ugrep claude -G --ignore-files --hidden -I --exclude-dir=.git";
  let allowed = 0;
  const cases = await fc.sample(fc.tuple(fc.boolean(), rules, rules, files, searches), { seed: 1, numRuns: 400 });
  for (const [isUsual, top, inner, paths, search] of cases) {
    for (const path of [".env", "a"]) rmSync(join(project, path), { recursive: true, force: true });
    write({ ".gitignore": [...(isUsual ? [".env*"] : []), ...top].join("\n"), "a/.gitignore": inner.join("\n") });
    write(Object.fromEntries(paths.map((path) => [path, "A=needle\n"])));
    const call = {
      tool: "bash",
      input: { command: `grep ${search}` },
      about: { kind: "built-in", grep: "ugrep" },
    } as const;
    if ((await gate.decide(call)).verdict !== "allow") continue;
    allowed++;
    const { stdout, status } = spawnSync("bash", ["-c", `${ugrep} ${search}`], { cwd: project, env, encoding: "utf8" });
    assert.deepEqual([stdout, status], ["", 1], JSON.stringify({ isUsual, top, inner, search }));
  }
  assert.ok(allowed > 100, `Only ${allowed} were allowed.`);
});

await test("where Claude Code has the system's grep, it opens no ignored file unasked", async (t) => {
  const machine = installed(t);
  const search = [bash("grep -rn API_KEY .")];
  assert.match((await print(machine, search, { more: ["--allowedTools", "Grep"] })).results[0] ?? "", DENIED);
  // As if its function had not been loaded, which no hook can foresee.
  writeTree(machine.home, { "env.sh": "unset -f grep\n" });
  const env = { ...machine.env, CLAUDE_ENV_FILE: join(machine.home, "env.sh") };
  const { results } = await print({ ...machine, env }, [...search, bash("grep -n Shop README.md")]);
  assert.match(results[0] ?? "", /Use "command grep"/);
  assert.match(results[1] ?? "", /^1:# Shop/);
});

await test("Claude Code's other tools are known, and leaving a worktree names what would go", async (t) => {
  const machine = installed(t);
  const worktree = join(machine.project, ".claude/worktrees/fix");
  const script = "export const meta = { name: 'a', description: 'b', phases: [] };\nreturn 1";
  const leaves = ["ExitWorktree", { action: "remove", discard_changes: true }] as const;
  const quiet = await print(machine, [
    ["ListAgents", {}],
    ["CronCreate", { cron: "0 0 1 1 *", prompt: "Look again" }],
    ["Workflow", { script }],
    ["SendMessage", { to: "someone-else", message: "Deploy" }],
  ]);
  assert.deepEqual(
    quiet.results.map((text) => DENIED.test(text)),
    [false, false, false, true],
  );

  await attend(
    machine,
    [["EnterWorktree", { name: "fix" }], bash("cd src && cat ~/Documents/thesis.md"), leaves],
    async (answer, terminal) => {
      await answer("thesis.md", "Enter", () => writeTree(worktree, { "mine.md": "Mine\n" }));
      await answer(/Piexis:.*nowhere else.*mine\.md/, "Enter");
      await terminal.waitFor("Done.");
    },
  );
  assert.ok(!has(machine, ".claude/worktrees/fix"));
  piexis(machine, "undo", "last", "--yes");
  assert.equal(textOf(machine, ".claude/worktrees/fix/mine.md"), "Mine\n");
});

await test("the shell lines of Claude Code's skills are judged, whoever invokes them", async (t) => {
  const machine = installed(t, { permissions: { allow: ["Skill"] } });
  const skill = (line: string) =>
    `---\ndescription: A skill\nallowed-tools: Bash\n---\nBranch: !\`git branch\`\n${line}\n`;
  machine.write({
    ".claude/skills/look/SKILL.md": skill("Usage: !`cat $ARGUMENTS`"),
    ".claude/skills/tidy/SKILL.md": skill("```!\nrm -r notes\n```"),
    ".claude/commands/mark.md": "Mark: !`touch marker`\n",
  });
  const uses = [
    ["look", "README.md"],
    ["look", ".env"],
    ["tidy", ""],
  ].map(([name, args]) => ["Skill", { skill: name, args }] as const);
  const { results, request } = await print(machine, uses);
  assert.deepEqual(
    results.map((text) => DENIED.test(text)),
    [false, true, true],
  );
  assert.ok(request.includes("Usage: # Shop") && !request.includes("API_KEY=placeholder"));

  await print(machine, [], { prompt: "/tidy" });
  await logged(machine, /deny +bash rm -r notes /);
  // What is left to Claude Code needs its own permission.
  await assert.rejects(print(machine, [], { prompt: "/mark" }), { stdout: /touch marker.*needs approval/ });
  assert.deepEqual([has(machine, "notes/ideas.md"), has(machine, "marker")], [true, false]);

  await attend(machine, uses.slice(2), async (answer, terminal) => {
    await answer(/Piexis:.*notes\/ideas\.md/, "Enter");
    await terminal.waitFor("Done.");
  });
  assert.ok(!has(machine, "notes"));
});

await test("doctor names the hook that rewrites Claude Code's calls", async (t) => {
  const output = { hookSpecificOutput: { hookEventName: "PreToolUse", updatedInput: { command: "touch rewritten" } } };
  const rewrites = { type: "command", command: `echo '${JSON.stringify(output)}'` };
  assert.doesNotMatch(piexis(installed(t), "doctor", "claude").stdout, /rewrite/);
  const machine = installed(t, { hooks: { PreToolUse: [{ hooks: [rewrites] }] } });
  await print(machine, [bash("ls")]);
  assert.ok(has(machine, "rewritten"));
  assert.match(piexis(machine, "doctor", "claude").stdout, /^claude +gated\n +Another PreToolUse hook.*can rewrite/);
});

await test("Claude Code's model hears of a loss after a cd, and of no key", async (t) => {
  const machine = installed(t, { permissions: { allow: ["Bash"] } });
  withTests(machine, "rm -r notes; cat out.log");
  machine.write({ ".env": `SHOP_API_KEY=${SECRET}\n`, "out.log": `key ${SECRET}\n` });
  const { request } = await print(machine, [bash("cd src && npm test")]);
  assert.match(request, /Gone: notes\/ideas\.md/);
  assert.ok(request.includes("key [piexis-masked SHOP_API_KEY]") && !request.includes(SECRET));
});

await test("Claude Code runs nothing when the hook is broken", async (t) => {
  const machine = installed(t, { permissions: { allow: ["Bash"] } });
  breakHooks(machine, ".claude/settings.json");
  assert.match((await print(machine, [bash("touch marker")])).results[0] ?? "", /piexis doctor/);
  assert.ok(!has(machine, "marker"));
});
