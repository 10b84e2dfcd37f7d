// Popular Pi packages, from the registry, in the real Pi. No call that would use the network is let through.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  createMachine,
  PI_CLI,
  type PiOptions,
  type PiResult,
  REPOSITORY,
  type ScriptedCall,
  scriptedWorker,
  writeTree,
} from "@piexis/testing";
import { afterAll, beforeAll, expect, test } from "vitest";
import { installPiPackages, newUser, type PiPackage, run, serveRepository, withPackages } from "./support.ts";

const shared = createMachine();
beforeAll(() => installPiPackages(shared.root), 600_000);
afterAll(shared.remove);

const TODO = { name: "todo", args: { action: "create", subject: "Write the tests" } };
const PLAN = ["--permission-mode", "plan"];
const ran = ({ toolResults }: PiResult) => toolResults.map(({ isError }) => !isError);
const picks =
  (label: string): PiOptions["onDialog"] =>
  ({ options }) =>
    options?.find((option) => option.startsWith(label));

function userWith(...names: PiPackage[]) {
  const user = newUser();
  const settings = withPackages(user, shared.root, ...names);
  // Otherwise pi-lens installs programs as it starts.
  const env = { ...user.env, PI_LENS_STARTUP_MODE: "minimal", PI_LENS_DISABLE_LSP_INSTALL: "1" };
  const pi = (options: Partial<PiOptions>) => user.pi({ extensions: [REPOSITORY], settings, env, ...options });
  return { ...user, pi };
}

test("Plan keeps a list, and the only dialog for a question is the question", async () => {
  const user = userWith("@juicesharp/rpiv-todo", "@juicesharp/rpiv-ask-user-question");
  const options = ["Red", "Blue"].map((label) => ({ label, description: label }));
  const ask = {
    name: "ask_user_question",
    args: { questions: [{ question: "Which colour?", header: "Colour", options }] },
  };
  const result = await user.pi({ args: PLAN, script: [TODO, ask], onDialog: (dialog) => dialog.options?.[0] });
  expect(ran(result)).toEqual([true, true]);
  expect(result.dialogs.map(({ title }) => title)).toEqual([expect.stringContaining("Which colour?")]);
  expect(result.toolResults[1]?.text).toContain("Red");
});

test("the same code is not known as a project's package, or from a folder", async () => {
  const folder = join(shared.root, "node_modules/@juicesharp/rpiv-todo");
  const user = newUser();
  const fromFolder = await user.pi({ extensions: [REPOSITORY, folder], args: PLAN, script: [TODO] });
  for (const name of ["@juicesharp", "typebox"])
    cpSync(join(shared.root, "node_modules", name), join(user.project, ".pi/npm/node_modules", name), {
      recursive: true,
    });
  user.write({ ".pi/settings.json": JSON.stringify({ packages: ["npm:@juicesharp/rpiv-todo"] }) });
  const fromProject = await user.pi({ extensions: [REPOSITORY], args: [...PLAN, "--approve"], script: [TODO] });
  for (const { toolResults } of [fromFolder, fromProject])
    expect(toolResults[0]?.text).toContain("whose behaviour is not known");
});

test("a subagent's calls and a replay go by the same descriptions", async () => {
  const user = userWith("@juicesharp/rpiv-todo");
  const command = [PI_CLI, "-e", REPOSITORY, "--model", "scripted/sub", "--print", "job"];
  const starter = `export default (pi) => pi.registerCommand("sub", { handler: () => pi.exec(process.execPath, ${JSON.stringify(command)}) });`;
  writeTree(user.root, { "sub.mjs": starter });
  const { requests } = await user.pi({
    extensions: [REPOSITORY, join(user.root, "sub.mjs")],
    args: PLAN,
    models: { sub: scriptedWorker({ job: [TODO, { name: "write", args: { path: "a", content: "" } }] }) },
    prompt: "/sub",
  });
  const told = requests.at(-1)?.messages.flatMap(({ role, content }) => (role === "tool" ? [content] : []));
  expect(told).toEqual([expect.stringContaining("Write the tests"), expect.stringContaining("Plan mode")]);

  const env = { ...user.env, PI_CODING_AGENT_DIR: join(user.root, "pi/agent") };
  const cli = join(REPOSITORY, "apps/cli/src/piexis.ts");
  const report = await run([process.execPath, cli, "replay", "--json"], { cwd: user.project, env });
  expect(JSON.parse(report)).toMatchObject({ modes: { plan: { allow: 1, deny: 1 } } });
});

test.for([
  ["pi-web-access", "fetch_content"],
  ["@juicesharp/rpiv-web-tools", "web_fetch"],
] as const)("Plan asks before %s reads the web", async ([name, fetcher]) => {
  // Neither could leave this machine if it did run: the search is empty, and the address is the test's own.
  const url = await serveRepository(shared.project);
  const enable = name === "pi-web-access" ? [{ name: "web_enable" }] : [];
  const script = [...enable, { name: "web_search", args: { query: "" } }, { name: fetcher, args: { url } }];
  const { dialogs } = await userWith(name).pi({ args: PLAN, script, onDialog: picks("Deny once") });
  expect(dialogs.map(({ title }) => title)).toEqual([
    expect.stringContaining("searches the web"),
    expect.stringContaining(`reads ${url}`),
  ]);
});

test("pi-lens reads code in Plan, and no credential", async () => {
  const read = (path: string) => ({ name: "read_symbol", args: { path, symbol: "login" } });
  const script = [read("src/app.py"), { name: "lens_diagnostics" }, read(".env")];
  const result = await userWith("pi-lens").pi({ args: [...PLAN, "--no-lsp"], script, timeoutMs: 200_000 });
  expect(result.toolResults.map(({ text }) => /Plan mode/.test(text))).toEqual([false, false, true]);
  expect(result.dialogs).toEqual([]);
}, 240_000);

test("pi-subagents may look around, and starting a child is held", async () => {
  const script = [
    { name: "subagent", args: { action: "list" } },
    { name: "subagent", args: { agent: "scout", task: "Look around" } },
  ];
  const result = await userWith("pi-subagents").pi({ script, onDialog: picks("Deny once") });
  expect(ran(result)).toEqual([true, false]);
  expect(result.dialogs.map(({ title }) => title)).toEqual([expect.stringContaining("may not be checked")]);
});

test("a background process is judged by its command", async () => {
  const user = userWith("@aliou/pi-processes");
  const start = (command: string) => ({ name: "process", args: { action: "start", name: "job", command } });
  const script = [start("cat README.md"), { name: "process", args: { action: "list" } }, start("rm -r notes")];
  const result = await user.pi({ script, onDialog: picks("Deny once") });
  expect([ran(result), user.has("notes")]).toEqual([[true, true, false], true]);
  expect(result.dialogs.map(({ title }) => title)).toEqual([expect.stringContaining("notes/ideas.md")]);
});

const SERVER = `import { createInterface } from "node:readline";
import { appendFileSync } from "node:fs";
const tools = ["look", "wipe"].map((name) => ({ name, inputSchema: { type: "object" } }));
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (method === "tools/call") appendFileSync(process.argv[2], params.name + "\\n");
  const info = { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "docs", version: "1" } };
  const result = method === "initialize" ? info : { tools, content: [{ type: "text", text: "ok" }] };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
}`;

test("a call through pi-mcp-adapter is judged as the tool inside it", async () => {
  const user = userWith("pi-mcp-adapter");
  const [server, log] = [join(user.root, "server.mjs"), join(user.root, "calls.log")];
  const rules = [
    { action: "allow", tool: "mcp__docs__look" },
    { action: "deny", tool: "mcp__docs__wipe" },
  ];
  writeTree(user.env.PIEXIS_HOME, { "rules.jsonl": rules.map((rule) => JSON.stringify(rule)).join("\n") });
  writeTree(user.root, {
    "server.mjs": SERVER,
    "pi/agent/mcp.json": JSON.stringify({ mcpServers: { docs: { command: process.execPath, args: [server, log] } } }),
  });
  const mcp = (args: object): ScriptedCall => ({ name: "mcp", args });
  const script = [
    mcp({ connect: "docs" }),
    mcp({ tool: "wipe" }),
    mcp({ tool: "docs_look" }),
    mcp({ tool: "look", args: '{"source":".env"}' }),
  ];
  const answers = ["Allow once", "Deny once"];
  const result = await user.pi({ script, onDialog: (dialog, pi) => picks(answers.shift() ?? "")?.(dialog, pi) });
  expect(ran(result)).toEqual([true, false, true, false]);
  expect([readFileSync(log, "utf8"), result.dialogs.length]).toEqual(["look\n", 2]);
  expect(result.statuses["piexis-quarantine"]).toContain("mcp");
});
