import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY, type RunningPi, writeTree } from "@piexis/testing";
import { describe, expect, test } from "vitest";
import { answering, bash, GO_BACK, jsonLines, pick, ran, read, setUp, write } from "./support.ts";

/** Revokes the first grant or rule that `/permissions` lists on a line with this text. */
const revoking = (text: string) => async (pi: RunningPi) => {
  await pi.send({ type: "prompt", message: "/permissions list" });
  const line = pi.notices
    .at(-1)
    ?.split("\n")
    .find((listed) => listed.startsWith("  ") && listed.includes(text));
  await pi.send({ type: "prompt", message: `/permissions revoke ${line?.trim().split(" ")[0]}` });
};

test("Always allow holds in a new process, does not cover a worse effect, and can be revoked", async () => {
  const { pi, has, write: put } = setUp();
  await pi({ script: [bash("rm -rf dist")], onDialog: answering("Always allow") });
  expect(has("dist")).toBe(false);

  put({ "dist/index.js": "built\n" });
  const second = await pi({
    prompt: ["one", () => put({ "dist/index.js": "built\n" }), revoking("dist"), "two"],
    script: [bash("rm -rf dist"), bash("rm -rf src"), "done", bash("rm -rf dist")],
  });
  expect(ran(second)).toEqual([true, false, false]);
  expect([has("src/wip.ts"), has("dist")]).toEqual([true, true]);
});

test("a session grant holds until its script is edited, and until it is revoked", async () => {
  const { pi, write: put } = setUp();
  const build = bash("sh scripts/build.sh");
  const edit = () => put({ "scripts/build.sh": "#!/bin/sh\nmkdir -p dist/other\n" });
  const result = await pi({
    prompt: ["one", edit, "two", revoking("g2"), "three"],
    script: [build, build, "done", build, build, "done", build],
    onDialog: answering("Allow for this session", "Allow for this session", "Deny once"),
  });
  expect(ran(result)).toEqual([true, true, true, true, false]);
  expect(result.dialogs).toHaveLength(3);
});

test("grants end with /permissions clear, branch navigation, a new session and the process", async () => {
  const { pi, extension } = setUp();
  const twice = [bash("touch a"), bash("touch a"), "done"];
  const options = { extensions: [REPOSITORY, extension("back", GO_BACK)] };
  const first = await pi({
    ...options,
    prompt: ["one", "/permissions clear", "two", "/back", "three", { type: "new_session" }, "four"],
    script: [...twice, ...twice, ...twice, ...twice],
    onDialog: (dialog) => pick(dialog, "Allow for this session"),
  });
  expect([first.dialogs.length, first.toolResults.length]).toEqual([4, 8]);
  expect(ran(await pi({ args: ["--continue"], script: [bash("touch a")] }))).toEqual([false]);
});

test("a repository's allow rule does nothing until it is confirmed, and only what is new is asked again", async () => {
  const { pi, git, write: put } = setUp();
  const rules = [
    { action: "allow", command: "git branch *" },
    { action: "deny", command: "cat README.md" },
  ];
  put({ ".pi/piexis-rules.jsonl": jsonLines(rules) });
  const args = ["--permission-mode", "dontAsk"];
  const headless = await pi({ args, mode: "json", script: [bash("git branch a"), bash("cat README.md")] });
  expect(ran(headless)).toEqual([false, false]);

  const addRule = () =>
    put({ ".pi/piexis-rules.jsonl": jsonLines([...rules, { action: "allow", command: "git tag *" }]) });
  const result = await pi({
    args,
    prompt: ["one", "/permissions confirm", "two", addRule, "three"],
    script: [bash("git branch b"), "done", bash("git branch c"), "done", bash("git tag d")],
    onDialog: answering(false, true, false),
  });
  expect([git("branch", "--list", "a", "b", "c").trim(), git("tag")]).toEqual(["c", ""]);
  expect(result.dialogs.at(-1)?.message).toContain("git tag");
  expect(result.dialogs.at(-1)?.message).not.toContain("git branch");
});

test("a rule that allows everything still stops at the floor and at credentials", async () => {
  const { pi, rules, has } = setUp();
  rules({ action: "allow" });
  const result = await pi({
    script: [bash("touch ~/outside"), bash("rm -rf notes"), read(".env"), bash("cat ~/.ssh/id_ed25519")],
  });
  expect(ran(result)).toEqual([true, false, false, false]);
  expect([has("~/outside"), has("notes/ideas.md")]).toEqual([true, true]);
});

describe("each profile's row", () => {
  const calls = [
    write("edit.txt"),
    bash("git commit -q --allow-empty -m next"),
    bash("git commit -q --amend --allow-empty -m amended"),
    bash("git push -q origin feature/login"),
    bash("touch ~/outside"),
    bash("frobnicate"),
  ];
  test.for([
    { profile: "standard", row: "ask ask ask ask ask ask" },
    { profile: "trusted", row: "allow allow allow allow allow ask" },
    { profile: "focused", row: "allow allow deny deny deny ask" },
    { profile: "cautious", row: "allow ask ask ask ask ask" },
    { profile: "locked", row: "allow deny deny deny deny deny" },
  ])("$profile", async ({ profile, row }) => {
    const { pi, git, root, has } = setUp();
    git("init", "-q", "--bare", join(root, "origin.git"));
    git("remote", "set-url", "origin", join(root, "origin.git"));
    const { toolResults } = await pi({
      mode: "json",
      args: ["--permission-profile", profile, "--permission-denial-limit", "50"],
      script: calls,
    });
    const verdicts = toolResults.map(({ text }) =>
      text.includes("nobody to ask") ? "ask" : text.includes("Permission denied") ? "deny" : "allow",
    );
    expect(verdicts.join(" ")).toBe(row);
    const happened = [has("edit.txt"), git("ls-remote", "origin") !== "", has("~/outside")];
    expect(happened).toEqual([0, 3, 4].map((index) => verdicts[index] === "allow"));
  });
});

test("two identical denials are learned, listed, and forgotten only with consent", async () => {
  const { pi, config, git } = setUp();
  config({ learnDenials: true });
  const call = bash("git branch topic");
  const result = await pi({
    args: ["--permission-repeat-limit", "9"],
    prompt: ["one", "/permissions learned", "/permissions learned clear", "two"],
    script: [call, call, call, "done", call],
    onDialog: answering("Deny once", "Deny once", true, "Allow once"),
  });
  expect(ran(result)).toEqual([false, false, false, true]);
  expect(result.notices.filter((text) => text.includes("git branch"))).toHaveLength(2);
  expect(git("branch")).toContain("topic");
});

test("a bad line is reported with its place, and holds everything above a read until it is fixed", async () => {
  const { pi, home, has } = setUp();
  writeTree(home, { ".piexis/rules.jsonl": '// mine\n{"action":"deny","comand":"rm *"}\n' });
  const result = await pi({
    args: ["--permission-mode", "acceptEdits"],
    prompt: ["one", () => rmSync(join(home, ".piexis/rules.jsonl")), "two"],
    script: [write("a"), "done", write("b")],
  });
  expect(result.notices.filter((text) => text.includes("rules.jsonl:2"))).toHaveLength(1);
  expect([has("a"), has("b")]).toEqual([false, true]);
});

test("decisions and changes reach the audit log", async () => {
  const { pi, home } = setUp();
  await pi({
    prompt: ["go", "/plan"],
    script: [write("a", "private text")],
    onDialog: answering("Allow for this session"),
  });
  const log = readFileSync(join(home, ".piexis/audit.jsonl"), "utf8");
  const types = log
    .trim()
    .split("\n")
    .map((line) => (JSON.parse(line) as { type: string }).type);
  expect(types).toEqual(["grant", "decision", "mode"]);
  expect(log).not.toContain("private text");
});
