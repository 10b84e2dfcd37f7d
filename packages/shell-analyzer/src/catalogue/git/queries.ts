import type { Behaviour, Call, Selection, Word } from "../../specs/spec.ts";
import { kindOf } from "../files/operands.ts";
import { each } from "../shared.ts";
import { entersSubmodules } from "./arrivals.ts";
import { blobPath, orHere, printsNames, splitOperands, touch } from "./pathspec.ts";
import { change, looks, open, printSettings, query, type Repository } from "./repository.ts";

/** No argument makes these write, run or print a file. */
const inert: Behaviour = { otherOptions: "inert", abbreviations: false, effects: looks };

/** A format may call for signatures, and so for the configured program that checks them. */
export function listRefs(call: Call): void {
  const format = call.value("--format")?.text;
  query(call, ...(format?.includes("signature") ? (["sign"] as const) : []));
  if (/^%\((refname|upstream|objectname)(:short)?\)$/.test(format ?? "")) call.prints({ kind: "label" });
}

function revParse(call: Call): void {
  const { root, own, common } = query(call);
  const words = call.words.map(({ text }) => text);
  const flags = words.filter((word) => word.startsWith("-"));
  const places = new Map([
    ["--show-toplevel", root],
    ["--git-dir", own],
    ["--absolute-git-dir", own],
    ["--git-common-dir", common],
  ]);
  const place = places.get(words.join(" "));
  if (place !== undefined) call.prints({ kind: "text", text: `${place}\n` });
  // A word that is no revision is printed back as it is.
  else if (call.operands.some((word) => !word.literal || /^[./~]|\.\.|\s/.test(word.text))) return;
  else if (flags.every((flag) => /^(-q|--(quiet|verify|short(=\d+)?))$/.test(flag))) call.prints({ kind: "token" });
  else if (flags.every((flag) => /^(-q|--(quiet|verify|abbrev-ref|symbolic-full-name))$/.test(flag))) {
    call.prints({ kind: "label" });
  }
}

const tracked = (inSubmodules: boolean): Selection => ({
  git: inSubmodules ? { kind: "tracked", submodules: "tracked" } : { kind: "tracked" },
});

function lsFiles(call: Call): void {
  const repository = query(call, "index");
  if (call.has("--stage", "--unmerged", "-t", "-v", "-f", "--eol", "--format", "--debug", "--full-name")) return;
  const ignored = !call.has("--exclude-standard") || call.has("--ignored");
  let files: Selection = { git: { kind: call.has("--modified") && !call.has("--cached") ? "changed" : "tracked" } };
  if (call.has("--recurse-submodules")) files = tracked(true);
  if (call.has("--others")) {
    const alone = !call.has("--cached", "--modified", "--deleted");
    files = alone ? { ignored, git: { kind: "untracked" } } : ignored ? {} : { ignored };
  }
  if (!call.has("--directory")) printsNames(call, repository, orHere(call, call.operands), files);
}

/** Another revision may hold a credential that the index no longer does. */
function readTree(call: Call, repository: Repository, revision: Word, paths: readonly Word[]): void {
  if (!revision.literal || /^-|:/.test(revision.text)) return;
  const git = { kind: "history", query: "tree", revisions: [revision.text] } as const;
  touch(call, "read", repository, orHere(call, paths), { git });
}

function grep(call: Call): void {
  const repository = call.has("--textconv") ? query(call, "index", "diff") : query(call, "index");
  const { revisions, paths } = splitOperands(call, call.has("-e", "-f") ? 0 : 1);
  const loose = call.has("--no-index", "--untracked");
  const standard = call.has("--exclude-standard") || (call.has("--untracked") && !call.has("--no-exclude-standard"));
  const files: Selection = loose ? { ignored: !standard } : tracked(entersSubmodules(call, repository));
  if (call.has("--files-with-matches", "--files-without-match", "--quiet")) {
    for (const word of loose ? paths : []) call.list(word, files);
    if (revisions.length === 0) printsNames(call, repository, orHere(call, paths), files);
    return;
  }
  for (const word of revisions) {
    const path = blobPath(call, repository, word);
    if (path !== undefined) call.read(path, kindOf(call, path) === "file" ? undefined : files);
    else readTree(call, repository, word, paths);
  }
  touch(call, "read", repository, orHere(call, paths), files);
}

function catFile(call: Call): void {
  const repository = call.has("--textconv", "--filters") ? query(call, "index", "diff") : query(call);
  if (call.has("-t", "-s", "-e")) return call.prints({ kind: "token" });
  if (call.has("--batch", "--batch-command")) return call.unknown("prints whichever objects its input names");
  const word = call.operands.at(-1);
  const path = word && blobPath(call, repository, word);
  if (path !== undefined) call.read(path);
  else if (word && !/^HEAD[~^\d]*(\{tree\})?$/.test(word.text)) {
    touch(call, "read", repository, [], { git: { kind: "tracked" } });
  }
}

export const queries: Readonly<Record<string, Behaviour>> = {
  status: {
    options: `--verbose|-v --short|-s --branch|-b --porcelain[=] --long --show-stash --untracked-files|-u[=] --ignored[=]
      --ignore-submodules[=] -z|--null --column[=] --no-column --ahead-behind --no-ahead-behind --renames --no-renames
      --find-renames|-M[=]`,
    effects(call) {
      if (!call.has("--verbose")) return void query(call, "index");
      touch(call, "read", query(call, "index", "diff"), [], { git: { kind: "changed" } });
    },
  },
  "rev-parse": { ...inert, effects: revParse },
  "merge-base": { ...inert, prints: "token" },
  describe: { ...inert, prints: "label", effects: (call) => void query(call, "index") },
  ...each(
    "name-rev show-ref show-branch cherry ls-tree count-objects check-ref-format check-mailmap patch-id stripspace",
    inert,
  ),
  ...each("check-ignore check-attr", { ...inert, effects: (call) => void query(call, "index") }),
  "for-each-ref": { ...inert, options: "--format=", abbreviations: true, effects: listRefs },
  ...each("verify-commit verify-tag", { ...inert, effects: (call) => void query(call, "sign") }),
  "verify-pack": { options: "-v|--verbose -s|--stat-only", operands: "read", effects: looks },
  version: { options: "--build-options", does: "nothing" },
  help: {
    options: "-a|--all -g|--guides -c|--config -m|--man -w|--web! -i|--info!",
    operands: "text",
    does: "nothing",
  },
  var: {
    options: "-l",
    effects(call) {
      const repository = query(call);
      if (call.has("-l")) printSettings(call, repository);
    },
  },
  "ls-files": {
    options: `--cached|-c --deleted|-d --modified|-m --others|-o --ignored|-i --stage|-s --unmerged|-u --killed|-k --directory
      --no-empty-directory --resolve-undo -z --deduplicate --exclude|-x= --exclude-from|-X=read --exclude-per-directory=
      --exclude-standard --error-unmatch --with-tree= -t -v -f --full-name --recurse-submodules --abbrev[=] --debug --eol
      --sparse --format=`,
    effects: lsFiles,
  },
  grep: {
    options: `--cached --no-index --untracked --exclude-standard --no-exclude-standard --recurse-submodules --text|-a
      --textconv --no-textconv --ignore-case|-i -I --max-depth= --recursive|-r --no-recursive --word-regexp|-w
      --invert-match|-v -h -H --full-name --extended-regexp|-E --basic-regexp|-G --perl-regexp|-P --fixed-strings|-F
      --line-number|-n --column --files-with-matches|-l|--name-only --files-without-match|-L --open-files-in-pager|-O[=]!
      --null|-z --only-matching|-o --count|-c --color[=] --no-color --break --heading --show-function|-p -# --context|-C=
      --after-context|-A= --before-context|-B= --function-context|-W --max-count|-m= --threads= -f=read -e= --and --or --not
      --all-match --quiet|-q`,
    effects: grep,
  },
  "blame|annotate": {
    options: `-b --root --show-stats -L= -l -t -S=read --reverse --first-parent --porcelain|-p --line-porcelain --incremental
      --encoding= --contents=read --date= --progress --no-progress -M[=] -C[=] --ignore-rev= --ignore-revs-file=read
      --color-lines --color-by-age -c --score-debug --show-name|-f --show-number|-n -s --show-email|-e -w --abbrev[=]
      --since= --minimal --follow --no-textconv`,
    effects(call) {
      query(call, "index", "diff");
      // The file may stand before or after the revision.
      for (const word of call.operands.slice(0, -1)) if (kindOf(call, word) === "file") call.read(word);
      for (const word of call.operands.slice(-1)) call.read(word);
    },
  },
  "cat-file": {
    options: `-t -s -e -p --textconv --filters --path= --batch[=] --batch-check[=] --batch-command[=] --batch-all-objects
      --buffer --unordered --follow-symlinks -z -Z`,
    effects: catFile,
  },
  "hash-object": {
    options: "-t= -w --stdin --stdin-paths! --path= --no-filters --literally",
    operands: "read",
    prints: "token",
    effects(call) {
      if (call.has("-w")) change(call, open(call, "index"), { operation: "maintain" });
      else query(call, "index");
    },
  },
  "merge-tree": {
    options: `--write-tree --trivial-merge --name-only --messages --no-messages -z --quiet --merge-base=
      --allow-unrelated-histories --strategy-option|-X=`,
    effects(call) {
      const repository = query(call, "merge");
      if (call.operands.length > 2) touch(call, "read", repository, [], { git: { kind: "tracked" } });
    },
  },
  archive: {
    options: "--format= --list|-l --verbose|-v --prefix= --output|-o=replace --add-file=read --worktree-attributes -#",
    effects(call) {
      const repository = query(call, "index");
      if (repository.settings?.some(({ key }) => /^tar\..*\.command$/.test(key)))
        call.unknown("runs a configured packer");
      touch(call, "read", repository, orHere(call, call.operands.slice(1)), { git: { kind: "tracked" } });
      if (call.operands[0]) readTree(call, repository, call.operands[0], call.operands.slice(1));
    },
  },
  fsck: {
    options: `--unreachable --dangling --no-dangling --root --tags --cache --no-reflogs --full --connectivity-only --strict
      --verbose --lost-found --name-objects --progress --no-progress`,
    effects: (call) => (call.has("--lost-found") ? change(call, open(call), { operation: "maintain" }) : looks(call)),
  },
};
