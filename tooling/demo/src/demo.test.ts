import { execFile, spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { createMachine, hasTmux, openTerminal, REPOSITORY } from "@piexis/testing";
import { expect, onTestFinished, test } from "vitest";

const DEMO = join(import.meta.dirname, "demo.ts");

function machineWithTemp() {
  const machine = createMachine();
  onTestFinished(machine.remove);
  const temp = join(machine.root, "tmp");
  mkdirSync(temp);
  return { ...machine, temp, env: { ...machine.env, TMPDIR: temp } };
}

test("the demo has a plan approved, works quietly, asks about the delete, shows undo and leaves nothing behind", async ({
  skip,
}) => {
  skip(!hasTmux(), "tmux is not installed");
  const { home, project, temp, env } = machineWithTemp();
  const homeBefore = readdirSync(home, { recursive: true });
  const demo = await openTerminal({ command: [process.execPath, DEMO], cwd: project, env, rows: 100 });
  onTestFinished(demo.close);
  async function send(text: string): Promise<void> {
    await demo.type(text);
    await demo.press("Enter");
  }

  await demo.waitFor("scripted model", "Carry out this plan?", "Enter confirm");
  await demo.press("2");
  await demo.waitFor(
    "You approved the plan",
    "item.quantity",
    "fail 0",
    "Dangerous",
    "2 exist nowhere else",
    "Enter confirm",
  );
  await demo.press("Enter");
  await demo.waitFor("Nothing was deleted", "the model is scripted · Ready");
  await send("again");
  await demo.waitFor("here it is again", "Enter confirm");
  await demo.press("1");
  await demo.waitFor("The folder is gone", "/permissions undo last", "· Ready");
  await send("/permissions undo last");
  await demo.waitFor("Restore these files?", "Enter confirm");
  await demo.press("1");
  await demo.waitFor("Restored 4 files");
  await send("!cat src/legacy/migration-notes.md");
  await demo.waitFor("A whole afternoon's notes");
  await send("/quit");
  // tmux does not always print its own last line, and if it does, that may scroll ours off the screen.
  await expect.poll(() => demo.tmux("display-message", "-p", "#{pane_dead}"), { timeout: 60_000 }).toContain("1");
  expect(await demo.tmux("capture-pane", "-p", "-J", "-S", "-")).toContain("The demo's files are removed");
  expect([readdirSync(temp), readdirSync(project), readdirSync(home, { recursive: true })]).toEqual([
    [],
    [],
    homeBefore,
  ]);
});

test("in Auto the demo's delete is refused, and can be approved", async ({ skip }) => {
  skip(!hasTmux(), "tmux is not installed");
  const { project, env } = machineWithTemp();
  const demo = await openTerminal({ command: [process.execPath, DEMO], cwd: project, env });
  onTestFinished(demo.close);
  await demo.waitFor("Carry out this plan?", "Enter confirm");
  await demo.press("5");
  await demo.waitFor("Auto never loses", "· Ready");
  await demo.press("M-a");
  await demo.waitFor("Dangerous", "Enter confirm");
  await demo.press("1");
  expect(await demo.waitFor("The folder is gone")).toContain("/permissions undo last");
});

test("without a terminal the demo says so", () => {
  const { status, stderr } = spawnSync(process.execPath, [DEMO], { encoding: "utf8" });
  expect([status, stderr]).toEqual([1, expect.stringContaining("Run it in a terminal")]);
});

test("the picture is of the real dialog, and holds no path", async ({ skip }) => {
  skip(!hasTmux(), "tmux is not installed");
  const { root, temp, env } = machineWithTemp();
  const file = join(root, "dialog.svg");
  await promisify(execFile)(process.execPath, [join(import.meta.dirname, "picture.ts"), file], { env });
  const svg = readFileSync(file, "utf8");
  expect(svg).toContain(">src/legacy/migration-notes.md<");
  for (const path of [REPOSITORY, "piexis-demo", "/tmp"]) expect(svg).not.toContain(path);
  expect(readdirSync(temp)).toEqual([]);
});
