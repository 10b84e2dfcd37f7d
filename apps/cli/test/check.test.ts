import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { bash, jsonLines, openMachine } from "./program.ts";

const line = (command: string) => JSON.stringify(bash(command));

test("explains what a command would lose, and runs and writes nothing", () => {
  const { piexis, project, env } = openMachine();
  const { code, stdout } = piexis(["check", "--", "rm", "-rf", "src"]);
  expect(code).toBe(0);
  expect(stdout).toMatch(/^ask \(floor, in Manual mode\)\n.*1 exists nowhere else: src\/wip\.ts/);
  expect(existsSync(`${project}/src/wip.ts`)).toBe(true);
  expect(existsSync(env.PIEXIS_HOME)).toBe(false);
});

test.for<[string[], string, number]>([
  [[], "ls", 0],
  [[], "git push", 3],
  [["--mode", "plan"], "touch a", 4],
  [["--profile", "locked"], "git commit -m a", 4],
])("--exit-code with %j gives `%s` the code %i", ([flags, command, code]) => {
  expect(openMachine().piexis(["check", "--exit-code", ...flags, "--", command]).code).toBe(code);
});

test.for<[string[], string]>([
  [[], "Give a command to judge"],
  [["--mode", "fast", "--", "ls"], '"fast" is not a mode. Choose from default,'],
  [["--profile", "lax", "--", "ls"], '"lax" is not a profile. Choose from standard,'],
  [["--jsno", "--", "ls"], "Unknown option '--jsno'.\n"],
  [["--batch", "ls"], "takes no command"],
])("%j is bad usage", ([args, message]) => {
  const { code, stdout, stderr } = openMachine().piexis(["check", ...args]);
  expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
  expect(stderr).toContain(message);
});

test("paths start at the current directory, and control characters stay text", () => {
  const { stdout } = openMachine().piexis(["check", "--", "cat wip.ts 'a\u001b[2J'"], { after: "cd src" });
  expect(stdout).toContain("read src/wip.ts");
  expect(stdout).toContain("src/a\\u{1b}[2J");
  expect(stdout).not.toContain("\u001b");
});

test("a deleted current directory is named as the cause", () => {
  const { code, stderr } = openMachine().piexis(["check", "--", "ls"], { after: "mkdir a; cd a; rmdir ../a" });
  expect(code).toBe(1);
  expect(stderr).toContain("The current directory no longer exists.");
});

test("a batch gives one decision for each line, and a deny for a bad one", () => {
  const lines = [`\uFEFF${line("ls")}`, "", "{oops", "null", '{"tool":"bash"}', line("cat .env"), line("npm test")];
  const { code, stdout } = openMachine().piexis(["check", "--batch", "--mode", "auto"], { input: lines.join("\r\n") });
  expect(code).toBe(0);
  expect(jsonLines(stdout)).toMatchObject([
    { verdict: "allow", level: "read" },
    { verdict: "deny", reason: expect.stringContaining("line 3") },
    { verdict: "deny", reason: expect.stringContaining("line 4") },
    { verdict: "deny", reason: expect.stringContaining('needs "input"') },
    { verdict: "deny", level: "restricted" },
    { verdict: "allow", level: "local" },
  ]);
});

test("a line of a batch cannot declare its own effects", () => {
  const input = JSON.stringify({ ...bash("cat .env"), about: { kind: "declared", actions: [] } });
  expect(jsonLines(openMachine().piexis(["check", "--batch"], { input }).stdout)).toMatchObject([{ verdict: "ask" }]);
});

test("a long word is not repeated whole for each effect", () => {
  const input = line(`grep ${"a".repeat(500_000)} f{1..100}`);
  const { stdout } = openMachine().piexis(["check", "--batch"], { input });
  expect(jsonLines(stdout)).toMatchObject([{ verdict: "allow", effects: { length: 100 } }]);
  expect(stdout.length).toBeLessThan(input.length);
});
