import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { writeTree } from "@piexis/testing";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { chooseUndo, createGate, listUndo, previewUndo, restoreUndo, type UndoWish } from "../src/index.ts";
import { bash, openGate, read, scriptedUser, write } from "./harness.ts";

const KILOBYTE = 1024;
const NOTES = "notes/ideas.md";
const WIP = "src/wip.ts";

/** A gate in Bypass, unless told otherwise. Only commands that the tests wrote for the fixture are run. */
async function open({ setup = "", ...options }: Record<string, unknown> & { setup?: string } = {}) {
  const machine = await openGate({ mode: "bypassPermissions", ...options });
  const { gate, project } = machine;
  const env = { ...machine.env, GIT_ALLOW_PROTOCOL: "file" };
  function shell(text: string): string {
    const { status, stdout, stderr } = spawnSync("bash", ["-ec", text], { cwd: project, env, encoding: "utf8" });
    if (status !== 0) throw new Error(stderr);
    return stdout;
  }
  shell(setup);
  /** The gate is shown `call`, while `does` is what really happens. Gives the report for the agent. */
  async function run(shown: string | object, does = shown as string) {
    const call = typeof shown === "string" ? bash(shown) : shown;
    expect(await gate.authorize(call)).toMatchObject({ verdict: "allow" });
    shell(does);
    return gate.observe({ type: "tool-result", call });
  }
  const choose = (wish: UndoWish = {}) => chooseUndo(gate.piexisHome, { workspace: project, ...wish }, env);
  const store = join(gate.piexisHome, "undo");
  const stored = () =>
    (existsSync(store) ? readdirSync(store, { recursive: true, withFileTypes: true }) : [])
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => join(parentPath, name));
  return {
    ...machine,
    shell,
    run,
    choose,
    stored,
    storedBytes: () => stored().reduce((sum, path) => sum + statSync(path).size, 0),
    hidden: (does: string) => run("shopctl run", does),
    edit: (path: string, does: string) => run({ tool: "edit", input: { path, edits: [] } }, does),
    undo: async (wish?: UndoWish) => restoreUndo(gate.piexisHome, await choose(wish), { env }),
    list: () => listUndo(gate.piexisHome, project, env),
    text: (path: string) => readFileSync(join(project, path), "utf8"),
    /** Every file outside Git's own folder, with its contents. */
    tree: () => shell("find . -path ./.git -prune -o -type f -print0 | sort -z | xargs -0 cksum"),
  };
}

function letPass(seconds: number): void {
  const now = Date.now() + seconds * 1000;
  vi.useFakeTimers({ now, toFake: ["Date"], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
}

const MODULE = `git init -q ../lib; cd ../lib; echo saved > a.txt; git add .; git commit -qm One; cd ../project`;
const SUBMODULE = `${MODULE}; git submodule -q add "$PWD/../lib" libs/sub; git commit -qm Add`;

describe("a loss that the call did not announce", () => {
  test.for<[string, string, string?]>([
    ["rm -r notes", NOTES],
    ["rm .env", ".env"],
    ["rm data/app.db", "data/app.db"],
    [": > data/app.db", "data/app.db"],
    [`echo other > ${NOTES}`, NOTES],
    [`mv ${WIP} ${NOTES}; echo other > ${WIP}`, NOTES],
    ["git checkout -q .", WIP],
    ["git add -A; git reset -q --hard", NOTES],
    ["git stash -q; git stash drop -q", WIP],
    ["git stash -q; git stash -qu; git stash drop -q 'stash@{1}'", WIP],
    ["echo other > api/a.ts", "api/a.ts", "echo api >> .gitignore; mkdir api; echo '// @generated' > api/a.ts"],
    ["echo '// @generated' > api/a.ts", "api/a.ts", "echo api >> .gitignore; mkdir api; echo mine > api/a.ts"],
    ["git clean -qfdx -e dist -e node_modules", ".env"],
    ["git checkout -q README.md", "README.md", "sed -i /Usage/d README.md"],
    ["printf '\\0b' > logo.png", "logo.png", "printf '\\0a' > logo.png"],
    ["echo x > README.md", "README.md", "git update-index --assume-unchanged README.md; echo mine >> README.md"],
    ["git -C libs/sub checkout -q .", "libs/sub/a.txt", `${SUBMODULE}; echo mine >> libs/sub/a.txt`],
    ["rm lib/new.txt", "lib/new.txt", `${MODULE}; git clone -q ../lib; echo mine > lib/new.txt`],
    ["rm dist/prod.sqlite", "dist/prod.sqlite", "echo rows > dist/prod.sqlite"],
    [
      "rm dist/lib/new.txt",
      "dist/lib/new.txt",
      `${MODULE}; git clone -q ../lib dist/lib; echo mine > dist/lib/new.txt`,
    ],
    ["rm -r src/cache", "src/cache/lru.ts", "mkdir src/cache; echo mine > src/cache/lru.ts"],
    ["echo other > src/log/sink.ts", "src/log/sink.ts", "mkdir src/log; echo mine > src/log/sink.ts"],
    ["rm -r notes", NOTES, "rm -rf .git"],
    ["rm -r notes", NOTES, "echo damaged > .git/index"],
  ])("`%s` is reported and undone (%s)", async ([does, file, setup]) => {
    const { hidden, notices, tree, undo, list } = await open({ setup });
    const before = tree();
    const report = await hidden(does);
    const [{ id } = { id: "" }] = await list();
    for (const text of [report, notices.join("\n")])
      for (const part of [file, "`shopctl run`", `\`piexis undo ${id}\``]) expect(text).toContain(part);
    await undo();
    expect(tree()).toBe(before);
  });

  test("is reported for a failed call, for an unfamiliar tool, and beside one that was announced", async () => {
    const { gate, shell, run } = await open();
    const call = { tool: "mcp__files__tidy", input: {} };
    await gate.authorize(call);
    shell("rm .env");
    expect(await gate.observe({ type: "tool-result", call, failed: true })).toContain("Gone: .env.");
    expect(await run(`rm ${WIP}; echo x >> ${NOTES}; shopctl run`, `rm ${WIP} ${NOTES}`)).toContain(`Gone: ${NOTES}.`);
  });

  test("is reported where the agent has added to the file, moved it, or had it in the stash", async () => {
    const { run, hidden, undo, text } = await open();
    await run(`seq 50 >> ${NOTES}`);
    await run("mv notes kept");
    await hidden("git stash -qu");
    await hidden("git stash pop -q");
    expect(await hidden("echo other > kept/ideas.md")).toContain("Overwritten: kept/ideas.md.");
    await undo();
    expect(text("kept/ideas.md")).toMatch(/^Ideas\n1\n/);
  });

  test.for([
    ["mv notes kept && shopctl run", "mv notes kept; echo other > kept/ideas.md", NOTES],
    ["npx prettier --write . && shopctl run", "git checkout -q .", WIP],
    ["npx prettier --write . && shopctl run", "echo other > .env", ".env"],
    [`echo more >> ${NOTES} && shopctl run`, `: > ${NOTES}`, NOTES],
    [`sed -i 1d ${NOTES} && shopctl run`, `echo other > ${NOTES}`, NOTES],
  ])("is reported where `%s` said less than `%s`", async ([shown = "", does, file = ""]) => {
    const { run, undo, text } = await open({ setup: `seq 5 >> ${NOTES}` });
    const before = text(file);
    expect(await run(shown, does)).toContain(file);
    await undo();
    expect(text(file)).toBe(before);
  });

  test("is reported for work that the agent only took out of a commit", async () => {
    const { run, hidden } = await open({ setup: "git add -A; git commit -qm Save; sleep 0.1" });
    await run("git reset -q HEAD~1");
    expect(await hidden("git checkout -q .")).toContain(`Overwritten: ${WIP}.`);
  });

  test("is undone for a file beside a crowd of others", { timeout: 120_000 }, async () => {
    const { hidden, undo, text } = await open({ setup: "touch {1..5001}.png" });
    const before = text(".env");
    expect(await hidden("rm .env")).toContain("Gone: .env. The user");
    expect([(await undo()).isPartial, text(".env")]).toEqual([false, before]);
  });

  test("is seen when the host does not wait, and in a file that changed within one tick of the clock", async () => {
    const { gate, write: put, text, undo, notices } = await open();
    for (const words of ["aaaa", "bbbb", "cccc"]) {
      put({ [NOTES]: words });
      await gate.authorize(bash("shopctl run"));
      void gate.observe({ type: "tool-result", call: bash("shopctl run") });
      await gate.authorize(bash("shopctl wait"));
    }
    put({ [NOTES]: "zzzz" });
    await gate.observe({ type: "tool-result", call: bash("shopctl wait") });
    await undo();
    expect([text(NOTES), notices.length]).toEqual(["cccc", 1]);
  });

  test("takes in what the user wrote between the allow and the start", async () => {
    const { gate, shell, undo, text } = await open();
    const call = bash("shopctl run");
    const outcome = await gate.authorize(call, { rechecks: true });
    shell("echo late >> README.md");
    await gate.recheck(call, outcome);
    shell("git checkout -q README.md");
    await gate.observe({ type: "tool-result", call });
    await undo();
    expect(text("README.md")).toContain("late");
  });

  test("what the agent left in an earlier session, or the user may have saved during a long call, is the user's", async () => {
    const { gate, hidden, shell, project, env } = await open();
    await hidden("echo made > made.txt");
    await gate.authorize(bash("shopctl test"));
    shell("echo mine > late.txt");
    vi.useFakeTimers({ now: Date.now() + 60_000, toFake: ["Date"] });
    onTestFinished(() => void vi.useRealTimers());
    await gate.observe({ type: "tool-result", call: bash("shopctl test") });
    vi.useRealTimers();
    expect(await hidden("rm late.txt")).toContain("late.txt");

    const next = await createGate({ workspace: project, env, mode: "bypassPermissions" });
    await next.authorize(bash("shopctl run"));
    shell("rm made.txt");
    expect(await next.observe({ type: "tool-result", call: bash("shopctl run") })).toContain("made.txt");
  });
});

describe("no false alarm", () => {
  test.for<[string, string?]>([
    ["git add -A; git commit -qm Save"],
    ["git switch -qc save; git add -A; git commit -qm Save; git switch -q main"],
    ["git stash -qu"],
    ["git stash -q; git stash -qu"],
    ["echo '// @generated' > api/a.ts", "echo api >> .gitignore; mkdir api; printf '// @generated\\nold' > api/a.ts"],
    ["mv notes docs/"],
    [`cp ${NOTES} copy.md; rm ${NOTES}`],
    [`echo more >> ${NOTES}; touch ${WIP}; chmod +x .env`],
    [`printf 'call(\\n  "one",\\n  2,\\n);\\n' > ${WIP}`, `echo "call('one', 2)" > ${WIP}`],
    [`sed -i 7d ${NOTES}`, `seq 100 120 > ${NOTES}`],
    ["echo other > data/app.db; echo today > app.log; rm run.pid", "echo yesterday > app.log; echo 1 > run.pid"],
    ["echo new > package-lock.json", "echo old > package-lock.json"],
    [
      "rm -r var/cache; echo today > var/log/out",
      "echo var >> .gitignore; mkdir -p var/{cache,log}; echo old | tee var/cache/a.php var/log/out",
    ],
    ["rm -r dist node_modules"],
    ["rm -r docs; echo other > README.md"],
  ])("for a program that does `%s`", async ([does, setup]) => {
    const { hidden, notices } = await open({ setup });
    expect([await hidden(does), notices]).toEqual([undefined, []]);
  });

  test.for([
    "rm -rf notes",
    "git reset -q --hard",
    "git stash -qu",
    `echo other > ${NOTES}`,
    `sed -i s/Ideas/Plans/ ${NOTES}`,
    "mv notes ~/notes",
    `sed -i 's/.*/other/' ${WIP} && git commit -qam Save`,
    "find . -name '*.md' -delete",
  ])("for `%s`, which says what it does", async (command) => {
    const { run, notices } = await open();
    expect([await run(command), notices]).toEqual([undefined, []]);
  });

  test.for([
    `mv notes kept && sed -i s/Ideas/Plans/ kept/ideas.md`,
    `sed -i s/Ideas/Plans/ ${NOTES}`,
    `mv notes kept && echo more >> kept/ideas.md`,
  ])("for `%s` beside a program", async (command) => {
    const { run, notices } = await open();
    expect([await run(`${command} && shopctl run`, command), notices]).toEqual([undefined, []]);
  });

  test("for a formatter that changes every line before a program runs", async () => {
    const { run } = await open({ setup: `printf '* %s\\n' a b c > ${NOTES}` });
    expect(await run("npx prettier --write . && shopctl run", `sed -i 's/^./-/' ${NOTES}`)).toBeUndefined();
  });

  test.for([
    ["git commit -qam Save", "sed -i 's/^./-/' $FILE; git add $FILE", false],
    ["git commit -qam Save || true", "sed -i 's/^./-/' $FILE; exit 1", false],
    ["git commit -q --amend -am Save", "sed -i 's/^./-/' $FILE; git add $FILE", false],
    ["git commit -qam Save", "echo other > $FILE; git add $FILE", true],
    ["git commit -qm Save --allow-empty", "git checkout -q $FILE", true],
    ["git commit -qm Save --allow-empty", "rm $FILE", true],
    ["git commit -qm Save --allow-empty", "echo API_HOST=x > .env", true],
  ] as const)("for `%s` with the hook `%s`, unless that takes the work", async ([command, hook, isLoss]) => {
    const { run, write: put } = await open();
    put({ ".env": "API_HOST=mine\n" });
    put({ [WIP]: "* one\n* two\n* three\n", ".git/hooks/pre-commit": `#!/bin/sh\nFILE=${WIP}\n${hook}\n` });
    expect((await run(command)) !== undefined).toBe(isLoss);
  });

  test("for ignored output that the same command wrote in an earlier session", async () => {
    const { hidden, shell, project, env } = await open({ setup: "echo 'run-*' >> .gitignore" });
    await hidden("echo 1 | tee run-a.json run-b.json run-c.json run-d.json");
    const later = await createGate({ workspace: project, env, mode: "bypassPermissions" });
    async function again(command: string, does: string) {
      await later.authorize(bash(command));
      shell(does);
      return later.observe({ type: "tool-result", call: bash(command) });
    }
    expect(await again("shopctl run", "echo 2 > run-a.json; rm run-b.json")).toBeUndefined();
    shell("echo mine >> run-c.json");
    expect(await again("shopctl run", "rm run-c.json")).toContain("Gone: run-c.json.");
    expect(await again("shopctl prune", "rm run-d.json")).toContain("Gone: run-d.json.");
  });

  test("for what a long call made, unless the user may have written it meanwhile", async () => {
    const { gate, hidden, shell } = await open({ setup: "echo 'run-*' >> .gitignore" });
    await gate.authorize(bash("shopctl run"));
    shell("echo 1 > run-a.json; seq 300000 > dump.sql; echo mine > todo.md");
    letPass(20);
    await gate.observe({ type: "tool-result", call: bash("shopctl run") });
    expect(await hidden("rm run-a.json dump.sql todo.md")).toContain("Gone: todo.md.");
  });

  test("for the agent's own files, however it made them", async () => {
    const { perform, hidden, notices } = await open();
    await perform(write("own.txt"));
    await hidden("echo one > made.txt; echo one >> README.md");
    await hidden("echo two > made.txt; echo two > own.txt");
    await hidden("rm made.txt own.txt; git checkout -q README.md");
    expect(notices).toEqual([]);
  });

  test("for what another call does meanwhile, whichever ends first", async () => {
    const { gate, run, shell, notices, list } = await open();
    await gate.authorize(bash("shopctl test"));
    await run("rm -r notes");
    await gate.authorize(bash("rm .env"));
    shell("rm .env");
    await gate.observe({ type: "tool-result", call: bash("shopctl test") });
    await gate.observe({ type: "tool-result", call: bash("rm .env") });
    expect([notices, (await list()).map(({ cause }) => cause)]).toEqual([[], ["`rm .env`", "`rm -r notes`"]]);
  });
});

describe("what undo restores", () => {
  test("nothing is missed of a file that only came with another branch", async () => {
    const setup = "git switch -qc other; echo new > new.txt; git add new.txt; git commit -qm New; git switch -q main";
    const { run, undo } = await open({ setup });
    await run("git merge other && shopctl run", "git merge -q other; rm -r new.txt notes");
    expect(await undo()).toMatchObject({ isPartial: false, lines: ["Restored 1 file."] });
  });

  test("`last` is the newest loss of the user's work, whatever came after it", async () => {
    const { run, edit, hidden, perform, choose, undo, text } = await open();
    await run(`sed -i s/nowhere/somewhere/ ${WIP}`);
    await run(`sed -i s/Usage/Use/ README.md`);
    await edit(NOTES, `echo Plans > ${NOTES}`);
    await perform(write("own.txt"));
    await run("rm own.txt docs/guide.md");
    await hidden("echo other > data/app.db; git stash -q; git stash pop -q");
    expect((await choose()).cause).toContain("s/nowhere");
    await undo();
    expect([text(WIP), text(NOTES)]).toEqual([expect.stringContaining("nowhere"), "Plans\n"]);
  });

  test("a second rewrite takes only the agent's words, and an edit is last if nothing else is", async () => {
    const { perform, edit, undo, text } = await open();
    await edit(WIP, `echo edited > ${WIP}`);
    await undo();
    for (const content of ["first\n", "second\n"]) await perform(write(NOTES, content));
    await undo();
    expect([text(WIP), text(NOTES)]).toEqual([expect.stringContaining("nowhere"), "Ideas\n"]);
  });

  test("one file, or one call without its harmless changes", async () => {
    const { hidden, undo, choose, text, project } = await open();
    await hidden("rm -r notes .env; echo built > README.md");
    expect((await choose()).notes).toEqual([expect.stringMatching(/^Committed files .*--request: README\.md$/)]);
    expect(await undo({ file: join(project, ".env") })).toMatchObject({ restored: 1 });
    expect(await undo()).toMatchObject({ restored: 1 });
    expect([text(NOTES), text("README.md")]).toEqual(["Ideas\n", "built\n"]);
  });

  test("all that the agent changed since a request began, and that can be undone too", async () => {
    const { gate, run, hidden, edit, perform, shell, choose, undo, tree, git } = await open();
    gate.observe({ type: "user-message", text: "First" });
    await perform(write("earlier.txt"));
    shell("echo mine > mine.txt");
    const before = tree();
    gate.observe({ type: "user-message", text: "Tidy up" });
    await perform(write("src/new/deep.ts"));
    await edit("README.md", "echo edited >> README.md");
    await hidden("echo made > made.txt; rm docs/guide.md notes/ideas.md; echo x >> src/util.ts");
    await hidden("echo x >> src/app.py; git commit -qm Save src/app.py");
    await run("mv tests checks && cp -r scripts tools");
    await run("rm Makefile && mkdir Makefile && echo x > Makefile/a");
    shell("echo later >> made.txt");
    const [after, head] = [tree(), git("rev-parse", "HEAD")];

    const preview = (await previewUndo(gate.piexisHome, await choose({ request: true }))).join("\n");
    expect(preview).toMatch(
      /you wrote "Tidy up"[^]*Removes: .*made\.txt[^]*Changed since.*: made\.txt\n.*commits stay/,
    );
    expect(tree()).toBe(after);
    const { displaced } = await undo({ request: true });
    expect([tree(), git("rev-parse", "HEAD")]).toEqual([before, head]);
    await undo({ file: join(gate.where.workspace, "made.txt"), id: displaced?.id });
    expect(shell("cat made.txt")).toBe("made\nlater\n");
  });

  test.for([
    ["submodule", SUBMODULE],
    ["clone", `${MODULE}; git clone -q ../lib libs/sub; git -C libs/sub gc -q`],
    ["worktree", "git worktree add -q libs/sub -b side"],
  ])("a deleted folder that held a %s comes back whole", async ([, setup]) => {
    const { run, undo, tree, shell } = await open({ setup: `${setup}; echo mine > libs/sub/new.txt` });
    const before = tree();
    await run("rm -rf libs");
    expect(await undo()).toMatchObject({ isPartial: false });
    expect([tree(), shell("git -C libs/sub status --porcelain")]).toEqual([before, "?? new.txt\n"]);
  });

  test("a clone that a program deleted is said to come back only in part", async () => {
    const { hidden, undo, text } = await open({ setup: `${MODULE}; git clone -q ../lib; echo mine > lib/new.txt` });
    expect(await hidden("rm -rf lib")).toContain("Undo has no copy of: lib/.git");
    expect((await undo()).lines.join("\n")).toMatch(/^Restored only 1 file.\nNot restored: lib\/\.git/);
    expect(text("lib/new.txt")).toBe("mine\n");
  });

  test.for([
    ["git -C dist/lib commit -q --allow-empty -m Mine", true],
    ["", false],
  ] as const)("a deleted clone among output is reported if it had commits of its own: `%s`", async ([more, isLoss]) => {
    const { hidden } = await open({ setup: `${MODULE}; git clone -q ../lib dist/lib; ${more}` });
    expect((await hidden("rm -rf dist"))?.includes("no copy of: dist/lib/.git") ?? false).toBe(isLoss);
  });

  test("when Git fails, Bypass copies all that a folder holds", async () => {
    const { run, undo, tree } = await open({ setup: "echo damaged > .git/index" });
    const before = tree();
    await run("rm -rf src");
    await undo();
    expect(tree()).toBe(before);
  });

  test("Git is run as the gate's environment says", async () => {
    const { project, env, home, shell } = await open();
    const real = shell("command -v git").trim();
    writeTree(home, { "bin/git": `#!/bin/sh\necho "$*" >> ${home}/calls\nexec ${real} "$@"\n` });
    const given = { ...env, PATH: `${home}/bin:${env.PATH}` };
    const gate = await createGate({ workspace: project, env: given, mode: "bypassPermissions" });
    await gate.authorize(bash("rm -r src"));
    shell("rm -r src");
    await gate.observe({ type: "tool-result", call: bash("rm -r src") });
    await restoreUndo(gate.piexisHome, await chooseUndo(gate.piexisHome, {}), { env: given });
    expect(readFileSync(`${home}/calls`, "utf8")).toMatch(/cat-file[^]*checkout-index/);
  });

  test("the agent hears of it once", async () => {
    const { gate, hidden, undo, run } = await open();
    await hidden("rm -r notes");
    await undo();
    expect([await gate.catchUp(), await gate.catchUp()]).toEqual([expect.stringContaining(NOTES), undefined]);
    await hidden("rm .env");
    await undo();
    expect(await run(read("README.md"), "")).toContain("put files back as they were earlier: .env.");
  });
});

describe("the store", () => {
  const small = { config: { undo: { maxMegabytes: 1 } } };
  const dump = (name: string) => `head -c ${400 * KILOBYTE} /dev/urandom > ${name}`;

  test("holds each content once, for its owner alone, and nothing for a read", async () => {
    const { run, hidden, stored, git } = await open({ setup: `cp ${NOTES} twin.md` });
    await run("cat README.md; git status");
    expect(stored()).toEqual([]);
    const status = () => [git("status", "--porcelain", "--ignored"), git("count-objects")];
    const before = status();
    await hidden("");
    const contents = () => stored().filter((path) => path.includes("_contents"));
    const inodes = () => contents().map((path) => statSync(path).ino);
    await setTimeout(30);
    await hidden("");
    const first = inodes();
    await hidden("");
    expect([inodes(), first.length, status()]).toEqual([first, 4, before]);
    expect(stored().filter((path) => statSync(path).mode & 0o077)).toEqual([]);
  });

  test("the agent's rewrites and dumps push out nothing of the user's", async () => {
    const { run, hidden, perform, undo, tree, shell, notices, storedBytes } = await open({
      ...small,
      setup: dump("a"),
    });
    const before = tree();
    await run("rm a");
    for (let round = 0; round < 501; round++) await perform(write("own.txt", `${round}\n`));
    for (let round = 0; round < 6; round++) await run(dump("dump.bin"));
    for (let round = 0; round < 6; round++) await hidden(dump(`made.bin`));
    await run("rm dump.bin made.bin");
    shell("rm own.txt");
    await undo();
    expect([tree(), notices]).toEqual([before, []]);
    expect(storedBytes()).toBeLessThan(1.5 * KILOBYTE * KILOBYTE);
  });

  test("a call that is refused, in our dialog or in the host's, leaves nothing and costs nothing", async () => {
    const { ask } = scriptedUser("Allow once", "Deny once", "Deny once");
    const setup = ["a", "b", "c", "d", "e", "f"].map(dump).join(";");
    const { gate, run, list, storedBytes, notices } = await open({ ...small, setup, mode: "default", ask });
    await run("rm a");
    for (const name of ["b", "c"]) await gate.authorize(bash(`rm ${name}`));
    expect(storedBytes()).toBeLessThan(450 * KILOBYTE);
    for (const name of ["d", "e", "f"]) await gate.authorize(bash(`rm ${name}`), { handOver: () => true });
    expect((await list()).map(({ cause }) => cause)).toEqual(["`rm a`"]);
    await gate.catchUp();
    expect([(await list()).length, notices]).toEqual([1, []]);
    expect(storedBytes()).toBeGreaterThan(400 * KILOBYTE);
    expect(storedBytes()).toBeLessThan(450 * KILOBYTE);
  });

  test("what the user saves while the host's prompt is open is what comes back", async () => {
    const { gate, shell, undo, text } = await open({ mode: "default" });
    const call = bash("rm -r notes");
    expect((await gate.authorize(call, { handOver: () => true })).reason).toContain("before you answer");
    shell(`echo late >> ${NOTES}; rm -r notes`);
    await gate.observe({ type: "tool-result", call });
    await undo();
    expect(text(NOTES)).toBe("Ideas\nlate\n");
  });

  test("the user's oldest work goes only with a warning, or with age", async () => {
    const { run, undo, notices, project, list } = await open({ ...small, setup: ["a", "b", "c"].map(dump).join(";") });
    for (const name of ["a", "b", "c"]) await run(`rm ${name}`);
    expect(notices).toEqual([expect.stringContaining("dropped older copies of your work: a.")]);
    expect(await undo({ file: join(project, "a") })).toMatchObject({ restored: 0, isPartial: true });
    expect(await undo({ file: join(project, "b") })).toMatchObject({ restored: 1 });

    vi.useFakeTimers({ now: Date.now() + 15 * 24 * 60 * 60 * 1000, toFake: ["Date"] });
    onTestFinished(() => void vi.useRealTimers());
    await run("touch new");
    expect([await list(), notices.length]).toEqual([[], 1]);
  });

  test(
    "what is too much to copy is said once, takes no room from the rest, and is missed",
    { timeout: 120_000 },
    async () => {
      const setup = `mkdir -p bulk/flat bulk/{1..60} notes/a/b; echo deep > notes/a/b/c.md; truncate -s 10G data/big.bin
      touch bulk/flat/{1..5001}; for folder in bulk/{1..60}; do touch $folder/{1..100}; done`;
      const { hidden, notices, undo, text, storedBytes } = await open({ setup });
      for (const does of ["", ""]) await hidden(does);
      expect(notices).toEqual([expect.stringMatching(/no copy of data\/big\.bin, parts of bulk: /)]);
      expect(storedBytes()).toBeLessThan(4 * KILOBYTE * KILOBYTE);
      expect(await hidden("rm -r notes data/big.bin bulk/flat/1")).toContain("no copy of: data/big.bin, bulk/flat.");
      expect([(await undo()).isPartial, text("notes/a/b/c.md")]).toEqual([true, "deep\n"]);
    },
  );

  test("of a folder that cannot be kept whole, only the small files are, and older work stays", async () => {
    const setup = ["a", "notes/b", "notes/c", "notes/d"].map(dump).join(";");
    const { run, undo, notices, project, text } = await open({ ...small, setup });
    for (const command of ["rm a", "rm -r notes"]) await run(command);
    expect(notices).toEqual([expect.stringMatching(/cannot be undone.*more than 1 MB/)]);
    expect([(await undo()).isPartial, text(NOTES)]).toEqual([true, "Ideas\n"]);
    expect(await undo({ file: join(project, "a") })).toMatchObject({ restored: 1 });
  });

  test("if it cannot be written, calls run and the user is warned once", async () => {
    const { hidden, env, notices } = await open();
    writeTree(env.PIEXIS_HOME, { undo: "a file in the way" });
    for (const does of ["", ""]) await hidden(does);
    expect(notices).toEqual([expect.stringContaining("Undo cannot copy")]);
  });
});

describe("what becomes the agent's own", () => {
  const VENDOR = "rm -rf vendor; mkdir -p vendor/lib; echo $RANDOM > vendor/lib/a.go";
  const allowing = () => ({ mode: "auto", ask: async ({ choices }) => ({ choice: choices[0] }) });

  test("what a build wrote into the folder that it empties, until someone else changes that", async () => {
    const { run, verdict, shell } = await open(allowing());
    await run("go mod vendor", VENDOR);
    expect((await run("go mod vendor", VENDOR), await verdict("rm -rf vendor"))).toBe("allow");
    shell("echo patch >> vendor/lib/a.go");
    expect(await verdict("go mod vendor")).toBe("deny");
  });

  test("a committed folder too, but not a file that was moved into it", async () => {
    const { run, verdict } = await open(allowing());
    await run("typedoc", "echo built > docs/guide.md; echo built > docs/new.html");
    expect(await verdict("typedoc")).not.toBe("deny");
    await run("typedoc", "echo again > docs/guide.md; mv ~/Documents/thesis.md docs/");
    expect(await verdict("typedoc")).toBe("deny");
  });

  test("a saved file that a formatter only laid out anew", async () => {
    const { run, verdict } = await open(allowing());
    await run("npx eslint --fix src", "sed -i 's/;//' src/util.ts; echo 'export const mine = 1' >> src/index.ts");
    expect([await verdict("git restore src/util.ts"), await verdict("git restore src/index.ts")]).toEqual([
      "allow",
      "deny",
    ]);
  });
});

test("a look runs no filter that was configured since the last one", async () => {
  const { hidden, shell, root } = await open({ setup: "git config include.path more" });
  // Git's answer is kept only for files that have come to rest.
  const rest = () => setTimeout(150);
  await rest();
  await hidden("true");
  shell(`git config -f .git/more filter.x.clean 'touch ${root}/ran; cat'
    echo '* filter=x' > .git/info/attributes; touch README.md`);
  await rest();
  await hidden("true");
  expect(existsSync(`${root}/ran`)).toBe(false);
  shell("git status");
  expect(existsSync(`${root}/ran`)).toBe(true);
});

describe("a look after one that found the files at rest", () => {
  async function atRest(setup = "") {
    const machine = await open({ setup });
    await setTimeout(50);
    await machine.hidden("true");
    return machine;
  }

  test("starts no Git, in a new gate too", async () => {
    const { project, env, home, shell } = await open();
    writeTree(home, {
      "bin/git": `#!/bin/sh\necho "$*" >> ${home}/calls\nexec ${shell("command -v git").trim()} "$@"`,
    });
    const given = { ...env, PATH: `${home}/bin:${env.PATH}` };
    async function callsAfterOneMore(): Promise<string> {
      await setTimeout(50);
      const gate = await createGate({ workspace: project, env: given, mode: "bypassPermissions" });
      await gate.run(bash("shopctl run"), async () => "");
      return readFileSync(`${home}/calls`, "utf8");
    }
    expect(await callsAfterOneMore()).toBe(await callsAfterOneMore());
  });

  test.for<[string, string, string?]>([
    ["cp -p README.md ../was; echo '# Mine' 1<> README.md; touch -r ../was README.md", "README.md", "sleep 1"],
    ["echo mine > docs/new.md", "docs/new.md"],
    ["mkdir docs/new; echo mine > docs/new/a.md", "docs/new/a.md"],
    ["git rm -q --cached docs/guide.md; git commit -qm Drop", "docs/guide.md"],
    ["git reset -q --soft HEAD~", NOTES, "git add -A; git commit -qm Save"],
    ["rm Makefile; mkdir Makefile; echo mine > Makefile/a", "Makefile/a"],
    ["echo mine >> libs/sub/a.txt", "libs/sub/a.txt", SUBMODULE],
    ["echo mine > first.txt", "first.txt", "rm -rf .git; git init -q"],
    ["echo mine >> README.md", "README.md", "git update-index --index-version 4"],
    ["echo mine >> README.md", "README.md", "git update-index --split-index"],
    ["echo mine > README.md", "README.md", "git update-index --skip-worktree README.md; rm README.md"],
    ["echo mine > README.md", "README.md", "git update-index --assume-unchanged README.md; rm README.md"],
    ["mkdir docs; echo mine > docs/guide.md", "docs/guide.md", "git sparse-checkout set --sparse-index src"],
  ])("finds what the user did meanwhile: `%s`", async ([users, file, setup]) => {
    const { shell, hidden, undo, text } = await atRest(setup);
    shell(users);
    await setTimeout(50);
    const before = text(file);
    expect(await hidden(`rm ${file}`)).toContain(file);
    await undo();
    expect(text(file)).toBe(before);
  });

  test("finds a saved file that the call rewrote in place", async () => {
    const { hidden, undo, tree } = await atRest();
    const before = tree();
    await hidden("echo built > README.md; sleep 0.05");
    await undo({ request: true });
    expect(tree()).toBe(before);
  });
});
