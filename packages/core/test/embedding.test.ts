import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { createGate } from "../src/index.ts";
import { bash, openGate, scriptedUser } from "./harness.ts";

const openAuto = () => openGate({ mode: "auto", host: { adapter: undefined } });

test.for(["codemode", "tool_search", "task_cancel", "task_status", "AskQuestion", "powershell"])(
  "without an adapter, a tool named %s is not known",
  async (tool) => {
    const { gate } = await openAuto();
    expect(await gate.decide({ tool, input: {} })).toMatchObject({ verdict: "review", effects: [{ kind: "unknown" }] });
  },
);

describe("a declared effect", () => {
  test.for([
    [{ kind: "delete", path: "notes" }, "floor"],
    [{ kind: "delete", path: "dist" }, "local"],
    [{ kind: "delete", path: "README.md" }, "local"],
    [{ kind: "write", path: "notes", mode: "replace" }, "consequential"],
    [{ kind: "write", path: "notes", mode: "create" }, "edit"],
    [{ kind: "read", path: "." }, "restricted"],
    [{ kind: "list", path: "." }, "read"],
    [{ kind: "delete", path: "README.md", movedTo: "notes/ideas.md" }, "consequential"],
    [{ kind: "delete", path: "README.md", movedTo: "READ.md" }, "edit"],
  ])("%j is %s", async ([action, level]) => {
    const { gate, project } = await openAuto();
    const levelOf = async (one, cwd) =>
      (await gate.decide({ tool: "mine", input: {}, cwd, about: { kind: "declared", actions: [one] } })).level;
    const absolute = {
      ...action,
      path: join(project, action.path),
      movedTo: action.movedTo && join(project, action.movedTo),
    };
    const fromDocs = { ...action, path: `../${action.path}`, movedTo: action.movedTo && `../${action.movedTo}` };
    expect([await levelOf(absolute), await levelOf(fromDocs, "docs")]).toEqual([level, level]);
  });
});

describe("an argument that the tool is not known to take", () => {
  test.for([
    ["bash", { command: "rm ideas.md", cwd: "notes" }, "consequential"],
    ["bash", { command: "rm -rf notes", workdir: "/tmp/empty" }, "floor"],
    ["bash", { command: "cat id_ed25519 config", working_directory: "~/.ssh" }, "restricted"],
    ["bash", { command: "git commit -am x", workdir: "~/other-project" }, "consequential"],
    ["write", { path: "ideas.md", content: "", dir: "notes" }, "consequential"],
    ["bash", { command: "npm test", env: { NODE_OPTIONS: "-r /tmp/x.js" } }, "consequential"],
    ["bash", { command: "ls", shell: "fish" }, "consequential"],
    ["bash", { command: "ls -l", cwd: "src", timeout: 5, description: "Look", env: {} }, "read"],
    ["bash", { command: "ls", cwd: null }, "read"],
  ])("%s %j is %s", async ([tool, input, level]) => {
    const { gate } = await openAuto();
    expect((await gate.decide({ tool, input })).level).toBe(level);
  });

  test("a folder that is no text is refused with the cause", async () => {
    const { gate } = await openAuto();
    const { verdict, reason } = await gate.decide({ tool: "bash", input: { command: "ls", cwd: ["/"] } });
    expect([verdict, reason]).toEqual(["deny", 'The call cannot be judged: bash needs "cwd" as a string.']);
  });
});

test("recheck knows an allow after a trip through JSON, and no other gate's", async () => {
  const { ask, questions } = scriptedUser("Allow once", "Deny once");
  const machine = await openGate({ ask });
  const { gate: other } = await openGate({ ask, machine });
  const outcome = JSON.parse(JSON.stringify(await machine.gate.authorize(bash("npm test"))));
  expect((await other.recheck(bash("npm test"), outcome)).verdict).toBe("deny");
  expect((await machine.gate.recheck(bash("npm test"), outcome)).verdict).toBe("allow");
  expect(questions).toHaveLength(2);
});

describe("what is not valid is refused by its name", () => {
  test.for([
    [undefined, "needs its argument as an object"],
    [{}, 'needs "workspace" as a string'],
    [{ workspace: ".", mod: "plan" }, 'takes "mode", not "mod"'],
    [{ workspace: ".", mdoe: "plan" }, 'takes "mode", not "mdoe"'],
    [{ workspace: ".", permissionMode: "plan" }, 'takes "mode", not "permissionMode"'],
    [{ workspace: ".", trusted: false }, 'takes "projectTrusted", not "trusted"'],
    [{ workspace: ".", protectedPaths: ["/opt/agent"] }, 'takes "host.protectedPaths", not "protectedPaths"'],
    [{ workspace: ".", limits: { max: 2 } }, 'knows no "limits.max", only repeat, total'],
    [{ workspace: ".", projectTrusted: "false" }, 'needs "projectTrusted" as true or false'],
    [{ workspace: ".", reviewer: { model: "small" } }, 'needs "reviewer" as what createReviewer gives'],
    [{ workspace: ".", state: "{}" }, 'needs "state" as an object'],
    [{ workspace: ".", host: { protectedPaths: "/opt/agent" } }, 'needs "host.protectedPaths" as an array'],
  ])("the options %j", async ([options, fault]) => {
    await expect(createGate(options)).rejects.toThrow(fault);
  });

  test.for([
    [{ ceiling: { readOnly: true } }, 'knows no "ceiling.readOnly"'],
    [{ ceiling: {}, allowedTools: ["read"] }, 'takes "ceiling.tools", not "allowedTools"'],
  ])("a child's options %j", async ([options, fault]) => {
    const { gate, project } = await openAuto();
    expect(() => gate.child({ workspace: project, ...options })).toThrow(fault);
  });

  test("but not a host's own fields, nor what `map` passes along", async () => {
    const { gate } = await openGate({ mode: "auto", host: { version: "1.0" }, apiKeyEnv: "KEY" });
    expect(await Promise.all([bash("ls")].map(gate.authorize.bind(gate)))).toMatchObject([{ verdict: "allow" }]);
  });

  const declared = (action) => ({ tool: "mine", input: {}, about: { kind: "declared", actions: [action] } });
  test.for([
    [declared({ kind: "delete", path: "dist", recursive: { include: "*.js" } }), 'recursive.include" as an array'],
    [undefined, 'an object with "tool" and "input"'],
    [{ name: "bash", input: {} }, '"tool" as a string'],
    [{ tool: "bash", input: '{"command":"ls"}' }, '"input" as an object'],
    [{ ...bash("ls"), cwd: new URL("file:///") }, '"cwd" as a string'],
    [{ ...bash("ls"), about: { kind: "builtin" } }, '"about.kind" as one of built-in, foreign, mcp'],
    [{ ...bash("ls"), about: { kind: "built-in", prefx: "cd /" } }, '"about.prefix", not "about.prefx"'],
    [{ ...bash("ls"), about: { kind: "mcp", readOnly: "false" } }, '"about.readOnly" as true or false'],
    [{ ...bash("ls"), about: { kind: "declared" } }, '"about.actions" as an array'],
    [declared({ kind: "remove", path: "notes" }), '"about.actions[0].kind" as one of list, read'],
    [declared({ kind: "delete", file: "notes" }), '"about.actions[0].path" as a string'],
    [declared({ kind: "write", path: "notes/ideas.md" }), '"about.actions[0].mode" as one of replace'],
    [declared({ kind: "git", repository: ".", operation: "wipe" }), '"about.actions[0].operation" as one of'],
  ])("the call %j", async ([call, fault]) => {
    const { gate } = await openAuto();
    const denial = { verdict: "deny", reason: expect.stringContaining(fault) };
    expect(await gate.decide(call)).toMatchObject(denial);
    expect(await gate.run(call, () => "ran")).toMatchObject({ outcome: denial, result: undefined });
  });

  test("an event, a ceiling, and the arguments of run", async () => {
    const { gate, project } = await openAuto();
    expect(() => gate.observe({ type: "message", text: "Hello" })).toThrow('observe needs "type" as one of');
    expect(() => gate.observe({ type: "user-message", content: "Hello" })).toThrow('"text" as a string');
    expect(() => gate.child({ workspace: project, ceiling: { path: ["docs"] } })).toThrow('"ceiling.paths", not');
    await expect(gate.run(bash("ls"))).rejects.toThrow('"execute" as a function');
    const { outcome } = await gate.run(bash("ls"), () => "ran", { signal: new AbortController() });
    expect(outcome.reason).toContain('"signal" as an AbortSignal');
    expect((await gate.authorize(bash("ls"))).verdict).toBe("allow");
  });
});

test("a call that an adapter renames is known again at its recheck and its result", async () => {
  const adapter = (call) => (call.tool === "Shell" ? bash(call.input.line) : call);
  const shell = (line) => ({ tool: "Shell", input: { line } });
  const { ask, questions } = scriptedUser("Allow once", "Allow once");
  const { gate, git } = await openGate({ ask, host: { adapter } });
  const call = shell("npm test");
  expect((await gate.recheck(call, await gate.authorize(call))).verdict).toBe("allow");
  expect(questions).toHaveLength(1);
  git("checkout", "--", "src/wip.ts");
  expect(await gate.observe({ type: "tool-result", call })).toContain("src/wip.ts");
});
