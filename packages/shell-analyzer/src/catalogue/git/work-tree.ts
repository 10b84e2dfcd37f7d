import { each } from "../shared.ts";
import type { Behaviour, Call, Word } from "../../specs/spec.ts";
import { LOG_OPTIONS, showStash } from "./history.ts";
import { discard, isComputedRevision, kindOf, orHere, PATHSPEC_FILE, splitOperands, touch } from "./pathspec.ts";
import { change, changes, dropRef, open, query, type Repository } from "./repository.ts";

function add(call: Call): void {
  if (call.has("--dry-run")) return void query(call, "index");
  const repository = call.has("--edit") ? open(call, "index", "editor") : open(call, "index");
  change(call, repository, { operation: "stage" });
  const git = { kind: call.has("--update", "--patch") ? "changed" : "stageable" } as const;
  touch(call, "read", repository, call.operands, { ignored: call.has("--force"), git });
}

/** Taking a file from another commit also overwrites an untracked file of that name. */
function restoreFiles(call: Call, repository: Repository, paths: readonly Word[], source: Word | undefined): void {
  const named = paths.length > 0 && paths.every((word) => kindOf(call, word) === "file");
  const elsewhere = source !== undefined && source.text !== "HEAD" && named;
  discard(call, repository, paths, elsewhere ? { files: { git: { kind: "stageable" } } } : {});
}

function isBranch(call: Call, { common }: Repository, word: Word): boolean {
  if (common === undefined || !/^\w[\w/-]*\w$/.test(word.text)) return false;
  const ref = `refs/heads/${word.text}`;
  if (call.disk.kind(`${common}/${ref}`) === "file") return true;
  return call.disk.readText(`${common}/packed-refs`)?.includes(` ${ref}\n`) ?? false;
}

function switchBranch(call: Call, repository: Repository, resetOption: string): void {
  change(call, repository, { operation: "branch" });
  for (const name of call.values(resetOption)) dropRef(call, repository, "refs/heads/", name);
  if (call.has("--force")) discard(call, repository, []);
}

function checkout(call: Call): void {
  const repository = open(call, "index", "hooks", ...(call.has("--merge") ? (["merge"] as const) : []));
  if (call.has("-b", "-B", "--orphan", "--detach")) return switchBranch(call, repository, "-B");
  const [first, ...rest] = call.operands;
  const { revisions, paths } = splitOperands(call);
  if (call.has("--patch", "--pathspec-from-file")) return discard(call, repository, paths);
  if (first && call.dashes === undefined && rest.length > 0) {
    // Every operand after the first is a path, even one that is missing.
    return restoreFiles(call, repository, revisions.length > 0 ? rest : call.operands, revisions[0]);
  }
  const named = first && call.dashes === undefined && paths.length > 0 && isBranch(call, repository, first);
  if (paths.length > 0 && !named) return restoreFiles(call, repository, paths, revisions[0]);
  if (first && !first.literal && !isComputedRevision(first)) call.opaque("checks out a computed branch or path", first);
  switchBranch(call, repository, "-B");
}

function reset(call: Call): void {
  const repository = open(call, "index");
  const { revisions, paths } = splitOperands(call);
  if (call.has("--hard")) discard(call, repository, [], { sweep: "reset-hard" });
  else if (call.has("--merge")) discard(call, repository, []);
  const [commit] = revisions;
  const moves = commit && !/^(HEAD|@)$/.test(commit.text) && revisions.length === 1 && paths.length === 0;
  if (moves) change(call, repository, { operation: "rewrite" }, commit);
  else if (!call.has("--hard", "--merge")) change(call, repository, { operation: "stage" });
}

function clean(call: Call): void {
  if (call.has("--dry-run") && !call.has("--no-dry-run")) return void query(call, "index");
  // `clean.requireForce` may be off, so a missing `-f` proves nothing.
  const files = { ignored: call.has("-x", "-X"), git: { kind: "untracked" } } as const;
  discard(call, open(call, "index"), orHere(call, call.operands), { files, sweep: "clean" });
}

function remove(call: Call): void {
  if (call.has("--dry-run")) return void query(call, "index");
  const repository = open(call, "index");
  change(call, repository, { operation: "stage" });
  if (call.has("--cached")) return;
  if (call.has("--force")) discard(call, repository, call.operands);
  else if (call.has("-r")) touch(call, "delete", repository, call.operands, { git: { kind: "tracked" } });
  else for (const word of call.operands) call.delete(word);
}

function move(call: Call): void {
  const to = call.operands.at(-1);
  if (!to || call.has("--dry-run")) return void query(call, "index");
  change(call, open(call, "index"), { operation: "stage" });
  const how = { into: kindOf(call, to) === "directory", mode: call.has("--force") ? "replace" : "create" } as const;
  for (const from of call.operands.slice(0, -1)) call.move(from, to, how);
}

function stash(call: Call): void {
  const repository = open(call, "index");
  change(call, repository, { operation: "stash" });
  // This takes ignored files too, as `git add --force` does.
  if (call.has("--all")) touch(call, "read", repository, [], { ignored: true, git: { kind: "stageable" } });
}

const stashPush: Behaviour = {
  promptsWith: "--patch --interactive",
  options: `--patch|-p --staged|-S --keep-index|-k --no-keep-index --include-untracked|-u --all|-a --quiet|-q --message|-m=
    ${PATHSPEC_FILE}`,
  effects: stash,
};

const SWITCH_OPTIONS = `--quiet|-q --progress --no-progress --track|-t[=] --no-track --guess --no-guess --detach|-d --orphan=
  --merge|-m --conflict= --ignore-other-worktrees --overwrite-ignore --no-overwrite-ignore --recurse-submodules[=]
  --no-recurse-submodules`;

export const workTree: Readonly<Record<string, Behaviour>> = {
  "add|stage": {
    promptsWith: "--patch --interactive",
    options: `--dry-run|-n --verbose|-v --force|-f --sparse --interactive|-i --patch|-p --edit|-e --update|-u
      --all|-A|--no-ignore-removal --no-all|--ignore-removal --intent-to-add|-N --refresh --ignore-errors --ignore-missing
      --no-warn-embedded-repo --renormalize --chmod= ${PATHSPEC_FILE}`,
    effects: add,
  },
  checkout: {
    promptsWith: "--patch --interactive",
    options: `${SWITCH_OPTIONS} --force|-f -b= -B= -l --ours|-2 --theirs|-3 --patch|-p --overlay
      --no-overlay --ignore-skip-worktree-bits ${PATHSPEC_FILE}`,
    effects: checkout,
  },
  switch: {
    options: `${SWITCH_OPTIONS} --force|-f|--discard-changes --create|-c= --force-create|-C=`,
    effects: (call) => switchBranch(call, open(call, "index", "hooks"), "--force-create"),
  },
  restore: {
    promptsWith: "--patch --interactive",
    options: `--source|-s= --patch|-p --worktree|-W --staged|-S --quiet|-q --progress --no-progress --ours|-2 --theirs|-3
      --merge|-m --conflict= --ignore-unmerged --ignore-skip-worktree-bits --recurse-submodules --overlay --no-overlay
      ${PATHSPEC_FILE}`,
    effects(call) {
      const repository = open(call, "index");
      if (call.has("--staged") && !call.has("--worktree")) change(call, repository, { operation: "stage" });
      else restoreFiles(call, repository, call.operands, call.value("--source"));
    },
  },
  reset: {
    promptsWith: "--patch --interactive",
    options: `--soft --mixed --hard --merge --keep --quiet|-q --patch|-p --intent-to-add|-N --refresh --no-refresh
      --recurse-submodules[=] ${PATHSPEC_FILE}`,
    effects: reset,
  },
  clean: {
    options: "-d --force|-f --interactive|-i --dry-run|-n --no-dry-run --quiet|-q --exclude|-e= -x -X",
    effects: clean,
  },
  rm: {
    options: `--force|-f --dry-run|-n -r --cached --ignore-unmatch --sparse --quiet|-q ${PATHSPEC_FILE}`,
    effects: remove,
  },
  mv: { options: "--force|-f -k --dry-run|-n --verbose|-v --sparse", effects: move },
  stash: {
    promptsWith: "--patch --interactive",
    leading: stashPush.options ?? "",
    effects: stash,
    subcommands: {
      ...each("push save create store", stashPush),
      ...each("pop apply branch", { options: "--index --quiet|-q", effects: changes("stash", "index", "merge") }),
      ...each("drop clear", { options: "--quiet|-q", effects: changes("drop-stash") }),
      show: showStash,
      list: {
        options: LOG_OPTIONS,
        effects(call) {
          if (!call.has("--patch", "--unified", "--cc")) return void query(call);
          touch(call, "read", query(call, "diff"), [], { git: { kind: "tracked" } });
        },
      },
    },
  },
  "checkout-index": {
    options: "--index|-u --quiet|-q --force|-f --all|-a --no-create|-n --prefix=! --stage= --stdin -z",
    effects(call) {
      const repository = open(call, "index");
      if (call.has("--force")) discard(call, repository, call.operands);
      else change(call, repository, { operation: "stage" });
    },
  },
  "read-tree": {
    options:
      "-m --reset -u -i --dry-run|-n -v --trivial --aggressive --prefix= --index-output=replace --empty --quiet|-q",
    effects(call) {
      const repository = open(call, "index");
      if (call.has("-u")) discard(call, repository, []);
      else change(call, repository, { operation: "stage" });
    },
  },
  "update-index": {
    options: `--add --remove --force-remove --refresh --really-refresh -q --ignore-missing --unmerged --chmod= --verbose
      --assume-unchanged! --no-assume-unchanged --skip-worktree! --no-skip-worktree --again|-g`,
    operands: "read",
    effects: changes("stage", "index"),
  },
  "sparse-checkout": {
    options: "--cone --no-cone --sparse-index --no-sparse-index --stdin --skip-checks",
    subcommands: {
      ...each("list check-rules", { effects: (call) => void query(call) }),
      ...each("add disable", { effects: changes("maintain", "index") }),
      ...each("set init reapply", {
        does: "unknown",
        note: "removes folders from the work tree, with the ignored files in them",
      }),
    },
  },
};
