import { execFile } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { PI_CLI, saveReadmeExample } from "@piexis/testing";
import { expect, test } from "vitest";
import { setUp, write } from "./support.ts";

test("the README's program delegates a task, shows it and applies it", async () => {
  const m = await setUp({ workers: { "Add retries": [write("src/retry.ts", "retry\n"), write("README.md")] } });
  const bin = join(m.root, "programs");
  mkdirSync(bin);
  symlinkSync(PI_CLI, join(bin, "pi"));
  const args = [saveReadmeExample(join(import.meta.dirname, ".."), m.root), "scripted/worker", "Add retries"];
  const env = { ...m.env, PATH: [bin, m.env.PATH].join(delimiter) };
  const running = promisify(execFile)(process.execPath, args, { cwd: m.project, env });
  running.child.stdout?.on("data", (text: string) => text.includes("Apply it?") && running.child.stdin?.end("y\n"));

  expect((await running).stdout).toMatch(/\+retry[^]*Applied task \w+: 1 file changed/);
  expect(m.text("src/retry.ts")).toBe("retry\n");
});
