import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { listUndo, restoreUndo } from "../src/index.ts";
import { bash, openGate } from "./harness.ts";

const HELPERS = `set -e
  git config --global protocol.file.allow always
  put() { mkdir -p "$(dirname "$1")"; echo "\${2:-Only here}" > "$1"; }
  save() { git add -f -- "$@"; git commit -qm Save; }
  ignore() { printf '%s\\n' "$@" >> .git/info/exclude; }
  branch() { git switch -qc "$1"; shift; for file; do put "$file" Theirs; done; save "$@"; git switch -q -; }
  repository() { git init -q "$1"; (cd "$1"; put a One; put .gitignore '*.local'; save .); }`;

/** A session in Auto, after the user has run `setup` in a project with no changes to tracked files. */
async function after(setup: string) {
  const session = await openGate({ mode: "auto" });
  const { gate, project } = session;
  const env = { ...session.env, GIT_ALLOW_PROTOCOL: "file" };
  const shell = (text: string) =>
    execFileSync("bash", ["-c", `${HELPERS}\n${text}`], { cwd: project, env, stdio: "pipe" });
  shell(`git checkout -q .; ${setup}`);
  const levelOf = async (command: string) => (await gate.decide(bash(command))).level;
  async function run(command: string) {
    expect(await gate.authorize(bash(command))).toMatchObject({ verdict: "allow" });
    shell(command);
    await gate.observe({ type: "tool-result", call: bash(command) });
  }
  return { ...session, shell, levelOf, run };
}

type Levels = Partial<Record<"read" | "edit" | "local" | "consequential" | "restricted" | "floor", readonly string[]>>;

const CONFLICT = `branch other src/util.ts src/new.ts; put src/util.ts Ours; save src/util.ts; git merge other || :`;
const SUBMODULE = `repository ../lib; git submodule add -q "$PWD/../lib" libs/sub; git commit -qm Sub; git branch same`;
const filtered = (name: string) => `git config --global filter.${name}.clean 'sed /^OUT/d'
  put .gitattributes '*.nb filter=${name}'; put plain/a.nb code; put nb/a.nb OUT; touch -t 202001010000 */a.nb
  save .gitattributes nb plain`;

const EMPTY_SHA256 = createHash("sha256").digest("hex");

const SITUATIONS: Record<string, readonly [setup: string, levels: Levels]> = {
  "an ignored file that another branch tracks": [
    `mv data kept; branch old data/app.db; git branch plain; git update-ref refs/remotes/origin/far old; mv kept data
     git branch -qu old`,
    {
      floor: [
        "git switch old",
        "git switch far",
        "git checkout -b topic origin/far",
        "git merge old",
        "git pull",
        "git pull origin far",
        "git cherry-pick HEAD..old",
        "git rebase old",
        "git reset --keep old",
        "git restore -s old .",
        "git read-tree -mu old",
        "git bisect start old HEAD",
        "git reset old -- . && git restore .",
        "gh pr checkout old",
      ],
      local: [
        "git switch plain",
        "git switch --no-overwrite-ignore old",
        "git merge plain",
        "git pull origin main",
        "git checkout old -- src",
        "git checkout old -- '*.ts'",
        "git revert --no-edit old",
        "gh pr checkout 12",
      ],
    },
  ],
  "an untracked file that another branch tracks, at which Git mostly stops by itself": [
    "branch old src/new.ts; put src/new.ts",
    {
      floor: ["git checkout old -- src", "git checkout -f old", "echo new.ts >> .gitignore && git switch old"],
      local: ["git switch old", "git merge old", "git cherry-pick old", "git checkout old -- docs"],
    },
  ],
  "what is in the way, but no loss": [
    "ignore same.txt; branch old same.txt dist/index.js; put same.txt Theirs; put dist/index.js",
    { local: ["git switch old", "git checkout old -- ."] },
  ],
  "a file against a folder": [
    "mv data kept; branch file data; branch folder data/app.db/x; mv kept data",
    { floor: ["git switch file", "git switch folder", "git checkout folder -- data/app.db/x"] },
  ],
  "a folder in the place of a tracked file": [
    "rm docs/guide.md; put docs/guide.md/draft.md",
    { floor: ["git stash", "git restore docs", "git merge main", "git switch -m main"], local: ["git restore src"] },
  ],
  "a file that this branch has stopped tracking": [
    "save data/app.db; branch old docs/new.md; git rm -q --cached data/app.db; git commit -qm Untrack; put data/app.db",
    { floor: ["git switch old", "git revert HEAD"], local: ["git merge old", "git cherry-pick old"] },
  ],
  "a submodule with an edit": [
    `${SUBMODULE}; put libs/sub/a`,
    {
      floor: [
        "git rm -rf libs",
        "git submodule deinit -f libs/sub",
        "git submodule update --force",
        "git restore --recurse-submodules libs/sub",
        "git checkout -f --recurse-submodules same",
        "git submodule foreach git restore .",
      ],
      local: ["git restore .", "git checkout -- libs/sub", "git checkout -f same", "git submodule update --init"],
    },
  ],
  "the same, where Git is set to enter submodules": [
    `${SUBMODULE}; put libs/sub/a; git config --global submodule.recurse true`,
    {
      floor: ["git restore .", "git checkout -f"],
      local: ["git switch same", "git restore --no-recurse-submodules .", "git restore src"],
    },
  ],
  "a submodule with an ignored file": [
    `${SUBMODULE}; put libs/sub/settings.local; put src/wip.ts`,
    { floor: ["git rm libs/sub", "git submodule deinit --all"], local: ["git submodule update --force"] },
  ],
  "a submodule in the way of a file": [
    `branch file libs; ${SUBMODULE}; put libs/sub/a`,
    { floor: ["git switch file"], local: ["git switch main"] },
  ],
  "a submodule with an edit, which another branch moves": [
    `${SUBMODULE}; git switch -qc moved; (cd libs/sub; put b; save b); save libs; git switch -q same
     git submodule -q update; put libs/sub/a`,
    { floor: ["git switch --recurse-submodules moved"], local: ["git switch moved"] },
  ],
  "a staged file": [
    "branch file notes.d; put notes.d/a.md; git add notes.d",
    {
      floor: ["git switch file", "git cherry-pick main file; git cherry-pick --abort"],
      local: ["git merge main || git merge --abort"],
    },
  ],
  "a clean submodule": [SUBMODULE, { local: ["git rm -rf libs", "git rm libs/sub", "git submodule deinit -f --all"] }],
  "work among output": [
    `ignore vendor/ build/ out/ target/ public/ build-notes/ bin/; repository ../lib
     git clone -q ../lib vendor/acme/lib; put vendor/acme/lib/a
     repository node_modules/a/packages/b; put build/deep/terraform.tfstate; put out/keys/id_ed25519
     put target/deploy/app-keypair.json; put public/uploads/a.jpg; put public/index.html; put build-notes/plan.md
     put bin/Debug/app.sqlite`,
    {
      floor: ["vendor", "node_modules", "build", "out", "target", "public", "public/uploads", "build-notes", "bin"].map(
        (folder) => `rm -rf ${folder}`,
      ),
      local: ["rm -rf dist node_modules/.cache", "find build -name '*.o' -delete"],
    },
  ],
  "plain output": [
    `ignore vendor/ .terraform/ .next/ .venv/ public/ build-release/ build-any/; repository ../lib; git -C ../lib tag v1
     git clone -q ../lib vendor/acme/lib; git clone -q --depth 1 -b v1 "file://$PWD/../lib" .terraform/modules/net
     put .terraform/terraform.tfstate; put node_modules/a/test/id_rsa; put node_modules/a/.env; cp .env dist/
     put .venv/lib/site-packages/a/id_rsa; put .next/standalone/.env; put .next/cache/a.db; put public/app.js
     put dist/uploads/uploads.module.js; put build-release/main; put build-any/CMakeCache.txt`,
    { local: ["rm -rf node_modules dist vendor .terraform .next .venv public build-release build-any"] },
  ],
  "files of one name": [
    "put scans/a.jpg; put scans/old/a.jpg; put scans/b.png; put more/deep/b.png; mkdir flat; put docs/old/guide.md; save docs",
    {
      consequential: [
        "find scans -name '*.jpg' -exec mv {} flat/ \\;",
        "find scans -name '*.jpg' -print0 | xargs -0 mv -t flat",
        "find scans more -name '*.png' -exec mv {} flat/ \\;",
        "find scans -name '*.jpg' -exec mv {} scans/ \\;",
        "find more -type f -exec mv {} flat/ \\; && mv scans/b.png flat/",
        "mv scans/a.jpg scans/old/a.jpg flat/",
        "mv scans/a.jpg x && mv scans/b.png x",
        'for file in scans/*.*; do mv "$file" x; done',
        "mv scans/a.jpg flat/ && cp -r scans/old/. flat",
      ],
      edit: [
        "find scans -name '*.png' -exec mv {} flat/ \\;",
        "find scans -name '*.jpg' -exec mv -n {} flat/ \\;",
        "find scans -name '*.jpg' -exec cp {} flat/ \\;",
        "find docs -type f -exec mv {} flat/ \\;",
        "mv scans/*.* flat/",
        "find scans -maxdepth 1 -type f -exec mv {} flat/ \\;",
        "find . -name 'b.png' -not -path './more/*' -type f -exec mv -n {} flat/ \\;",
      ],
    },
  ],
  "work that an earlier step moves out of the way": [
    "put src/wip.ts; put notes/b.md; ln -s src here",
    {
      floor: [
        "mv notes old && rm -r old",
        "mv notes/b.md docs && rm -r notes",
        "mv notes old && mv old notes && rm -r notes",
        "mkdir notes/in && mv notes/*.md notes/in && rm -r notes",
      ],
      consequential: [
        "mv src/wip.ts old; echo x > src/wip.ts",
        "mv src/wip.ts old || echo x > src/wip.ts",
        "mv -n src/wip.ts README.md && echo x > src/wip.ts",
        "mv -u src/wip.ts README.md && echo x > src/wip.ts",
        "git mv -k src/wip.ts README.md && echo x > src/wip.ts",
        "mv src/wip.ts old && echo x > old",
        "mv src/wip.ts old && echo x > src/wip.ts && mv src/wip.ts old",
        "mv src/wip.ts old && mv old here/wip.ts && echo x > src/wip.ts",
        "mv src/wip.ts old && ln -s ../old src/wip.ts && echo x > src/wip.ts",
        "mv src/wip.ts old && mv notes/b.md src/wip.ts && echo x > src/wip.ts",
        "mv src/wip.ts old && npm test && echo x > src/wip.ts",
        "while :; do mv src/wip.ts old && echo x > src/wip.ts; done",
      ],
      local: ["git mv src/wip.ts src/old.ts && echo x > src/wip.ts", "mv notes/* docs && rm -r notes"],
      edit: [
        "mv src/wip.ts old && echo x > src/wip.ts",
        "set -e; mv src/wip.ts old; cp README.md src/wip.ts",
        "mv notes old && mkdir notes && echo x > notes/b.md && echo x > notes/ideas.md",
        "mv src/wip.ts old && mv notes/b.md src/wip.ts && mv old notes/b.md",
      ],
    },
  ],
  "a filter that strips a file": [
    filtered("strip"),
    {
      floor: ["rm -rf nb", "git rm -rf nb", "git rm -r --cached . && git checkout -f", "git switch main"],
      consequential: ["rm nb/a.nb"],
      local: ["rm -rf plain"],
    },
  ],
  "a new file that a filter would strip": [
    `${filtered("strip")}; put new.nb OUT`,
    {
      floor: [
        "git stash -u",
        "git add new.nb && git stash",
        "git add -A && git commit -m Save && git checkout --detach @~0",
        "git add . && git commit -m Save && git revert --no-edit HEAD",
      ],
      local: ["git stash", "git stash -u -- src", "git add -A && git commit -m Save", "git add src && git stash"],
    },
  ],
  "a changed file that a filter would strip, and that another branch has as it was": [
    `${filtered("strip")}; git branch same; echo more >> nb/a.nb`,
    {
      floor: ["git commit -am Save && git switch same", "git add nb && git commit -m Save && git switch same"],
      local: ["git switch same", "git commit -am Save && git switch -c next", "git commit -am Save && git merge same"],
    },
  ],
  "a staged version that the file has replaced": [
    `put src/util.ts One; put docs/guide.md One; git add src docs; put src/util.ts Two; echo Two >> docs/guide.md`,
    {
      consequential: [
        "git reset",
        "git restore --staged src",
        "git reset HEAD src/util.ts",
        "git rm -f --cached src/util.ts",
        "git read-tree HEAD",
      ],
      local: [
        "git add -A",
        "git commit -am Save",
        "git commit -m Save",
        "git restore --staged docs",
        "git reset -- '*.md'",
      ],
    },
  ],
  "a file that was renamed and then changed": [
    "git mv src/util.ts src/tools.ts; put src/tools.ts",
    { local: ["git reset", "git restore --staged src/tools.ts"] },
  ],
  "a staged version with no newer one": [
    `put new/a.md; put src/util.ts; git add new src; rm -r new; git show HEAD:src/util.ts > src/util.ts`,
    {
      consequential: [
        "git add -A",
        "git add new",
        "git add new/a.md",
        "git add src",
        "git commit -am Save",
        "git reset",
      ],
      local: ["git add docs", "git commit -m Save", "git stash"],
    },
  ],
  "a filter that keeps it elsewhere": [filtered("lfs"), { local: ["rm -rf nb", "git switch main"] }],
  "files in LFS, one touched and one changed": [
    `mkdir -p .git/lfs/objects; for file in same/a.bin other/a.bin; do
       put $file 'version https://git-lfs.github.com/spec/v1'; printf 'oid sha256:%s\\nsize 0\\n' ${EMPTY_SHA256} >> $file
     done; save same other; : > same/a.bin; put other/a.bin`,
    { floor: ["rm -rf other"], local: ["rm -rf same"] },
  ],
  "an edit that Git is told not to see": [
    "git update-index --assume-unchanged src/util.ts; put src/util.ts",
    { floor: ["git stash"], local: ["git merge main"] },
  ],
  "a conflict as Git left it": [
    `${CONFLICT}; put src/wip.ts`,
    { local: ["git merge --abort", "git reset --merge", "git checkout --theirs src/util.ts", "git rebase --abort"] },
  ],
  "a resolved conflict": [
    `${CONFLICT}; put src/util.ts`,
    {
      floor: ["git merge --abort", "git reset --merge", "git checkout -m src/util.ts", "git checkout --ours src"],
      local: ["git add src && git commit --no-edit", "git merge --quit"],
    },
  ],
  "changes that a merge has put aside": [
    `${CONFLICT}; git merge --abort; put docs/guide.md; git merge --autostash other || :`,
    { floor: ["git merge --abort && rm -rf docs"], local: ["git merge --abort", "git merge --abort && rm -rf tests"] },
  ],
  "a rebase that has committed a resolution": [
    `branch other src/util.ts src/app.py; put src/util.ts A; save src; put src/app.py B; save src
     git rebase other || :; put src/util.ts; git add src; GIT_EDITOR=true git rebase --continue || :`,
    { consequential: ["git rebase --abort"] },
  ],
  "the user's stash": [
    "git stash -qu",
    {
      floor: ["git stash pop && rm -rf notes", "git stash pop && mv notes x && rm -r x"],
      consequential: [
        "git stash pop",
        "git stash apply stash@{0}",
        "git stash && npm test && git stash pop",
        "echo x > new.txt && git stash && git stash pop",
        "rm -rf dist && git stash && git stash pop",
        "echo x > dist/new.js && git stash -u && git stash pop",
      ],
      local: [
        "echo more >> README.md && git stash && npm test && git stash pop",
        "echo x > new.txt && git stash -u && git stash pop",
      ],
    },
  ],
  "the same, in a sparse checkout": [
    "git stash -qu; git sparse-checkout set src",
    { consequential: ["git stash && git stash pop", "git stash -u && git stash pop"] },
  ],
  "the same, and changes to stash": [
    "git stash -qu; put src/wip.ts",
    {
      consequential: [
        "git stash && git stash pop 1",
        "git stash push -- docs; git stash pop",
        "git commit -am Save && git stash && git stash pop",
        "git stash && git stash && git stash pop && git stash pop",
      ],
      local: ["git stash && npm test && git stash pop", "git stash && git stash pop && git stash && git stash pop"],
    },
  ],
  "ignored files": [
    "put dist/kept.js; save dist/kept.js",
    {
      consequential: [
        "git add -f data/app.db",
        "git add --force dist",
        "git update-index --add data/app.db",
        "echo x > dist/new.js && git add -f dist/new.js",
      ],
      local: ["git add -f notes src", "git add -f dist/kept.js", "git add -fu", "git add dist"],
    },
  ],
  "worktrees on no branch": [
    `ignore trees/; git worktree add -qd trees/idle; git worktree add -qd trees/busy; cd trees/busy; put a; save a`,
    { floor: ["git worktree remove trees/busy"], local: ["git worktree remove trees/idle"] },
  ],
  "a credential that only other revisions hold": [
    "save .env; git rm -q --cached .env; git commit -qm Untrack; put .env.local; git stash -qu",
    {
      restricted: ["git grep KEY HEAD~", "git archive HEAD~", "git format-patch --stdout -2", "git stash show -up"],
      read: ["git grep KEY HEAD", "git grep KEY HEAD~ -- src", "git grep KEY origin/new", "git stash show -p"],
    },
  ],
  "a clean repository": [
    ":",
    { local: ["git restore . && git status", "git restore . && npm test", "git stash pop", "git merge --abort"] },
  ],
};

test.for(Object.entries(SITUATIONS))("%s", async ([, [setup, levels]]) => {
  const { levelOf } = await after(setup);
  for (const [level, commands] of Object.entries(levels))
    for (const command of commands) expect.soft(await levelOf(command), command).toBe(level);
});

describe("across calls", () => {
  test("the agent may pop its own entry, but not take the work in it, nor pop the user's", async () => {
    const { run, levelOf, shell } = await after("put src/wip.ts");
    await run("git stash -u");
    const commands = ["git stash pop", "git stash pop && rm -rf dist", "git stash pop && git restore src"];
    expect(await Promise.all(commands.map(levelOf))).toEqual(["local", "local", "floor"]);
    expect(await levelOf("git stash pop && echo x > notes/ideas.md")).toBe("consequential");
    shell("put src/util.ts; git stash -q");
    expect([await levelOf("git stash pop"), await levelOf("git stash pop 1")]).toEqual(["consequential", "local"]);
  });

  test("what comes out of the stash does not become the agent's own by an edit", async () => {
    const { run, levelOf } = await after(":");
    await run("git stash -u");
    await run("git stash pop && echo more >> notes/ideas.md");
    expect(await levelOf("rm -rf notes")).toBe("floor");
  });

  test("work that was moved is saved once it is committed", async () => {
    const { run, levelOf } = await after("put src/wip.ts");
    await run("mv src/wip.ts src/util.ts && git commit -qam Move");
    expect([await levelOf("git switch main"), await levelOf("rm -rf src")]).toEqual(["local", "local"]);
  });

  test.for([
    ["this", "branch other src/local.json; git mv src lib; git commit -qm Rename"],
    [
      "the other",
      "git switch -qc other; git mv src lib; git commit -qm Rename; git switch -q -; put src/local.json Ours; save src",
    ],
  ])(
    "undo keeps an ignored file that a merge overwrites in a folder which %s branch has renamed",
    async ([, setup]) => {
      const { run, env, project } = await after(`${setup}; ignore lib/local.json; put lib/local.json`);
      await run("git merge other || :");
      const text = () => readFileSync(join(project, "lib/local.json"), "utf8");
      expect(text()).not.toBe("Only here\n");
      await restoreUndo(env.PIEXIS_HOME, (await listUndo(env.PIEXIS_HOME))[0]);
      expect(text()).toBe("Only here\n");
    },
  );

  test("a pull cannot be judged before its fetch, so undo keeps what it overwrites, and only then", async () => {
    const { run, shell, env, project } =
      await after(`git clone -q . ../remote; git remote set-url origin "$PWD/../remote"
      git fetch -q; git branch -qu origin/feature/login; cd ../remote; put docs/new.md; save docs`);
    await run("git pull");
    expect(await listUndo(env.PIEXIS_HOME)).toEqual([]);
    shell("cd ../remote; put data/app.db Theirs; save data");
    await run("git pull");
    const rows = () => readFileSync(join(project, "data/app.db"), "utf8");
    expect(rows()).toBe("Theirs\n");
    await restoreUndo(env.PIEXIS_HOME, (await listUndo(env.PIEXIS_HOME))[0]);
    expect(rows()).toBe("rows\n");
  });
});
