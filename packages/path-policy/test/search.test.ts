import { spawnSync } from "node:child_process";
import { appendFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { writeTree } from "@piexis/testing";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { GitSet, Selection } from "../src/index.ts";
import { bare, commit, judge, PRIVATE_KEY, settle, shop } from "./setup.ts";

describe("on the disk", () => {
  test.for<[string, Selection, string[]]>([
    ["grep -r", {}, [".env"]],
    ["rg", { hidden: false, ignored: false }, []],
    ["rg --hidden", { ignored: false }, []],
    ["rg --no-ignore", { hidden: false }, []],
    ["rg -g '*'", { hidden: false, ignored: false, include: ["*"], includeWins: true }, [".env"]],
    ["grep -r --include='*.ts'", { include: ["*.ts"] }, []],
    ["grep -r --exclude='.env*'", { excludeFiles: [".env*"] }, []],
    ["find -iname .ENV", { include: [".ENV"], ignoreCase: true }, [".env"]],
    ["find -maxdepth 0", { maxDepth: 0 }, []],
  ])("%s", async ([, selection, credentials]) => {
    expect((await judge(shop()).search(selection)).credentials).toEqual(credentials);
  });

  test("dependencies and fixtures do not count, but Git's configuration does", async () => {
    const machine = shop();
    machine.write({
      "node_modules/a/.env": "",
      "tests/fixtures/.env": "",
      "tests/a.pem": PRIVATE_KEY,
      "tests/.env": "",
    });
    machine.git("remote", "set-url", "origin", "https://me:abc@example.com/shop.git");
    const { search } = judge(machine);
    expect(await search({})).toEqual({
      credentials: [".env", ".git/config", "tests/.env"],
      templates: [".env.example"],
      escapes: [],
    });
    expect((await search({}, "node_modules/a")).credentials).toEqual([]);
  });

  test("a search of the home folder meets its logins, whatever they are called", async () => {
    const machine = bare();
    writeTree(machine.home, { ".ssh/notes.md": "" });
    const { search } = judge(machine, { workspace: machine.home });
    expect((await search({})).credentials).toEqual([".aws/credentials", ".npmrc", ".ssh/id_ed25519", ".ssh/notes.md"]);
    expect((await search({ include: ["*.md"] })).credentials).toEqual([".ssh/notes.md"]);
  });

  test("a folder named .env holds environment files, unless it is a virtualenv", async () => {
    const machine = bare();
    machine.write({ "a/.env/production": "", "b/.env/pyvenv.cfg": "", "b/.env/bin/pip": "" });
    expect((await judge(machine).search({})).credentials).toEqual(["a/.env/production"]);
  });

  test("symlinks count only if they are followed", async () => {
    const machine = shop();
    symlinkSync("../.env", `${machine.project}/src/a.ts`);
    symlinkSync(".", `${machine.project}/src/again`);
    const { search } = judge(machine);
    expect((await search({}, "src")).credentials).toEqual([]);
    expect((await search({ follow: true, include: ["*.ts"] }, "src")).credentials).toEqual([".env"]);
    for (const selection of [{}, { git: { kind: "tracked" } }] as const) {
      expect((await search({ ...selection, follow: true })).escapes).toEqual(["../../home/dev/Documents"]);
    }
  });

  test("the user's global ignore rules count, unless they are anchored", async () => {
    const machine = shop();
    machine.write({ "a.env": "", "b.env": "", "c.env": "" });
    writeTree(machine.home, {
      ".gitconfig": "[core]\n\texcludesFile = ~/skip # mine\n",
      skip: "a.env\r\n/b.env\r\n**/c.env\r\n",
    });
    expect((await judge(machine).search({ ignored: false })).credentials).toEqual(["b.env"]);
  });

  test("a rule from above the searched folder hides a name, but not a path", async () => {
    const machine = shop();
    machine.write({ ".gitignore": ".env\napi/prod.env\n", "api/.env": "", "api/prod.env": "" });
    const { search } = judge(machine);
    expect((await search({ ignored: false })).credentials).toEqual([]);
    expect((await search({ ignored: false }, "api")).credentials).toEqual(["api/prod.env"]);
  });

  const hasRipgrep = spawnSync("rg", ["--version"]).status === 0;
  test.skipIf(!hasRipgrep)("it finds the very files that ripgrep opens", async () => {
    const machine = bare();
    const secrets = ["", "a/", "a/b/", "a/b/c/", ".h/", "n/", "(x)/"].flatMap((at) => [`${at}.env`, `${at}p.env`]);
    machine.write(Object.fromEntries(secrets.map((path) => [path, "KEY\n"])));
    machine.git("init", "-q", "n");
    const patterns = ["*", ".env", "*.env", "/p.env", "a", "a/", "b/", "a/*", "a/b", "**/c/**", ".h", "n/", "P.ENV"];
    const rule = fc.tuple(fc.constantFrom("", "", "!"), fc.constantFrom(...patterns)).map((parts) => parts.join(""));
    const files = [".gitignore", "a/.gitignore", "a/b/.ignore", ".ignore", "n/.git/info/exclude"];
    const scene = fc.record({
      rules: fc.tuple(...files.map(() => fc.array(rule, { maxLength: 2 }))),
      inRepository: fc.boolean(),
      hidden: fc.boolean(),
      top: fc.constantFrom(".", ".", "a/b"),
      include: fc.subarray(["*", ".env", "a/**", "(x)/*", "*.{env,ts}"], { maxLength: 1 }),
    });
    const property = fc.asyncProperty(scene, async ({ rules, inRepository, hidden, top, include }) => {
      machine.write(Object.fromEntries(files.map((file, at) => [file, rules[at]!.join("\n")])));
      if (inRepository) machine.git("init", "-q");
      else rmSync(`${machine.project}/.git`, { recursive: true, force: true });
      const args = ["--files", ...(hidden ? ["--hidden"] : []), ...include.map((glob) => `--glob=${glob}`)];
      const opened = (cwd: string, ...operands: string[]) =>
        spawnSync("rg", [...args, ...operands], {
          cwd: `${machine.project}/${cwd}`,
          env: machine.env,
          encoding: "utf8",
        })
          .stdout.split("\n")
          .map((path) => join(cwd, path))
          .filter((path) => secrets.includes(path))
          .sort();
      const found = await judge(machine).search({ hidden, ignored: false, include, includeWins: true }, top);
      // Below the root, what ripgrep opens depends on how the folder was spelled, so every spelling must be covered.
      const certain = top === "." ? found.credentials : opened(top).filter((path) => found.credentials.includes(path));
      expect(certain).toEqual(opened(top));
      expect(found.credentials).toEqual(expect.arrayContaining(include.length > 0 ? [] : opened(".", top)));
    });
    await fc.assert(property, { seed: 7, numRuns: 150 });
  });
});

describe("through Git", () => {
  const history = (query: "diff" | "show" | "log", ...revisions: string[]): Selection => ({
    git: { kind: "history", query, revisions },
  });

  test("everyday queries start no process, or only the first time", async () => {
    const machine = shop();
    const log = `${machine.root}/started`;
    writeTree(machine.root, { "bin/git": `#!/bin/sh\necho >> ${log}\nPATH='${machine.env.PATH}' exec git "$@"\n` });
    const { search } = judge(machine, { env: { PATH: `${machine.root}/bin` } });
    const started = () => spawnSync("test", ["-e", log]).status === 0;
    await settle();
    expect(await search({ git: { kind: "tracked" } })).toEqual({
      credentials: [],
      templates: [".env.example"],
      escapes: [],
    });
    expect(started()).toBe(false);
    const queries: Selection[] = [{ git: { kind: "changed" } }, history("show", "HEAD"), history("log", "HEAD")];
    for (const query of queries) expect(await search(query)).toEqual({ credentials: [], templates: [], escapes: [] });
    rmSync(log);
    for (const query of queries) await search(query);
    expect(started()).toBe(false);
  });

  test("a tracked credential counts only where it is printed", async () => {
    const machine = shop();
    commit(machine, { "api/.env": "KEY=placeholder\n" });
    commit(machine, { "later.txt": "" });
    const found = async (selection: Selection, path?: string) => (await search(selection, path)).credentials;
    const { search } = judge(machine);
    expect(await found({ git: { kind: "tracked" } })).toEqual(["api/.env"]);
    expect(await found({ git: { kind: "tracked" } }, "src")).toEqual([]);
    expect(await found({ git: { kind: "tracked" }, excludeFolders: ["api"] })).toEqual([]);
    expect(await found({ git: { kind: "changed" } })).toEqual([]);
    expect(await found(history("show", "HEAD"))).toEqual([]);
    expect(await found(history("show", "HEAD~1"))).toEqual(["api/.env"]);
    expect(await found(history("show", "HEAD:api/.env"))).toEqual(["api/.env"]);
    expect(await found(history("diff", "main...HEAD"))).toEqual(["api/.env"]);
    expect(await found(history("diff", "HEAD~1"))).toEqual([]);
    expect(await found(history("diff", "HEAD~1^!"))).toEqual(["api/.env"]);
    expect(await found(history("log", "HEAD~1..HEAD"))).toEqual([]);
    machine.write({ "api/.env": "A=2\n" });
    expect(await found({ git: { kind: "changed" } })).toEqual(["api/.env"]);
    expect(await found(history("diff", "HEAD~1"))).toEqual(["api/.env"]);
  });

  test("the removal of a credential prints it", async () => {
    const machine = shop();
    commit(machine, { ".env": "A=1\n" });
    commit(machine, { "later.txt": "" });
    const { search } = judge(machine);
    await settle();
    expect((await search(history("show", "HEAD"))).credentials).toEqual([]);
    machine.git("rm", "-q", "--cached", ".env");
    expect((await search({ git: { kind: "changed" } })).credentials).toEqual([".env"]);
    machine.git("commit", "-qm", "Untrack");
    await settle();
    expect((await search(history("show", "HEAD"))).credentials).toEqual([".env"]);
    expect((await search(history("log", "HEAD"))).credentials).toEqual([".env"]);
  });

  test("a revision that is not there yet is no problem", async () => {
    const { search } = judge(shop());
    for (const query of [history("diff", "origin/main...HEAD"), history("show", "abc1234"), history("log", "a..b")]) {
      expect(await search(query)).toEqual({ credentials: [], templates: [], escapes: [] });
    }
  });

  test("staging takes untracked credentials and edited templates, and ignored files only by force", async () => {
    const machine = shop();
    const git: GitSet = { kind: "stageable" };
    const { search } = judge(machine);
    expect(await search({ git })).toEqual({ credentials: [], templates: [], escapes: [] });
    machine.write({ "new/deep/prod.env": "" });
    appendFileSync(`${machine.project}/.env.example`, "KEY=abc\n");
    expect(await search({ git })).toMatchObject({ credentials: ["new/deep/prod.env"], templates: [".env.example"] });
    expect((await search({ git, ignored: true })).credentials).toEqual([".env", "new/deep/prod.env"]);
    expect((await search({ git, ignored: true }, "new/deep")).credentials).toEqual(["new/deep/prod.env"]);
  });

  test("a corrupt index is a problem", async () => {
    const machine = shop();
    machine.write({ ".git/index": "DIRC and then nothing of use, for well over a header's length" });
    expect((await judge(machine).search({ git: { kind: "tracked" } })).problem).toMatch(/^Git failed/);
  });
});

test("a recursive edit meets protected places and credentials", async () => {
  const machine = shop();
  machine.write({ ".vscode/tasks.json": "{}", ".vscode/launch.json": "{}", ".husky/_/a.sh": "", "src/.envrc": "" });
  const { sensitive } = judge(machine);
  expect(await sensitive(".")).toEqual({
    credentials: [".env"],
    protected: [".git", ".husky", ".vscode/tasks.json", "src/.envrc"],
  });
  expect(await sensitive(".", { include: ["*.ts"] })).toEqual({ credentials: [], protected: [] });
  expect((await sensitive(".", { include: ["*.sh"] })).protected).toEqual([".husky"]);
});

test("a copy writes the counterparts of its source", async () => {
  const { locate, snapshot } = judge(shop());
  const copy = async (path: string) =>
    (await snapshot().counterparts(locate(path), "/to", { excludeFiles: ["*.ts"] })).paths;
  expect([await copy("src"), await copy("README.md"), await copy("none")]).toEqual([["/to/app.py"], ["/to"], []]);
});
