import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync } from "node:fs";
import { createGate } from "@piexis/core";
import { expect, test } from "vitest";
import { bash, jsonLines, openMachine } from "./program.ts";

async function withHistory() {
  const machine = openMachine();
  const { project, home, env } = machine;
  const gate = await createGate({ workspace: project, env, mode: "auto" });
  for (const command of ["ls", "cat .env", "echo '\u001b[2J'"]) await gate.authorize(bash(command));
  await (await createGate({ workspace: `${home}/other-project`, env })).authorize(bash("pwd"));
  return machine;
}

test("shows this project's decisions, oldest first, as plain text", async () => {
  const { stdout } = (await withHistory()).piexis(["log"]);
  expect(stdout.replace(/^[\d-]+ [\d:]+ +/gm, "")).toBe(
    "allow bash ls (mode)\ndeny  bash cat .env (floor)\nallow bash echo '\\u{1b}[2J' (mode)\n",
  );
});

test("filters by number, verdict and project", async () => {
  const { piexis } = await withHistory();
  const shown = (...flags: string[]) => jsonLines(piexis(["log", "--json", ...flags]).stdout);
  expect(shown("--verdict", "deny")).toMatchObject([{ call: "cat .env" }]);
  expect(shown("--all", "-n", "1")).toMatchObject([{ call: "pwd" }]);
  expect(shown("--all", "-n", "0")).toHaveLength(4);
});

test("skips and counts damaged lines", async () => {
  const { piexis, env } = await withHistory();
  appendFileSync(`${env.PIEXIS_HOME}/audit.jsonl`, 'null\n{"type":"decision","time":"now"}\n{"version":1,"ti');
  const { code, stdout, stderr } = piexis(["log", "--all"]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "piexis: 3 damaged lines skipped.\n" });
  expect(stdout.trimEnd().split("\n")).toHaveLength(4);
});

test("says so if there is no log, or a FIFO in its place", () => {
  const { piexis, env } = openMachine();
  expect(piexis(["log"])).toMatchObject({ code: 0, stdout: "", stderr: expect.stringContaining("no such entries") });
  mkdirSync(env.PIEXIS_HOME);
  execFileSync("mkfifo", [`${env.PIEXIS_HOME}/audit.jsonl`]);
  expect(piexis(["log"])).toMatchObject({ code: 1, stderr: expect.stringContaining("is not a regular file") });
});

test.for<[string[], string]>([
  [["-n", "ten"], 'takes a whole number, not "ten"'],
  [["--verdict", "denied"], "Choose from allow, ask, deny"],
  [["today"], "takes no arguments"],
])("%j is bad usage", ([args, message]) => {
  expect(openMachine().piexis(["log", ...args])).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

test("names modes as the footer does, and keeps their names in code for programs", async () => {
  const { project, env, piexis } = openMachine();
  (await createGate({ workspace: project, env })).observe({ type: "mode", mode: "acceptEdits" });
  expect(piexis(["log"]).stdout).toContain("mode: Manual -> Accept Edits");
  expect(jsonLines(piexis(["log", "--json"]).stdout)).toMatchObject([{ change: "default -> acceptEdits" }]);
});
