import type { Behaviour, Call, Rewrite, Word } from "../../specs/spec.ts";
import { kindOf } from "../files/operands.ts";
import { each } from "../shared.ts";
import { bringing, nameOf, treeOf } from "./arrivals.ts";
import {
  discard,
  isComputedRevision,
  located,
  orHere,
  PATHSPEC_FILE,
  restaging,
  splitOperands,
  throwAway,
  touch,
} from "./pathspec.ts";
import { change, changes, dropRef, isBranch, looks, open, query, type Repository } from "./repository.ts";
import { isMerging } from "./under-way.ts";

/** Puts files into the index. With `forced`, ignored ones too. */
function stage(call: Call, repository: Repository, forced: boolean): void {
  change(call, repository, { operation: "stage", how: "add", ...restaging(call, repository, call.operands, "files") });
  if (!forced) return;
  for (const { scope, at } of located(call, repository, call.operands, { git: { kind: "ignored" } }))
    change(call, repository, { operation: "stage", how: "add", forces: scope }, at);
}

/** Fills the index from a revision, and leaves the files alone. */
function unstage(call: Call, repository: Repository, paths: readonly Word[], source: Word | undefined): void {
  change(call, repository, {
    operation: "stage",
    ...restaging(call, repository, paths, "elsewhere"),
    ...(isElsewhere(source) && { source: nameOf(source) }),
  });
}

const isElsewhere = (source: Word | undefined): source is Word =>
  source !== undefined && !/^(HEAD|@)$/.test(source.text);
const treesOf = (source: Word | undefined) => (isElsewhere(source) ? [treeOf(nameOf(source))] : []);

function add(call: Call): void {
  if (call.has("--dry-run")) return void query(call, "index");
  const repository = call.has("--edit") ? open(call, "index", "editor") : open(call, "index");
  const git = { kind: call.has("--update", "--patch") ? "changed" : "stageable" } as const;
  stage(call, repository, call.has("--force") && git.kind === "stageable");
  touch(call, "read", repository, call.operands, { ignored: call.has("--force"), git });
}

function restoreFiles(call: Call, repository: Repository, paths: readonly Word[], source: Word | undefined): void {
  const named = paths.length > 0 && paths.every((word) => kindOf(call, word) === "file");
  // Even if we cannot look into the revision, it has the files that are named, and a computed one may have any.
  const takesUntracked = isElsewhere(source) && (named || !source.literal);
  discard(call, repository, paths, { set: takesUntracked ? "stageable" : "changed", revisions: treesOf(source) });
}

function switchBranch(call: Call, repository: Repository, resetOption: string): void {
  const [target] = call.operands;
  const forced = call.has("--force");
  // Told not to overwrite ignored files, Git refuses if anything is in its way.
  const option = call.options.findLast(({ name }) => name.endsWith("overwrite-ignore"));
  // With `--merge`, a switch that fails is done again from a clean work tree.
  const restores = call.has("--merge") ? "on-failure" : undefined;
  const brings = isElsewhere(target) && !forced && option?.name !== "--no-overwrite-ignore";
  change(call, repository, {
    operation: "branch",
    switchesTo: target ? nameOf(target) : "HEAD",
    ...(brings && bringing(call, repository, { revisions: treesOf(target), restores })),
  });
  if (forced) restoreFiles(call, repository, [], target);
  for (const name of call.values(resetOption)) dropRef(call, repository, "refs/heads/", name);
}

function checkout(call: Call): void {
  const repository = open(call, "index", "hooks", ...(call.has("--merge") ? (["merge"] as const) : []));
  if (call.has("-b", "-B", "--orphan", "--detach")) return switchBranch(call, repository, "-B");
  const [first, ...rest] = call.operands;
  const { revisions, paths } = splitOperands(call);
  if (call.has("--patch", "--pathspec-from-file")) return restoreFiles(call, repository, paths, revisions[0]);
  if (first && call.dashes === undefined && rest.length > 0) {
    // Every operand after the first is a path, even one that is missing.
    return restoreFiles(call, repository, revisions.length > 0 ? rest : call.operands, revisions[0]);
  }
  const named = first && call.dashes === undefined && paths.length > 0 && isBranch(call, repository, first.text);
  if (paths.length > 0 && !named) return restoreFiles(call, repository, paths, revisions[0]);
  if (first && !first.literal && !isComputedRevision(first)) call.opaque("checks out a computed branch or path", first);
  switchBranch(call, repository, "-B");
}

function keptByReset({ literal, text, content, span }: Word): Rewrite | undefined {
  if (literal) return { how: "reset", to: text };
  const [, first, second] = /^\$\(git merge-base (?:HEAD (\w[\w./-]*)|(\w[\w./-]*) HEAD)\)$/.exec(text) ?? [];
  // A variable may hold the answer of another folder.
  const isSpeltHere = content?.kind === "token" && span.end - span.start >= text.length;
  const to = isSpeltHere ? (first ?? second) : undefined;
  return to === undefined ? undefined : { how: "reset", to, toFork: true };
}

function reset(call: Call): void {
  const repository = open(call, "index");
  const { revisions, paths } = splitOperands(call);
  const [commit] = revisions;
  const trees = treesOf(commit);
  if (call.has("--hard")) discard(call, repository, [], { sweep: "reset-hard", revisions: trees });
  // It spares the edits that are not staged. We rely on that only where it serves to give up a merge.
  else if (call.has("--merge"))
    discard(call, repository, [], { set: isMerging(call, repository) ? "staged" : "changed" });
  if (isElsewhere(commit) && revisions.length === 1 && paths.length === 0) {
    const arrival = call.has("--merge", "--keep") && bringing(call, repository, { revisions: trees });
    const keeps = call.has("--hard", "--merge", "--keep", "--patch") ? undefined : keptByReset(commit);
    const index = !call.has("--soft") && restaging(call, repository, [], "elsewhere");
    change(call, repository, { operation: "rewrite", ...arrival, ...index, keeps }, commit);
  } else if (!call.has("--hard", "--merge")) unstage(call, repository, paths, commit);
}

function readTree(call: Call): void {
  const repository = open(call, "index");
  if (!call.has("-u")) return unstage(call, repository, [], call.operands.at(-1));
  discard(call, repository, [], { revisions: call.operands.flatMap(treesOf) });
  if (call.has("--prefix")) call.unknown("checks out a tree below another folder");
}

function updateIndex(call: Call): void {
  const repository = open(call, "index");
  if (call.has("--force-remove")) untrack(call, repository);
  else stage(call, repository, call.has("--add") && call.operands.length > 0);
}

function untrack(call: Call, repository: Repository): void {
  const untracks = located(call, repository, call.operands, {}).map(({ scope }) => scope.path);
  change(call, repository, {
    operation: "stage",
    how: "remove",
    untracks,
    ...restaging(call, repository, call.operands, "elsewhere"),
  });
}

function clean(call: Call): void {
  if (call.has("--dry-run") && !call.has("--no-dry-run")) return void query(call, "index");
  // `clean.requireForce` may be off, so a missing `-f` proves nothing.
  const files = { ignored: call.has("-x", "-X"), git: { kind: "untracked" } } as const;
  throwAway(call, open(call, "index"), orHere(call, call.operands), files, { sweep: "clean" });
}

function remove(call: Call): void {
  if (call.has("--dry-run")) return void query(call, "index");
  const repository = open(call, "index");
  if (call.has("--cached")) return untrack(call, repository);
  change(call, repository, { operation: "stage", how: "remove" });
  // A submodule goes with its ignored files, even without force.
  const files = { git: { kind: "tracked", submodules: "whole" } } as const;
  if (call.has("--force")) throwAway(call, repository, call.operands, files);
  else if (call.operands.length > 0 || call.has("--pathspec-from-file"))
    touch(call, "delete", repository, call.operands, files);
}

function move(call: Call): void {
  const to = call.operands.at(-1);
  if (!to || call.has("--dry-run")) return void query(call, "index");
  change(call, open(call, "index"), { operation: "stage" });
  const how = { into: kindOf(call, to) === "directory", mode: call.has("--force") ? "replace" : "create" } as const;
  for (const from of call.operands.slice(0, -1)) call.move(from, to, { ...how, vacates: !call.has("-k") });
}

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
      --merge|-m --conflict= --ignore-unmerged --ignore-skip-worktree-bits --recurse-submodules --no-recurse-submodules --overlay --no-overlay
      ${PATHSPEC_FILE}`,
    effects(call) {
      const repository = open(call, "index");
      if (call.has("--staged") && !call.has("--worktree"))
        unstage(call, repository, call.operands, call.value("--source"));
      else restoreFiles(call, repository, call.operands, call.value("--source"));
    },
  },
  reset: {
    promptsWith: "--patch --interactive",
    options: `--soft --mixed --hard --merge --keep --quiet|-q --patch|-p --intent-to-add|-N --refresh --no-refresh
      --recurse-submodules[=] --no-recurse-submodules ${PATHSPEC_FILE}`,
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
    effects: readTree,
  },
  "update-index": {
    options: `--add --remove --force-remove --refresh --really-refresh -q --ignore-missing --unmerged --chmod= --verbose
      --assume-unchanged! --no-assume-unchanged --skip-worktree! --no-skip-worktree --again|-g`,
    operands: "read",
    effects: updateIndex,
  },
  "sparse-checkout": {
    options: "--cone --no-cone --sparse-index --no-sparse-index --stdin --skip-checks",
    subcommands: {
      ...each("list check-rules", { effects: looks }),
      ...each("add disable", { effects: changes("maintain", "index") }),
      ...each("set init reapply", {
        does: "unknown",
        note: "removes folders from the work tree, with the ignored files in them",
      }),
    },
  },
};
