// Every way to get Piexis, each from a fresh clone of the checkout as it stands.
import { existsSync, globSync, mkdirSync, readdirSync, rmSync, statSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  blocksIn,
  createMachine,
  type ModelRequest,
  PI_CLI,
  prepareHome,
  promisedBy,
  REPOSITORY,
  scriptedWorker,
  startProvider,
  writeTree,
} from "@piexis/testing";
import { build, type Format } from "esbuild";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { readWorkspace } from "../src/workspace.ts";
import { CONSUMER, NEEDS_EVERY_PART, REVIEWS_WITHOUT_SDKS } from "./consumer.ts";
import { newUser, OWN_ENV, run, serveRepository, serveReviewer, snapshot } from "./support.ts";

/** A cold package cache on a slow line. */
const DOWNLOAD_MS = 600_000;
/** For core and for the extension, with all that they install. On a disk, whole blocks add a third. */
const MAX_MEGABYTES = 20;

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

/** Installs `source` into a new Pi, and has its agent lose nothing, try to lose work, delegate a task, and be reviewed. */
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
  const results = [...toolResults];
  const reviewer = await serveReviewer();
  for (const provider of ["openai", "anthropic"]) {
    const classifier = { provider, model: "small", baseUrl: reviewer.url };
    writeTree(user.env.PIEXIS_HOME, { "config.json": JSON.stringify({ classifier }) });
    const reviewed = await user.pi({ args: ["--permission-mode", "auto"], script: [bash(`touch ~/${provider}`)] });
    results.push(...reviewed.toolResults);
  }
  return {
    notices,
    reviews: reviewer.paths,
    results: results.map(({ isError, text }) => (isError ? text : "ran")),
    files: ["allowed", "notes", "delegated"].filter(user.has),
  };
}

const GATED = {
  notices: [/^ask \(floor/, /deny +`x`/, /deny +bash rm -rf notes/, /^6 tool calls/].map((text) =>
    expect.stringMatching(text),
  ),
  results: ["ran", "ran", expect.stringMatching(/denied/i), "ran", "ran", "ran", "ran", "ran"],
  reviews: ["/chat/completions", "/v1/messages"],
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

  test("the packed example runs from node_modules", async () => {
    const { project, env } = newUser();
    const { url } = await serveReviewer();
    const example = join(app, "node_modules/@piexis/core/examples/agent.js");
    const options = { cwd: project, env: { ...env, OPENAI_API_KEY: "unused", OPENAI_BASE_URL: url } };
    expect(await run([process.execPath, example, "small", "Say something."], options)).toContain("Asked for.");
  });

  /** An empty project in which a page's own install line has run. */
  async function follow(page: string) {
    const user = newUser();
    const folder = join(user.root, "empty");
    writeTree(folder, { "package.json": "{}" });
    const [, line] = /^npm install (.*\.tgz.*)$/m.exec(blocksIn(join(clone, page), "sh").join("")) ?? [];
    const install = `npm install --no-audit --no-fund --prefer-offline ${line?.replaceAll("/tmp/piexis", packed)}`;
    await run(["bash", "-c", install], { cwd: folder });
    const [example = ""] = blocksIn(join(clone, page), "[jt]s");
    writeTree(folder, { "example.mts": example });
    const env = { ...user.env, TMPDIR: join(user.root, "workspace") };
    const node = (file: string, { args = [] as string[], cwd = user.project, input = "", ...more } = {}) =>
      run([process.execPath, join(folder, file), ...args], { cwd, env: { ...env, ...more }, input });
    const [printed] = blocksIn(join(clone, page), "text");
    return { ...user, folder, node, example, printed };
  }

  function megabytesIn(folder: string): number {
    const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
    return names.reduce((sum, name) => sum + statSync(join(folder, name)).size, 0) / 1e6;
  }

  async function bundle(folder: string, entry: string, format: Format, external = ["sh-syntax"], banner = "") {
    const outfile = format === "esm" ? "bundle.mjs" : "bundle.cjs";
    const options = { bundle: true, platform: "node", logLevel: "error", banner: { js: banner } } as const;
    await build({ ...options, absWorkingDir: folder, entryPoints: [entry], format, external, outfile });
    return outfile;
  }

  describe("in an empty project, by its own page", { timeout: DOWNLOAD_MS }, () => {
    const GUIDE = "docs/embedding.md";

    test("the guide's first example runs as written, also as a bundle, and needs no SDK", async () => {
      const { folder, node, example } = await follow(GUIDE);
      expect(example).toContain("gate.run(");
      expect(await node("example.mts", { cwd: folder })).toBe(promisedBy(example));
      expect(megabytesIn(folder)).toBeLessThan(MAX_MEGABYTES);

      const [, banner] = /--banner:js='(.*)'/.exec(blocksIn(join(clone, GUIDE), "sh").join("")) ?? [];
      expect(await node(await bundle(folder, "example.mts", "esm", undefined, banner))).toBe(promisedBy(example));

      writeTree(folder, { "review.mjs": REVIEWS_WITHOUT_SDKS });
      expect(await node("review.mjs")).toMatch(/deny.*`npm install openai`.*\ndeny.*`npm install @anthropic-ai\/sdk`/);
    });

    test("core", async () => {
      const { node, example, has } = await follow("packages/core/README.md");
      expect([await node("example.mts"), has("dist"), has("notes")]).toEqual([promisedBy(example), false, true]);
    });

    test("grants", async () => {
      const { node, printed } = await follow("packages/grants/README.md");
      expect(await node("example.mts")).toBe(printed);
    });

    test("path-policy", async () => {
      const { node } = await follow("packages/path-policy/README.md");
      expect(await node("example.mts")).toMatch(/^Leave out: \.env\nExists nowhere else: .*notes\/ideas\.md/);
    });

    test("classifier", async () => {
      const { node } = await follow("packages/classifier/README.md");
      const env = { ANTHROPIC_API_KEY: "unused", ANTHROPIC_BASE_URL: (await serveReviewer()).url };
      expect(await node("example.mts", { args: ["Push it.", "git push"], ...env })).toBe("allow: Asked for.\n");
    });

    test("shell-analyzer, whose bundles give the same effects or name the part that is missing", async () => {
      const { folder, node, printed, write } = await follow("packages/shell-analyzer/README.md");
      expect(await node("example.mts")).toBe(printed);

      write(NEEDS_EVERY_PART.files);
      writeTree(folder, { "main.mjs": NEEDS_EVERY_PART.program });
      const effects = await node("main.mjs");
      expect(effects).not.toContain("opaque");
      for (const format of ["esm", "cjs"] as const)
        expect(await node(await bundle(folder, "main.mjs", format))).toBe(effects);

      expect(await node(await bundle(folder, "main.mjs", "esm", []))).toContain("Keep sh-syntax external");

      const broken = await bundle(folder, "main.mjs", "esm");
      rmSync(join(folder, "node_modules"), { recursive: true });
      expect(await node(broken)).toMatch(/opaque.*cannot load its second parser, sh-syntax/);
    });

    test("worker-broker", async () => {
      const { folder, node, home, env, has } = await follow("apps/worker-broker/README.md");
      const steps = [{ name: "worker_write", args: { path: "src/retry.ts", content: "" } }];
      const provider = await startProvider({ models: { worker: scriptedWorker({ "Add retries": steps }) } });
      onTestFinished(provider.close);
      const pi = prepareHome(join(home, ".pi"), { provider });
      symlinkSync(PI_CLI, join(folder, "pi"));
      const more = { ...pi.env, ...env, PATH: folder + delimiter + env.PATH };
      await node("example.mts", { args: ["scripted/worker", "Add retries"], input: "y\n", ...more });
      expect(has("src/retry.ts")).toBe(true);
    });

    test("cli", async () => {
      const { node } = await follow("apps/cli/README.md");
      expect(await node("node_modules/.bin/piexis", { args: ["check", "--", "rm -rf src"] })).toContain("src/wip.ts");
    });

    test("pi-extension", async () => {
      const { folder } = await follow("apps/pi-extension/README.md");
      expect(megabytesIn(folder)).toBeLessThan(MAX_MEGABYTES);
      expect(await workIn(join(folder, "node_modules/@piexis/pi-extension"))).toEqual(GATED);
    });
  });
});
