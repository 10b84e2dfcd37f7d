import { execFileSync } from "node:child_process";
import { linkSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { writeTree } from "@piexis/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { bare, commit, judge, settle, shop } from "./setup.ts";

describe("inventory", () => {
  test("sorts a whole project", async () => {
    expect(await judge(shop()).inventory(".")).toEqual({
      files: 17,
      regenerable: ["dist", "node_modules"],
      unsaved: [".env", "data/app.db", "notes/ideas.md", "src/wip.ts"],
      credentials: [".env"],
      protected: [".git"],
      repositories: [".git"],
    });
  });

  test.for([
    ["src", ["src/wip.ts"]],
    ["src/wip.ts", ["src/wip.ts"]],
    ["docs", []],
    ["dist/index.js", []],
    ["node_modules/.cache", []],
    ["link-out", []],
    ["missing", []],
  ] as const)("of %s", async ([path, unsaved]) => {
    expect(await judge(shop()).inventory(path)).toMatchObject({ unsaved });
  });

  test.for([["--index-version=2"], ["--index-version=4"], ["--split-index"]])(
    "staged and hidden edits are unsaved, with %s",
    async (format) => {
      const machine = shop();
      commit(machine, { "src/a\nb.ts": "1", "src/é [x].ts": "1" });
      machine.git("update-index", "--assume-unchanged", "src/index.ts");
      machine.git("update-index", "--skip-worktree", "src/util.ts");
      machine.write({ "src/index.ts": "2", "src/util.ts": "2", "src/a\nb.ts": "22" });
      machine.git("add", "src/wip.ts");
      machine.git("update-index", ...format);
      const { inventory } = judge(machine);
      const unsaved = ["src/a\nb.ts", "src/index.ts", "src/util.ts", "src/wip.ts"];
      expect((await inventory("src")).unsaved).toEqual(unsaved);
      expect((await inventory(".", { git: { kind: "changed" } })).unsaved).toEqual(unsaved);
    },
  );

  test("a name like output is not enough", async () => {
    const machine = shop();
    commit(machine, {
      ".gitignore": "dist/\ndata/\n*.db\n*.log\nout/*\n!.keep\n",
      "dist/kept.js": "",
      "out/.keep": "",
    });
    const files = ["build/a.sh", "data/out/a.csv", "lib/a.db", "dist/kept.js", "a.log", "out/a.js", "x/__pycache__/a"];
    machine.write(Object.fromEntries(files.map((path) => [path, "new"])));
    const { saveState } = judge(machine);
    expect((await Promise.all(files.map(saveState))).join(" ")).toBe(
      "unsaved unsaved unsaved unsaved regenerable regenerable regenerable",
    );
  });

  test("a repository of dotfiles that ignores everything makes nothing regenerable", async () => {
    const machine = bare();
    machine.git("init", "-q", machine.home);
    writeTree(machine.home, { ".gitignore": "*\n", "bin/tool": "mine" });
    expect((await judge(machine, { workspace: machine.home }).inventory("bin")).unsaved).toEqual(["bin/tool"]);
  });

  test("globs narrow a delete, and a folder that matches goes whole", async () => {
    const machine = shop();
    machine.write({ "src/app.pyc": "" });
    const { inventory } = judge(machine);
    expect(await inventory(".", { include: ["*.pyc"] })).toMatchObject({
      files: 1,
      unsaved: [],
      protected: [],
      repositories: [],
    });
    expect((await inventory(".", { include: ["notes"], maxDepth: 1 })).unsaved).toEqual(["notes/ideas.md"]);
    expect((await inventory(".", { include: [".git"] })).repositories).toEqual([".git"]);
  });

  test("a discard takes what Git would take", async () => {
    const machine = shop();
    machine.write({ "staged.txt": "only in the index" });
    machine.git("add", "staged.txt");
    for (const path of ["staged.txt", "docs/guide.md"]) rmSync(`${machine.project}/${path}`);
    const { inventory } = judge(machine);
    const lost = async (...args: Parameters<typeof inventory>) => (await inventory(...args)).unsaved;
    expect(await lost(".", { git: { kind: "changed" } })).toEqual(["src/wip.ts", "staged.txt"]);
    expect(await lost("staged.txt", { git: { kind: "changed" } })).toEqual(["staged.txt"]);
    expect(await lost("src/util.ts", { git: { kind: "changed" } })).toEqual([]);
    expect(await lost("notes", { git: { kind: "tracked" } })).toEqual([]);
    expect(await lost(".", { git: { kind: "untracked" }, ignored: false })).toEqual(["notes/ideas.md"]);
    expect(await lost(".", { git: { kind: "untracked" } })).toEqual([".env", "data/app.db", "notes/ideas.md"]);
  });

  test("submodules, nested repositories and worktrees are each judged by their own status", async () => {
    const machine = shop();
    machine.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", machine.project, "libs/sub");
    machine.git("clone", "-q", ".", "libs/pushed");
    machine.git("clone", "-q", ".", "libs/ahead");
    machine.git("-C", "libs/ahead", "commit", "-q", "--allow-empty", "-m", "Local");
    machine.git("worktree", "add", "-q", "libs/tree");
    machine.write({ "libs/sub/README.md": "edit", "libs/tree/new.txt": "" });
    expect(await judge(machine).inventory("libs")).toMatchObject({
      unsaved: ["libs/sub/README.md", "libs/tree/new.txt"],
      repositories: ["libs/ahead/.git"],
    });
  });

  test("scratch holds no work, but for a checkout there", async () => {
    const machine = shop();
    const temp = realpathSync(mkdtempSync("/tmp/piexis-test-"));
    onTestFinished(() => rmSync(temp, { recursive: true }));
    machine.git("clone", "-q", ".", `${temp}/clone`);
    writeTree(temp, { "plain.txt": "", "clone/new.txt": "" });
    const { locate, snapshot, saveState } = judge(machine);
    expect(await snapshot().inventory(locate(temp))).toMatchObject({
      unsaved: [`${temp}/clone/new.txt`],
      protected: [],
    });
    expect([await saveState(`${temp}/plain.txt`), await saveState(`${temp}/clone/new.txt`)]).toEqual([
      "scratch",
      "unsaved",
    ]);
  });

  test("past the limit of entries it is a problem, but what Git tracks does not count", async () => {
    const machine = bare();
    // A hard link is far cheaper to make than a file, but a file can have only so many.
    for (let count = 0; count <= 200_000; count++) {
      const first = `${machine.project}/${count - (count % 1000)}`;
      if (count % 1000 === 0) writeFileSync(first, "");
      else linkSync(first, `${machine.project}/${count}`);
    }
    const { inventory, search } = judge(machine);
    expect((await inventory(".")).problem).toMatch(/200,000/);
    expect((await search({})).problem).toMatch(/200,000/);
    expect((await search({ include: ["*.{ts,tsx}"] })).problem).toBeUndefined();

    machine.git("init", "-q");
    const id = machine.git("hash-object", "-w", "0").trim();
    const input = Array.from({ length: 1000 }, (_, name) => `100644 ${id}\t${name}\n`).join("");
    execFileSync("git", ["update-index", "--index-info"], { cwd: machine.project, env: machine.env, input });
    expect((await search({ ignored: false })).problem).toBeUndefined();
  });

  test("without a repository, all but dependencies and caches is unsaved", async () => {
    const machine = bare();
    machine.write({ "dist/a.js": "", "node_modules/a/b.js": "", "env/pyvenv.cfg": "" });
    expect(await judge(machine).inventory(".")).toMatchObject({
      unsaved: ["dist/a.js"],
      regenerable: ["env", "node_modules"],
    });
  });

  test("without Git, or with a corrupt index, nothing is saved", async () => {
    const machine = shop();
    const withoutGit = judge(machine, { env: { PATH: machine.root } });
    expect((await withoutGit.inventory("docs")).problem).toMatch(/not installed/);
    expect(await withoutGit.saveState("README.md")).toBe("unsaved");
    writeFileSync(`${machine.project}/.git/index`, "broken");
    expect((await judge(machine).inventory("docs")).problem).toMatch(/index/);
    expect(await judge(machine).saveState("README.md")).toBe("unsaved");
  });
});

describe("saveState", () => {
  test.for([
    ["README.md", "saved"],
    ["src/wip.ts", "unsaved"],
    ["data/app.db", "unsaved"],
    ["node_modules/.bin/tsc", "regenerable"],
    ["target/debug/shop", "regenerable"],
    ["src/new.ts", "missing"],
    ["bin/tool", "missing"],
    ["docs", "saved"],
    ["notes", "unsaved"],
  ] as const)("%s is %s", async ([path, state]) => {
    expect(await judge(shop()).saveState(path)).toBe(state);
  });

  test("never outlives an edit or a moved branch", async () => {
    const machine = shop();
    commit(machine, { "a.txt": "1" });
    const { saveState } = judge(machine);
    const later = async (path: string) => settle().then(() => saveState(path));
    expect([await later("a.txt"), await later("README.md")]).toEqual(["saved", "saved"]);
    machine.write({ "README.md": "# Shop\n\nusage\n" });
    expect(await later("README.md")).toBe("unsaved");
    machine.git("update-ref", "refs/heads/feature/login", "main");
    expect(await later("a.txt")).toBe("unsaved");
  });
});
