import { readFileSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY, type ScriptedCall } from "@piexis/testing";
import { describe, expect, test } from "vitest";
import { bash, setUp, write } from "./support.ts";
import { needTmux, openPi, READY } from "./terminal.ts";

needTmux();

const GO = ["go"];

/** A reply that the test holds back until it has set the scene. */
function heldBack(call: ScriptedCall) {
  const { promise, resolve } = Promise.withResolvers<ScriptedCall>();
  return { step: () => promise, release: () => resolve(call) };
}

test("Alt+M goes through the modes, and the footer follows", async () => {
  const pi = await openPi(setUp(), { args: ["--permission-profile", "cautious", "--use-theme", "orange"] });
  await pi.waitFor("Piexis  Alt+M", /^Manual · profile: cautious · Ready/m, "feature/login", "agent · context 0%");
  for (const mode of ["Accept Edits", "Plan", "Auto", "Manual"]) {
    await pi.press("M-m");
    await pi.waitFor(new RegExp(`^${mode} · profile`, "m"));
  }
  expect(await pi.tmux("capture-pane", "-p", "-e")).toContain("38;2;255;148;71m");
});

test("the footer shows other extensions' statuses, and that the agent works", async () => {
  const machine = setUp();
  const other = machine.extension(
    "other",
    'pi.on("session_start", (_, { ui }) => ui.setStatus("lint", "3\\nwarnings"));',
  );
  const reply = Promise.withResolvers<string>();
  const pi = await openPi(machine, { script: [() => reply.promise], args: GO, extensions: [REPOSITORY, other] });
  await pi.waitFor("Manual · 3 warnings · Working");
  reply.resolve("Finished.");
  expect(await pi.waitFor("Manual · 3 warnings · Ready")).toContain("Finished.");
});

describe("each choice", () => {
  const TOUCH = bash("touch made.txt");
  const rulesOf = (home: string) => readFileSync(join(home, ".piexis/rules.jsonl"), "utf8");

  test("Allow once runs the call and asks again, where Deny once and Escape refuse it", async () => {
    const machine = setUp();
    const append = bash("echo x >> log.txt");
    const pi = await openPi(machine, {
      script: [append, append, TOUCH, "Over"],
      args: GO,
    });
    await pi.waitFor("It creates log.txt", "Allow this command?", "→ Allow once");
    await pi.choose("Allow once");
    await pi.waitFor("It appends to log.txt", READY);
    await pi.choose("Deny once");
    await pi.waitFor("It creates made.txt", READY);
    await pi.press("Escape");
    await pi.waitFor("Over");
    expect([machine.text("log.txt"), machine.has("made.txt")]).toEqual(["x\n", false]);
    expect(pi.sent()).toMatch(/The user denied it.*The user dismissed the dialog/);
  });

  test("Allow for this session asks no more, and saves nothing", async () => {
    const machine = setUp();
    const pi = await openPi(machine, { script: [write("a.txt", "1"), write("a.txt", "2"), "Over"], args: GO });
    await pi.choose("Allow for this session: ");
    await pi.waitFor("Over");
    expect([machine.text("a.txt"), machine.has("~/.piexis/rules.jsonl")]).toEqual(["2", false]);
  });

  test.for([
    ["Always allow in this project", "allow", true],
    ["Always deny in this project", "deny", false],
  ] as const)("%s saves a rule that settles the next call", async ([label, action, made]) => {
    const machine = setUp();
    const pi = await openPi(machine, { script: [TOUCH, TOUCH, "Over"], args: GO });
    await pi.choose(label);
    await pi.waitFor("Over");
    expect(rulesOf(machine.home)).toContain(`"action":"${action}"`);
    expect(machine.has("made.txt")).toBe(made);
  });

  test("an instruction reaches the agent, and nothing typed into it approves", async () => {
    const machine = setUp();
    const pi = await openPi(machine, { script: [TOUCH, "Over"], args: GO });
    await pi.choose("Deny and tell");
    await pi.waitFor("What should the agent do instead?");
    await pi.press("Escape");
    await pi.choose("Deny and tell");
    await pi.type("y Allow once");
    await pi.press("Up", "Up", "Up", "Up", "Up", "Up");
    await pi.paste(", use\nmkdir");
    await pi.waitFor("mkdir");
    await pi.press("Enter");
    await pi.waitFor("Over");
    expect(machine.has("made.txt")).toBe(false);
    expect(pi.sent()).toMatch(/The user says: y Allow once, use ?mkdir/);
  });
});

test("a dangerous call names the loss, starts on Deny and offers nothing lasting", async () => {
  const machine = setUp();
  const pi = await openPi(machine, { script: [bash("npm run reset"), "Over"], args: GO });
  const screen = await pi.waitFor(
    READY,
    "Dangerous",
    "`npm run reset` -> `git reset --hard`",
    "src/wip.ts",
    "→ Deny once",
  );
  expect(screen).not.toMatch(/Always|this session/);
  await pi.press("Enter");
  await pi.waitFor("Over");
  expect(machine.text("src/wip.ts")).toContain("exists nowhere else");
});

describe("keys that were not meant for the dialog", () => {
  test("an Enter that is held down does not answer it", async () => {
    const machine = setUp();
    const reply = heldBack(bash("touch made.txt"));
    const pi = await openPi(machine, { script: [reply.step, "Over"], args: GO });
    await pi.waitFor("Manual · Working");
    await pi.tmux("pipe-pane", "-I", String.raw`while printf '\r'; do sleep 0.02; done`);
    reply.release();
    await pi.waitFor("Allow this command?", "One moment");
    await pi.press("Enter");
    await pi.tmux("pipe-pane");
    await pi.choose("Deny once");
    await pi.waitFor("Over");
    expect(machine.has("made.txt")).toBe(false);
  });

  test.for(["fullscreen", "regular"])(
    "typing and pasting answer nothing, and the draft survives: %s",
    async (tuiMode) => {
      const machine = setUp();
      const reply = heldBack(bash("touch made.txt"));
      const pi = await openPi(machine, { script: [reply.step, "Over"], args: GO, settings: { tuiMode } });
      await pi.waitFor("Manual · Working");
      await pi.type("also fix the docs");
      await pi.press("Left", "Left", "Left", "Left");
      await pi.waitFor("also fix the docs");
      reply.release();
      await pi.waitFor("Allow this command?");
      await pi.paste("yes\n\n");
      await pi.waitFor("Typing does not answer");
      await pi.press("Enter", "y", "a", "1", "Space", "Enter", "Down");
      await pi.choose("Deny once");
      await pi.waitFor("Over");
      await pi.type("API ");
      await pi.waitFor("also fix the API docs");
      expect(machine.has("made.txt")).toBe(false);
    },
  );
});

test.for(["fullscreen", "regular"])(
  "an oversized command hides neither the danger nor the choices: %s",
  async (tuiMode) => {
    const machine = setUp();
    const heredoc = (name: string) =>
      `cat > /dev/null <<'END'\n${Array.from({ length: 300 }, (_, line) => `${name} ${line} 漢字 \x1b[8m\u202e`).join("\n")}\nEND`;
    const widget = machine.extension(
      "widget",
      'pi.on("session_start", (_, { ui }) => ui.setWidget("w", Array(10).fill("widget"), { placement: "belowEditor" }));',
    );
    const script = [bash(`${heredoc("before")}\nrm -rf src\n${heredoc("after")}`), "Over"];
    const pi = await openPi(machine, { script, args: GO, settings: { tuiMode }, extensions: [REPOSITORY, widget] });
    const always = ["Dangerous", "303 ┃ rm -rf src", "Allow once", "→ Deny once", "More choices"];
    await pi.waitFor(READY, ...always, /… \d+ lines hidden/, "src/wip.ts", "Undo keeps a copy");
    await pi.press("PageDown");
    await pi.waitFor(...always, "page 2 of", String.raw`before 0 漢字 \u{1b}[8m\u{202e}`);
    await pi.press("End");
    await pi.waitFor(...always, /page (\d+) of \1/, "Undo keeps a copy");
    await pi.press("Home");
    await pi.tmux("resize-window", "-x", "50", "-y", "14");
    await pi.waitFor(...always, /Dangerous.*\? ━{16}$/m);
    await pi.press("Enter");
    await pi.tmux("resize-window", "-x", "80", "-y", "40");
    await pi.waitFor("Over");
    expect(machine.has("src/wip.ts")).toBe(true);
  },
);

test("another extension's dialog and ours are each answered only while they show", async () => {
  const machine = setUp();
  const other = machine.extension(
    "other",
    `pi.on("session_start", (_, { ui }) => ui.onTerminalInput((data) => {
      if (data !== "§") return undefined;
      ui.select("Deploy now?", ["Ship it", "Wait"]).then((answer) => ui.notify("Other got " + answer));
      return { consume: true };
    }));`,
  );
  const pi = await openPi(machine, {
    script: [bash("touch made.txt"), "Over"],
    args: GO,
    extensions: [REPOSITORY, other],
  });
  await pi.waitFor(READY);
  await pi.type("§");
  await pi.waitFor("Deploy now?", "→ Ship it");
  await pi.press("Down", "Enter", "Enter");
  await pi.choose("Deny once");
  await pi.waitFor("Other got Wait", "Over");
  expect(machine.has("made.txt")).toBe(false);
});

test("AskQuestion takes a choice and a typed answer", async () => {
  const questions = [{ question: "Which database?", options: ["SQLite", "Postgres"] }, { question: "Its name?" }];
  const pi = await openPi(setUp(), { script: [{ name: "AskQuestion", args: { questions } }, "Over"], args: GO });
  await pi.waitFor("The agent asks (1 of 2): Which database?", "→ SQLite", "Waiting for you");
  await pi.press("Down", "Enter");
  await pi.waitFor("The agent asks (2 of 2): Its name?");
  await pi.type("orders");
  await pi.press("Enter");
  await pi.waitFor("Over");
  expect(pi.sent()).toMatch(/Answer: Postgres.*Answer: orders/);
});

test("keys that were meant for the editor do not answer a confirmation", async () => {
  const pi = await openPi(setUp());
  await pi.waitFor("Manual");
  await pi.type("/permissions mode auto");
  await pi.press("Enter");
  await pi.waitFor("Change from Manual to Auto?");
  await pi.press("j", "1", "Enter");
  await pi.waitFor("Typing does not answer", "→ No");
  await pi.press("Down", "Enter");
  expect(await pi.waitFor(/Nothing was changed|The mode is/)).toContain("Nothing was changed.");
});

test("with every extra switched off, the gate and its dialog still hold", async () => {
  const machine = setUp();
  const filter = { extensions: ["-apps/pi-extension/src/chrome/index.ts"], skills: [], prompts: [], themes: [] };
  const settings = { packages: [{ source: REPOSITORY, ...filter }] };
  const pi = await openPi(machine, { script: [bash("rm -rf src"), "Over"], args: GO, settings, extensions: [] });
  await pi.choose("Deny once");
  expect(await pi.waitFor("Over", /^Manual/m)).not.toMatch(/Manual · (?:Ready|Working)/);
  expect(pi.sent()).not.toContain("safe-refactor");
  expect(machine.has("src/wip.ts")).toBe(true);
});

test("a repository's template is shown whole, a screen at a time, before it is confirmed", async () => {
  const machine = setUp();
  machine.write({ "ship.md": Array.from({ length: 12 }, (_, index) => `Step ${index + 1}.`).join("\n") });
  const args = ["--permission-mode", "auto", "--prompt-template", "ship.md", "/ship"];
  const pi = await openPi(machine, { args, script: ["Shipped."] });
  for (const page of [/part 1 of 2[^]*Step 1\.[^]*Step 8\./, /part 2 of 2[^]*Step 9\.[^]*Step 12\./]) {
    await pi.waitFor(page, "→ No");
    await pi.choose("Yes");
  }
  await pi.waitFor("Shipped.");
  expect(readFileSync(join(machine.env.PIEXIS_HOME, "confirmations.jsonl"), "utf8")).toContain("ship.md");
});
