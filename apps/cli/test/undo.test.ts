import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createGate } from "@piexis/core";
import { expect, test } from "vitest";
import { bash, openMachine } from "./program.ts";

/** The fixture once `src` has gone, with its one unsaved file. */
async function afterLoss() {
  const machine = openMachine();
  const { project, env } = machine;
  const wip = `${project}/src/wip.ts`;
  const text = readFileSync(wip, "utf8");
  const gate = await createGate({ workspace: project, env, mode: "bypassPermissions" });
  const { undoId: id = "" } = await gate.authorize(bash("rm -rf src"));
  rmSync(`${project}/src`, { recursive: true });
  return { ...machine, id, wip, text };
}

test("lists a copy, and restores it only when told to", async () => {
  const { piexis, git, id, wip, text } = await afterLoss();
  expect(piexis(["undo"]).stdout).toMatch(new RegExp(`^${id} .*\`rm -rf src\` +\\(1 file: src/wip.ts\\)\n$`));
  expect(piexis(["undo", id])).toMatchObject({ code: 1, stderr: expect.stringContaining("Add --yes") });
  expect(existsSync(wip)).toBe(false);
  expect(piexis(["undo", "last", "--yes"]).stdout).toContain("Restored 4 files.");
  expect(readFileSync(wip, "utf8")).toBe(text);
  expect(git("status", "--porcelain", "src")).toBe(" M src/wip.ts\n");
});

test("an undo can be undone", async () => {
  const { piexis, write, id, wip } = await afterLoss();
  write({ "src/wip.ts": "newer\n" });
  const [, kept = ""] = /is kept as (\w+)/.exec(piexis(["undo", id, "-y"]).stdout) ?? [];
  expect(piexis(["undo", kept, "-y"]).code).toBe(0);
  expect(readFileSync(wip, "utf8")).toBe("newer\n");
});

test("another project's copies are listed only with --all", async () => {
  const { piexis, id } = await afterLoss();
  const elsewhere = { after: "cd ~/other-project" };
  expect(piexis(["undo"], elsewhere).stdout).toBe("There is nothing to undo.\n");
  expect(piexis(["undo", "--all"], elsewhere).stdout).toContain(id);
});

test("with no room, nothing is lost or left behind, and a later try works", async () => {
  const { piexis, write, project, id, wip, text } = await afterLoss();
  const undo = () => piexis(["undo", id, "-y"], { after: "ulimit -f 0" });
  expect(undo()).toMatchObject({ code: 1, stderr: expect.stringContaining("Its copy is kept") });
  expect(readdirSync(`${project}/src`)).toEqual([]);
  write({ "src/wip.ts": "newer\n" });
  expect(undo()).toMatchObject({ code: 1, stderr: expect.stringContaining("Nothing was restored") });
  expect(readFileSync(wip, "utf8")).toBe("newer\n");
  expect(piexis(["undo", id, "-y"]).code).toBe(0);
  expect(readFileSync(wip, "utf8")).toBe(text);
});

test("restores one file, or all that a request changed, and shows that first", async () => {
  const { piexis, project, env, write, git } = openMachine();
  const gate = await createGate({ workspace: project, env, mode: "bypassPermissions" });
  const before = git("status", "--porcelain");
  gate.observe({ type: "user-message", text: "Tidy up" });
  await gate.authorize(bash("shopctl tidy"));
  for (const path of ["notes", ".env"]) rmSync(`${project}/${path}`, { recursive: true });
  write({ "README.md": "Shorter\n", "made.txt": "" });
  await gate.observe({ type: "tool-result", call: bash("shopctl tidy") });

  expect(piexis(["undo", "--file", "../.env", "-y"], { after: "cd src" }).stdout).toMatch(
    /back: \.env\nRestored 1 file/,
  );
  expect(piexis(["undo", "--file", "Makefile", "-y"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("no copy"),
  });
  const shown = /"Tidy up".*\nBrings back: notes\/ideas.md\nReplaces: README.md\nRemoves: made.txt\n$/;
  expect(piexis(["undo", "--request"])).toMatchObject({ code: 1, stdout: expect.stringMatching(shown) });
  expect(piexis(["undo", "--request", "--yes"]).code).toBe(0);
  expect(git("status", "--porcelain")).toBe(before);
});

test("a wrong id, and two ids, are refused", () => {
  const { piexis } = openMachine();
  expect(piexis(["undo", "../x"])).toMatchObject({ code: 1, stderr: expect.stringContaining('no copy "../x"') });
  expect(piexis(["undo", "a", "b"])).toMatchObject({ code: 2, stderr: expect.stringContaining("one id at a time") });
});
