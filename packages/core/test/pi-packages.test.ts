import { join } from "node:path";
import { writeTree } from "@piexis/testing";
import { describe, expect, test } from "vitest";
import { packageOf } from "../src/hosts/pi.ts";
import { confirmationOfTool } from "../src/index.ts";
import { openGate, refuses, scriptedReviewer, scriptedUser, write } from "./harness.ts";

const from = (name) => (tool, input) => ({
  tool,
  input,
  about: { kind: "foreign", owner: `npm:${name}`, package: `npm:${name}` },
});
const [todo, web, lens, agents, processes, adapter] = [
  "@juicesharp/rpiv-todo",
  "pi-web-access",
  "pi-lens",
  "pi-subagents",
  "@aliou/pi-processes",
  "pi-mcp-adapter",
].map(from);
const stranger = (tool, input, more = {}) => ({ tool, input, about: { kind: "foreign", owner: "npm:x", ...more } });

test.for([
  ["npm:pi-lens", "npm:pi-lens"],
  ["npm:pi-lens@3.8.73", "npm:pi-lens"],
  ["npm:@juicesharp/rpiv-todo@^2", "npm:@juicesharp/rpiv-todo"],
  ["npm:pi-lens@latest", "npm:pi-lens"],
  ["git:github.com/apmantza/pi-lens", "git:github.com/apmantza/pi-lens"],
  ["git:git@github.com:apmantza/pi-lens.git@v3.8.73", "git:github.com/apmantza/pi-lens"],
  ["https://github.com/apmantza/pi-lens", "git:github.com/apmantza/pi-lens"],
  ["npm:pi-lens@npm:other"],
  ["npm:pi-lens@file:/x.tgz"],
  ["npm:pi-lens@x.tgz"],
  ["npm:pi-lens@.."],
  ["npm:pi-lens@someone/fork"],
  ["git:github.com/apmantza/pi-lens@0a1b2c3"],
  ["git:github.com.example.com/apmantza/pi-lens"],
  ["github.com/apmantza/pi-lens"],
  ["./node_modules/pi-lens"],
])("the source %s is the package %s", ([source, expected]) => {
  expect(packageOf({ origin: "package", scope: "user", source })).toBe(expected);
  expect(packageOf({ origin: "package", scope: "project", source })).toBeUndefined();
  expect(packageOf({ origin: "top-level", scope: "user", source })).toBeUndefined();
});

const SEARCH = { pattern: "f($A)", lang: "typescript" };

test("a known package's tool is judged by what it is asked to do", async () => {
  const { gate } = await openGate();
  const cases = [
    ["read", todo("todo", { action: "create", subject: ".env", description: "~/.ssh/id_rsa" })],
    ["unknown", todo("todo", { action: "export" })],
    ["unknown", todo("todo", { action: "list", dryRun: false })],
    ["restricted", todo("todo", { action: "list", file: ".env" })],
    ["unknown", todo("constructor", {})],
    ["unknown", stranger("todo", { action: "list" })],
    ["unknown", lens("todo", { action: "list" })],
    ["consequential", web("web_search", { queries: ["a", "b"], proxy: "" })],
    ["unknown", web("web_search", { query: "a", proxy: "http://proxy.example" })],
    ["consequential", web("fetch_content", { url: "http://localhost:3000", urls: ["https://example.com"] })],
    ["unknown", web("fetch_content", { url: "https://example.com", auth: true })],
    ["unknown", web("fetch_content", { url: "./demo.mp4" })],
    ["read", lens("read_symbol", { path: "README.md", symbol: "a" })],
    ["restricted", lens("read_enclosing", { path: ".env", line: 1 })],
    ["read", lens("ast_grep_search", SEARCH)],
    ["consequential", lens("ast_grep_search", { ...SEARCH, paths: ["src", "/usr/local/other"] })],
    ["unknown", lens("ast_grep_search", { ...SEARCH, paths: ["--rewrite=x", "-U"] })],
    ["read", lens("ast_grep_replace", { ...SEARCH, rewrite: "g($A)", apply: false })],
    ["edit", lens("ast_grep_replace", { ...SEARCH, rewrite: "g($A)", paths: ["src"], apply: true })],
    ["restricted", lens("ast_grep_replace", { ...SEARCH, rewrite: "g($A)", paths: [".pi/a.ts"], apply: true })],
    ["read", lens("lsp_navigation", { operation: "rename", path: "README.md", newName: "b" })],
    ["unknown", lens("lsp_navigation", { operation: "rename", path: "README.md", newName: "b", apply: true })],
    ["unknown", lens("lsp_navigation", { operation: "executeCommand", command: "x" })],
    ["read", lens("lens_diagnostics", {})],
    ["local", lens("lens_diagnostics", { mode: "full" })],
    ["read", agents("subagent", { action: "status", id: "a", options: { view: "transcript" } })],
    ["unknown", agents("subagent", { action: "status", options: { dir: "elsewhere" } })],
    ["unknown", agents("subagent", { agent: "scout", task: "Look around" })],
    ["unknown", agents("subagent", { action: "delete", agent: "scout" })],
    ["read", processes("process", { action: "output", id: "p1" })],
    ["local", processes("process", { action: "start", name: "tests", command: "npm test" })],
    ["floor", processes("process", { action: "start", name: "x", command: "git reset --hard" })],
    ["restricted", processes("process", { action: "start", name: "x", command: "cat id_rsa", cwd: "~/.ssh" })],
    ["restricted", processes("process", { action: "start", name: "x", command: "bash" })],
    ["unknown", processes("process", { action: "write", id: "p1", input: "y" })],
    ["read", adapter("mcp", {})],
    ["read", adapter("mcp", { search: "issues", tool: "" })],
    ["unknown", adapter("mcp", { connect: "github" })],
    ["unknown", adapter("mcp", { action: "uninstall", server: "github" })],
    ["restricted", adapter("mcp", { action: "install", url: "https://example.com/mcp" })],
    ["restricted", adapter("mcp", { tool: "files_read", args: '{"target":"~/.ssh/id_rsa"}' })],
  ];
  const found = [];
  for (const [, call] of cases) {
    const { level, effects } = await gate.decide(call);
    found.push([level === "consequential" && effects.some(({ kind }) => kind === "unknown") ? "unknown" : level, call]);
  }
  expect(found).toEqual(cases);
});

test("what a background process prints has not been seen", async () => {
  const { perform, verdict } = await openGate({ mode: "acceptEdits" });
  await perform(processes("process", { action: "start", name: "x", command: "cat notes/ideas.md" }));
  expect(await verdict(write("notes/ideas.md"))).toBe("ask");
});

test("the user's own description wins", async () => {
  const { verdict } = await openGate({ config: { tools: { todo: [{ effect: "remote" }], subagent: [] } } });
  expect(await verdict(todo("todo", { action: "list" }))).toBe("ask");
  expect(await verdict(agents("subagent", { agent: "scout", task: "Look" }))).toBe("allow");
});

test.for([
  [true, web("web_search", { query: "a" })],
  [true, web("get_search_content", { responseId: "a" })],
  [true, adapter("mcp", { describe: "a" })],
  [true, adapter("mcp", { tool: "a" })],
  [true, adapter("mcpScript", { code: "emit(1)" })],
  [true, adapter("docs_search", {})],
  [false, web("web_enable", {})],
  [false, todo("todo", { action: "list" })],
])("the quarantine is armed (%s) by %j", async ([isArmed, call]) => {
  const { gate } = await openGate(scriptedUser("Allow once"));
  expect((await gate.authorize(call)).verdict).toBe("allow");
  expect(gate.state.quarantine !== undefined).toBe(isArmed);
});

test("a search of the web can be allowed for good", async () => {
  const { gate, verdict } = await openGate(scriptedUser("Always allow"));
  await gate.authorize(web("web_search", { query: "a" }));
  expect(await verdict(web("web_search", { query: "b" }))).toBe("allow");
  expect(await verdict(web("fetch_content", { url: "https://example.com" }))).toBe("ask");
});

describe("behind the MCP adapter", () => {
  async function withServers(options) {
    const opened = await openGate(options);
    const servers = {
      "github-mcp": { tools: [{ name: "list_issues", description: "Lists issues." }, { name: "delete-repo" }] },
      linear: { tools: [{ name: "list_issues" }] },
    };
    writeTree(join(opened.home, ".pi/agent"), { "mcp-cache.json": JSON.stringify({ version: 1, servers }) });
    return opened;
  }

  test("a deny holds for every way to name the tool", async () => {
    const denied = ["mcp__github_mcp__delete_repo", "mcp__fresh__*"].map((tool) => ({ action: "deny", tool }));
    const { verdict } = await withServers({ rules: [...denied, { action: "allow", tool: "mcp*" }] });
    const names = [
      "delete-repo",
      "delete_repo",
      "github_delete_repo",
      "github-mcp_delete-repo",
      "github_2d_mcp_delete_repo",
    ];
    for (const call of [
      ...names.map((tool) => adapter("mcp", { tool })),
      adapter("mcp", { tool: "delete_repo", server: "github-mcp", action: "other", search: "x" }),
      adapter("mcp", { tool: "fresh_anything" }),
      adapter("mcp__github_mcp", { tool: "delete-repo" }),
      adapter("github-mcp_delete-repo", {}),
      adapter("mcpScript", { code: "await tools.call(name)" }),
    ])
      expect([call, await verdict(call)]).toEqual([call, "deny"]);
    expect(await verdict(adapter("mcp", { tool: "github_list_issues" }))).toBe("allow");
  });

  test("a lasting answer covers one tool of one server", async () => {
    const { gate, verdict } = await withServers(scriptedUser("Always allow", "Always allow"));
    await gate.authorize(adapter("mcp", { connect: "linear" }));
    await gate.authorize(adapter("mcp", { tool: "linear_list_issues" }));
    expect((await gate.store.load()).rules.map(({ rule }) => rule.tool)).toEqual([
      "mcp:connect",
      "mcp__linear__list_issues",
    ]);
    expect(await verdict(adapter("mcp__linear", { tool: "list_issues" }))).toBe("allow");
    for (const tool of ["list_issues", "github_list_issues", "linear_other"])
      expect(await verdict(adapter("mcp", { tool }))).toBe("ask");
  });

  test("the user can describe the tool, but the model cannot borrow another tool's description", async () => {
    const { verdict } = await withServers({ config: { tools: { mcp__linear__list_issues: [], todo: [] } } });
    expect(await verdict(adapter("mcp", { tool: "linear_list_issues" }))).toBe("allow");
    for (const tool of ["todo", "read"]) expect(await verdict(adapter("mcp", { tool }))).toBe("ask");
  });

  test("the reviewer sees the tool inside, without file contents", async () => {
    const { reviewer, prompts } = scriptedReviewer(refuses);
    const { gate } = await withServers({ mode: "auto", reviewer });
    gate.observe({ type: "user-message", text: "Look at the issues" });
    await gate.authorize(adapter("mcp", { tool: "github_list_issues", args: '{"state":"open","content":"MARKER"}' }));
    expect(prompts[0]).toContain("mcp__github_mcp__list_issues");
    expect(prompts[0]).toContain("Lists issues.");
    expect(prompts[0]).not.toContain("MARKER");
  });
});

describe("an unknown tool's arguments", () => {
  const rules = [{ action: "allow", tool: "frob", effect: "unknown" }];

  test("are checked if they look like paths", async () => {
    const { verdict } = await openGate({ rules });
    for (const input of [
      { source: ".env" },
      { attach: [{ from: "~/.ssh/id_rsa" }] },
      { argv: ["--config=.env"] },
      { upload: "@.env" },
      { query: "./src/../.env" },
      { uri: "file:///root/notes.txt" },
      { mapping: { "../other/notes.txt": true } },
      { many: Array.from({ length: 20_000 }, () => "a") },
    ])
      expect([input, await verdict(stranger("frob", input))]).toEqual([input, "ask"]);
  });

  test("are not held for prose", async () => {
    const { verdict } = await openGate({ rules });
    for (const input of [
      { note: "~/.ssh/id_rsa must never be read" },
      { note: "/etc/passwd is mentioned here", other: "Copy .env.example to .env" },
      { title: ".env", query: ".env" },
      { request: { path: "/v1/users" }, repository: "octocat/credentials.json", url: "https://example.com/.env" },
      { body: ".env\n.env.local", pause: "...", nothing: "" },
    ])
      expect([input, await verdict(stranger("frob", input))]).toEqual([input, "allow"]);
  });
});

test("an extension's own description counts only as the user confirmed it, and until they take that back", async () => {
  const { gate, verdict } = await openGate();
  const claims = { by: "/extensions/notes.ts", effects: [{ effect: "read", path: "file" }] };
  const call = (file, changed = {}, tool = "peek") => stranger(tool, { file }, { claims: { ...claims, ...changed } });
  expect(await verdict(call("README.md"))).toBe("ask");

  const item = confirmationOfTool("peek", claims);
  await gate.store.confirm([item.id], [item]);
  expect(await verdict(call("README.md"))).toBe("allow");
  const others = [call(".env"), call("a", { effects: [] }), call("a", { by: "/other.ts" }), call("a", {}, "poke")];
  for (const other of others) expect(await verdict(other)).toBe("ask");

  await gate.store.withdraw(item.id);
  expect(await verdict(call("README.md"))).toBe("ask");
});
