import { REPOSITORY } from "@piexis/testing";
import { describe, expect, test } from "vitest";
import { answering, bash, pick, ran, read, setUp, write } from "./support.ts";

const LADDER = [read("README.md"), write("edit.txt"), bash("git branch local"), bash("rm -rf notes")];

describe("each mode", () => {
  test.for([
    { mode: "default", status: "Manual", asked: 3, runs: [true, false, false, false] },
    { mode: "acceptEdits", status: "Accept Edits", asked: 2, runs: [true, true, false, false] },
    { mode: "plan", status: "Plan", asked: 0, runs: [true, false, false, false] },
    { mode: "auto", status: "Auto", asked: 0, runs: [true, true, true, false] },
    { mode: "dontAsk", status: "Don't Ask", asked: 0, runs: [true, false, false, false] },
    { mode: "bypassPermissions", status: "Bypass", asked: 0, runs: [true, true, true, true] },
  ])("$mode runs what its column allows", async ({ mode, status, asked, runs }) => {
    const { pi, has, git } = setUp();
    const result = await pi({
      args: ["--permission-mode", mode],
      script: LADDER,
      onDialog: (dialog) => pick(dialog, "Deny once"),
    });
    expect(ran(result)).toEqual(runs);
    expect([has("edit.txt"), git("branch").includes("local"), !has("notes/ideas.md")]).toEqual(runs.slice(1));
    expect(result.dialogs).toHaveLength(asked);
    expect(result.statuses["piexis-mode"]).toContain(status);
    expect(JSON.stringify(result.requests[0])).toContain(`The permission mode is ${status}.`);
  });
});

test("Manual is the default, an allowed call runs, and launching creates nothing in the project", async () => {
  const { pi, has, git } = setUp();
  const before = git("status", "--porcelain", "--ignored");
  const answers = ["Allow once", undefined, "Allow", "Deny and tell the agent what to do instead", "Use a template."];
  const result = await pi({
    script: [bash("touch dist/a"), bash("touch b"), bash("touch c"), bash("touch d")],
    onDialog: () => answers.shift(),
  });
  expect(result.toolResults.at(-1)?.text).toContain("The user says: Use a template.");
  expect([has("dist/a"), has("b"), has("c"), has("d")]).toEqual([true, false, false, false]);
  expect(git("status", "--porcelain", "--ignored")).toBe(before);
  const tools = result.requests[0]?.tools?.map((tool) => tool.function.name).filter((name) => !name.includes("task"));
  expect(tools?.toSorted()).toEqual(["AskQuestion", "bash", "edit", "read", "write"]);
});

test("a dialog shows control characters as text, and an abort closes it", async () => {
  const { pi, has } = setUp();
  const result = await pi({
    script: [bash("touch a # \u001b[8m\u202e")],
    onDialog: async (dialog, { send }) => {
      await send({ type: "abort" });
      return pick(dialog, "Allow once");
    },
  });
  expect(result.dialogs[0]?.title).toContain("\\u{1b}[8m\\u{202e}");
  expect(has("a")).toBe(false);
});

describe("flags", () => {
  test.for([
    { args: ["--permission-mode", "yolo"], error: "--permission-mode must be one of" },
    { args: ["--permission-repeat-limit", "0"], error: "from 1 to 50" },
    { args: ["--permission-denial-limit=51"], error: "from 1 to 50" },
    { args: ["--dangerously-skip-permissions", "fix it"], error: 'Pi would drop "fix it"' },
    { args: ["--dangerously-skip-permissions", "--permission-mode", "plan"], error: "contradicts" },
    { args: ["--permission-profile", "lax", "--permission-mode", "auto"], error: 'no profile named "lax"' },
  ])("$args is refused", async ({ args, error }) => {
    const { pi, has } = setUp();
    const result = await pi({ mode: "print", args, script: [write("a")] });
    expect(result.stderr).toContain(error);
    expect([result.exitCode, has("a")]).toEqual([1, false]);
  });

  test("--dangerously-skip-permissions warns, and =false is not Bypass", async () => {
    const { pi, has } = setUp();
    const off = await pi({ mode: "print", args: ["--dangerously-skip-permissions=false"], script: [write("a")] });
    expect([has("a"), off.stderr]).toEqual([false, ""]);
    const on = await pi({ mode: "print", args: ["--dangerously-skip-permissions"], script: [write("a")] });
    expect(has("a")).toBe(true);
    expect(on.stderr).toContain("Bypass is on");
  });

  test("the user's configuration names the starting mode and profile", async () => {
    const { pi, has, config } = setUp();
    config({ mode: "acceptEdits", profile: "cautious" });
    const { statuses } = await pi({ script: [write("a")] });
    expect(has("a")).toBe(true);
    expect(statuses).toMatchObject({ "piexis-mode": "Accept Edits", "piexis-profile": "profile: cautious" });
  });
});

describe("changing the mode", () => {
  test("widening needs a dialog, and launch-only modes are refused", async () => {
    const { pi, has } = setUp();
    const result = await pi({
      args: ["--permission-mode", "plan"],
      prompt: [
        "/permissions mode auto",
        "/permissions mode bypassPermissions",
        "/permissions mode dontAsk",
        "one",
        "/permissions mode accept-edits",
        "two",
        "/permissions mode plan",
      ],
      script: [write("a"), "done", write("b")],
      onDialog: answering(false, true),
    });
    expect([has("a"), has("b")]).toEqual([false, true]);
    expect(result.dialogs.map(({ title }) => title)).toEqual([
      "Change from Plan to Auto?",
      "Change from Plan to Accept Edits?",
    ]);
    expect(result.statuses["piexis-mode"]).toBe("Plan");
  });

  test("it cannot change while the agent is working", async () => {
    const { pi } = setUp();
    const result = await pi({
      script: [write("a")],
      onDialog: async (_dialog, { send }) => {
        await send({ type: "prompt", message: "/permissions mode auto" });
        return undefined;
      },
    });
    expect(result.notices.join()).toContain("only while the agent is idle");
    expect(result.statuses["piexis-mode"]).toBe("Manual");
  });

  test("/plan runs its task in Plan, which outlasts a reload and a resume", async () => {
    const { pi, has, extension } = setUp();
    const reloader = extension("reloader", `pi.registerCommand("again", { handler: (_args, ctx) => ctx.reload() });`);
    const first = await pi({
      extensions: [REPOSITORY, reloader],
      args: ["--permission-mode", "auto"],
      prompt: ["/plan add a login page", "/again", "do it"],
      script: [write("a"), "A plan.", write("b")],
    });
    expect(JSON.stringify(first.requests[0])).toContain("add a login page");
    const second = await pi({ args: ["--continue"], script: [write("c")] });
    expect([...ran(first), ...ran(second), has("a"), has("b"), has("c")]).toEqual(Array(6).fill(false));
    expect(second.dialogs).toEqual([]);
  });

  test("/plan waits for its task in a headless run", async () => {
    const { pi } = setUp();
    const { stdout } = await pi({ mode: "print", prompt: "/plan add a login page", script: ["The plan."] });
    expect(stdout).toBe("The plan.\n");
  });

  test.for(["bypassPermissions", "dontAsk"])("%s is recorded, but not restored on resume", async (mode) => {
    const { pi, has, entries } = setUp();
    await pi({ args: ["--permission-mode", mode] });
    expect(entries().map(({ data }) => data?.mode)).toContain(mode);
    const result = await pi({ args: ["--continue"], script: [write("a")] });
    expect([result.statuses["piexis-mode"], result.dialogs.length, has("a")]).toEqual(["Manual", 1, false]);
  });
});
