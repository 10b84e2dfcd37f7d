import type { Behaviour, Call, Revision, Rewrite } from "../../specs/spec.ts";
import { each } from "../shared.ts";
import { bringing, merged, nameOf, noted, rebased, treeOf } from "./arrivals.ts";
import { isTrue, valuesOf } from "./config-file.ts";
import { PATHSPEC_FILE, restaging, touch } from "./pathspec.ts";
import { change, changes, looks, open, query, type Repository } from "./repository.ts";
import { overrides, type Stage } from "./settings.ts";
import { resume } from "./under-way.ts";

const SIGNING = "--gpg-sign|-S[=] --no-gpg-sign --no-verify --verify --signoff --no-signoff";
const STRATEGY = "--strategy-option|-X= --rerere-autoupdate --no-rerere-autoupdate";
export const MERGE_OPTIONS = `${SIGNING} ${STRATEGY} --strategy|-s= --commit --no-commit --edit|-e --no-edit --cleanup= --ff
  --no-ff --ff-only --log[=] --no-log --stat --no-stat|-n --squash --no-squash --verify-signatures --quiet|-q --verbose|-v
  --progress --no-progress --autostash --no-autostash --allow-unrelated-histories --summary --no-summary
  --no-overwrite-ignore`;

/** Opens the repository for a command that makes commits. */
export function openToCommit(call: Call, ...stages: Stage[]): Repository {
  const repository = open(call, "index", "sign", "hooks", ...stages);
  const unsigned = valuesOf(overrides(call), "commit.gpgsign").some((value) => !isTrue(value));
  if (unsigned || call.has("--no-gpg-sign")) call.emit({ kind: "bypass", note: "skips the signing of commits" });
  // Any other strategy is a program named `git-merge-<strategy>`.
  const custom = call
    .values("--strategy")
    .find(({ text }) => !/^(ort|recursive|resolve|octopus|ours|subtree)$/.test(text));
  if (custom) call.unknown("runs a custom merge strategy", custom);
  return repository;
}

/** A variable or `-c` wins over the repository's editor, and is judged where it is set. */
const editor = (call: Call, needed: boolean): Stage[] =>
  needed && !call.has("--no-edit") && !call.variable("GIT_EDITOR") ? ["editor"] : [];

function commit(call: Call): void {
  if (call.has("--dry-run") && !call.has("--verbose")) return void query(call, "index");
  const written = call.has("--message", "--file", "--reuse-message", "--fixup") && !call.has("--edit");
  const repository = openToCommit(call, ...editor(call, !written));
  const [message] = call.has("--edit", "--fixup", "--squash") ? [] : call.values("--message");
  const made = { subject: message?.literal ? /\S.*/.exec(message.text)?.[0] : undefined };
  // These options only show what would be committed.
  const adds = call.has("--dry-run", "--short", "--porcelain", "--long", "--null") ? undefined : made;
  const stages = call.operands.length > 0 || call.has("--all", "--patch", "--pathspec-from-file");
  change(call, repository, {
    ...(call.has("--amend")
      ? { operation: "rewrite", keeps: { how: "amend", ...made } }
      : { operation: "commit", adds }),
    ...(stages && restaging(call, repository, call.operands, "files")),
  });
  if (stages || call.has("--dry-run")) {
    // Named paths are looked up in `HEAD` too, so they bring back a file that `git rm --cached` took out.
    const indexed = call.has("--all") && !call.has("--dry-run") ? { indexed: true as const } : {};
    touch(call, "read", repository, call.operands, { git: { kind: "changed", ...indexed } });
  }
}

/** These may leave out commits or parts of them, or move other branches. */
const MAY_DROP = [
  "--onto",
  "--root",
  "--strategy",
  "--strategy-option",
  "--edit-todo",
  "--update-refs",
  "--ignore-whitespace",
];

/** A rebase that keeps every change. An editor could take commits off its list. */
export function keptByRebase(call: Call, to: string, branch?: string): { keeps?: Rewrite } {
  const isEdited =
    call.has("--interactive") && !/^(?::|true|cat)$/.test(call.variable("GIT_SEQUENCE_EDITOR")?.text ?? "");
  const isPlain = !isEdited && !call.has(...MAY_DROP) && call.operands.every(({ literal }) => literal);
  return isPlain ? { keeps: { how: "rebase", to, branch } } : {};
}

function rebase(call: Call): void {
  if (call.has("--show-current-patch")) return looks(call);
  const repository = openToCommit(
    call,
    "merge",
    ...editor(call, call.has("--interactive", "--continue", "--edit-todo")),
  );
  if (resume(call, repository, call.has("--skip") ? "rewrite" : "merge")) return;
  const [upstream = "@{u}", branch] = call.operands.map(nameOf);
  const revisions = rebased(upstream, call.value("--onto")?.text, branch);
  change(call, repository, {
    operation: "rewrite",
    brings: { revisions, unseen: call.has("--root") },
    switchesTo: branch,
    ...keptByRebase(call, upstream, branch),
  });
  for (const code of call.values("--exec")) call.shell(code, { cwd: repository.root ?? null });
}

function merge(call: Call): void {
  const repository = openToCommit(call, "merge", ...editor(call, call.has("--edit", "--continue")));
  if (resume(call, repository, "merge")) return;
  const names = call.operands.length > 0 ? call.operands.map(nameOf) : ["@{u}"];
  // Git heeds `--no-overwrite-ignore` only if it can fast-forward.
  const isCareful = call.has("--no-overwrite-ignore") && call.has("--ff-only");
  const revisions = isCareful ? [] : names.map((name) => merged(call, name));
  change(call, repository, {
    operation: "merge",
    ...bringing(call, repository, { revisions, restores: "on-failure" }),
  });
}

function pick(call: Call): void {
  const repository = openToCommit(call, "merge", ...editor(call, call.has("--edit", "--continue")));
  if (resume(call, repository, "commit")) return;
  const part = call.subcommands[0] === "revert" ? "reverted" : "commits";
  const revisions = call.operands.map((word): Revision => ({ name: nameOf(word), part }));
  // With `^old new`, the words make one range between them.
  const unseen = call.operands.some(({ text }) => text.startsWith("^"));
  change(call, repository, { operation: "commit", brings: { revisions, unseen } });
}

/** Checks out some commit between the present one and those that are marked. */
function bisect(call: Call): void {
  const repository = open(call, "index", "hooks");
  const step = call.subcommands[1];
  const named = step === "run" ? [] : call.operands.slice(0, call.dashes).map(nameOf);
  const marked = (call.disk.list(`${repository.own}/refs/bisect`) ?? []).map((name) => `refs/bisect/${name}`);
  const between = [...named, ...marked.filter((name) => !name.includes("/skip-"))].flatMap((mark): Revision[] => [
    { name: `HEAD...${mark}`, part: "commits" },
    { name: `HEAD...${mark}`, part: "reverted" },
  ]);
  const end = named[0] ?? noted(call, repository, "BISECT_START") ?? "HEAD";
  const revisions = step === "reset" ? [treeOf(end)] : between;
  change(call, repository, {
    operation: "branch",
    ...bringing(call, repository, { revisions }),
    switchesTo: step === "reset" ? end : "HEAD",
  });
  if (step === "run") call.exec(call.operands);
}

export const commits: Readonly<Record<string, Behaviour>> = {
  commit: {
    promptsWith: "--patch --interactive",
    options: `--all|-a --patch|-p --reuse-message|-C= --reedit-message|-c= --fixup= --squash= --reset-author --short --branch
      --porcelain --long --null|-z --file|-F=read --author= --date= --message|-m= --template|-t=read --signoff|-s
      --no-signoff --trailer= --no-verify|-n --verify --allow-empty --allow-empty-message --cleanup= --edit|-e --no-edit
      --amend --no-post-rewrite --include|-i --only|-o --untracked-files|-u[=] --verbose|-v --quiet|-q --dry-run --status
      --no-status --gpg-sign|-S[=] --no-gpg-sign ${PATHSPEC_FILE}`,
    effects: commit,
  },
  merge: {
    options: `${MERGE_OPTIONS} --message|-m= --file|-F=read --into-name= --abort --quit --continue`,
    effects: merge,
  },
  ...each("cherry-pick revert", {
    options: `--gpg-sign|-S[=] --no-gpg-sign --signoff|-s ${STRATEGY} --strategy= --edit|-e --no-edit --cleanup= -x -r
      --mainline|-m= --no-commit|-n --ff --allow-empty --allow-empty-message --keep-redundant-commits --empty= --reference
      --continue --skip --quit --abort`,
    effects: pick,
  }),
  rebase: {
    options: `${SIGNING} ${STRATEGY} --strategy|-s= --onto= --keep-base --continue --skip --abort --quit --edit-todo
      --show-current-patch --apply --empty= --keep-empty --no-keep-empty --reapply-cherry-picks --merge|-m --quiet|-q
      --verbose|-v --stat --no-stat|-n --force-rebase|-f|--no-ff --fork-point --no-fork-point --ignore-whitespace
      --whitespace= --committer-date-is-author-date --ignore-date|--reset-author-date --interactive|-i --no-edit
      --rebase-merges|-r[=] --exec|-x= --root --autosquash --no-autosquash --autostash --no-autostash --update-refs
      --no-update-refs`,
    effects: rebase,
  },
  ...each("commit-tree write-tree mktree", {
    options: "-p= -m= -F=read --gpg-sign|-S[=] --no-gpg-sign --missing-ok --prefix=",
    prints: "token",
    effects: changes("maintain", "index", "sign"),
  }),
  bisect: {
    options: "--no-checkout --first-parent --term-new|--term-bad= --term-old|--term-good=",
    subcommands: {
      ...each("start bad good new old skip reset next", { effects: bisect }),
      ...each("log terms", { effects: looks }),
      run: { stopsAtOperand: true, effects: bisect },
    },
  },
  notes: {
    options: "--ref= --message|-m= --file|-F=read --force|-f --allow-empty --ignore-missing",
    effects: looks,
    subcommands: {
      ...each("list show get-ref", { effects: looks }),
      ...each("add append copy edit remove merge prune", { effects: changes("commit", "editor") }),
    },
  },
  rerere: {
    subcommands: {
      ...each("status remaining", { effects: looks }),
      ...each("clear forget gc", { effects: changes("maintain") }),
    },
  },
};
