import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import type { Mode } from "@piexis/core";
import { writeTree } from "@piexis/testing";
import { expect, test, vi } from "vitest";
import { setUp, snapshot, yes } from "./support.ts";

const MIB = 1024 * 1024;
const many = (count: number, text: string) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`many/${index}.txt`, text]));

test("every kind of change is shown and applied, with no hook or filter run and the repository untouched", async () => {
  const m = await setUp();
  const alarm = join(m.root, "alarm");
  m.write({ ".gitattributes": "*.ts filter=spy diff=spy\n" });
  m.git("add", ".gitattributes");
  m.git("commit", "-qm", "Filter");
  for (const hook of ["post-checkout", "post-index-change", "reference-transaction"])
    m.write({ [`.git/hooks/${hook}`]: `#!/bin/sh\ntouch ${alarm}\n` });
  for (const key of ["filter.spy.clean", "filter.spy.smudge", "diff.spy.textconv"])
    m.git("config", key, `touch ${alarm}; cat`);
  m.git("config", "diff.noprefix", "true");
  m.git("config", "core.splitIndex", "true");
  const { id, worktree } = await m.finish();

  fs.rmSync(join(worktree, "Makefile"));
  fs.rmSync(join(worktree, "docs"), { recursive: true });
  fs.rmSync(join(worktree, "tests/test_app.py"));
  fs.chmodSync(join(worktree, "src/app.py"), 0o755);
  fs.symlinkSync("/secret/target", join(worktree, "link"));
  writeTree(worktree, {
    "src/util.ts": "export const retries = 4;\n",
    "Makefile/now a folder é.txt": "tab\there \u001b[2J\n",
    docs: "now a file\n",
    "image.bin": "\0\u0001\u0002",
    ".env.local": "KEY=hidden-body\n",
    ".envrc": "hidden-hook\n",
    "dist/out.js": "ignored\n",
  });
  const before = snapshot(join(m.project, ".git"));
  const diff = await m.broker.diff(id);

  for (const text of [
    "+export const retries = 4;",
    "deleted tests/test_app.py",
    "added .env.local",
    "+tab\there \\u{1b}[2J",
  ])
    expect(diff).toContain(text);
  for (const text of ["a symbolic link", "image.bin: a binary file", "not part of the changes: dist/"])
    expect(diff).toContain(text);
  expect(diff).not.toMatch(/hidden-body|hidden-hook|secret\/target/);

  await m.broker.apply(id, yes);
  expect(snapshot(join(m.project, ".git"))).toEqual(before);
  expect(["src/util.ts", "docs", "image.bin", ".env.local", "src/wip.ts"].map(m.text)).toEqual([
    "export const retries = 4;\n",
    "now a file\n",
    "\0\u0001\u0002",
    "KEY=hidden-body\n",
    expect.stringContaining("nowhere else"),
  ]);
  expect(["Makefile/now a folder é.txt", "tests/test_app.py", "dist/out.js"].map(m.has)).toEqual([true, false, false]);
  expect(fs.readlinkSync(join(m.project, "link"))).toBe("/secret/target");
  expect(fs.statSync(join(m.project, "src/app.py")).mode & 0o100).toBe(0o100);
  await expect(m.broker.apply(id, yes)).rejects.toThrow("already been applied");

  await m.broker.clean(id, yes);
  expect([fs.existsSync(worktree), fs.existsSync(alarm), await m.broker.list()]).toEqual([false, false, []]);
  expect(m.git("worktree", "list")).not.toContain(id);
});

test("what a worker committed or hid from Git's status is still shown", async () => {
  const m = await setUp();
  const { id, worktree } = await m.finish();
  writeTree(worktree, { "README.md": "committed\n" });
  m.git("-C", worktree, "commit", "-qam", "Work");
  m.git("-C", worktree, "update-index", "--assume-unchanged", "src/util.ts");
  writeTree(worktree, { "src/util.ts": "hidden\n" });
  expect(await m.broker.diff(id)).toMatch(/\+committed[^]*\+hidden/);
});

const APP = { path: "src/app.py" };

/** A finished task that changed src/app.py, under a rule of the user's, of their profile, or that cannot be read. */
async function heldBy(mode: Mode, place: "rules" | "profile" | "damaged", rule: object) {
  const m = await setUp({ mode });
  const { id, worktree } = await m.finish();
  writeTree(worktree, { "src/app.py": "", "src/new.ts": "shown\n" });
  if (place === "rules") m.rules(rule);
  else if (place === "damaged") writeTree(m.home, { ".piexis/rules.jsonl": JSON.stringify(rule).slice(0, -1) });
  else writeTree(m.home, { ".piexis/profiles/standard.json": JSON.stringify({ rules: [rule] }) });
  return { m, id };
}

test.for<Parameters<typeof heldBy>>([
  ["acceptEdits", "rules", { action: "deny", effect: "read", ...APP }],
  ["auto", "profile", { action: "deny", effect: "read", ...APP }],
  ["dontAsk", "profile", { action: "ask", ...APP }],
  ["plan", "rules", { action: "ask", tool: "read", ...APP }],
  ["bypassPermissions", "rules", { action: "deny", ...APP }],
  ["bypassPermissions", "profile", { action: "deny", ...APP }],
  ["default", "damaged", { action: "deny", ...APP }],
])("in %s, a diff does not show what %s hold: %j", async (setting) => {
  const { m, id } = await heldBy(...setting);
  const diff = await m.broker.diff(id);
  expect(diff).toContain("does not show src/app.py");
  expect(diff).not.toContain("def login");
  expect(diff).toContain("+shown");
});

test.for<Parameters<typeof heldBy>>([
  ["default", "profile", { action: "deny", effect: "write", ...APP }],
  ["auto", "rules", { action: "deny", tool: "edit", ...APP }],
  ["bypassPermissions", "rules", { action: "deny", ...APP }],
  ["bypassPermissions", "profile", { action: "deny", ...APP }],
])("in %s, nothing is applied that %s deny: %j", async (setting) => {
  const { m, id } = await heldBy(...setting);
  await expect(m.broker.apply(id, yes)).rejects.toThrow("forbids changing src/app.py, so");
  expect([m.text("src/app.py"), m.has("src/new.ts")]).toEqual([expect.stringContaining("def login"), false]);
});

test("rules hold inside a folder that takes a file's place", async () => {
  const m = await setUp();
  const { id, worktree } = await m.finish();
  fs.rmSync(join(worktree, "Makefile"));
  writeTree(worktree, { "Makefile/private.txt": "hidden\n" });
  m.rules({ action: "deny", path: "**/private.txt" });
  expect(await m.broker.diff(id)).not.toContain("+hidden");
  await expect(m.broker.apply(id, yes)).rejects.toThrow("forbids changing Makefile/private.txt, so");
});

test("the dialog names a change that a rule asks about, and a rule on reading holds no change", async () => {
  const { m, id } = await heldBy("bypassPermissions", "profile", { action: "ask", effect: "write", ...APP });
  m.rules({ action: "deny", effect: "read", path: "src/new.ts" });
  const shown: string[] = [];
  await m.broker.apply(id, async (details) => shown.push(...details));
  expect(shown).toContain("Warning: this also approves changing src/app.py, which Piexis asks about.");
  expect(m.has("src/new.ts")).toBe(true);
});

test("a sparse checkout's absent files are not deletions", async () => {
  const m = await setUp();
  m.git("sparse-checkout", "set", "src");
  const { id, worktree } = await m.finish();
  writeTree(worktree, { "src/new.ts": "new\n" });
  expect(await m.broker.diff(id)).toContain("1 file changed");
});

test.for(["--sparse-index", "--no-sparse-index"])(
  "a change is seen in what a worker adds to a sparse checkout: %s",
  async (index) => {
    const m = await setUp();
    m.git("sparse-checkout", "set", index, "src");
    const { id, worktree } = await m.finish();
    m.git("-C", worktree, "sparse-checkout", "disable");
    writeTree(worktree, { "docs/guide.md": "changed\n" });
    expect(await m.broker.diff(id)).toContain("1 file changed:\n  modified docs/guide.md");
  },
);

test.for<[string, Record<string, string>, Record<string, string>]>([
  ["an uncommitted edit", { "src/wip.ts": "let count = 2;\n" }, {}],
  ["an untracked file", { "notes/ideas.md": "Other ideas\n" }, {}],
  ["a file where a folder must go", { "lib/new.ts": "new\n" }, { lib: "mine\n" }],
  ["a folder where a file must go", { notes: "new\n" }, {}],
])("a conflict with %s leaves the checkout untouched", async ([, theirs, ours]) => {
  const m = await setUp();
  const { id, worktree } = await m.finish();
  writeTree(worktree, { "README.md": "fits\n", ...theirs });
  m.write(ours);
  const before = snapshot(m.project);
  await expect(m.broker.apply(id, () => Promise.reject(new Error("asked")))).rejects.toThrow("conflict");
  expect(snapshot(m.project)).toEqual(before);
});

test.skipIf(process.getuid?.() === 0)("a write that fails half-way is undone", async () => {
  const m = await setUp();
  const { id, worktree } = await m.finish();
  writeTree(worktree, { "a.txt": "new\n", "docs/guide.md": "changed\n", "src/util.ts": "changed\n" });
  const before = snapshot(m.project);
  fs.chmodSync(join(m.project, "docs"), 0o555);
  const failure = await m.broker.apply(id, yes).catch(String);
  fs.chmodSync(join(m.project, "docs"), 0o755);
  expect(failure).toContain("put back as they were");
  expect(snapshot(m.project)).toEqual(before);
  await m.broker.clean(id, yes);
});

test("an apply keeps to the checkout's line ends", async () => {
  const m = await setUp();
  m.write({ "win/.gitattributes": "*.bat text eol=crlf\n", "win/run.bat": "one\r\n" });
  m.git("add", "win");
  m.git("commit", "-qm", "Add a script");
  const { id, worktree } = await m.finish();
  writeTree(worktree, { "win/run.bat": "one\r\ntwo\r\n", "win/new.bat": "new\n" });
  await m.broker.apply(id, yes);
  expect(["win/run.bat", "win/new.bat"].map(m.text)).toEqual(["one\r\ntwo\r\n", "new\r\n"]);
});

test("the dialog is given the patch, without what the diff withholds or masks", async () => {
  const m = await setUp();
  const { id, worktree } = await m.finish();
  writeTree(worktree, { ".env.local": "KEY=hidden\n", "src/util.ts": `const key = "ghp_${"a1B2".repeat(9)}";\n` });
  let shown: string | undefined;
  await m.broker.apply(id, async (_details, patch) => (shown = patch));
  expect(shown).toMatch(/\n-export const retries = 3;\n\+const key/);
  expect(shown).not.toMatch(/hidden|a1B2/);
});

test("the copies that a killed apply of 0.1.0 left are reported and kept", async () => {
  const m = await setUp();
  const { id, folder, worktree } = await m.finish();
  writeTree(worktree, { "src/wip.ts": "other\n" });
  writeTree(folder, { "before-apply-x/src/wip.ts": "the only copy\n" });
  expect(await m.broker.unfinished()).toMatchObject([{ id }]);
  await expect(m.broker.apply(id, yes)).rejects.toThrow(/half changed.*before-apply-x/);
  await expect(m.broker.clean(id, yes)).rejects.toThrow(/did not finish.*before-apply-x/);
  expect(fs.existsSync(join(folder, "before-apply-x/src/wip.ts"))).toBe(true);
});

test("clean leaves a locked worktree, and finishes a removal that was cut short", async () => {
  const m = await setUp();
  const { id, worktree, folder } = await m.finish();
  m.git("worktree", "lock", worktree);
  await expect(m.broker.clean(id, yes)).rejects.toThrow("locked");
  m.git("worktree", "unlock", worktree);
  fs.renameSync(worktree, join(folder, "removing"));
  fs.rmSync(join(folder, "removing/.git"));
  writeTree(join(folder, ".."), { "abcdef.removed/removing/left.txt": "" });
  await m.broker.clean(id, yes);
  expect(m.git("worktree", "list")).not.toContain(id);
  await vi.waitFor(() => expect(fs.readdirSync(join(folder, ".."))).toEqual([]), { timeout: 60_000 });
});

test("a folder that became a link, and a file named like Git's output, are applied", async () => {
  const m = await setUp();
  const { id, worktree } = await m.finish();
  const odd = ":100644 100644 a b M";
  fs.rmSync(join(worktree, "docs"), { recursive: true });
  fs.symlinkSync("tests", join(worktree, "docs"));
  writeTree(worktree, { [odd]: "text\n" });
  expect(await m.broker.diff(id)).toContain("3 files changed");
  await m.broker.apply(id, yes);
  expect([m.text(odd), fs.readlinkSync(join(m.project, "docs"))]).toEqual(["text\n", "tests"]);
});

test("nothing is applied if the patch, a destination or the rules change while the dialog is open", async () => {
  const m = await setUp();
  const { id, worktree } = await m.finish();
  writeTree(worktree, { "lib/new.ts": "new\n", "README.md": "# Store\n\nUsage\n" });
  const during = (change: () => void) => m.broker.apply(id, async () => change());

  await expect(during(() => writeTree(worktree, { "lib/new.ts": "other\n" }))).rejects.toThrow("task's files changed");
  await expect(during(() => m.write({ "README.md": m.text("README.md") }))).rejects.toThrow("your checkout changed");
  await expect(during(() => m.rules({ action: "deny", path: "lib/**" }))).rejects.toThrow(
    "forbids changing lib/new.ts",
  );
  m.rules();
  await expect(during(() => m.rules({ action: "ask", path: "lib/**" }))).rejects.toThrow("than the dialog showed");
  m.rules();
  await expect(during(() => fs.symlinkSync(join(m.home, "Documents"), join(m.project, "lib")))).rejects.toThrow(
    "nothing was applied",
  );
  expect([m.has("lib/new.ts"), m.text("README.md")]).toEqual([false, "# Shop\n\nUsage\n"]);
});

function sparseFiles(worktree: string, count: number, bytes: number): void {
  writeTree(worktree, many(count, ""));
  for (const path of Object.keys(many(count, ""))) fs.truncateSync(join(worktree, path), bytes);
}

test.for<[string, (worktree: string) => unknown]>([
  ["the limit is 10,000", (worktree) => writeTree(worktree, many(10_001, ""))],
  ["limit of 4 MiB", (worktree) => sparseFiles(worktree, 1, 4 * MIB + 1)],
  ["limit of 128 MiB", (worktree) => sparseFiles(worktree, 33, 4 * MIB)],
  ["limit of 8 MiB", (worktree) => writeTree(worktree, many(3, `${"x".repeat(1023)}\n`.repeat(3 * 1024)))],
  ["src/pipe is a special file", (worktree) => execFileSync("mkfifo", [join(worktree, "src/pipe")])],
  ["inner/ is a submodule or a repository", (worktree) => execFileSync("git", ["init", "-q", join(worktree, "inner")])],
  ["the submodule vendor has changed", (worktree) => writeTree(worktree, { "vendor/patch.c": "int x;\n" })],
  ["the submodule vendor has changed", (worktree) => fs.rmdirSync(join(worktree, "vendor"))],
])("refuses clearly: %s", async ([message, change]) => {
  const m = await setUp();
  m.git("update-index", "--add", "--cacheinfo", `160000,${m.git("rev-parse", "HEAD").trim()},vendor`);
  m.git("commit", "-qm", "Add a submodule");
  const { id, worktree } = await m.finish();
  expect(await m.broker.diff(id)).toContain("No file changed");
  change(worktree);
  await expect(m.broker.diff(id)).rejects.toThrow(message);
  await expect(m.broker.apply(id, yes)).rejects.toThrow(message);
});

test("a repository beyond the limits works with a small change, and a long diff is cut but applied whole", async () => {
  const m = await setUp();
  m.write({ ...many(10_050, "same\n"), "big.txt": "x".repeat(5 * MIB) });
  m.git("add", "many", "big.txt");
  m.git("commit", "-qm", "Grow");
  const { id, worktree } = await m.finish();
  // At once, and of the same size, so that only its time can give it away.
  writeTree(worktree, { "many/10049.txt": "else\n" });
  expect(await m.broker.diff(id)).toContain("+else");
  writeTree(worktree, { "many/10049.txt": "same\n" });
  execFileSync("mkfifo", [join(worktree, "tests/pipe")]);
  await expect(m.broker.diff(id)).rejects.toThrow("tests/pipe is a special file");
  fs.rmSync(join(worktree, "tests/pipe"));

  const long = "a line of text\n".repeat(10_000);
  writeTree(worktree, { "many/7.txt": long });

  const diff = await m.broker.diff(id);
  expect(diff).toMatch(/1 file changed[^]*cut at 50,000 characters/);
  expect(diff.length).toBeLessThan(50_300);
  await m.broker.apply(id, yes);
  expect(m.text("many/7.txt")).toBe(long);
});

test("clean names unapplied work, and removes nothing that is not provably the task's", async () => {
  const m = await setUp();
  const { id, worktree, folder } = await m.finish();
  writeTree(worktree, { "half.txt": "done\n" });
  await expect(m.broker.clean(id, (details) => Promise.reject(new Error(details.join())))).rejects.toThrow(
    /nowhere else: half.txt/,
  );
  await expect(m.broker.clean(id, async () => writeTree(worktree, { "more.txt": "" }))).rejects.toThrow("it was kept");

  for (const [file, text, fault] of [
    [join(folder, "owner.json"), "{}", "ownership marker"],
    [join(worktree, ".git"), `gitdir: ${m.project}/.git\n`, "does not belong"],
  ] as const) {
    const original = fs.readFileSync(file);
    fs.writeFileSync(file, text);
    await expect(m.broker.clean(id, yes)).rejects.toThrow(fault);
    fs.writeFileSync(file, original);
  }
  expect(fs.existsSync(join(worktree, "half.txt"))).toBe(true);

  fs.rmSync(worktree, { recursive: true });
  fs.symlinkSync(m.project, worktree);
  await expect(m.broker.clean(id, yes)).rejects.toThrow("replaced by a link");
  fs.rmSync(folder, { recursive: true });
  await m.broker.clean(id, yes);
  expect([m.has("README.md"), m.git("worktree", "list").includes(id), await m.broker.list()]).toEqual([
    true,
    false,
    [],
  ]);
});
