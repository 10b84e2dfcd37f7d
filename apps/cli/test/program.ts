import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { createFixture, type Machine } from "@piexis/testing";
import { onTestFinished } from "vitest";

const PROGRAM = resolve(import.meta.dirname, "../src/piexis.ts");

interface Setting {
  readonly input?: string;
  /** Shell text that runs first, in the program's own process. */
  readonly after?: string;
}

/** A throw-away machine, and `piexis` in its project. */
export function openMachine() {
  const machine: Machine = createFixture();
  onTestFinished(machine.remove);
  function piexis(args: readonly string[], { input = "", after = ":" }: Setting = {}) {
    const line = ["-c", `${after}; exec "$@"`, "sh", process.execPath, PROGRAM, ...args];
    const options = { cwd: machine.project, env: machine.env, input, timeout: 100_000, maxBuffer: 2 ** 28 };
    const { status, stdout, stderr } = spawnSync("sh", line, { ...options, encoding: "utf8" });
    return { code: status, stdout, stderr };
  }
  return { ...machine, piexis };
}

export const bash = (command: string) => ({ tool: "bash", input: { command } });

export const jsonLines = (text: string): unknown[] =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line): unknown => JSON.parse(line));
