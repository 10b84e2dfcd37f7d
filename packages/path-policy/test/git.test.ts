import { spawnSync } from "node:child_process";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { writeTree } from "@piexis/testing";
import { afterEach, expect, test, vi } from "vitest";
import { runGit } from "../src/index.ts";
import { bare, commit, judge, shop } from "./setup.ts";

afterEach(() => vi.unstubAllEnvs());

test("no configured program runs, and the index is left alone", async () => {
  const machine = shop();
  const { project, root, git, env } = machine;
  const [program, mark] = [`${root}/planted`, `${root}/ran`];
  const script = `#!/bin/sh\necho "$0 $*" >> ${mark}\nexit 1\n`;
  const attributes = "*.ts filter=one diff=one\n*.md filter=odd=name.x\n.env* filter=one\n";
  commit(machine, { ".gitattributes": attributes, ".env": "A=1\n" });
  git("-c", "protocol.file.allow=always", "submodule", "add", "-q", project, "sub");
  writeTree(root, { planted: script });
  machine.write({ ".git/hooks/post-index-change": script, ".git/hooks/pre-commit": script });
  const keys = [
    "core.fsmonitor",
    "filter.one.clean",
    "filter.odd=name.x.process",
    "diff.one.textconv",
    "diff.external",
  ];
  for (const key of keys) git("config", key, program);
  machine.write({ ".git/modules/sub/info/attributes": "* filter=inner\n" });
  git("-C", "sub", "config", "filter.inner.clean", program);
  for (const path of ["README.md", "src/index.ts", ".env", "sub/src/index.ts"]) utimesSync(`${project}/${path}`, 1, 1);
  vi.stubEnv("GIT_EXTERNAL_DIFF", program);
  vi.stubEnv("GIT_CONFIG_PARAMETERS", `'core.fsmonitor=${program}'`);
  vi.stubEnv("GIT_INDEX_FILE", `${root}/other-index`);
  vi.stubEnv("GIT_TRACE", mark);
  const index = readFileSync(`${project}/.git/index`);

  const { inventory, search, saveState } = judge(machine);
  expect((await inventory(".")).unsaved).toEqual([".gitmodules", "data/app.db", "notes/ideas.md", "src/wip.ts"]);
  expect(await saveState("README.md")).toBe("saved");
  expect((await search({ git: { kind: "changed" } })).credentials).toEqual([]);
  expect(String(await runGit(project, ["diff"], { env: { ...process.env, ...env } }))).toContain("exists nowhere else");
  await runGit(project, ["status"], { env });
  await runGit(project, ["-C", "src", "log", "-p"], { env });
  expect(readFileSync(`${project}/.git/index`).equals(index)).toBe(true);
  await runGit(project, ["add", "--all"], { env });
  await runGit(project, ["commit", "-m", "Save"], { env });
  expect(existsSync(mark) && readFileSync(mark, "utf8")).toBe(false);

  utimesSync(`${project}/README.md`, 2, 2);
  // Whether this fails depends on how soon the planted filter exits.
  spawnSync("git", ["status"], { cwd: project, env });
  expect(existsSync(mark), "plain Git runs them").toBe(true);
});

test("a partial clone fetches nothing", async () => {
  const { project, root, git, env } = shop();
  git("config", "uploadpack.allowFilter", "true");
  git("clone", "-q", "--no-checkout", "--filter=blob:none", `file://${project}`, `${root}/partial`);
  await expect(runGit(`${root}/partial`, ["show", "HEAD:README.md"], { env })).rejects.toThrow(/^Git failed/);
  expect(git("-C", `${root}/partial`, "show", "HEAD:README.md")).toContain("# Shop");
});

test("a caller may give input and an index of its own", async () => {
  const { project, root, env } = shop();
  const options = { env: { ...env, GIT_INDEX_FILE: `${root}/index` } };
  await runGit(project, ["update-index", "--add", "--stdin"], { ...options, input: "notes/ideas.md\n" });
  expect(String(await runGit(project, ["ls-files"], options))).toBe("notes/ideas.md\n");
});

test("failures are plain, and Git never hangs", async () => {
  const { project, env } = shop();
  await expect(runGit(project, ["log"], { env, maxBytes: 5 })).rejects.toThrow("more than the limit");
  await expect(runGit(`${project}/none`, ["log"], { env })).rejects.toThrow("does not exist");
  rmSync(`${project}/.git/index`);
  execFileSync("mkfifo", [`${project}/.git/index`]);
  await expect(runGit(project, ["status"], { env, timeoutMs: 200 })).rejects.toThrow("in time");
});

test("branches", async () => {
  const machine = shop();
  machine.git("update-ref", "refs/remotes/origin/release/1", "main");
  machine.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/release/1");
  const ask = () => judge(machine).snapshot().branches(`${machine.project}/src`);
  expect(await ask()).toEqual({ current: "feature/login", defaults: ["release/1", "main", "master", "trunk"] });
  machine.git("switch", "-q", "--detach");
  expect(await ask()).toMatchObject({ current: undefined });
  expect(await judge(machine).snapshot().branches(bare().project)).toBeUndefined();
});

test("isOnlyRef", async () => {
  const machine = shop();
  const isOnly = (ref: string) => judge(machine).snapshot().isOnlyRef(machine.project, ref);
  commit(machine, { "a.txt": "" });
  machine.git("stash", "-q");
  expect(await Promise.all(["feature/login", "main", "none", "--all"].map(isOnly))).toEqual([
    true,
    false,
    false,
    false,
  ]);
  machine.git("tag", "v1");
  expect(await isOnly("refs/heads/feature/login")).toBe(false);
  machine.write({ ".git/config": "[broken" });
  expect(await isOnly("main")).toBe(true);
});
