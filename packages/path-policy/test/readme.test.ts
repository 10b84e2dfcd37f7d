import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { bare, commit } from "./setup.ts";

test("the README's example names the credentials and the unsaved work", () => {
  const machine = bare();
  machine.git("init", "-q");
  commit(machine, { ".gitignore": ".env\n", "saved.ts": "" });
  machine.write({ ".env": "", "draft.md": "" });
  const [, code = ""] =
    /^```ts\n(.*?)^```$/ms.exec(readFileSync(new URL("../README.md", import.meta.url), "utf8")) ?? [];
  const input = code.replace("@piexis/path-policy", new URL("../src/index.ts", import.meta.url).href);
  const { project: cwd, env } = machine;
  const output = execFileSync(process.execPath, ["--input-type=module-typescript"], { cwd, env, input });
  expect(output.toString()).toBe("Leave out: .env\nExists nowhere else: .env, draft.md\n");
});
