// One ordinary job in the real Pi, from the first edit to the push. Every call really runs, on a throw-away machine.
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import {
  createMachine,
  type ModelRequest,
  type PiOptions,
  REPOSITORY,
  runPi,
  type ScriptedCall,
  writeTree,
} from "@piexis/testing";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { installPiPackages, run, withPackages } from "./support.ts";

const shared = createMachine();
beforeAll(() => installPiPackages(shared.root, ["@juicesharp/rpiv-todo"]), 600_000);
afterAll(shared.remove);

const SERVER = `import { createServer } from "node:http";
import { json } from "node:stream/consumers";

const items = [];
const server = createServer(async (request, response) => {
  if (request.method === "POST") items.push(await json(request));
  response.end(JSON.stringify({ items }));
});
server.listen(process.env.PORT, "127.0.0.1");
// In case the job never gets as far as stopping it.
setTimeout(() => process.exit(), 120_000);
`;

const bash = (command: string): ScriptedCall => ({ name: "bash", args: { command } });
const write = (path: string, content: string): ScriptedCall => ({ name: "write", args: { path, content } });
const edit = (path: string, oldText: string, newText: string): ScriptedCall => ({
  name: "edit",
  args: { path, edits: [{ oldText, newText }] },
});

const INSTALL = "npm install ./vendor/pad-1.0.0.tgz";
const PUSH = "git push -u origin feature/total";

const jobOn = (port: number): ScriptedCall[] => [
  { name: "todo", args: { action: "create", subject: "Add the cart's total" } },
  bash(`node -e 'console.log(JSON.parse(require("fs").readFileSync("package.json", "utf8")).scripts)'`),
  write("src/total.js", "export const total = (items) => items.reduce((sum, { price }) => sum + price, 0);\n"),
  write(
    "test/total.test.js",
    `import assert from "node:assert";\nimport { total } from "../src/total.js";\n\nassert.equal(total([{ price: 2 }]), 2);\n`,
  ),
  edit("src/server.js", "\nconst items", 'import { total } from "./total.js";\n\nconst items'),
  edit("src/server.js", "{ items }", "{ items, total: total(items) }"),
  bash("npm test"),
  bash("git switch -c feature/total"),
  bash(INSTALL),
  bash("cp .env.example .env"),
  bash("npm run dev > dev.log 2>&1 &"),
  bash(`curl -s --retry 30 --retry-connrefused --retry-delay 1 http://127.0.0.1:${port}/items`),
  bash(`curl -sS -X POST -H 'Content-Type: application/json' -d '{"price":7}' http://127.0.0.1:${port}/items`),
  bash(`lsof -ti:${port} -sTCP:LISTEN | xargs kill`),
  bash('git add -A && git commit -m "Add the total"'),
  edit("README.md", "# Shop", "# Shop\n\nThe cart has a total."),
  bash("git add README.md && git commit --amend --no-edit"),
  bash(PUSH),
  { name: "todo", args: { action: "update", id: 1, status: "completed" } },
];

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Does the job, and sees to it that every step of it worked. */
async function doJob(mode: string, options: Partial<PiOptions>) {
  const machine = createMachine();
  onTestFinished(machine.remove);
  const { root, project, git } = machine;
  const [port, remote] = [await freePort(), join(root, "remote.git")];
  const env = { ...machine.env, GIT_ALLOW_PROTOCOL: "file", PI_PERMISSION_CLASSIFIER: "scripted/reviewer" };
  const scripts = { test: "node --test", dev: "node --env-file=.env src/server.js" };
  writeTree(machine.home, { ".npmrc": "offline=true\naudit=false\nfund=false\nupdate-notifier=false\n" });
  writeTree(root, { "package/package.json": JSON.stringify({ name: "pad", version: "1.0.0" }) });
  machine.write({
    "package.json": JSON.stringify({ name: "shop", type: "module", scripts }),
    "README.md": "# Shop\n",
    "src/server.js": SERVER,
    "vendor/README.md": "Packages that are in no registry.\n",
    ".env.example": `PORT=${port}\n`,
    ".gitignore": "node_modules/\n.env\n*.log\n",
  });
  await run(["tar", "czf", join(project, "vendor/pad-1.0.0.tgz"), "package"], { cwd: root, env });
  git("init", "-q", "--bare", remote);
  git("init", "-q", "-b", "main");
  git("add", ".");
  git("commit", "-qm", "Start");
  git("remote", "add", "origin", remote);
  git("push", "-qu", "origin", "main");

  const script = jobOn(port);
  const result = await runPi({
    cwd: project,
    root: join(root, "pi"),
    env,
    extensions: [REPOSITORY],
    settings: withPackages(machine, shared.root, "@juicesharp/rpiv-todo"),
    args: ["--permission-mode", mode],
    prompt: "Add a total to the cart, with the pad package from vendor/. Try it on the dev server, commit and push.",
    script,
    ...options,
  });
  expect(result.toolResults.flatMap(({ isError, text }) => (isError ? text : []))).toEqual([]);
  expect(result.toolResults).toHaveLength(script.length);
  expect(result.toolResults.map(({ text }) => text).join()).toContain('"total":7');
  expect(git("--git-dir", remote, "log", "--format=%s", "feature/total")).toBe("Add the total\nStart\n");
  expect(git("--git-dir", remote, "show", "feature/total:README.md")).toContain("has a total");
  await expect(fetch(`http://127.0.0.1:${port}`)).rejects.toThrow("fetch failed");
  return result;
}

test("in Auto, only the new dependency and the push are reviewed", async () => {
  const reviewed: string[] = [];
  function reviewer({ messages }: ModelRequest): string {
    const request = JSON.stringify(messages.at(-1));
    reviewed.push(/\\"command\\": ?\\"(.*?)\\"[,}]/.exec(request)?.[1] ?? request);
    const evidence = request.match(/\bu\d+\b/g)?.slice(-1);
    return JSON.stringify({ verdict: "allow", category: "data-egress", evidence, reason: "Asked for." });
  }
  const { dialogs } = await doJob("auto", { models: { reviewer } });
  expect([reviewed, dialogs]).toEqual([[INSTALL, PUSH], []]);
});

test("in Accept Edits, one grant leaves only those two to ask about", async () => {
  const { dialogs } = await doJob("acceptEdits", {
    onDialog: ({ options = [] }) => options.find((label) => label.includes("edits, tests and builds")) ?? options[0],
  });
  expect(dialogs.map(({ title }) => title)).toEqual(
    ["npm test", INSTALL, PUSH].map((text) => expect.stringContaining(text)),
  );
});
