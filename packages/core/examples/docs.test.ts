import { execFile } from "node:child_process";
import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { blocksIn, createFixture, type Machine, promisedBy, REPOSITORY, startProvider } from "@piexis/testing";
import { expect, onTestFinished, test } from "vitest";
import { createGate } from "../src/index.ts";

const SOURCE = new URL("../src/", import.meta.url).href;
const GUIDE = "docs/embedding.md";

function fixture(): Machine {
  const machine = createFixture();
  onTestFinished(machine.remove);
  return machine;
}

async function run(code: string, { root, project, env }: Machine, ...args: string[]): Promise<string> {
  const file = join(root, "example.mts");
  symlinkSync(join(import.meta.dirname, "../node_modules"), join(root, "node_modules"));
  writeFileSync(
    file,
    code.replaceAll(/@piexis\/core(?:\/([\w/]+))?/g, (_, entry = "index") => `${SOURCE}${entry}.ts`),
  );
  const options = { cwd: project, env: { ...env, TMPDIR: join(root, "workspace") } };
  return (await promisify(execFile)(process.execPath, [file, ...args], options)).stdout;
}

const examples = ["packages/core/README.md", GUIDE].flatMap((page) =>
  blocksIn(join(REPOSITORY, page), "ts").map((code, index) => ({ page, number: index + 1, code })),
);

test.for(examples)("example $number of $page prints what its comments say", async ({ code }) => {
  expect(await run(code, fixture())).toBe(promisedBy(code));
});

test("the guide names every member of the gate", async () => {
  const { project: workspace, env } = fixture();
  const guide = readFileSync(join(REPOSITORY, GUIDE), "utf8");
  const members = Object.keys(await createGate({ workspace, env }));
  expect(members.filter((name) => !new RegExp(`(?:\`|gate\\.)${name}\\b`).test(guide))).toEqual([]);
});

/** Runs the guide's agent on the real AI SDK. Each turn's commands are sent in one message. */
async function runAiSdk(machine: Machine, ...turns: string[][]) {
  const script = turns.map((commands) => commands.map((command) => ({ name: "bash", args: { command } })));
  const provider = await startProvider({ script });
  onTestFinished(provider.close);
  const [code = ""] = blocksIn(join(REPOSITORY, GUIDE), "js");
  const said = await run(code, machine, provider.baseUrl, "agent", "Tidy up.");
  const results = provider.requests.at(-1)?.messages.flatMap(({ role, content }) => (role === "tool" ? content : []));
  return { said, results, requests: provider.requests.length };
}

test.for([
  { turn: ["mv notes/ideas.md docs/", "rm -rf docs"], second: /denied.*docs\/ideas\.md/, kept: "docs/ideas.md" },
  { turn: ["rm -rf docs", "mv notes/ideas.md docs/"], second: /Command failed/, kept: "notes/ideas.md" },
])("in the AI SDK, $turn in one turn loses nothing", async ({ turn, second, kept }) => {
  const machine = fixture();
  const { said, results } = await runAiSdk(machine, turn);
  expect([said, results]).toEqual(["done\n", ['{"stdout":"","stderr":""}', expect.stringMatching(second)]]);
  expect(existsSync(join(machine.project, kept))).toBe(true);
});

test("in the AI SDK, a secret is masked in a result and in an error", async () => {
  const machine = fixture();
  const key = "4f1c9a7e2b6d48c0a3e5";
  machine.write({ ".env": `SHOP_API_KEY=${key}\n`, "log.txt": `${key}\n` });
  const { results } = await runAiSdk(machine, ["cat log.txt", "cat log.txt missing >&2"]);
  expect(results).toEqual(Array(2).fill(expect.stringContaining("[piexis-masked SHOP_API_KEY]")));
  expect(String(results)).not.toContain(key);
});

test("in the AI SDK, too many denials end the run", async () => {
  const turns = Array.from({ length: 10 }, () => ["rm -rf notes"]);
  expect((await runAiSdk(fixture(), ...turns)).requests).toBe(3);
});
