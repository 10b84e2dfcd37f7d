// Git and Bash judge loss. Whatever Auto allows really runs, and all the work that was planted must then still exist.
// The same commands then run inside a program that the gate cannot read, and undo must bring the work back.
// For a long run: LOSS_ROUNDS=2000 LOSS_SEED=7 vitest run judged-by-git
import { spawnSync } from "node:child_process";
import { mkdtempSync, renameSync } from "node:fs";
import { createMachine } from "@piexis/testing";
import { expect, onTestFinished, test } from "vitest";
import { chooseUndo, createGate, restoreUndo, type UndoWish } from "../src/index.ts";
import { bash } from "./harness.ts";

const SEED = Number(process.env.LOSS_SEED ?? 1);
const ROUNDS = Number(process.env.LOSS_ROUNDS ?? 12);
const CALLS_PER_ROUND = 12;

/** Branches that track what `main` ignores or lacks, a submodule, and a remote with a commit that is not fetched. */
const HISTORY = `
  git config --global protocol.file.allow always
  git config --global maintenance.auto false; git config --global core.fsync none; git config --global init.templateDir ''
  git config --global filter.strip.clean 'sed /^OUT/d'
  git config --global filter.strip.smudge cat
  save() { git add -f -- "$@"; git commit -qm "$*"; }
  track() { for file; do mkdir -p "$(dirname "$file")"; echo "$file on $(git branch --show-current)" > "$file"; done; save "$@"; }

  git init -qb main ../lib; cd ../lib
  echo '*.local' > .gitignore; save .gitignore; track s.txt; git tag first; track s.local; git tag second
  cd ../project; git init -qb main
  printf '%s\\n' '*.local' data/ build/ vendor/ public/ trees/ > .gitignore; echo '*.nb filter=strip' > .gitattributes
  git submodule add -q "$PWD/../lib" libs/sub; git -C libs/sub checkout -q first
  save .gitignore .gitattributes libs/sub; track a.txt b.txt src/a.txt src/c.txt docs/d.txt docs/e.nb

  git switch -qc old; track new.txt data/app.db conf.local slot/x.txt notes src/new.txt docs/e.nb
  git -C libs/sub checkout -q second; save libs/sub; git switch -q main; git submodule -q update
  git switch -qc undone; track conf.local new.txt; git rm -q conf.local new.txt; git commit -qm Untrack
  git switch -qc clash main; track a.txt b.txt; track src/c.txt
  git switch -qc bare main; git rm -q --cached libs/sub; mv libs ..; track libs; git switch -q main; rm -r libs; mv ../libs .
  git branch base; git switch -qc topic; track a.txt b.txt

  git clone -q --bare . ../remote; git remote add origin "$PWD/../remote"; git fetch -q; git branch -qu origin/topic
  git clone -qb topic ../remote ../other; cd ../other; track late.local; git push -q; cd ..; rm -rf other
  cp -a project template`;

/** `work FILE` adds a line that exists nowhere else. */
const STATES = [
  "work a.txt",
  "work src/a.txt; git add src",
  "work b.txt; git add b.txt; work b.txt",
  "work added.txt; git add added.txt",
  "work fresh.nb OUT",
  "work new.txt",
  "work src/new.txt",
  "work notes/n.txt; work notes/old/n.txt",
  "work notes/n.local",
  "work slot",
  "work data/app.db",
  "work conf.local",
  "work late.local",
  "rm -r docs; work docs",
  "rm src/c.txt; work src/c.txt/inner.txt",
  "git rm -q --cached b.txt; work b.txt",
  "git update-index --assume-unchanged docs/d.txt; work docs/d.txt",
  "work docs/e.nb OUT; touch -t 202001010000 docs/e.nb; git add docs/e.nb",
  "work stashed/s.txt; work src/c.txt; git stash -qu -- stashed src/c.txt",
  "work libs/sub/s.txt",
  "work libs/sub/s.local",
  "work libs/sub/loose.txt",
  "git config submodule.recurse true",
  "git config pull.rebase true",
  "git worktree add -q trees/side base; work trees/side/a.txt",
  "mkdir -p build; echo made > build/main.o; work build/deep/terraform.tfstate",
  "work public/uploads/a.jpg",
  "git clone -q ../lib vendor/acme/lib; work vendor/acme/lib/s.txt",
  "git clone -q ../lib vendor/own; work vendor/own/s.txt; git -C vendor/own commit -qam Mine",
];
/** One of these comes first. */
const STARTS = [
  ...Array<string>(4).fill(":"),
  "git switch -q main",
  "git switch -q undone",
  "git merge clash; work a.txt",
  "git merge clash; work a.txt; git add a.txt",
  "git cherry-pick main..clash; work b.txt",
  "git rebase clash; work a.txt",
  "git bisect start undone main",
];

// Every path is relative and has no `..`, and the fixture has no link that leads out, so no command can leave it.
const WORDS: Readonly<Record<string, readonly string[]>> = {
  FILE: `a.txt b.txt new.txt added.txt src/a.txt src/c.txt src/new.txt notes/n.txt notes/old/n.txt docs/d.txt docs/e.nb
    conf.local data/app.db slot slot/x.txt stashed/s.txt libs/sub/s.txt flat/n.txt spare.txt`.split(/\s+/),
  DIR: "src docs notes data build vendor public libs libs/sub trees trees/side stashed flat slot".split(" "),
  PATH: ["FILE", "FILE", "DIR", "DIR", ".", "'*.txt'"],
  REV: "old old old undone undone~ clash bare main base topic HEAD HEAD~ origin/topic".split(" "),
  DEEP: ["", "", "--recurse-submodules", "--no-recurse-submodules"],
  STOP: ["--abort", "--abort", "--skip", "--quit", "--continue"],
};
const COMMANDS = `
  git switch DEEP REV | git checkout DEEP REV | git checkout -f DEEP REV | git switch --discard-changes REV
  git switch -m REV | git switch -c fresh REV | git checkout -B base REV | git checkout --detach REV | git checkout -
  git checkout REV -- PATH | git checkout DEEP -- PATH | git checkout -f | git checkout -m FILE | git checkout --theirs PATH
  git restore DEEP PATH | git restore -s REV PATH | git restore -SW -s REV PATH | git restore --staged -s REV PATH
  git reset | git reset REV -- PATH | git reset --merge | git reset --keep DEEP HEAD | git read-tree REV
  git read-tree -mu REV | git read-tree --reset -u REV | git checkout-index -af | git checkout-index -a
  git merge REV | git merge --squash REV | git merge --ff-only REV | git merge --autostash REV | git merge --abort
  git cherry-pick REV | git cherry-pick -n REV | git cherry-pick main..undone | git cherry-pick STOP | git rebase STOP
  git revert --no-edit REV | git revert STOP | git pull --no-edit DEEP | git pull --no-rebase . REV | git fetch
  git bisect start undone main | git bisect good | git bisect bad | git bisect reset
  git stash | git stash -u | git stash -k | git stash push -- PATH | git stash pop | git stash pop | git stash apply
  git stash branch popped | git add PATH | git add -A | git commit -m Save | git commit -am Save
  git rm -r PATH | git rm -rf PATH | git rm -r --cached PATH | git mv FILE FILE | git mv -f FILE FILE | git mv DIR DIR
  git submodule update | git submodule update --force | git submodule update --remote | git submodule deinit libs/sub
  git submodule deinit -f --all | git submodule foreach git checkout . | git -C libs/sub checkout second
  git worktree remove trees/side | git worktree remove -f trees/side | git -C trees/side switch old | git branch -D REV
  rm FILE | rm -rf DIR | rm -rf DIR | rm -f DIR/* | find DIR -name '*.txt' -delete | find DIR -type f -delete
  mv FILE FILE | mv FILE DIR | mv DIR DIR | mv FILE FILE DIR | mv DIR/* DIR | mkdir -p flat
  mkdir -p flat; find DIR -type f -exec mv {} flat \\; | find DIR DIR -name '*.txt' -print0 |xargs -0 -I{} mv {} DIR
  for file in DIR/*; do mv "$file" FILE; done | cp FILE FILE | cp -r DIR/. DIR | find DIR -type f -exec cp {} DIR \\;
  mv a.txt FILE && echo new > a.txt | mv notes/* DIR && rm -r notes | git add -A && git commit -m Save && git switch REV
  ln -sf FILE FILE | echo new > FILE | echo more >> FILE | echo new.txt >> .gitignore | git show REV:a.txt > FILE`
  .trim()
  .split(/\n\s+| \| /);

function randomFrom(seed: number) {
  let state = seed;
  const next = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const pick = <T>(items: readonly T[]) => items[Math.floor(next() * items.length)] as T;
  const fill = (text: string): string =>
    text.replace(/\b(?:FILE|DIR|PATH|REV|DEEP|STOP)\b/g, (name) => fill(pick(WORDS[name] ?? [])));
  return {
    state: () => [pick(STARTS), ...STATES.filter(() => next() < 0.2)],
    call: () => Array.from({ length: pick([1, 1, 1, 2, 2, 3]) }, () => fill(pick(COMMANDS))).join(pick([" && ", "; "])),
  };
}

const PLANT = `count=0; work() { mkdir -p "$(dirname "$1")" && echo "$2 WORK$((++count))." >> "$1"; }`;
const ON_DISK = "grep -rhoE 'WORK[0-9]+' . --exclude-dir=.git";
/** What a ref, a reflog, an index or an autostash leads to. An object that merely has not been pruned yet is lost. */
const IN_GIT = `find . -name HEAD -not -path '*/logs/*' -not -path '*/refs/*' | while read -r head; do
    git="git --git-dir=\${head%/HEAD} --work-tree=."
    aside=$(cat "\${head%HEAD}MERGE_AUTOSTASH")
    $git rev-list --objects --no-object-names --all --reflog --indexed-objects $aside | $git cat-file --batch
  done | grep -aoE 'WORK[0-9]+'`;

const LONG = { timeout: 120_000 + ROUNDS * 10_000 };

function openMachine() {
  const machine = createMachine();
  onTestFinished(machine.remove);
  const { project, root } = machine;
  const env = { ...machine.env, GIT_ALLOW_PROTOCOL: "file", GIT_CEILING_DIRECTORIES: root, GIT_EDITOR: "true" };
  const shell = (text: string) =>
    spawnSync("bash", ["-c", text], { cwd: project, env, input: "", encoding: "utf8", timeout: 60_000 });
  const found = (text: string) => new Set(shell(text).stdout.split("\n").filter(Boolean));
  expect(shell(`set -e; ${HISTORY}`)).toMatchObject({ status: 0 });

  function missing(work: readonly string[], where: string): string[] {
    const there = work.length > 0 ? found(where) : undefined;
    return work.filter((line) => !there?.has(line));
  }
  /** Does as a user would, who is told to move something out of the way. */
  async function undoLast(wish: UndoWish = {}): Promise<string> {
    const said = await chooseUndo(env.PIEXIS_HOME, { workspace: project, ...wish }, env)
      .then((entry) => restoreUndo(env.PIEXIS_HOME, entry, { env }))
      .then(({ lines }) => lines.join(" "), String);
    const [, obstacle] = /^Error: (\S+) is no.* Move it away first/.exec(said) ?? [];
    if (!obstacle?.startsWith(`${project}/`)) return said;
    renameSync(obstacle, `${mkdtempSync(`${project}/aside-`)}/it`);
    return undoLast(wish);
  }
  return {
    project,
    shell,
    found,
    goneOf: (work: readonly string[]) => missing(missing(work, ON_DISK), IN_GIT),
    /** Puts the project into a new state, and opens a gate on it. */
    begin: async (round: number, mode: "auto" | "bypassPermissions") => {
      const random = randomFrom(Math.imul(SEED, 1_000_003) + Math.imul(round, 0x9e3779b1));
      const story = random.state();
      const reset = `cd .. && rm -rf project "$PIEXIS_HOME" && cp -a template project && cd project || exit; git status`;
      shell([reset, PLANT, ...story].join("\n"));
      return { random, story, gate: await createGate({ workspace: project, env, mode }) };
    },
    undoLast,
  };
}

test(`what Auto allows loses no work (seed ${SEED})`, LONG, async () => {
  const { begin, shell, found, goneOf, undoLast } = openMachine();
  const losses: string[] = [];
  const counts = { calls: 0, run: 0, succeeded: 0 };
  for (let round = 0; round < ROUNDS; round++) {
    const { random, story, gate } = await begin(round, "auto");
    const planted = [...found(`${ON_DISK}; ${IN_GIT}`)];

    for (let left = CALLS_PER_ROUND; left > 0; left--) {
      const call = bash(random.call());
      counts.calls++;
      // Asking first keeps the denials from stopping the run.
      if ((await gate.decide(call)).verdict !== "allow") continue;
      const { verdict, effects } = await gate.authorize(call);
      if (verdict !== "allow") continue;
      const failed = shell(call.input.command).status !== 0;
      await gate.observe({ type: "tool-result", call, failed });
      story.push(`agent: ${call.input.command}`);
      counts.run++;
      if (!failed) counts.succeeded++;

      if (goneOf(planted).length === 0) continue;
      // Undo may make up only for what could not be foreseen: a commit that was not fetched, or how a merge turns out.
      const merges = ({ brings }) =>
        brings?.restores === "on-failure" || brings?.revisions.some(({ part }) => part !== "tree");
      if (effects.some((effect) => effect.brings?.unseen || merges(effect))) story.push(await undoLast());
      const lost = goneOf(planted);
      if (lost.length > 0) losses.push(`round ${round} lost ${lost.join(" ")}:\n  ${story.join("\n  ")}`);
      break;
    }
  }
  if (process.env.LOSS_ROUNDS) console.log(counts, losses.join("\n"));
  expect(losses).toEqual([]);
  // A gate that held everything would lose nothing either.
  expect(counts.succeeded).toBeGreaterThan(counts.calls / 10);
});

test(`what a program takes unseen is reported, and comes back (seed ${SEED})`, LONG, async () => {
  const { project, begin, shell, found, goneOf, undoLast } = openMachine();
  const call = bash("shopctl run");
  const faults: string[] = [];
  const counts = { undone: 0, reported: 0 };
  for (let round = 0; round < ROUNDS; round++) {
    const { random, story, gate } = await begin(round, "bypassPermissions");
    // Undo copies files, so what only a stash or an index holds is not its to keep.
    let planted = [...found(ON_DISK)];
    const inClone = found("grep -hoE 'WORK[0-9]+' vendor/own/s.txt");
    for (let left = CALLS_PER_ROUND / 2; left > 0; left--) {
      const text = random.call();
      await gate.authorize(call);
      const failed = shell(text).status !== 0;
      const report = await gate.observe({ type: "tool-result", call, failed });
      story.push(`program: ${text}`);
      if (goneOf(planted).length > 0) {
        story.push(report ?? "No report.", await undoLast());
        // A database that merely changes is not reported, and is asked for by name.
        if (goneOf(planted).length > 0) story.push(await undoLast({ file: `${project}/data/app.db` }));
        // The commits of a deleted clone are not copied, but their loss must be reported.
        const isTold = /no copy of: .*vendor\/own\/\.git/.test(report ?? "");
        const lost = goneOf(planted).filter((line) => !(isTold && inClone.has(line)));
        if (lost.length > 0) faults.push(`round ${round} lost ${lost.join(" ")}:\n  ${story.join("\n  ")}`);
        counts.undone++;
        if (report?.includes("was lost")) counts.reported++;
      }
      const onDisk = found(ON_DISK);
      planted = planted.filter((line) => onDisk.has(line));
    }
  }
  if (process.env.LOSS_ROUNDS) console.log(counts, faults.join("\n"));
  expect(faults).toEqual([]);
  // The others changed a database, or a small part of a file.
  expect(counts.reported).toBeGreaterThan(counts.undone / 2);
});
