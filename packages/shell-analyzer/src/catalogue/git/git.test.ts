import { expect, test } from "vitest";
import { effectsOf, memoryFiles } from "../../../test/helpers.ts";
import { analyze } from "../../index.ts";

const ORIGIN = '[remote "origin"]\n\turl = git@example.com:shop.git\n';

async function analysed(line: string, config = ORIGIN) {
  const files = memoryFiles({ ".git/config": config, "src/a.ts": "" });
  return analyze(line, { cwd: "/project", home: "/home/dev", files });
}

test.for([
  ["git push", "", { force: "none", branches: ["HEAD"] }],
  ["git push origin HEAD:refs/heads/main", "", { branches: ["main"] }],
  ["git push --force-with-lease=a:1 origin a b", "", { force: "lease", branches: ["a", "b"] }],
  ["git push --all", "", { branches: undefined }],
  ["git push --prune origin", "", { deletes: true }],
  ["git push origin $(git branch --show-current)", "", { branches: undefined }],
  ["git push", "\tpush = +HEAD:main\n", { force: "force", branches: ["main"] }],
  ["git push --force-with-lease", "[push]\n\tdefault = upstream\n", { force: "lease", branches: undefined }],
  ["git push", '[remote "b"]\n\tmirror\n', { mirror: false }],
  ["git push", '[remote "b"]\n\tmirror\n[remote]\n\tpushDefault = b\n', { mirror: true }],
] as const)("describes the push of %s with the config %j", async ([line, config, push]) => {
  const { effects } = await analysed(line, ORIGIN + config);
  expect(effects.find(({ kind }) => kind === "send")).toMatchObject({ host: "example.com", push });
});

test.for([
  ["git diff HEAD", { git: { kind: "changed" } }],
  ["git diff main...HEAD", { git: { kind: "history", query: "diff", revisions: ["main...HEAD"] } }],
  ["git show", { git: { kind: "history", query: "show", revisions: ["HEAD"] } }],
  ["git stash show -p 1", { git: { kind: "history", revisions: ["stash@{1}^", "stash@{1}"] } }],
  ["git grep key -- '*.ts'", { git: { kind: "tracked" }, include: ["*.ts"] }],
  ["git add . ':!*.env'", { git: { kind: "stageable" }, ignored: false, excludeFiles: ["*.env"] }],
  ["git add -f src", { ignored: true }],
] as const)("selects the files that %s reads", async ([line, recursive]) => {
  const { effects } = await analysed(line);
  expect(effects.find(({ kind }) => kind === "read")).toMatchObject({ recursive });
});

test.for([
  ["core.sshCommand = ./x", "git fetch", "git status"],
  ["credential.helper = !./x", "git pull", "git commit -m x"],
  ["gpg.program = ./x", "git log --format=%G?", "git log"],
  ["diff.external = ./x", "git diff", "git diff --stat"],
  ["core.editor = ./x", "git commit", "git commit -m x"],
  ["core.hooksPath = /opt/hooks", "git commit -m x", "git add ."],
])("%s holds only the commands that would run it", async ([setting = "", runs = "", spares = ""]) => {
  const tree = { ".git/config": setting.replace(/^(\w+)\./, "[$1]\n") };
  expect(await effectsOf(runs, tree)).toContain("unknown");
  expect(await effectsOf(spares, tree)).not.toContain("unknown");
});

test("a token in the user's configuration is a secret where it is printed", async () => {
  const tree = {
    ".git/config": ORIGIN,
    "/home/dev/.gitconfig": '[url "https://x:token@example.com/"]\ninsteadOf = e:\n',
  };
  expect(await effectsOf("git remote -v", tree)).toContain("secret");
  expect(await effectsOf("git config --list", tree)).toContain("secret");
  expect(await effectsOf("git config --local --list", tree)).not.toContain("secret");
});

test("subcommands that share a behaviour keep their own names for rules", async () => {
  const { commands } = await analysed("git revert HEAD; git stash clear; git stage .");
  expect(commands.map(({ name }) => name)).toEqual(["git revert", "git stash clear", "git add"]);
});
