import { chmodSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { type Machine, writeTree } from "@piexis/testing";
import { describe, expect, test } from "vitest";
import { GitMemory } from "../src/git/git-memory.ts";
import { findRepository } from "../src/git/repository.ts";
import { lacksRevision } from "../src/git/revisions.ts";
import { commit, judge, settle, shop } from "./setup.ts";

type Judge = ReturnType<typeof judge>;

/** A policy whose Git notes each start. */
function counting(machine: Machine) {
  const { root, env } = machine;
  writeTree(root, { "bin/git": `#!/bin/sh\necho >> ${root}/starts\nPATH='${env.PATH}' exec git "$@"\n`, starts: "" });
  const policy = judge(machine, { env: { ...env, PATH: `${root}/bin:${env.PATH}` } });
  return { policy, starts: () => readFileSync(`${root}/starts`, "utf8").length };
}

/** Asks until the answer is kept, and makes a change that alters it. Gives the next answer, and a new policy's. */
async function acrossChange(machine: Machine, ask: (policy: Judge) => Promise<unknown>, change: () => unknown) {
  const { policy, starts } = counting(machine);
  await settle();
  await ask(policy);
  const [before, started] = [await ask(policy), starts()];
  expect(await ask(policy)).toEqual(before);
  expect(starts(), "Git is not started again").toBe(started);

  change();
  await settle();
  const after = await ask(policy);
  expect(after).not.toEqual(before);
  return { after, fresh: await ask(judge(machine)) };
}

describe("what would be lost", () => {
  const CHANGES: Record<string, (machine: Machine) => unknown> = {
    "an edit of the same length": ({ write }) => write({ "src/util.ts": "export const retries = 4;\n" }),
    "a change of mode": ({ project }) => chmodSync(`${project}/src/util.ts`, 0o755),
    "a commit": ({ git }) => git("commit", "-qam", "Save"),
    "a soft reset": ({ git }) => git("reset", "--soft", "HEAD^"),
    "a branch that is moved by hand": ({ git, write }) =>
      write({ ".git/refs/heads/feature/login": git("rev-parse", "HEAD^") }),
    "a link in a file's place": ({ project }) => {
      renameSync(`${project}/src/util.ts`, `${project}/data/util.ts`);
      symlinkSync("../data/util.ts", `${project}/src/util.ts`);
    },
  };
  test.for(Object.entries(CHANGES))("is asked again after %s", async ([, change]) => {
    const machine = shop();
    commit(machine, { "src/later.ts": "1\n" });
    const { after, fresh } = await acrossChange(
      machine,
      async (policy) => (await policy.inventory("src")).unsaved,
      () => change(machine),
    );
    expect(after).toEqual(fresh);
  });
});

describe("what a query prints from history", () => {
  const printed = (revision: string) => (policy: Judge) =>
    policy.search({ git: { kind: "history", query: "diff", revisions: [revision] } });

  function withLeak(): Machine {
    const machine = shop();
    machine.git("switch", "-qc", "leak");
    commit(machine, { "api/.env": "A=1\n" });
    machine.git("switch", "-q", "feature/login");
    machine.git("branch", "team/other");
    return machine;
  }

  const CHANGES: Record<string, [revision: string, change: (machine: Machine) => unknown]> = {
    "a branch moves": ["main..team/other", ({ git }) => git("branch", "-f", "team/other", "leak")],
    "a branch is moved by hand": [
      "main..team/other",
      ({ git, write }) => write({ ".git/refs/heads/team/other": git("rev-parse", "leak") }),
    ],
    "a branch arrives": ["main..origin/new", ({ git }) => git("update-ref", "refs/remotes/origin/new", "leak")],
    "a tag takes a branch's name": ["main..team/other", ({ git }) => git("tag", "team/other", "leak")],
    "an upstream is set": ["main..@{u}", ({ git }) => git("branch", "-q", "--set-upstream-to=leak")],
  };
  test.for(Object.entries(CHANGES))("is asked again after %s", async ([, [revision, change]]) => {
    const machine = withLeak();
    const { after, fresh } = await acrossChange(machine, printed(revision), () => change(machine));
    expect(after).toEqual(fresh);
  });

  test.for(["main..next.js", "main..:/Leak", ":/Leak", "next.js^{/Leak: settings}"])(
    "includes %s",
    async (revision) => {
      const machine = withLeak();
      machine.git(
        "branch",
        "next.js",
        machine.git("commit-tree", "-p", "main", "-m", "Leak: settings", "leak^{tree}").trim(),
      );
      const git = { kind: "history", query: "show", revisions: [revision] } as const;
      expect(JSON.stringify(await judge(machine).search({ git }))).toContain("api/.env");
    },
  );

  test("a revision is taken for unknown only if Git does not know it", () => {
    const { project, root, git } = withLeak();
    git("tag", "-a", "-m", "One", "v1.0");
    git("update-ref", "refs/remotes/origin/main", "leak");
    git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/main");
    git("update-ref", "refs/notes/odd", "leak");
    git("update-ref", "ORIG_HEAD", "leak");
    git("worktree", "add", "-q", `${root}/linked`);
    const known = `main heads/main refs/heads/main team/other v1.0^0 origin origin/main~1 notes/odd leak^! main..leak
      main... ..leak ^main main@{0} @ @~0 HEAD main-worktree/ORIG_HEAD worktrees/linked/HEAD :/Start main^{tree}
      ${git("rev-parse", "--short", "leak")} ${git("describe", "leak")}`.split(/\s+/);
    const unknown = ["nothing", "origin/next", "main..next", "next^", "stash@{0}", "package.json", "docs/api/"];
    for (const isPacked of [false, true]) {
      if (isPacked) git("pack-refs", "--all");
      for (const folder of [project, `${root}/linked`]) {
        const repository = findRepository(folder);
        const lacks = (revision: string) => repository && lacksRevision(repository, [revision]);
        expect(known.filter(lacks)).toEqual([]);
        expect(unknown.filter(lacks)).toEqual(unknown);
      }
    }
    for (const revision of known.filter(Boolean)) git("rev-parse", revision, "--");
  });
});

describe("the credentials that would be staged", () => {
  const staged = (policy: Judge) => policy.search({ git: { kind: "stageable" }, ignored: false });
  const CHANGES: Record<string, (machine: Machine) => unknown> = {
    "a new one": ({ write }) => write({ "src/.env.local": "A=1\n" }),
    "one in a folder that was empty": ({ write }) => write({ "empty/inner/id_rsa": "key\n" }),
    "one in a folder of them": ({ write }) => write({ ".envs/.production/postgres": "A=1\n" }),
    "one in output that is not ignored": ({ write }) => write({ "build/id_rsa": "key\n" }),
    "a rule that goes": ({ write }) => write({ ".gitignore": "node_modules/\ndist/\n" }),
    "a folder's rule that goes": ({ write }) => write({ ".gitignore": "node_modules/\n.env\n" }),
    "an exception further down": ({ write }) => write({ "notes/.gitignore": "!.env\n" }),
    "the repository's private rules": ({ project }) => writeFileSync(`${project}/.git/info/exclude`, ""),
    "the user's rules": ({ home }) => rmSync(`${home}/.config/git/ignore`),
    "a setting that names other rules": ({ git }) => git("config", "core.excludesFile", "/dev/null"),
  };
  test.for(Object.entries(CHANGES))("are looked for again after %s", async ([, change]) => {
    const machine = shop();
    const secrets = ["notes/.env", "dist/id_rsa", "a.p12", "b.pfx"].map((name) => [name, "A=1\n"]);
    machine.write({ ...Object.fromEntries(secrets), ".git/info/exclude": "*.p12\n" });
    writeTree(machine.home, { ".config/git/ignore": "*.pfx\n" });
    mkdirSync(`${machine.project}/empty/inner`, { recursive: true });
    const { after, fresh } = await acrossChange(machine, staged, () => change(machine));
    expect(after).toEqual(fresh);
  });
});

test("where refs are kept in tables, a new table may be a switch to a branch with other settings", async () => {
  const { project, home, env, write } = shop();
  write({ ".git/reftable/tables.list": "" });
  const repository = findRepository(project);
  const memory = repository && new GitMemory({ home, configHome: `${home}/.config`, env }).of(repository);
  await settle();
  const known = memory?.whileConfigured();
  expect(memory?.whileConfigured()).toBe(known);
  write({ ".git/reftable/2.ref": "" });
  expect(memory?.whileConfigured()).not.toBe(known);
});

test("a filter that is configured between two calls does not run", async () => {
  const machine = shop();
  const { root, git, write } = machine;
  commit(machine, { ".gitattributes": "*.ts filter=late\n" });
  writeTree(root, { included: "", ran: "" });
  git("config", "include.path", `${root}/included`);
  const policy = judge(machine);
  await settle();
  await policy.inventory("src");

  writeTree(root, { included: `[filter "late"]\n\tclean = "echo ran >> ${root}/ran"\n` });
  write({ "src/util.ts": "export const retries = 4;\n" });
  await settle();
  expect((await policy.inventory("src")).unsaved).toContain("src/util.ts");
  expect(readFileSync(`${root}/ran`, "utf8")).toBe("");
});
