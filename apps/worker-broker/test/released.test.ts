import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { restoreStored, storedFiles } from "@piexis/testing";
import { expect, test } from "vitest";
import { setUp, yes } from "./support.ts";

test("a task of 0.1.0 is listed, shown, applied and cleaned", async () => {
  const m = await setUp();
  // The worktree and its index are Git's own files, so Git makes them again.
  const [edited = ""] = [...storedFiles(m, "0.1.0-task")].find(([path]) => path.endsWith("src/util.ts")) ?? [];
  const worktree = join(edited, "../..");
  m.git("worktree", "add", "--quiet", "--detach", worktree);
  copyFileSync(join(m.project, ".git/worktrees/task-4b7b78/index"), join(worktree, "../index"));
  restoreStored(m, "0.1.0-task");

  const task = { id: "4b7b78", title: "Raise the retries", status: "completed", model: "scripted/worker" };
  expect(await m.broker.list()).toMatchObject([task]);
  expect(JSON.stringify(await m.broker.review(task.id))).toContain("Raised them.");
  expect(await m.broker.diff(task.id)).toContain("+export const retries = 4;");
  await m.broker.apply(task.id, yes);
  expect(m.text("src/util.ts")).toBe("export const retries = 4;\n");
  await m.broker.clean(task.id, yes);
  expect(await m.broker.list()).toEqual([]);
});
