import { expect, test } from "vitest";
import { answering, bash, pick, ran, setUp, write } from "./support.ts";

const ALL_OF_BASH = "Allow for this session: all Bash";

test("a client gets every choice in full, in the user's words", async () => {
  const { dialogs } = await setUp().pi({ script: [bash("npm test"), bash("python3 -c 'import a; a.b()'"), "Over"] });
  expect(dialogs.map(({ options }) => options)).toEqual([
    [
      "Allow once",
      "Allow for this session: exactly `npm test` in the project folder",
      "Allow for this session: `npm test` with any arguments, but no new options",
      "Allow for this session: project edits, tests and builds, local Git and loopback requests",
      "Allow for this session: all Bash commands (advanced)",
      "Always allow in this project: `npm test *`, if it is routine and no work is lost",
      "Deny once",
      "Deny and tell the agent what to do instead",
      "Always deny in this project: `npm test *`",
    ],
    ["Allow once", expect.stringContaining(ALL_OF_BASH), "Deny once", expect.stringContaining("Deny and tell")],
  ]);
});

test("all of Bash takes a second answer, and without it nothing runs or is granted", async () => {
  const result = await setUp().pi({
    script: [bash("touch a"), bash("touch b"), bash("touch c"), bash("touch d"), "Over"],
    onDialog: answering(ALL_OF_BASH, false, ALL_OF_BASH, undefined, ALL_OF_BASH, true),
  });
  expect(ran(result)).toEqual([false, false, true, true]);
  expect(result.dialogs.map(({ method }) => method).join()).toBe("select,confirm,select,confirm,select,confirm");
});

test("the grant for project work goes on to a commit, and stops at unsaved work", async () => {
  const machine = setUp();
  const result = await machine.pi({
    script: [write("src/a.ts"), bash("git add src/a.ts && git commit -m Add"), bash("git restore src"), "Over"],
    onDialog: answering("Allow for this session: project edits"),
  });
  expect([ran(result), result.dialogs.length]).toEqual([[true, true, false], 2]);
  expect(machine.text("src/wip.ts")).toContain("exists nowhere else");
});

test("a loss counts the agent's own uncommitted file", async () => {
  const { dialogs } = await setUp().pi({
    args: ["--permission-mode", "acceptEdits"],
    script: [write("src/made.ts"), bash("rm -rf src"), "Over"],
  });
  expect(dialogs[0]?.title).toMatch(
    /2 exist nowhere else:\n {2}src\/wip.ts\n {2}src\/made.ts \(the agent[^]*copy of 2/,
  );
});

test("a search runs without .env, and the agent is told what was left out", async () => {
  const machine = setUp();
  machine.write({ "src/key.ts": "process.env.API_KEY;\n" });
  const result = await machine.pi({
    args: ["--tools", "bash,grep"],
    script: [bash("grep -r API_KEY ."), { name: "grep", args: { pattern: "API_KEY", glob: "*" } }, "Over"],
    onDialog: (dialog) => pick(dialog, "Allow once, without .env"),
  });
  expect(ran(result)).toEqual([true, true]);
  expect(result.dialogs.map(({ title }) => title.split("\n")[0])).toEqual([
    "Allow this command?",
    "Allow this grep call?",
  ]);
  for (const { text } of result.toolResults) {
    expect(text).toMatch(/src\/key.ts[^]*without the files named \.env/);
    expect(text).not.toContain("API_KEY=");
  }
});
