import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createFixture, restoreStored } from "@piexis/testing";
import { expect, onTestFinished, test } from "vitest";
import { createGate, listUndo, readAuditLog, restoreUndo } from "../src/index.ts";
import { bash } from "./harness.ts";

async function open() {
  const machine = createFixture();
  onTestFinished(machine.remove);
  restoreStored(machine, "0.1.0-home");
  return { ...machine, gate: await createGate({ workspace: machine.project, env: machine.env }) };
}

test.for<[string, string, string]>([
  ["cat data/app.db", "deny", "Rule 05a43b14 denies it: Customer records."],
  ["npm run lint", "ask", "Rule ac4d98ca asks"],
  ["shopctl report", "allow", "Rule "],
  ["git push origin feature/login", "deny", "Rule "],
  ["shopctl sync", "deny", "Learned denial"],
  ["shopctl sync now", "ask", "not in the catalogue"],
  ["shopctl status -v", "allow", "Rule "],
  ["shopctl purge", "ask", "not in the catalogue"],
  ["yarn test", "deny", "The team profile"],
  ["stock count -v", "allow", ""],
  ["touch ~/other-project/new", "allow", ""],
])("with the files of 0.1.0, `%s` is %s", async ([command, verdict, why]) => {
  const { gate } = await open();
  expect(await gate.decide(bash(command))).toMatchObject({ verdict, reason: expect.stringContaining(why) });
});

test("its audit log reads whole, and goes on", async () => {
  const { gate } = await open();
  const stored = readFileSync(join(gate.piexisHome, "audit.jsonl"), "utf8").trim().split("\n");
  await gate.authorize(bash("ls"));
  const { records, damaged } = readAuditLog(gate.piexisHome);
  expect([damaged, stored.length]).toEqual([0, 11]);
  expect(records).toEqual([
    ...stored.map((line): unknown => JSON.parse(line)),
    expect.objectContaining({ call: "ls" }),
  ]);
});

test("its undo copy restores the unsaved file and the committed one", async () => {
  const { gate, project } = await open();
  for (const folder of ["notes", "docs"]) rmSync(join(project, folder), { recursive: true });
  const [entry] = await listUndo(gate.piexisHome, project);
  expect(await restoreUndo(gate.piexisHome, entry!)).toMatchObject({ restored: 2 });
  const texts = ["notes/ideas.md", "docs/guide.md"].map((file) => readFileSync(join(project, file), "utf8"));
  expect(texts).toEqual(["Ideas\n", "# Guide\n"]);
});
