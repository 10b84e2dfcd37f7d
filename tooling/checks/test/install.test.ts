// Every way to get Piexis, each from a fresh clone of the checkout as it stands.
import { existsSync, globSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createMachine, type ModelRequest, REPOSITORY, scriptedWorker, writeTree } from "@piexis/testing";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { readWorkspace } from "../src/workspace.ts";
import { CONSUMER } from "./consumer.ts";
import { newUser, OWN_ENV, run, serveRepository, snapshot } from "./support.ts";

/** A cold package cache on a slow line. */
const DOWNLOAD_MS = 600_000;

const shared = createMachine();
const bare = join(shared.root, "piexis.git");
const clone = join(shared.root, "a clone");
const pnpm = join(clone, "tooling/pnpm");
const tool = (name: string) => join(clone, "node_modules/.bin", name);
const { published } = readWorkspace(REPOSITORY);

beforeAll(async () => {
  await snapshot(bare, shared);
  await run(["git", "clone", "-q", bare, clone], { cwd: shared.root, env: shared.env });
  await run([pnpm, "build"], { cwd: clone });
}, DOWNLOAD_MS);
afterAll(shared.remove);

const bash = (command: string) => ({ name: "bash", args: { command } });
/** Only a read if both languages' parsers load. */
const NEEDS_PARSERS = "true || python3 -c 'print(1)' || node -p 1";
const lastTask = ({ messages }: ModelRequest) => [...JSON.stringify(messages).matchAll(/Task (\w{6}) is/g)].at(-1)?.[1];

/** Installs `source` into a new Pi, and has its agent lose nothing, try to lose work, and delegate a task. */
async function workIn(source: string) {
  const user = newUser();
  await user.piInstall(source);
  writeTree(user.env.PIEXIS_HOME, { "config.json": JSON.stringify({ background: { models: ["scripted/worker"] } }) });
  const { toolResults } = await user.pi({
    args: ["--permission-mode", "acceptEdits"],
    script: [
      bash("touch $(echo allowed)"),
      bash(NEEDS_PARSERS),
      bash("rm -rf notes"),
      { name: "background_task", args: { task: "job", model: "scripted/worker" } },
      (request) => ({ name: "task_status", args: { id: lastTask(request), waitSeconds: 60 } }),
      (request) => ({ name: "task_apply", args: { id: lastTask(request) } }),
    ],
    models: { worker: scriptedWorker({ job: [{ name: "worker_write", args: { path: "delegated", content: "" } }] }) },
    onDialog: ({ title, options }) =>
      options?.find((option) => option.startsWith(/rm -rf notes|print\(1\)/.test(title) ? "Deny once" : "Allow once")),
  });
  const { notices } = await user.pi({
    prompt: ["check rm -rf notes", "rules add deny --command x", "log", "replay"].map((line) => `/permissions ${line}`),
  });
  return {
    notices,
    results: toolResults.map(({ isError, text }) => (isError ? text : "ran")),
    files: ["allowed", "notes", "delegated"].filter(user.has),
  };
}

const GATED = {
  notices: [/^ask \(floor/, /deny +`x`/, /deny +bash rm -rf notes/, /^6 tool calls/].map((text) =>
    expect.stringMatching(text),
  ),
  results: ["ran", "ran", expect.stringMatching(/denied/i), "ran", "ran", "ran"],
  files: ["allowed", "notes", "delegated"],
};

test("Pi installs it from a Git URL", { timeout: DOWNLOAD_MS }, async () => {
  expect(await workIn(await serveRepository(bare))).toEqual(GATED);
});

describe("in a clone", () => {
  test("Pi installs it from the folder", async () => {
    expect(await workIn(clone)).toEqual(GATED);
  });

  test("`tooling/pnpm piexis` keeps the caller's folder, arguments and streams", async () => {
    const { project, env } = newUser();
    const name = `it's "$HOME" \`x\` \\ * é\n--`;
    const options = { cwd: project, env: { ...OWN_ENV, PIEXIS_HOME: env.PIEXIS_HOME } };
    const one = await run([pnpm, "piexis", "check", "--json", "--", "cat", "--", name], options);
    expect(JSON.parse(one)).toMatchObject({ effects: [{ kind: "read", path: join(project, name) }] });

    const input = JSON.stringify({ tool: "read", input: { path: "README.md" } });
    const batch = await run([pnpm, "piexis", "check", "--batch"], { ...options, input });
    expect(JSON.parse(batch)).toMatchObject({ effects: [{ path: join(project, "README.md") }] });
  });

  test("plain Node imports each built library", async () => {
    const entries = globSync("{packages/*,apps/worker-broker}/dist/index.js", { cwd: clone });
    const input = entries.map((entry) => `import "${pathToFileURL(join(clone, entry)).href}";`).join("");
    await run([process.execPath, "--input-type=module"], { cwd: shared.project, env: shared.env, input });
    expect(entries).toHaveLength(7);
  });
});

describe("as tarballs", () => {
  const packed = join(shared.root, "tarballs");
  const app = join(shared.root, "app");
  const tarball = (name: string, version = "") => join(packed, `${name.slice(1).replace("/", "-")}-${version}.tgz`);

  beforeAll(async () => {
    mkdirSync(packed);
    await run([pnpm, "release:pack", packed], { cwd: clone });
    const compilerOptions = { module: "nodenext", strict: true, resolveJsonModule: true, types: ["node"] };
    writeTree(app, {
      "package.json": JSON.stringify({ type: "module" }),
      "tsconfig.json": JSON.stringify({
        compilerOptions: { ...compilerOptions, typeRoots: [join(clone, "node_modules/@types")] },
      }),
      "main.ts": CONSUMER,
    });
    const tarballs = readdirSync(packed).map((name) => join(packed, name));
    await run(["npm", "install", "--no-audit", "--no-fund", "--ignore-scripts", ...tarballs], { cwd: app });
  }, DOWNLOAD_MS);

  test.concurrent.for(published)("$manifest.name packs cleanly", async ({ folder, manifest }, { expect }) => {
    const file = tarball(manifest.name, manifest.version);
    const listing = await run(["tar", "-tzf", file], { cwd: packed });
    const files = listing
      .trim()
      .replaceAll(/^package\//gm, "")
      .split("\n");
    // A `.cjs` file at the top loads a library on first use. The first changelog is written with the first version.
    const changelog = manifest.version === "0.0.0" ? [] : ["CHANGELOG.md"];
    expect(
      files.filter((name) => !/^(?:dist|examples|schemas|prompts|skills|themes)\/|^\w+\.cjs$/.test(name)).toSorted(),
    ).toEqual([...changelog, "LICENSE", "README.md", "package.json"]);
    expect(files.filter((name) => /\.test[.-]|\/(?:tests?|fixtures?)\/|\.(?:map|jsonl)$/.test(name))).toEqual([]);

    await run([tool("publint"), "--strict", file], { cwd: packed });
    if (existsSync(join(clone, folder, "dist/index.js")))
      await run([tool("attw"), "--profile", "esm-only", "--no-definitely-typed", file], { cwd: packed });
  });

  test("a program compiles against the libraries and runs", async () => {
    const { project, home, env } = newUser();
    await run([tool("tsc")], { cwd: app });
    const said = await run([process.execPath, join(app, "main.js"), project, home], { cwd: project, env });
    expect(JSON.parse(said)).toEqual({
      effects: ["delete /shop/build/**"],
      credential: expect.stringContaining("environment"),
      rules: [{ action: "deny", command: "ls *" }],
      schema: expect.stringContaining("json-schema"),
      review: "deny",
      verdicts: ["allow", "deny", "deny"],
      redacted: expect.not.stringContaining("0123456789abcdef"),
      broker: ["function", "function"],
    });
  });

  test("the CLI uses its parsers and a config.json", async () => {
    const { project, env } = newUser();
    const piexis = (...args: string[]) => run([join(app, "node_modules/.bin/piexis"), ...args], { cwd: project, env });
    const check = async () =>
      JSON.parse(await piexis("check", "--json", "--", `touch $(echo new); ${NEEDS_PARSERS}`)) as unknown;
    expect(await check()).toMatchObject({ verdict: "ask" });
    writeTree(env.PIEXIS_HOME, { "config.json": '{ "mode": "acceptEdits", /* A comment. */ }' });
    expect(await check()).toMatchObject({ verdict: "allow" });

    const cli = published.find(({ manifest }) => manifest.name === "@piexis/cli");
    expect(await piexis("--version")).toBe(`${cli?.manifest.version}\n`);
  });

  test("Pi loads the extension", async () => {
    expect(await workIn(join(app, "node_modules/@piexis/pi-extension"))).toEqual(GATED);
  });
});
