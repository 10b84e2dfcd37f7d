import { REPOSITORY } from "@piexis/testing";
import { describe, expect, test } from "vitest";
import { answering, bash, pick, ran, read, setUp, write } from "./support.ts";

describe.for(["json", "print"] as const)("a %s run", (mode) => {
  test("runs what is allowed and denies what would be asked", async () => {
    const { pi, has, git } = setUp();
    const result = await pi({
      mode,
      args: ["--permission-mode", "acceptEdits"],
      script: [bash("touch a"), bash("git branch b"), "Finished."],
    });
    expect([has("a"), git("branch", "--list", "b")]).toEqual([true, ""]);
    expect(JSON.stringify(result.requests.at(-1))).toContain("nobody to ask");
    expect(result.stdout).toContain("Finished.");
    expect([result.exitCode, result.stderr]).toEqual([0, ""]);
  });

  test("stops at the limit, says so on standard error and exits non-zero", async () => {
    const { pi, has, entries } = setUp();
    const result = await pi({ mode, script: Array.from({ length: 5 }, () => bash("touch marker")) });
    expect(result.requests).toHaveLength(3);
    expect(JSON.parse(result.stderr)).toMatchObject({ type: "permission_blocked", denials: 3 });
    expect([result.exitCode, has("marker")]).toEqual([3, false]);
    expect(entries().find(({ customType }) => customType === "piexis-blocked")?.data).toEqual({ denials: 3 });
  });
});

describe("the denial limits", () => {
  test("six denials stop the run, allowed calls in between or not, and the user's next message resets them", async () => {
    const { pi } = setUp();
    const six = ["a", "b", "c", "d", "e", "f"].flatMap((name) => [read("README.md"), write(name)]);
    const result = await pi({
      args: ["--permission-mode", "dontAsk"],
      prompt: ["one", "two"],
      script: [...six, read("README.md")],
    });
    const [stop, next] = result.toolResults.slice(-2);
    expect(stop?.text).toContain("too many denials");
    expect(next?.isError).toBe(false);
    expect(result.events.filter(({ type }) => type === "agent_settled")).toHaveLength(2);
    expect(result.statuses["piexis-mode"]).toBe("Don't Ask");
  });

  test("after a stop, an extension's message resets nothing and only AskQuestion runs", async () => {
    const { pi, extension } = setUp();
    const nudge = extension(
      "nudge",
      `pi.registerCommand("nudge", { handler: async (_args, ctx) => {
      const started = new Promise((done) => pi.on("agent_start", done));
      pi.sendUserMessage("carry on");
      await started;
    } });`,
    );
    const question = { name: "AskQuestion", args: { questions: [{ question: "Go on?", options: ["Yes"] }] } };
    const result = await pi({
      extensions: [REPOSITORY, nudge],
      args: ["--permission-mode", "dontAsk", "--permission-repeat-limit", "1"],
      prompt: ["go", "/nudge"],
      script: [write("a"), question, read("README.md"), read("README.md")],
      onDialog: answering("Yes"),
    });
    expect(ran(result)).toEqual([false, true, false]);
  });

  test.for(["bash", "stamp"])("an approved %s call does not run once its sibling has stopped the run", async (name) => {
    const { pi, has, extension } = setUp();
    const stamp = extension(
      "stamp",
      `pi.registerTool({ name: "stamp", label: "", description: "",
      parameters: { type: "object" }, execute: async () => (fs.writeFileSync("approved", ""), { content: [] }) });`,
    );
    const result = await pi({
      extensions: [REPOSITORY, stamp],
      args: ["--permission-denial-limit", "1"],
      script: [[{ name, args: { command: "touch approved" } }, bash("touch denied")], bash("touch later")],
      onDialog: (dialog, { dialogs }) => pick(dialog, dialogs.length === 1 ? "Allow once" : "Deny once"),
    });
    expect(result.dialogs).toHaveLength(2);
    expect([has("approved"), has("denied"), has("later")]).toEqual([false, false, false]);
  });
});
