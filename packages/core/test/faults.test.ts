import { execFile, execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { createGate, listUndo, readAuditLog, restoreUndo } from "../src/index.ts";
import { bash, openGate, scriptedUser } from "./harness.ts";

function fifoAt(path) {
  mkdirSync(dirname(path), { recursive: true });
  rmSync(path, { force: true });
  execFileSync("mkfifo", [path]);
}

/** Why a command is held, or nothing if it is allowed. */
async function heldFor(gate, command) {
  const { verdict, reason } = await gate.decide(bash(command));
  return verdict === "allow" ? "" : reason;
}

describe("when Git cannot answer", () => {
  test.for([
    ["Git is not installed", ({ env }) => (env.PATH = "/nonexistent")],
    ["index file smaller than expected", ({ project }) => writeFileSync(`${project}/.git/index`, "junk")],
    ["index is not a regular file", ({ project }) => fifoAt(`${project}/.git/index`)],
  ])("nothing is taken for saved: %s", async ([cause, damage]) => {
    const machine = await openGate();
    damage(machine);
    const gate = await createGate({ workspace: machine.project, env: machine.env, mode: "auto" });
    for (const command of ["rm -rf docs", "rm src/util.ts", "git restore ."])
      expect(await heldFor(gate, command)).toContain(cause);
    expect((await gate.decide(bash("cat README.md"))).verdict).toBe("allow");
  });

  test("the dialog for a read does not speak of undo", async () => {
    const user = scriptedUser("Allow once");
    const { gate, project } = await openGate({ ask: user.ask });
    writeFileSync(`${project}/.git/index`, "junk");
    await gate.authorize(bash("git diff"));
    expect(user.questions).toMatchObject([{ undo: undefined }]);
  });
});

describe.for([
  ["a FIFO", (path) => fifoAt(path)],
  ["too large", (path) => appendFileSync(path, " ".repeat(2 ** 20))],
  ["not text", (path) => appendFileSync(path, "\0")],
])("a definition that is %s", ([, damage]) => {
  test.for([
    ["scripts/build.sh", "bash scripts/build.sh"],
    ["package.json", "npm test"],
    ["Makefile", "make test"],
  ])("%s is not cleared by its name", async ([file, command]) => {
    const { gate, verdict, project } = await openGate({ mode: "auto" });
    expect(await verdict(command)).toBe("allow");
    damage(`${project}/${file}`);
    expect(await heldFor(gate, command)).toContain("be read");
  });
});

describe("odd places", () => {
  test("a FIFO in place of .gitignore ignores nothing", async () => {
    const { gate, project } = await openGate({ mode: "auto" });
    fifoAt(`${project}/.gitignore`);
    expect(await heldFor(gate, "rm -rf dist")).toContain("2 exist nowhere else");
  });

  test("a loop of symlinks is denied, and a folder that holds itself is searched once", async () => {
    const { gate, verdict, project } = await openGate({ mode: "auto" });
    symlinkSync("b", `${project}/a`);
    symlinkSync("a", `${project}/b`);
    symlinkSync(".", `${project}/docs/self`);
    for (const command of ["cat a", "bash a", "cd a && ls"])
      expect(await heldFor(gate, command)).toContain("form a loop");
    expect(await verdict("grep -R x docs")).toBe("allow");
  });

  test("the dangers hold once the workspace and the home folder have gone", async () => {
    const { verdict, project, home } = await openGate({ mode: "auto" });
    for (const folder of [project, home]) rmSync(folder, { recursive: true });
    for (const command of ["rm -rf ~", "cat ~/.ssh/id_rsa", "git reset --hard"])
      expect(await verdict(command)).toBe("deny");
  });

  test("a name with a newline and an escape is shown as text, and comes back", async () => {
    const name = "notes/a\nb\u001b[2J";
    const machine = await openGate({ mode: "bypassPermissions", files: { [name]: "mine" } });
    const { gate, project } = machine;
    expect((await machine.perform(bash("rm notes/a*"))).reason).toContain("nowhere else: notes/a\\nb\\u{1b}[2J");
    await restoreUndo(gate.piexisHome, (await listUndo(gate.piexisHome))[0]);
    expect(readFileSync(`${project}/${name}`, "utf8")).toBe("mine");
  });

  // Other systems refuse such names.
  test.runIf(process.platform === "linux")("a name that is not UTF-8 is never taken for missing or saved", async () => {
    const { gate, git, project, home } = await openGate({ mode: "auto" });
    const raw = (path) => Buffer.from(`${project}/${path}`, "latin1");
    writeFileSync(raw("docs/a\xff"), "saved");
    git("add", "docs");
    git("commit", "-qm", "Add a file");
    writeFileSync(raw("docs/a\xfe"), "unsaved");
    symlinkSync(`${home}/.ssh/id_ed25519`, raw("tests/k\xff"));
    for (const command of ["rm docs/a*", "cat tests/k*", "grep -R x tests"])
      expect(await heldFor(gate, command)).toContain("not valid UTF-8");
    for (const command of ["rm -rf docs", "git clean -fd docs"])
      expect(await heldFor(gate, command)).toContain("nowhere else");
  });
});

describe("Piexis's own folder", () => {
  test("if it cannot be written, the user is told of each thing that is not kept", async () => {
    const { project, env } = await openGate();
    const [user, notices] = [scriptedUser("Always allow"), []];
    const gate = await createGate({
      workspace: project,
      env: { ...env, PIEXIS_HOME: `${project}/README.md/home` },
      ask: user.ask,
      host: { notify: ({ text }) => notices.push(text) },
    });
    expect(await gate.authorize(bash(": > src/wip.ts"))).toMatchObject({ verdict: "allow", undoId: undefined });
    expect(user.questions[0].undo).toEqual({ possible: false, text: expect.stringContaining("no copy can be made") });
    expect(notices).toEqual([expect.stringContaining("could not be saved"), expect.stringContaining("audit log")]);
  });

  test.for(["rules.jsonl", "config.json"])("with a FIFO for %s, only reads are automatic", async (file) => {
    const { gate, verdict } = await openGate({ mode: "auto" });
    fifoAt(`${gate.piexisHome}/${file}`);
    expect(await heldFor(gate, "touch a")).toContain("is not a regular file");
    expect(await verdict("ls")).toBe("allow");
  });

  test("a FIFO for the log is reported once, and stops nothing", async () => {
    const { gate, notices } = await openGate();
    fifoAt(`${gate.piexisHome}/audit.jsonl`);
    for (const command of ["ls", "pwd"]) expect((await gate.authorize(bash(command))).verdict).toBe("allow");
    expect(notices).toEqual([expect.stringContaining("is not a regular file")]);
  });

  test("a torn last line does not spoil the next", async () => {
    const { gate } = await openGate();
    await gate.authorize(bash("ls"));
    appendFileSync(`${gate.piexisHome}/audit.jsonl`, '{"version":1,"ti');
    await gate.authorize(bash("pwd"));
    expect(readAuditLog(gate.piexisHome)).toMatchObject({ records: [{ call: "ls" }, { call: "pwd" }], damaged: 1 });
  });

  const writeLog = (home, entries) => {
    const program = `import { openAuditLog } from ${JSON.stringify(new URL("../src/audit/log.ts", import.meta.url).href)};
      for (let left = ${entries}; left > 0; left--) openAuditLog(process.argv[1], {}, console.error)({ type: "mode", change: "x".repeat(4000) });`;
    return promisify(execFile)(process.execPath, ["--input-type=module", "-e", program, home]);
  };

  test("processes that rotate the log at once lose no line, and the log stays bounded", async () => {
    const { piexisHome } = (await openGate()).gate;
    await Promise.all([1, 2, 3, 4].map(() => writeLog(piexisHome, 1000)));
    expect(readAuditLog(piexisHome)).toMatchObject({ records: { length: 4000 }, damaged: 0 });
    expect(readdirSync(piexisHome).length).toBeGreaterThan(2);
    await writeLog(piexisHome, 8000);
    expect(readAuditLog(piexisHome).records.length).toBeLessThan(5200);
  });

  test("damaged copies hide no other, and one whose bytes are gone changes nothing", async () => {
    const machine = await openGate({ mode: "bypassPermissions" });
    const { gate, write, project } = machine;
    const { piexisHome } = gate;
    fifoAt(`${piexisHome}/undo/zzzzzzzz001/manifest.json`);
    mkdirSync(`${piexisHome}/undo/zzzzzzzz002`);
    writeFileSync(`${piexisHome}/undo/zzzzzzzz002/manifest.json`, '{"version":1}');
    const { undoId } = await machine.perform(bash("rm src/wip.ts notes/ideas.md"));
    const entries = await listUndo(piexisHome);
    expect(entries).toMatchObject([{ id: undoId }]);

    write({ "src/wip.ts": "newer" });
    const [wip, notes] = entries[0].files.map(({ before }) => `${piexisHome}/undo/${before.content}`);
    fifoAt(wip);
    writeFileSync(notes, "Other\n");
    expect((await restoreUndo(piexisHome, entries[0])).lines).toEqual([
      "Nothing was restored.",
      "Not restored: src/wip.ts (its copy is gone).",
      "Not restored: notes/ideas.md (its copy is damaged).",
    ]);
    expect(readFileSync(`${project}/src/wip.ts`, "utf8")).toBe("newer");
  });
});
