import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { writeTree } from "@piexis/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { chooseUndo, createGate, restoreUndo } from "../src/index.ts";
import { bash, openGate, write } from "./harness.ts";

const many = (count: number, nameOf: (index: number) => string) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [nameOf(index), "frob()\n"]));

/** A gate that lets calls run, and says what Auto would do after them in a resumed session. */
async function open(files: Record<string, string>) {
  const machine = await openGate({ mode: "bypassPermissions", files });
  const { gate, project, env } = machine;
  const scratch = mkdtempSync("/tmp/piexis-test-");
  onTestFinished(() => rmSync(scratch, { recursive: true }));
  async function verdicts(...commands: string[]) {
    const state = { ...JSON.parse(JSON.stringify(gate.state)), mode: "auto" };
    const resumed = await createGate({ workspace: project, env, state });
    return Promise.all(commands.map(async (command) => (await resumed.decide(bash(command))).verdict));
  }
  return { ...machine, scratch, verdicts, ledgerBytes: () => JSON.stringify(gate.state.ledger).length };
}

describe("a moved folder of many unsaved files", () => {
  const files = { ...many(600, (index) => `pile/${index % 3}/${index}.csv`), "pile/build/plan.md": "Plan\n" };

  test("is noted as one, and stays work wherever it goes", async () => {
    const { perform, verdicts, ledgerBytes, scratch } = await open(files);
    await perform(bash(`mv pile ${scratch}/a && mv ${scratch}/a/1 ${scratch}/b`));
    await perform(bash(`mv ${scratch}/a/2 dist/c`));
    expect(ledgerBytes()).toBeLessThan(50_000);
    writeTree(scratch, { "a/node_modules/x/index.js": "", "other/0.csv": "" });
    const takers = [
      ...["a", "a/0", "a/build", "b"].map((name) => `rm -rf ${scratch}/${name}`),
      `rm ${scratch}/a/0/0.csv`,
      `echo x > ${scratch}/a/0/0.csv`,
      `cp -r ${scratch}/other/. ${scratch}/a/0`,
      "rm -rf dist",
      "git clean -fdX dist",
    ];
    for (const command of takers) expect([command, ...(await verdicts(command))]).not.toContain("allow");
    const harmless = [
      `rm -rf ${scratch}/a/node_modules`,
      `rm -rf ${scratch}/other`,
      "git restore docs",
      "rm dist/index.js",
    ];
    expect(await verdicts(...harmless)).toEqual(harmless.map(() => "allow"));
  });

  test("is watched in the temp folder, and is not taken for the making of a later call", async () => {
    const { gate, perform, scratch, project, env } = await open(files);
    await perform(bash(`mv pile ${scratch}/a`));
    gate.observe({ type: "user-message", text: "Go on" });
    await gate.run(bash("shopctl run"), async () => rmSync(`${scratch}/a/0/0.csv`));
    const entry = await chooseUndo(gate.piexisHome, { workspace: project, request: true }, env);
    expect(await restoreUndo(gate.piexisHome, entry, { env })).toMatchObject({ restored: 1 });
    expect(readFileSync(`${scratch}/a/0/0.csv`, "utf8")).toBe("frob()\n");
  });

  test.for(["dist/a", "node_modules/a", "kept"])("is watched in %s, and its loss is reported", async (place) => {
    const { gate, perform, project, env } = await open(files);
    await perform(bash(`mv pile ${place}`));
    const { report } = await gate.run(bash("shopctl run"), async () =>
      rmSync(`${project}/${place}`, { recursive: true }),
    );
    expect(report).toContain(`Gone: ${place}/`);
    const entry = await chooseUndo(gate.piexisHome, { workspace: project }, env);
    expect(await restoreUndo(gate.piexisHome, entry, { env })).toMatchObject({ restored: 601 });
  });

  test("opens as the release noted it, file by file", async () => {
    const { gate, project, env, scratch } = await open({});
    const moved = many(600, (index) => `a/${index}.csv`);
    writeTree(scratch, moved);
    const ledger = { ...gate.state.ledger, carried: Object.keys(moved).map((name) => `${scratch}/${name}`) };
    const resumed = await createGate({ workspace: project, env, state: { ...gate.state, mode: "auto", ledger } });
    expect((await resumed.decide(bash(`rm -rf ${scratch}/a`))).verdict).toBe("deny");
  });
});

describe("a commit", () => {
  test("beside crowds of untracked files makes none of them the project's, and leaves the rest so", async () => {
    const crowds = { ...many(1100, (index) => `jobs/${index}/run.py`), ...many(1100, (index) => `${index}.json`) };
    const { perform, verdicts, ledgerBytes } = await open({ ...crowds, "one.py": "frob()\n" });
    await perform(bash("git add jobs one.py && git commit -qm Jobs"));
    expect(ledgerBytes()).toBeLessThan(2000);
    expect(await verdicts("python3 jobs/7/run.py", "python3 one.py", "python3 src/app.py", "npm test")).toEqual([
      "review",
      "review",
      "allow",
      "allow",
    ]);
  });

  test("notes a staged file that a rule ignores, and no other ignored one", async () => {
    const { gate, perform, verdicts, project, env } = await open({ "forced.py": "frob()\n", "local.py": "" });
    execFileSync("sh", ["-c", "echo '*.py' > .git/info/exclude; git add -f forced.py"], { cwd: project, env });
    await perform(bash("git commit -qm Forced"));
    expect(await verdicts("python3 forced.py")).toEqual(["review"]);
    const noted = Object.keys(gate.state.ledger.changed).map((path) => path.slice(project.length + 1));
    expect(noted.toSorted()).toEqual(["forced.py", "notes/ideas.md", "src/wip.ts"]);
  });
});

describe("the agent's own files", () => {
  test("stay so past any number", { timeout: 60_000 }, async () => {
    const { perform, verdicts } = await open({});
    await perform(write("first.txt"));
    for (const batch of "abc") await perform(bash(`mkdir ${batch} && touch ${batch}/{1..800}.txt`));
    expect(await verdicts("rm first.txt", "rm -r a b c")).toEqual(["allow", "allow"]);
    await perform(bash("mv b c a"));
    await perform(bash("mv a all"));
    expect(await verdicts("rm -r all")).toEqual(["allow"]);
  });

  test("are all those of a large copy, until someone else changes one", async () => {
    const { perform, verdicts, ledgerBytes, write: put } = await open(many(1100, (index) => `pile/${index}.csv`));
    await perform(bash("cp -a pile copy"));
    await perform(bash("echo more >> copy/1.csv"));
    expect([ledgerBytes() < 2000, ...(await verdicts("rm -r copy", "rm -r pile"))]).toEqual([true, "allow", "deny"]);
    put({ "copy/7.csv": "mine\n" });
    expect(await verdicts("rm -r copy")).toEqual(["deny"]);
  });
});

describe("a rule about some files", () => {
  test.for([
    ["src/zone/keys/**", "src/zone/keys/a.txt", "src/zone/keyboard/a.txt"],
    ["**/*.secret", "src/zone/deep/a.secret", "src/zone/deep/a.secrets"],
    ["**/vault", "src/zone/vault/in/a.txt", "src/zone/vaults/a.txt"],
    ["**/*.{abc,xyz}", "src/zone/a.xyz", "src/zone/a.xy"],
    ["src/ZONE/**", "src/zone/a.txt", "src/zones/a.txt"],
    ["src/zone/cl\u00e9/**", "src/zone/cle\u0301/a.txt", "src/zone/cle/a.txt"],
    [".linked/**", "src/zone/real/a.txt", "src/zone/really/a.txt"],
    ["src/*/*/*/*", "src/zone/a/b/c", "src/zone/a.txt"],
  ])(
    "`%s` stops a search of a large checkout just if it would open %s",
    { timeout: 60_000 },
    async ([path, meant, other]) => {
      const rules = [{ action: "deny", effect: "read", path }];
      const files = { ...many(5100, (index) => `src/a/${index}.ts`), [other]: "" };
      const { git, project, verdict, write: put } = await openGate({ mode: "auto", rules, files });
      symlinkSync("src/zone/real", `${project}/.linked`);
      git("add", "src");
      expect(await verdict("rg TODO")).toBe("allow");
      put({ [meant]: "" });
      git("add", "src");
      expect([await verdict("rg TODO"), await verdict("rg TODO src/zone")]).toEqual(["deny", "deny"]);
    },
  );
});
