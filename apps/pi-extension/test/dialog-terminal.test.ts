import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { bash, setUp, write } from "./support.ts";
import { needTmux, openPi, placesOn, READY } from "./terminal.ts";

needTmux();

const GO = ["go"];
const ONE_LINER = bash("python3 -c 'import shop; shop.sync()'");

test("Down and Enter give the narrow grant, or nothing where there is none", async () => {
  const machine = setUp();
  const script = [write("src/a.ts"), write("src/b.ts"), ONE_LINER, bash("touch made.txt"), "Over"];
  const pi = await openPi(machine, { script, args: GO });
  expect(placesOn(await pi.waitFor(READY))).toEqual([
    "→ Allow once",
    "  Allow for this session: writing anything in ./src",
    "  Deny once",
    "  More choices…",
  ]);
  await pi.press("Down", "Enter");
  expect(await pi.waitFor("import shop", READY)).not.toContain("all Bash");
  await pi.press("Down", "Enter");
  await pi.waitFor("2 → (no narrow grant");
  await pi.press("Down", "Enter");
  await pi.waitFor("It creates made.txt", READY);
  await pi.press("Down", "Down", "Enter");
  await pi.waitFor("Over");
  expect([machine.has("src/b.ts"), machine.has("made.txt")]).toEqual([true, false]);
});

test("numbers answer, but not as the start of a message", async () => {
  const machine = setUp();
  const pi = await openPi(machine, { script: ["a", "b", "c"].map((name) => bash(`touch ${name}.txt`)), args: GO });
  await pi.waitFor("It creates a.txt", READY);
  await pi.press("1");
  await pi.waitFor("It creates b.txt", READY);
  for (const message of ["2 more things", "11", "42"]) {
    await pi.type(message);
    await pi.waitFor("Typing does not answer");
    await pi.press("1", "Enter", "Up");
    await pi.waitFor(READY);
  }
  await pi.press("3");
  await pi.waitFor("It creates c.txt", READY);
  expect([machine.has("a.txt"), machine.has("b.txt")]).toEqual([true, false]);
});

test("all of Bash has the last place, and asks again, starting on No", async () => {
  const machine = setUp();
  const pi = await openPi(machine, { script: [bash("touch a.txt"), bash("touch b.txt"), "Over"], args: GO });
  for (const answer of ["Enter", "1"]) {
    await pi.waitFor("It creates a.txt", READY);
    await pi.press("4");
    await pi.waitFor("0   Allow for this session: all Bash");
    await pi.press("0");
    await pi.waitFor("Allow all Bash commands for this session?", "3 → No", READY);
    expect(machine.has("a.txt")).toBe(false);
    await pi.press(answer);
  }
  await pi.waitFor("Over");
  expect(machine.has("b.txt")).toBe(true);
});

test("a write of 60 lines takes four pages, with each line once and the choices on each", async () => {
  const lines = Array.from({ length: 60 }, (_, index) => `const row${index} = ${index};`);
  const pi = await openPi(setUp(), { script: [write("src/rows.ts", lines.join("\n"))], args: GO });
  const seen: string[] = [];
  for (const page of [1, 2, 3, 4]) {
    const screen = await pi.waitFor(`page ${page} of 4`, "write src/rows.ts", "3   Deny once", READY);
    seen.push(...Array.from(screen.matchAll(/^ \+ (.*;)/gm), ([, line = ""]) => line));
    await pi.press("Right");
  }
  expect(seen).toEqual(lines);
});

test("a search that would open .env looks calm, and Enter runs it without", async () => {
  const pi = await openPi(setUp(), { script: [bash("grep -r -e signin -e API_KEY ."), "Over"], args: GO });
  expect(await pi.waitFor("2 → Allow once, without .env", READY)).not.toMatch(/Dangerous|━/);
  await pi.press("Enter");
  await pi.waitFor("Over");
  expect(pi.sent()).toMatch(/signin = 1.*without the files named \.env/);
  expect(pi.sent()).not.toContain("API_KEY=");
});

describe("calling the user", () => {
  /** What Pi writes to the terminal from the prompt on, until the screen shows `until`. */
  async function outputOf(config: object, options: Parameters<typeof openPi>[1], until: string) {
    const machine = setUp();
    machine.config(config);
    const pi = await openPi(machine, options);
    await pi.waitFor("Ready");
    const file = join(machine.root, "output");
    await pi.tmux("pipe-pane", `cat > '${file}'`);
    await pi.type("go");
    await pi.press("Enter");
    await expect.poll(() => readFileSync(file, "utf8"), { timeout: 60_000 }).toContain(until);
    return () => readFileSync(file, "utf8");
  }

  /** The same byte also ends other commands to the terminal. */
  const bellsIn = (output: string) =>
    // oxlint-disable-next-line no-control-regex
    output.replace(/\x1b[\]_][^\x07\x1b]*(?:\x07|\x1b\\)/g, "").split("\x07").length - 1;

  test.for([
    [{}, 1, false],
    [{ alert: "notification" }, 1, true],
    [{ alert: "off" }, 0, false],
  ] as const)("a dialog with %j", async ([config, bells, notifies]) => {
    const output = (await outputOf(config, { script: [bash("touch made.txt")] }, READY))();
    expect([bellsIn(output), output.includes("]777;notify;Pi;Piexis is waiting")]).toEqual([bells, notifies]);
  });

  test("Auto rings when it stops the run, and not for each denial", async () => {
    const script = Array.from({ length: 8 }, () => bash("git reset --hard"));
    const output = await outputOf({}, { script, args: ["--permission-mode", "auto"] }, "stopped this run");
    await expect.poll(() => bellsIn(output())).toBe(1);
  });
});
