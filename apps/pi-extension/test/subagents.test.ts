import { PI_CLI, REPOSITORY, scriptedWorker, type Step } from "@piexis/testing";
import { expect, test } from "vitest";
import { answering, bash, ran, read, setUp, write } from "./support.ts";

/** Runs a parent whose `/sub` command starts a Pi with these arguments, as a subagent extension would. */
async function withSubagent(
  m: ReturnType<typeof setUp>,
  args: string[],
  steps: Step[],
  parent: Parameters<typeof m.pi>[0],
) {
  const command = [PI_CLI, "-e", REPOSITORY, "--model", "scripted/sub", ...args, "--print", "job"];
  const body = `pi.registerCommand("sub", { async handler(_args, ctx) {
    const { code, stderr } = await pi.exec(process.execPath, ${JSON.stringify(command)});
    ctx.ui.notify("exit " + code + stderr);
  } });`;
  const result = await m.pi({
    extensions: [REPOSITORY, m.extension("sub", body)],
    models: { sub: scriptedWorker({ job: steps }) },
    prompt: "/sub",
    ...parent,
  });
  const last = result.requests.findLast(({ model }) => model === "sub");
  return { ...result, last, told: last?.messages.filter(({ role }) => role === "tool").map(({ content }) => content) };
}

test("a subagent has its parent's mode, rules and tools, and asks in its parent's dialog", async () => {
  const m = setUp();
  m.rules({ action: "deny", path: "docs/**" });
  const edit = { name: "edit", args: { path: "README.md", edits: [{ oldText: "Shop", newText: "Store" }] } };
  const steps = [write("yes.txt"), write("no.txt"), read("docs/guide.md"), edit, { name: "ls" }];
  const { dialogs, told, last, notices } = await withSubagent(
    m,
    ["--permission-mode", "bypassPermissions", "--tools", "read,write,edit,ls,background_task"],
    steps,
    {
      args: ["--tools", "read,write,bash"],
      onDialog: answering("Allow once", "Deny once"),
      prompt: [{ type: "new_session" }, "/sub"],
    },
  );

  expect([m.has("yes.txt"), m.has("no.txt"), m.text("README.md")]).toEqual([true, false, "# Shop\n\nUsage\n"]);
  expect(told).toEqual(
    [/wrote/, /denied it/, /denies it/, /not given the edit tool/, /README.md/].map((text) =>
      expect.stringMatching(text),
    ),
  );
  expect(dialogs.map(({ title }) => /subagent \d+/.test(title))).toEqual([true, true]);
  expect(dialogs[0]?.options?.join()).not.toMatch(/session|Always/);
  expect(last?.tools?.map((tool) => tool.function.name)).not.toContain("background_task");
  expect(notices.at(-1)).toBe("exit 0");
});

test("a subagent can clamp down under a parent in Bypass", async () => {
  const m = setUp();
  const parent = { args: ["--permission-mode", "bypassPermissions"] };
  const { told } = await withSubagent(m, ["--permission-mode", "plan"], [read("README.md"), write("no.txt")], parent);
  expect(told).toEqual([expect.stringContaining("# Shop"), expect.stringContaining("Plan mode")]);
  expect(m.has("no.txt")).toBe(false);
});

test("a subagent's clamp holds for the Pi that it starts in turn", async () => {
  const m = setUp();
  const inner = [PI_CLI, "-e", REPOSITORY, "--model", "scripted/sub", "--print", "job"];
  const start = `pi.on("before_agent_start", async () => void (await pi.exec(process.execPath, ${JSON.stringify(inner)})));`;
  const args = ["--permission-mode", "plan", "-e", m.extension("middle", start), "--model", "scripted/agent"];
  const { told } = await withSubagent(m, args, [write("no.txt")], { args: ["--permission-mode", "acceptEdits"] });
  expect([told, m.has("no.txt")]).toEqual([[expect.stringContaining("Plan mode")], false]);
});

test("a session that an extension opens in the same process is a subagent too", async () => {
  const m = setUp();
  const body = `pi.registerCommand("sub", { async handler(_args, { cwd, modelRegistry }) {
    const Pi = await import("@earendil-works/pi-coding-agent");
    const resourceLoader = new Pi.DefaultResourceLoader({ cwd, agentDir: Pi.getAgentDir(), additionalExtensionPaths: [${JSON.stringify(REPOSITORY)}] });
    await resourceLoader.reload();
    const model = modelRegistry.find("scripted", "sub");
    const { session } = await Pi.createAgentSession({ cwd, model, resourceLoader, sessionManager: Pi.SessionManager.inMemory() });
    await session.bindExtensions({});
    await session.prompt("job");
  } });`;
  // Pi gives its own modules only to a file that it compiles.
  m.write({ "sub.ts": `export default (pi) => { ${body} };` });
  const { dialogs } = await m.pi({
    extensions: [REPOSITORY, `${m.project}/sub.ts`],
    models: { sub: scriptedWorker({ job: [write("yes.txt"), write("no.txt")] }) },
    prompt: "/sub",
    onDialog: answering("Allow once", "Deny once"),
  });
  expect([dialogs[0]?.title, m.has("yes.txt"), m.has("no.txt")]).toEqual([
    expect.stringContaining("subagent"),
    true,
    false,
  ]);
});

test("a session that takes another's place is never its subagent", async () => {
  const m = setUp();
  const body = `
    const first = (ctx) => ctx.sessionManager.getBranch().find((entry) => entry.message?.role === "user").id;
    pi.registerCommand("do-new", { handler: (_args, ctx) => ctx.newSession() });
    pi.registerCommand("do-fork", { handler: (_args, ctx) => ctx.fork(first(ctx)) });
    pi.registerCommand("do-resume", { handler: (_args, ctx) => ctx.switchSession(ctx.sessionManager.getSessionFile()) });
    pi.registerCommand("do-reload", { handler: (_args, ctx) => ctx.reload() });
    pi.on("session_start", ({ reason }, ctx) => ctx.ui.notify("started: " + reason));`;
  const ways = ["new", "resume", "fork", "reload"];
  const result = await m.pi({
    extensions: [REPOSITORY, m.extension("replace", body)],
    prompt: ways.flatMap((way) => ["Go", `/do-${way}`]).concat("Go"),
    script: Array.from({ length: ways.length + 1 }, () => [{ name: "task_status" }, "done"]).flat(),
  });
  expect(result.notices).toEqual(expect.arrayContaining(ways.map((way) => `started: ${way}`)));
  expect(ran(result)).toEqual([true, true, true, true, true]);
});

test.for<[string, Record<string, string>]>([
  ["missing", { PIEXIS_PARENT_TOKEN: "token" }],
  ["malformed", { PIEXIS_PARENT: "{", PIEXIS_PARENT_TOKEN: "token" }],
  ["dead", { PIEXIS_PARENT: '{"address":"ROOT/gone","pid":1,"clamps":[]}', PIEXIS_PARENT_TOKEN: "token" }],
])("with a %s channel a subagent can do nothing", async ([, marks]) => {
  const m = setUp();
  const result = await m.pi({
    mode: "json",
    args: ["--permission-mode", "bypassPermissions"],
    env: Object.fromEntries(Object.entries(marks).map(([name, value]) => [name, value.replace("ROOT", m.root)])),
    script: [[read("README.md"), write("no.txt")]],
  });
  expect([ran(result), m.has("no.txt")]).toEqual([[false, false], false]);
  expect(result.stderr).toContain("env -u PIEXIS_PARENT -u PIEXIS_PARENT_TOKEN pi");
});

test("no automatic call prints the token or sheds the mark, and the channel does not keep Pi alive", async () => {
  const m = setUp();
  m.rules({ action: "allow", command: "pi -p hi" });
  const commands = [
    "echo $PIEXIS_PARENT_TOKEN",
    "printenv PIEXIS_PARENT_TOKEN",
    "env | grep PIEXIS",
    "PIEXIS_PARENT= pi -p hi",
    "env -u PIEXIS_PARENT -u PIEXIS_PARENT_TOKEN pi -p hi",
    "unset PIEXIS_PARENT PIEXIS_PARENT_TOKEN; pi -p hi",
    "env -i pi -p hi",
  ];
  // In place of Pi, should a call get through.
  m.write({ "bin/pi": "#!/bin/sh\n" });
  const result = await m.pi({
    mode: "json",
    args: ["--permission-mode", "auto", "--permission-denial-limit", "20"],
    env: { PATH: `${m.project}/bin:${m.env.PATH}`, PI_PERMISSION_CLASSIFIER: "off" },
    script: [bash("echo $PIEXIS_PARENT"), ...commands.map(bash)],
  });
  expect(result.toolResults.map(({ text }) => text)).toEqual([
    expect.stringContaining("address"),
    ...commands.map(() => expect.stringContaining("Auto mode does not allow")),
  ]);
  expect([result.exitCode, result.timedOut]).toEqual([0, false]);
});
