import { execFile } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { writeTree } from "@piexis/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { describeTask } from "../src/index.ts";
import { setUp, snapshot, yes } from "./support.ts";

/** Applies or recovers a task, and sends itself a signal as soon as a path comes, goes or changes. */
const PROGRAM = `
  import { lstatSync } from "node:fs";
  import { createGate } from "@piexis/core";
  import { createBroker } from "@piexis/worker-broker";
  const { workspace, agentDir, id, choice, path, signal } = JSON.parse(process.argv[1]);
  const broker = createBroker({ gate: await createGate({ workspace }), agentDir, env: {}, pi: ["true"] });
  const look = () => { try { return lstatSync(path).mtimeMs } catch {} };
  const first = look();
  const watch = () => (look() === first ? setImmediate(watch) : process.kill(process.pid, signal));
  const agree = async () => (watch(), choice);
  await (choice ? broker.recover(id, agree) : broker.apply(id, agree));
  throw new Error("It was not cut short.");`;

const lines = (first: string, last: string) => `${first}\n2\n3\n4\n5\n6\n7\n8\n9\n10\n${last}\n`;
const finish = async () => "finish" as const;
const rollBack = async () => "roll-back" as const;
/** Between the files of the tests, so that a kill which comes a little late still comes between them. */
const PADDING = Object.fromEntries(Array.from({ length: 10 }, (_, index) => [`m/${index}.txt`, "new\n"]));

/** A task with every kind of change, to files of which two hold work that is in no commit. */
async function withTask() {
  const m = await setUp();
  m.write({ "a.txt": lines("old", "end"), "z.txt": lines("old", "end") });
  m.git("add", "a.txt", "z.txt");
  m.git("commit", "-qm", "Add texts");
  const { id, worktree, folder } = await m.finish();
  m.write({ "a.txt": lines("old", "unsaved"), "z.txt": lines("old", "unsaved") });
  fs.chmodSync(join(m.project, "a.txt"), 0o600);
  for (const path of ["Makefile", "docs"]) fs.rmSync(join(worktree, path), { recursive: true });
  fs.symlinkSync("src", join(worktree, "link"));
  fs.chmodSync(join(worktree, "src/app.py"), 0o755);
  writeTree(worktree, {
    ...PADDING,
    "Makefile/inner.txt": "in a folder\n",
    "a.txt": lines("task", "end"),
    "b.bin": "\0new",
    docs: "now a file\n",
    "y/new.txt": "new\n",
    "z.txt": lines("task", "end"),
  });

  function run(path: string, choice?: string, signal = "SIGKILL") {
    const options = JSON.stringify({ workspace: m.project, agentDir: m.agentDir, id, choice, path, signal });
    const args = ["--input-type=module", "-e", PROGRAM, options];
    return promisify(execFile)(process.execPath, args, { cwd: import.meta.dirname, env: m.env });
  }
  const killAt = (path: string, choice?: string) =>
    expect(run(path.startsWith("/") ? path : join(m.project, path), choice)).rejects.toMatchObject({
      signal: "SIGKILL",
    });
  return { ...m, id, folder, run, killAt, files: () => snapshot(m.project) };
}

test.for(["Makefile", "docs/guide.md", "a.txt", "docs", "m/.piexis-apply-ID", "y"])(
  "an apply that is killed at %s can be rolled back, and finished",
  async (place) => {
    const m = await withTask();
    const [path, before] = [place.replace("ID", m.id), m.files()];
    await m.killAt(path);
    expect(m.files()).not.toEqual(before);
    await m.broker.recover(m.id, rollBack);
    expect([m.files(), m.has("m"), m.has("y"), await m.broker.unfinished()]).toEqual([before, false, false, []]);

    await m.killAt(path);
    await m.broker.recover(m.id, finish);
    const finished = m.files();
    await expect(m.broker.apply(m.id, yes)).rejects.toThrow("already been applied");
    expect(Object.keys(finished).filter((name) => !(name in before))).toEqual(
      ["Makefile/inner.txt", "b.bin", "docs", "link", ...Object.keys(PADDING), "y/new.txt"].toSorted(),
    );
    expect(["a.txt", "z.txt"].map(m.text)).toEqual([lines("task", "unsaved"), lines("task", "unsaved")]);
    expect(fs.statSync(join(m.project, "src/app.py")).mode & 0o100).toBe(0o100);
    expect(fs.statSync(join(m.project, "a.txt")).mode & 0o777).toBe(0o600);
    await m.broker.clean(m.id, yes);
  },
);

test("until then the task says so, and is neither applied nor cleaned", async () => {
  const m = await withTask();
  await m.killAt("m/0.txt");
  const half = m.files();
  expect((await m.broker.unfinished()).map(describeTask)).toEqual([expect.stringContaining(`${m.id} half applied`)]);
  await expect(m.broker.apply(m.id, yes)).rejects.toThrow(`/task apply ${m.id}`);
  await expect(m.broker.clean(m.id, yes)).rejects.toThrow("half changed");

  let shown = "";
  expect(await m.broker.recover(m.id, async (details) => void (shown = details.join("\n")))).toBeUndefined();
  expect(shown).toMatch(/^Applied .*a\.txt.*\nNot applied /m);
  m.rules({ action: "deny", path: "z.txt" });
  await expect(m.broker.recover(m.id, finish)).rejects.toThrow("forbids changing z.txt");
  expect(m.files()).toEqual(half);
});

test.for([
  { choose: finish, first: "task", merged: "z.txt" },
  { choose: rollBack, first: "old", merged: "a.txt" },
])("edits made since are merged, on the way to $first", async ({ choose, first, merged }) => {
  const m = await withTask();
  await m.killAt("m/0.txt");
  m.write({ "a.txt": lines("task", "since"), "z.txt": lines("old", "since") });
  expect(await m.broker.recover(m.id, choose)).toContain(`merged in ${merged}.`);
  expect(["a.txt", "z.txt"].map(m.text)).toEqual([lines(first, "since"), lines(first, "since")]);
});

test("a roll-back leaves edits that clash, and saves the unsaved work that they replaced", async () => {
  const m = await withTask();
  await m.killAt("m/0.txt");
  const mine = { "a.txt": "rewritten\n", "b.bin": "\0mine", "Makefile/mine.txt": "mine\n", "z.txt": "rewritten\n" };
  m.write(mine);
  const said = (await m.broker.recover(m.id, rollBack)) ?? "";

  expect(Object.keys(mine).map(m.text)).toEqual(Object.values(mine));
  expect([m.has("m"), m.text("docs/guide.md")]).toEqual([false, "# Guide\n"]);
  expect(said).toContain("not rolled back: b.bin, Makefile, a.txt.");
  const kept = said.split(" ").at(-1) ?? "";
  expect(fs.readFileSync(join(kept, "a.txt"), "utf8")).toBe(lines("old", "unsaved"));
  expect(describeTask(await m.broker.find(m.id))).toContain("rolled back but for b.bin");
  await expect(m.broker.clean(m.id, (details) => Promise.reject(new Error(details.join())))).rejects.toThrow(kept);
});

test("a roll-back saves the unsaved work of a file that the user has put back with Git", async () => {
  const m = await withTask();
  await m.killAt("m/0.txt");
  m.git("restore", "a.txt");
  const kept = (await m.broker.recover(m.id, rollBack))?.split(" ").at(-1) ?? "";
  expect(m.text("a.txt")).toBe(lines("old", "end"));
  expect(fs.readFileSync(join(kept, "a.txt"), "utf8")).toBe(lines("old", "unsaved"));
});

test("finishing leaves edits that clash, and writes through no new link", async () => {
  const m = await withTask();
  await m.killAt("m/0.txt");
  m.write({ "a.txt": "rewritten\n", "z.txt": lines("mine", "unsaved") });
  fs.symlinkSync(join(m.home, "Documents"), join(m.project, "y"));
  const said = (await m.broker.recover(m.id, finish)) ?? "";

  expect(["a.txt", "z.txt", "m/9.txt"].map(m.text)).toEqual(["rewritten\n", lines("mine", "unsaved"), "new\n"]);
  expect(fs.readdirSync(join(m.home, "Documents"))).toEqual(["thesis.md"]);
  expect(said).toContain("not applied: y/new.txt, z.txt.");
  expect(fs.readFileSync(join(said.split(" ").at(-1) ?? "", "z.txt"), "utf8")).toBe(lines("task", "unsaved"));
  await expect(m.broker.apply(m.id, yes)).rejects.toThrow("already been applied, but for y/new.txt, z.txt");
});

test("a recovery that is killed in its turn can go either way", async () => {
  const m = await withTask();
  const before = m.files();
  await m.killAt("m/5.txt");
  await m.killAt("m/0.txt", "roll-back");
  await m.killAt("y", "finish");
  await m.broker.recover(m.id, rollBack);
  expect(m.files()).toEqual(before);
});

test("an apply that is killed while it prepares has changed nothing, which is said once", async () => {
  const m = await withTask();
  const before = m.files();
  const [list = ""] = fs.readdirSync(join(m.agentDir, "piexis/tasks"));
  await m.killAt(join(m.agentDir, "piexis/tasks", list));
  expect((await m.broker.unfinished()).map(describeTask)).toEqual([
    expect.stringContaining("before it changed a file"),
  ]);
  expect([m.files(), await m.broker.unfinished()]).toEqual([before, []]);
  await m.broker.apply(m.id, yes);
});

test("an apply that another process is still making is left to it", async () => {
  const m = await withTask();
  const running = m.run(join(m.project, "m/0.txt"), undefined, "SIGSTOP");
  onTestFinished(() => void running.child.kill("SIGKILL"));
  await vi.waitFor(() => expect(m.has("m/0.txt")).toBe(true), { timeout: 60_000 });
  expect(await m.broker.unfinished()).toEqual([]);
  await expect(m.broker.apply(m.id, yes)).rejects.toThrow("is being applied");
  await expect(m.broker.recover(m.id, rollBack)).rejects.toThrow("No apply");

  running.child.kill("SIGKILL");
  await running.catch(() => {});
  const overtaken = m.broker.recover(m.id, () => m.open().recover(m.id, finish).then(rollBack));
  await expect(overtaken).rejects.toThrow("came first");
  expect(m.text("z.txt")).toBe(lines("task", "unsaved"));
});
