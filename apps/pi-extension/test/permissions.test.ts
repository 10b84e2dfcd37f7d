import { readFileSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY, type RunningPi } from "@piexis/testing";
import { describe, expect, test } from "vitest";
import { answering, bash, GO_BACK, jsonLines, ran, setUp, write } from "./support.ts";
import { needTmux, openPi, READY } from "./terminal.ts";

const NO_CHECKOUT = { action: "deny", command: "git checkout *", reason: "Use git switch." };
const AUTO = ["--permission-mode", "auto"];
const commands = (...lines: string[]) => lines.map((line) => `/permissions ${line}`.trim());
const rulesOf = ({ home }: { home: string }) =>
  readFileSync(join(home, ".piexis/rules.jsonl"), "utf8")
    .split("\n")
    .filter((line) => line.includes("action"))
    .map((line) => JSON.parse(line) as object);

describe("the list, over RPC", () => {
  test("revokes a grant and a rule, adds a rule, and comes back after each", async () => {
    const m = setUp();
    m.rules(NO_CHECKOUT);
    const steps = [
      ["Grant", "Revoke"],
      ["Rule", "Back"],
      ["Rule", "Revoke"],
      ["Add a rule", "Allow", "git tag *", true],
      [undefined],
    ];
    const result = await m.pi({
      prompt: ["one", "/permissions", "two"],
      script: [write("a"), "done", write("a"), bash("git tag v1")],
      onDialog: answering("Allow for this session", ...steps.flat(), "Deny once"),
    });
    expect(ran(result)).toEqual([true, false, true]);
    expect(rulesOf(m)).toEqual([{ action: "allow", command: "git tag *", project: m.project }]);
  });

  test("says why a call was denied, and approves it only if an approval could help", async () => {
    const m = setUp();
    m.rules(NO_CHECKOUT);
    const result = await m.pi({
      args: AUTO,
      prompt: ["go", "/permissions"],
      script: [bash("rm -rf notes"), bash("git checkout main"), "done", bash("rm -rf notes")],
      onDialog: answering("Denied    d2", "Back", "Denied    d1", "Approve", "Allow once"),
    });
    expect(result.dialogs[1]).toMatchObject({ title: expect.stringContaining("Use git switch"), options: ["Back"] });
    expect([result.dialogs.length, m.has("notes")]).toEqual([5, false]);
  });

  test.for([0, 1, -1])(
    "ends for a client that always picks choice %i, and the first changes nothing",
    async (index) => {
      const m = setUp();
      m.rules(NO_CHECKOUT);
      const result = await m.pi({ prompt: "/permissions", onDialog: ({ options }) => options?.at(index) });
      expect(result.notices[0]).toMatch(/^Mode: Manual[^]*git checkout/);
      expect(result.dialogs.length).toBeLessThanOrEqual(index === 0 ? 1 : 5);
      expect(rulesOf(m)).toEqual([NO_CHECKOUT]);
    },
  );

  test("gives the text to a client that dismisses it, and to a headless run", async () => {
    const { pi } = setUp();
    expect((await pi({ prompt: "/permissions" })).notices).toEqual([expect.stringContaining("Mode: Manual")]);
    expect((await pi({ mode: "print", prompt: "/permissions" })).stderr).toContain("Mode: Manual");
  });
});

describe("notices", () => {
  test("a denial is announced once, without its reason, and the id that it gives outlasts a retry", async () => {
    const { pi, has } = setUp();
    const deletion = bash("rm -rf notes");
    const { notices } = await pi({
      args: AUTO,
      prompt: ["go", ...commands("why d1", "approve d1")],
      script: [deletion, deletion, "done", deletion],
      onDialog: answering("Allow once"),
    });
    expect(notices).toEqual([
      "Denied: bash rm -rf notes\nTo allow it, press Alt+A or run /permissions approve d1",
      expect.stringMatching(/^Denied: .*notes\/ideas\.md/),
      expect.stringContaining("Approved"),
    ]);
    expect(has("notes")).toBe(false);
  });

  test("the end of session grants is told once, on a resume and on another branch, and only if there were any", async () => {
    const { pi, extension } = setUp();
    const granting = { script: [write("a")], onDialog: () => undefined };
    const grant = () => ({ ...granting, onDialog: answering("Allow for this session") });
    const ended = [expect.stringContaining("session grants have ended")];
    const args = ["--continue"];
    await pi(granting);
    expect((await pi({ args, ...grant() })).notices).toEqual([]);
    expect((await pi({ args })).notices).toEqual(ended);
    const extensions = [REPOSITORY, extension("back", GO_BACK)];
    expect((await pi({ args, extensions, prompt: ["go", "/back"], ...grant() })).notices).toEqual(ended);
  });
});

describe("the commands that piexis has too", () => {
  test("check takes the rest of the line, and judges it as this session would", async () => {
    const { pi, has } = setUp();
    const lines = {
      "touch a": /^allow/,
      "touch b": /^ask/,
      "--mode auto touch b": /^allow .*Auto/,
      "--mode=plan -- touch a": /^deny .*Plan/,
      "-- 'ls && rm -rf notes'": /^ask \(floor/,
      "echo 'a' && rm -rf 'notes'": /^ask \(floor/,
      "--json ls -h": /^\{"verdict":"allow"/,
      "": /Give a command/,
      "--mode fast ls": /"fast" is not a mode/,
      "--batch": /standard input/,
      "--help": /^Usage: \/permissions check(?![^]*batch)/,
    };
    const { notices } = await pi({
      prompt: ["go", ...commands(...Object.keys(lines).map((line) => `check ${line}`))],
      script: [write("a")],
      onDialog: answering("Allow for this session"),
    });
    expect(notices).toEqual(Object.values(lines).map((pattern) => expect.stringMatching(pattern)));
    expect([has("b"), has("notes")]).toEqual([false, true]);
  });

  test("rules widens nothing without the user's yes, whoever types it", async () => {
    const m = setUp();
    m.rules(NO_CHECKOUT);
    const remove = (pi: RunningPi) =>
      pi.send({ type: "prompt", message: `/permissions rules remove ${pi.notices[0]?.slice(0, 8)}` });
    const adds = commands(
      "rules add allow --tool bash",
      "rules add ask --command x",
      "rules add deny --command 'a b' --everywhere",
    );
    const result = await m.pi({ prompt: [...commands("rules"), remove, ...adds, ...commands("rules add 'x")] });
    const headless = await m.pi({ mode: "print", prompt: adds[0] });
    expect([result.dialogs.length, result.notices.at(-1)]).toEqual([3, expect.stringContaining("cannot be read")]);
    expect(headless.stderr).toContain("needs your confirmation");
    expect(rulesOf(m)).toEqual([NO_CHECKOUT, { action: "deny", command: "a b" }]);
  });

  test("each rule that replay prints can be typed as it stands, even wrapped and in another project", async () => {
    const m = setUp();
    await m.pi({ script: [bash("git tag v1"), bash("git tag v1")] });
    const [here = ""] = (await m.pi({ prompt: "/permissions replay" })).notices;
    expect(here).toMatch(/^2 tool calls[^]*\n {2}\/permissions rules add allow --command 'git tag(?!.*--project)/);

    const cwd = join(m.home, "other-project");
    const [report = ""] = (await m.pi({ cwd, prompt: "/permissions replay" })).notices;
    const printed = /\/permissions rules add .*/.exec(report)?.[0] ?? "";
    await m.pi({ cwd, prompt: printed.replace("git tag", "git  \n tag"), onDialog: answering(true) });
    const after = await m.pi({ script: [bash("git tag v1")] });
    expect([ran(after), after.dialogs]).toEqual([[true], []]);
  });

  test("log, doctor and undo --all answer, and name no piexis command", async () => {
    const m = setUp();
    const { notices } = await m.pi({
      env: { PI_PERMISSION_CLASSIFIER: "scripted/missing" },
      prompt: [
        "go",
        ...commands("log --verdict allow", "doctor", "undo --all", "rules remove x", "rules -h", "replay nowhere"),
      ],
      script: [bash("rm -rf notes")],
      onDialog: answering("Allow once"),
    });
    expect(notices).toEqual(
      [
        /allow bash rm -rf notes \(user\)$/,
        /is gated[^]*Reviewer: none.*no model scripted\/missing[^]*no faults/,
        /rm -rf notes/,
        /See "\/permissions rules list"/,
        /^Usage: \/permissions rules/,
        /no file or folder named "nowhere"/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
    expect(notices.join("\n")).not.toMatch(/\bpiexis (?:rules|check|log|replay|undo|doctor)/);
  });
});

describe("in the terminal", () => {
  needTmux();

  async function open(...given: Parameters<typeof openPi>) {
    const pi = await openPi(...given);
    async function send(line: string): Promise<void> {
      await pi.paste(line);
      await pi.waitFor(line);
      await pi.press("Enter");
    }
    return { ...pi, send };
  }

  test("the list is moved through, shows the reason under the cursor, and revokes", async () => {
    const m = setUp();
    m.rules(NO_CHECKOUT, ...Array.from({ length: 30 }, (_, index) => ({ action: "allow", command: `job${index} *` })));
    const pi = await open(m, { args: ["go"], script: [bash("git checkout \u001b[8mmain")] });
    await pi.waitFor("done", "· Ready");
    await pi.send("/permissions");
    await pi.waitFor("Permissions. Mode: Manual", "→ Denied    d1  bash git checkout \\u{1b}[8mmain", "Use git switch");
    await pi.press("Down", "Enter");
    await pi.choose("Revoke it");
    await pi.waitFor("Removed: Deny", /→ Rule .*job0/);
    await pi.press("Up", "Up");
    await pi.waitFor("→ Undo");
    await pi.press("Escape");
    await pi.waitFor("· Ready");
    expect(rulesOf(m)).toHaveLength(30);
  });

  test("a long replay shows its progress, and Escape stops it", async () => {
    const m = setUp();
    const calls = Array.from({ length: 100_000 }, (_, id) => ({
      type: "message",
      message: {
        role: "assistant",
        content: [{ type: "toolCall", id, name: "bash", arguments: { command: `touch ${id}` } }],
      },
    }));
    m.write({ "long.jsonl": jsonLines([{ type: "session", cwd: m.project }, ...calls]) });
    const pi = await open(m);
    await pi.waitFor("· Ready");
    await pi.send("/permissions replay long.jsonl");
    await pi.waitFor("Replaying");
    await pi.press("Escape");
    expect(await pi.waitFor("The replay was stopped", /^Manual · Ready/m)).not.toContain("tool calls");
  });

  test("ids complete", async () => {
    const pi = await open(setUp(), { args: [...AUTO, "go"], script: [bash("rm -rf notes")] });
    await pi.waitFor("done", "· Ready");
    await pi.type("/permissions approve ");
    await pi.waitFor(/→ d1 +bash rm -rf notes/);
    await pi.press("Tab");
    await pi.waitFor(/^\/permissions approve d1/m);
    await pi.press("Enter");
    expect(await pi.waitFor(READY)).toContain("Allow once");
  });

  test("notices stay beside each other, a resume shows its own once, and none is stored", async () => {
    const m = setUp();
    await m.pi({ script: [write("a")], onDialog: answering("Allow for this session") });
    const pi = await open(m, { args: ["--continue"] });
    await pi.waitFor("session grants have ended");
    await pi.send("/permissions rearm");
    await pi.waitFor("no quarantine to lift");
    await pi.send("/permissions learned");
    const screen = await pi.waitFor("no learned denials", "no quarantine to lift");
    expect(screen.match(/session grants have ended/g)).toHaveLength(1);
    await pi.send("/permissions replay");
    await pi.waitFor("Accept Edits", "Nothing was run");
    expect(readFileSync(m.sessionFile(), "utf8")).not.toMatch(/quarantine to lift|Nothing was run/);
  });
});
