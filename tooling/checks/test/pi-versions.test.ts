// The other tests run on the oldest Pi that is supported. These take the one before it, and the newest, from the registry.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createMachine, prepareHome, REPOSITORY, writeTree } from "@piexis/testing";
import { afterAll, beforeAll, expect, test } from "vitest";
import { newUser, run } from "./support.ts";

const PI = "@earendil-works/pi-coding-agent";
const REFUSAL = "Piexis needs Pi 1.11.0 or newer, and this is Pi 1.10.0";
const BUILT = join(REPOSITORY, "apps/pi-extension");
const shared = createMachine();
const cliOf = (version: string) => join(shared.root, version, "node_modules/.bin/pi");

beforeAll(async () => {
  for (const version of ["1.10.0", "latest"]) {
    const options = ["--prefix", join(shared.root, version), "--ignore-scripts", "--no-audit", "--no-fund"];
    await run(["npm", "install", ...options, `${PI}@${version}`], { cwd: shared.root });
  }
}, 600_000);
afterAll(shared.remove);

const overwrite = { name: "write", args: { path: "@~/.bashrc", content: "changed\n" } };
const bashrcOf = ({ home }: { home: string }) => readFileSync(join(home, ".bashrc"), "utf8");

test("by itself, the older Pi drops the `@`", async () => {
  const user = newUser();
  await user.pi({ cli: cliOf("1.10.0"), script: [overwrite] });
  expect(bashrcOf(user)).toBe("changed\n");
});

test.for([
  ["rpc", REPOSITORY],
  ["print", BUILT],
] as const)("the older Pi does not start in %s mode with %s", async ([mode, source]) => {
  const result = await newUser().pi({ cli: cliOf("1.10.0"), mode, extensions: [source], script: [overwrite] });
  expect(result).toMatchObject({ exitCode: 1, requests: [], stderr: expect.stringContaining(REFUSAL) });
});

test("an older Pi that loads Piexis while it is running runs no more tools", async () => {
  const user = newUser();
  const reload = 'export default (pi) => pi.registerCommand("again", { handler: (_args, ctx) => ctx.reload() });';
  writeTree(user.root, { "reload.mjs": reload });
  const { toolResults } = await user.pi({
    cli: cliOf("1.10.0"),
    extensions: [join(user.root, "reload.mjs")],
    prompt: [() => user.piInstall(REPOSITORY), "/again", "go"],
    script: [overwrite],
  });
  expect(toolResults).toMatchObject([{ isError: true, text: expect.stringContaining(REFUSAL) }]);
  expect(bashrcOf(user)).not.toBe("changed\n");
});

test("the older Pi does not start as a worker", () => {
  const { project, root } = newUser();
  const args = [cliOf("1.10.0"), "--print", "-e", join(REPOSITORY, "apps/worker-broker/src/worker/guard.ts")];
  const options = { cwd: project, env: prepareHome(root).env, input: "go", encoding: "utf8" } as const;
  expect(spawnSync(process.execPath, args, options)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(REFUSAL),
  });
});

test("the newest Pi is gated, and opens the path that was judged", async () => {
  const user = newUser();
  const { toolResults } = await user.pi({
    cli: cliOf("latest"),
    extensions: [REPOSITORY],
    args: ["--permission-mode", "acceptEdits"],
    script: [overwrite, { name: "bash", args: { command: "rm -rf notes" } }],
  });
  expect(toolResults.map(({ isError }) => isError)).toEqual([false, true]);
  expect([user.has("@~/.bashrc"), user.has("notes")]).toEqual([true, true]);
  expect(bashrcOf(user)).not.toBe("changed\n");
});
