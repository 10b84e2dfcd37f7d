import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdtempSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import { writeTree } from "@piexis/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { listUndo, restoreUndo } from "../src/index.ts";
import { bash, openGate, read, scriptedUser, write } from "./harness.ts";

describe("across calls", () => {
  test("`git commit -a` does not read a credential whose removal is staged", async () => {
    const { git, verdict, write: put } = await openGate({ mode: "auto" });
    git("add", "-f", ".env");
    git("commit", "-qm", "Add settings");
    put({ ".env": "API_KEY=new\n" });
    expect(await verdict("git commit -am Save")).toBe("deny");
    git("rm", "-q", "--cached", ".env");
    expect(await verdict("git commit -am Untrack")).toBe("allow");
    expect(await verdict("git commit -m Save -- .")).toBe("deny");
  });

  test("the agent's own file can go, until someone else changes it", async () => {
    const { perform, verdict, write: put } = await openGate({ mode: "auto" });
    await perform(write("src/own.ts"));
    await perform(bash("echo more >> src/util.ts"));
    expect([await verdict("rm src/own.ts"), await verdict("git restore src/util.ts")]).toEqual(["allow", "allow"]);
    put({ "src/own.ts": "the user's edit\n", "src/util.ts": "the user's edit\n" });
    expect([await verdict("rm src/own.ts"), await verdict("git restore src/util.ts")]).toEqual(["review", "deny"]);
  });

  test("the agent's own files stay so through a stash and its formatter", async () => {
    const { gate, perform, verdict, write: put } = await openGate({ mode: "auto" });
    await perform(write("src/own.ts"));
    await perform(bash("git stash -u && git stash pop"));
    expect([await verdict("rm src/own.ts"), await verdict("rm src/wip.ts")]).toEqual(["allow", "review"]);
    for (const [command, expected] of [
      ["npx eslint --fix src", "allow"],
      ["npm test", "review"],
    ]) {
      await gate.authorize(bash(command));
      put({ "src/own.ts": `changed during ${command}\n` });
      await gate.observe({ type: "tool-result", call: bash(command) });
      expect([await verdict("rm src/own.ts"), await verdict("rm src/wip.ts")]).toEqual([expected, "review"]);
    }
  });

  test.for(["authorize", "recheck"])("a file that the user changes before %s is not claimed", async (step) => {
    const { gate, verdict, write: put } = await openGate({ mode: "auto" });
    const call = bash("echo more >> src/util.ts");
    const outcome = await gate.authorize(call);
    put({ "src/util.ts": "the user's edit\n" });
    await (step === "recheck" ? gate.recheck(call, outcome) : gate.authorize(call));
    await gate.observe({ type: "tool-result", call });
    expect(await verdict("git restore src/util.ts")).toBe("deny");
  });

  test("editing an unsaved file does not make it the agent's own", async () => {
    const { perform, verdict } = await openGate({ mode: "auto" });
    await perform(bash("echo more >> src/wip.ts"));
    expect(await verdict("rm src/wip.ts")).toBe("review");
  });

  test("an unsaved file can be replaced once it has been read", async () => {
    const { perform, verdict, write: put } = await openGate({ mode: "acceptEdits" });
    expect(await verdict(write("src/wip.ts"))).toBe("ask");
    await perform(bash("wc -l src/wip.ts"));
    expect(await verdict(write("src/wip.ts"))).toBe("ask");
    await perform(read("src/wip.ts"));
    expect(await verdict(write("src/wip.ts"))).toBe("allow");
    put({ "src/wip.ts": "changed since\n" });
    expect(await verdict(write("src/wip.ts"))).toBe("ask");
  });

  test("unsaved work stays unsaved wherever it is moved", async () => {
    const scratch = mkdtempSync("/tmp/piexis-test-");
    onTestFinished(() => rmSync(scratch, { recursive: true }));
    const { perform, verdict } = await openGate({ mode: "auto" });
    await perform(bash(`mv notes ${scratch}/a && mv ${scratch}/a ${scratch}/b`));
    expect(await verdict(`rm -rf ${scratch}/b`)).toBe("deny");
    await perform(bash(`mv ${scratch}/b/ideas.md dist/`));
    expect([await verdict("rm -rf dist"), await verdict(`rm -rf ${scratch}`)]).toEqual(["deny", "allow"]);
  });

  test("writing a script and committing it does not make it the project's", async () => {
    const { perform, verdict, write: put } = await openGate({ mode: "auto" });
    expect(await verdict("python3 src/app.py")).toBe("allow");
    await perform(write("job.py"));
    put({ "generated.py": "frob()\n" });
    await perform(bash("git add job.py generated.py && git commit -m jobs"));
    expect([await verdict("python3 job.py"), await verdict("python3 generated.py")]).toEqual(["review", "review"]);
    expect(await verdict("python3 src/app.py")).toBe("allow");
  });

  test("installing from a manifest that the agent edited is a new install", async () => {
    const { perform, verdict } = await openGate({ mode: "auto" });
    expect(await verdict("npm install")).toBe("allow");
    await perform(write("package.json", '{"dependencies":{"left-pad":"*"}}'));
    expect(await verdict("npm install")).toBe("review");
  });

  test("a template is ordinary until something but the file tools changes it", async () => {
    const { perform, verdict, write: put } = await openGate({ mode: "auto" });
    await perform(write(".env.example", "PORT=\n"));
    expect(await verdict(read(".env.example"))).toBe("allow");
    put({ ".env.example": "PORT=80\nKEY=real\n" });
    expect([await verdict(read(".env.example")), await verdict("rg --hidden KEY")]).toEqual(["deny", "deny"]);
  });
});

test("a copied folder is judged by the files that it lands on", async () => {
  const files = { "kit/src/fresh.ts": "x\n", "other/src/wip.ts": "x\n", "hooks/.git/hooks/pre-push": "x\n" };
  const { gate } = await openGate({ mode: "auto", files });
  const levels = ["kit", "other", "hooks"].map(async (from) => (await gate.decide(bash(`cp -r ${from}/. .`))).level);
  expect(await Promise.all(levels)).toEqual(["edit", "consequential", "restricted"]);
});

test("wiping the home folder is catastrophic, and part of it is the floor", async () => {
  const { gate } = await openGate();
  const levels = ["rm -rf ~/*", "rm -rf ~/Doc*"].map(async (command) => (await gate.decide(bash(command))).level);
  expect(await Promise.all(levels)).toEqual(["catastrophic", "floor"]);
});

describe("undo", () => {
  test("brings back bytes, modes and links, and saves newer work first", async () => {
    const { ask, questions } = scriptedUser("Allow once");
    const { perform, project, env, write: put } = await openGate({ ask });
    const at = (name) => join(project, "notes", name);
    chmodSync(at("ideas.md"), 0o640);
    symlinkSync("ideas.md", at("link"));
    put({ "notes/odd\nname": "x" });
    const { undoId } = await perform(bash("rm -rf notes"));
    expect([existsSync(at("")), questions[0].undo.possible]).toEqual([false, true]);
    expect(lstatSync(join(env.PIEXIS_HOME, "undo", `${undoId}.json`)).mode & 0o077).toBe(0);

    put({ "notes/ideas.md": "newer\n" });
    const [entry] = await listUndo(env.PIEXIS_HOME, project);
    const { restored, displaced } = await restoreUndo(env.PIEXIS_HOME, entry);
    expect([restored, readFileSync(at("ideas.md"), "utf8"), readlinkSync(at("link"))]).toEqual([
      3,
      "Ideas\n",
      "ideas.md",
    ]);
    expect(lstatSync(at("ideas.md")).mode & 0o777).toBe(0o640);
    await restoreUndo(env.PIEXIS_HOME, displaced);
    expect(readFileSync(at("ideas.md"), "utf8")).toBe("newer\n");
  });

  test("copies in Bypass too, only what is uncommitted, and nothing for a denied call", async () => {
    const bypass = await openGate({ mode: "bypassPermissions" });
    await bypass.perform(bash("rm -rf src dist"));
    const [{ files }] = await listUndo(bypass.env.PIEXIS_HOME);
    const copied = files.filter(({ before }) => before.content);
    expect(copied.map(({ path }) => path)).toEqual([join(bypass.project, "src/wip.ts")]);
    bypass.gate.observe({ type: "mode", mode: "auto" });
    expect(await bypass.verdict(read(join(bypass.env.PIEXIS_HOME, "undo", copied[0].before.content)))).toBe("deny");

    const denied = await openGate({ ask: scriptedUser("Deny once").ask });
    await denied.gate.authorize(bash("rm -rf src"));
    expect(await listUndo(denied.env.PIEXIS_HOME)).toEqual([]);
  });

  test("the dialog says when there can be no copy", async () => {
    const { ask, questions } = scriptedUser();
    const { gate, env } = await openGate({ ask });
    await gate.authorize(bash("rm -rf ~/Documents"));
    await gate.authorize(bash("git stash drop"));
    writeTree(env.PIEXIS_HOME, { undo: "a file in the way" });
    await gate.authorize(bash("rm -rf src"));
    expect(questions.map(({ undo }) => undo.text.includes("cannot be undone"))).toEqual([true, true, true]);
  });

  test("never writes through a folder that has become a link", async () => {
    const { perform, project, home, env } = await openGate({ mode: "bypassPermissions" });
    await perform(bash("rm -rf notes"));
    symlinkSync(join(home, "Documents"), join(project, "notes"));
    const [entry] = await listUndo(env.PIEXIS_HOME);
    await expect(restoreUndo(env.PIEXIS_HOME, entry)).rejects.toThrow("no longer a plain folder");
    expect(existsSync(join(home, "Documents/ideas.md"))).toBe(false);
  });
});
