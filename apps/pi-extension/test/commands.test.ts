import { join } from "node:path";
import { REPOSITORY } from "@piexis/testing";
import { expect, test } from "vitest";
import { answering, bash, GO_BACK, ran, read, setUp, write } from "./support.ts";

const WEB_TOOL = `pi.registerTool({ name: "web_search", label: "", description: "", parameters: { type: "object" },
  execute: async () => ({ content: [{ type: "text", text: "A page." }] }) });`;

test("/piexis-init creates the two files, never overwrites, and mentions trust", async () => {
  const { pi, text, write: put } = setUp();
  put({ ".pi/settings.json": '{"theme":"light"}' });
  const { notices } = await pi({ prompt: ["/piexis-init", "/piexis-init"] });
  expect(text(".pi/settings.json")).toBe('{"theme":"light"}');
  expect(JSON.parse(text(".pi/permission-modes.json"))).toMatchObject({ version: 1, initialized: true });
  expect(notices).toEqual([expect.stringContaining("trust this project"), expect.not.stringContaining("Created")]);
});

test("/permissions lists, explains, and answers bad input plainly", async () => {
  const { pi, rules } = setUp();
  rules({ action: "deny", command: "git checkout *", reason: "Use git switch." });
  const lines = [
    "",
    "why",
    "frob",
    "revoke nope",
    "clear all",
    "add-dir nowhere",
    "profile lax",
    "approve d9",
    "undo x",
  ];
  const { notices } = await pi({
    prompt: ["go", ...lines.map((line) => `/permissions ${line}`)],
    script: [bash("git checkout main")],
  });
  expect(notices).toEqual(
    [
      /Mode: Manual[^]*Rules\n.*git checkout[^]*Recent denials.*\n {2}d1 {2}bash git checkout main/,
      /^Denied: .*Use git switch[^]*\nSteps: deny-rules \(deny\), by \w+$/,
      /has no "frob"/,
      /No grant or rule has the id "nope"/,
      /takes no argument/,
      /nowhere is not a folder/,
      /no profile "lax"/,
      /no recent denial d9/,
      /nothing to undo/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test("add-dir and profile need consent, and both survive a resume", async () => {
  const { pi, has } = setUp();
  const add = "/permissions add-dir ~/other-project";
  await pi({
    args: ["--permission-mode", "acceptEdits"],
    prompt: [add, "one", add, "/permissions profile cautious", "two"],
    script: [write("~/other-project/a"), "done", write("~/other-project/b")],
    onDialog: answering(false, "Deny once", true, true),
  });
  const resumed = await pi({
    args: ["--continue"],
    script: [write("~/other-project/c"), write("~/other-project/.envrc")],
  });
  expect(["a", "b", "c", ".envrc"].map((name) => has(`~/other-project/${name}`))).toEqual([false, true, true, false]);
  expect(resumed.statuses["piexis-profile"]).toBe("profile: cautious");
});

test("a headless run cannot widen anything", async () => {
  const { pi, has } = setUp();
  const { stderr } = await pi({
    mode: "print",
    prompt: "",
    args: ["/permissions mode auto", "go"],
    script: [write("a")],
  });
  expect(stderr).toContain("needs your confirmation");
  expect(has("a")).toBe(false);
});

test("the quarantine outlasts navigation, a fork and a resume, until the user lifts it", async () => {
  const { pi, rules, extension, entries } = setUp();
  rules({ action: "allow", tool: "web_search" }, { action: "allow", command: "frobnicate *" });
  const fork = `pi.registerCommand("split", { handler: (_args, ctx) =>
    ctx.fork(ctx.sessionManager.getBranch().findLast((entry) => entry.message?.role === "user").id) });`;
  const extensions = [REPOSITORY, extension("web", WEB_TOOL + GO_BACK + fork)];
  const unknown = bash("frobnicate || true");
  const first = await pi({
    extensions,
    prompt: ["zero", "one", "/back", "two", "/split", "three"],
    script: [unknown, "done", { name: "web_search" }, read("README.md"), "done", unknown, "done", unknown],
  });
  expect(ran(first)).toEqual([true, true, true, false, false]);
  expect(first.statuses["piexis-quarantine"]).toContain("web_search");
  expect(JSON.stringify(entries())).toContain('"quarantine":"a result of web_search"');

  const second = await pi({
    args: ["--continue"],
    prompt: ["/permissions rearm", "one", "/permissions rearm", "two"],
    script: [unknown, "done", unknown],
    onDialog: answering(false, "Deny once", true),
  });
  expect(ran(second)).toEqual([false, true]);
  expect(ran(await pi({ args: ["--continue"], script: [unknown] }))).toEqual([true]);
});

test("the first read in a project that Pi does not trust arms the quarantine, and a new session has none", async () => {
  const { pi, write: put } = setUp();
  put({ ".pi/settings.json": "{}" });
  const armed: unknown[] = [];
  await pi({
    prompt: [
      "one",
      ({ statuses }) => armed.push(statuses["piexis-quarantine"]),
      { type: "new_session" },
      "/permissions",
      ({ statuses }) => armed.push(statuses["piexis-quarantine"]),
    ],
    script: [read("README.md")],
  });
  expect(armed).toEqual([expect.stringContaining("untrusted project"), undefined]);
});

test("what the agent made and what it changed are remembered across a resume", async () => {
  const { pi, has, project, entries } = setUp();
  const args = ["--permission-mode", "auto"];
  const env = { PI_PERMISSION_CLASSIFIER: "off" };
  const script = "#!/bin/sh\nfrobnicate || true\n";
  const change = [
    write("mine/a.txt"),
    write("scripts/build.sh", script),
    bash("git commit -qm build scripts/build.sh"),
  ];
  expect(ran(await pi({ args, env, script: change }))).toEqual([true, true, true]);
  const resumed = await pi({ args: ["--continue"], env, script: [bash("rm -r mine"), bash("sh scripts/build.sh")] });
  expect([...ran(resumed), has("mine")]).toEqual([true, false, false]);
  const mentions = entries().filter(({ data }) =>
    JSON.stringify(data?.own ?? {}).includes(join(project, "mine/a.txt")),
  );
  expect(mentions).toHaveLength(1);
});

test("undo brings back every byte that an approved rm -rf and git reset --hard took", async () => {
  const { pi, text, has } = setUp();
  const [wip, ideas] = [text("src/wip.ts"), text("notes/ideas.md")];
  const seen: unknown[] = [];
  const { notices } = await pi({
    prompt: [
      "one",
      "/permissions undo last",
      () => seen.push(has("src"), has("notes")),
      "/permissions undo last",
      "two",
      () => seen.push(text("src/wip.ts")),
      "/permissions undo",
      "/permissions undo last --yes",
    ],
    script: [bash("rm -rf src notes"), "done", bash("git reset --hard")],
    onDialog: answering("Allow once", false, true, "Allow once"),
  });
  expect(seen).toEqual([false, false, "let count = 0;\n"]);
  expect([text("src/wip.ts"), text("notes/ideas.md")]).toEqual([wip, ideas]);
  expect(notices.at(-2)).toMatch(/git reset --hard[^]*rm -rf src notes/);
});
