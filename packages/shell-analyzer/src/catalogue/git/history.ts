import { type Behaviour, type Call, type GitSet, NUMBER, type Word } from "../../specs/spec.ts";
import { kindOf } from "../files/operands.ts";
import { each } from "../shared.ts";
import { valuesOf } from "./config-file.ts";
import { blobPath, isComputedRevision, printsNames, splitOperands, touch } from "./pathspec.ts";
import { changes, isWithin, open, query, type Repository } from "./repository.ts";
import { programAmong, type Stage } from "./settings.ts";

const DIFF_OPTIONS = `--patch|-p|-u --no-patch|-s --unified|-U[=] --output=replace --output-indicator-new=
  --output-indicator-old= --output-indicator-context= --raw --patch-with-raw --patch-with-stat --indent-heuristic
  --no-indent-heuristic --minimal --patience --histogram --anchored= --diff-algorithm= --stat[=] --stat-width=
  --stat-name-width= --stat-graph-width= --stat-count= --compact-summary --numstat --shortstat --dirstat|-X[=] --cumulative
  --dirstat-by-file[=] --summary -z --name-only --name-status --submodule[=] --color[=] --no-color --color-moved[=]
  --no-color-moved --color-moved-ws= --word-diff[=] --word-diff-regex= --color-words[=] --no-renames --rename-empty --check
  --ws-error-highlight= --full-index --binary --abbrev[=] --no-abbrev --break-rewrites|-B[=] --find-renames|-M[=]
  --find-copies|-C[=] --find-copies-harder --irreversible-delete|-D -l= --diff-filter= -S= -G= --find-object= --pickaxe-all
  --pickaxe-regex -O=read --skip-to= --rotate-to= -R --relative[=] --no-relative --text|-a --ignore-cr-at-eol
  --ignore-space-at-eol --ignore-space-change|-b --ignore-all-space|-w --ignore-blank-lines --ignore-matching-lines|-I=
  --inter-hunk-context= --function-context|-W --exit-code --quiet|-q --ext-diff --no-ext-diff --textconv --no-textconv
  --ignore-submodules[=] --src-prefix= --dst-prefix= --no-prefix --default-prefix --line-prefix= --ita-invisible-in-index
  --ita-visible-in-index -r -t -m -c --cc --dd --remerge-diff --diff-merges= --no-diff-merges --combined-all-paths`;

export const LOG_OPTIONS = `${DIFF_OPTIONS} -# --max-count|-n= --skip= --since|--after= --since-as-filter= --until|--before=
  --author= --committer= --grep= --grep-reflog= --all-match --invert-grep --regexp-ignore-case|-i --basic-regexp
  --extended-regexp|-E --fixed-strings|-F --perl-regexp|-P --remove-empty --merges --no-merges --min-parents= --max-parents=
  --no-min-parents --no-max-parents --first-parent --exclude-first-parent-only --not --all --branches[=] --tags[=]
  --remotes[=] --glob= --exclude= --reflog --single-worktree --ignore-missing --bisect --stdin --cherry-mark --cherry-pick
  --left-only --right-only --cherry --walk-reflogs|-g --merge --boundary --simplify-by-decoration --show-pulls
  --full-history --dense --sparse --simplify-merges --ancestry-path[=] --date-order --author-date-order --topo-order
  --reverse --no-walk[=] --do-walk --format|--pretty[=] --abbrev-commit --no-abbrev-commit --oneline --encoding=
  --expand-tabs[=] --no-expand-tabs --notes|--show-notes[=] --no-notes --show-signature --no-show-signature
  --relative-date --date= --parents --children --left-right --graph --no-graph --show-linear-break[=] --follow --no-follow
  --decorate[=] --no-decorate --decorate-refs= --decorate-refs-exclude= --clear-decorations --source --mailmap|--use-mailmap
  --no-mailmap --full-diff --log-size -L= --root --no-commit-id --always --count --end-of-options`;

const PATCH = `--patch --unified --patch-with-raw --patch-with-stat --binary --cc -c --dd --remerge-diff --diff-merges
  --word-diff --color-words --function-context`.split(/\s+/);
const SUMMARY = `--no-patch --raw --stat --compact-summary --numstat --shortstat --dirstat --summary --name-only
  --name-status --quiet`.split(/\s+/);

/** Each option that takes in more refs, with those that reach no further than it. */
const MORE_REFS = [
  ["--all", "--glob"],
  ["--branches"],
  ["--tags"],
  ["--remotes"],
  ["--reflog", "--walk-reflogs"],
] as const;

/** By the options' first spellings, and not counting Git's own `-c key=value`. */
const given = (call: Call, names: readonly string[]) =>
  call.options.some(({ name, values }) => names.includes(name) && (name !== "-c" || values.length === 0));

type Query = "diff" | "show" | "log";

function printsPatch(call: Call, kind: Query): boolean {
  if (given(call, ["--name-only", "--name-status"])) return false;
  return given(call, PATCH) || (kind !== "log" && !given(call, SUMMARY));
}

function openFor(call: Call, kind: Query, patch: boolean): Repository {
  const stages: Stage[] = kind === "diff" ? ["index"] : [];
  const converts = patch || given(call, ["-S", "-G", "-L"]);
  if (converts && !(call.has("--no-ext-diff") && call.has("--no-textconv"))) stages.push("diff");
  if (given(call, ["--remerge-diff", "--diff-merges"])) stages.push("merge");
  const repository = query(call, ...stages);
  const settings = repository.settings ?? [];
  const signer = kind === "diff" ? undefined : programAmong(settings, ["sign"]);
  if (!signer) return repository;
  const formats = [...call.values("--format").map(({ text }) => text), ...settings.map(({ value }) => value)];
  const verifies = call.has("--show-signature") || valuesOf(settings, "log.showsignature").length > 0;
  if (verifies || formats.some((format) => format.includes("%G"))) open(call, "sign");
  return repository;
}

function filesOf(call: Call, kind: Query, revisions: readonly Word[]): GitSet[] {
  if (revisions.some((word) => !word.literal || word.text.startsWith("-"))) return [{ kind: "tracked" }];
  const names = revisions.map(({ text }) => text);
  if (kind === "diff" && names.every((name) => name === "HEAD") && names.length < 2) return [{ kind: "changed" }];
  const history: GitSet = { kind: "history", query: kind, revisions: names.length > 0 ? names : ["HEAD"] };
  const refs = MORE_REFS.flatMap(([option, ...alike]) => (given(call, [option, ...alike]) ? option : []));
  if (refs.length > 0) return [history, { ...history, refs }, { kind: "tracked" }];
  return given(call, ["--stdin"]) ? [history, { kind: "tracked" }] : [history];
}

/** With two paths, one of them outside any repository, `git diff` compares them as plain files. */
function comparesFiles(call: Call, { root, common }: Repository, paths: readonly Word[]): boolean {
  if (call.options.some(({ name }) => name === "--no-index")) return true;
  return paths.length === 2 && (!common || paths.some((word) => word.literal && !isWithin(call.resolve(word), root)));
}

function printedNames(call: Call, repository: Repository, kind: Query, paths: readonly Word[], files: GitSet[]): void {
  const format = call.value("--format")?.text;
  // The names are relative to the top, so they name these files only there.
  if (call.has("--name-only")) {
    const bare = kind === "diff" || format === "" || format === "format:";
    if (bare && call.cwd === repository.root && files[0]) printsNames(call, repository, paths, { git: files[0] });
  } else if (/^(t?format:)?%([HhTtPp]|[ac][ts])$/.test(format ?? "") && call.options.every(keepsFormat)) {
    if (kind === "log" || call.has("--no-patch")) call.prints({ kind: "token" });
  }
}

const keepsFormat = ({ name }: { name: string }) =>
  /^(-#|-[CSG]|--(format|max-count|skip|reverse|all|grep|author|since|until|(no-)?merges|first-parent|diff-filter|no-patch|no-pager))$/.test(
    name,
  );

const inspect = (kind: Query, patchByDefault: Query = kind) =>
  function effects(call: Call): void {
    const patch = printsPatch(call, patchByDefault);
    const repository = openFor(call, kind, patch);
    for (const range of call.values("-L")) call.read(call.slice(range, range.text.lastIndexOf(":") + 1));
    if (kind === "log" && !patch && !call.has("--name-only")) return printedNames(call, repository, kind, [], []);

    const { revisions, paths } = splitOperands(call);
    if (kind === "diff" && comparesFiles(call, repository, paths)) {
      for (const word of call.operands) call.read(word, kindOf(call, word) === "directory" ? {} : undefined);
      return;
    }
    const commits = revisions.filter((word) => {
      const path = blobPath(call, repository, word);
      if (path !== undefined) call.read(path);
      else if (!word.literal && !isComputedRevision(word) && kind === "show")
        call.opaque("shows a computed object", word);
      return path === undefined;
    });
    if (commits.length === 0 && revisions.length > 0) return;
    const files = filesOf(call, kind, commits);
    if (call.value("--submodule")?.text === "diff") files.push({ kind: "none", submodules: "tracked" });
    if (patch) for (const git of files) touch(call, "read", repository, call.has("--full-diff") ? [] : paths, { git });
    else printedNames(call, repository, kind, paths, files);
  };

const log: Behaviour = { options: LOG_OPTIONS, effects: inspect("log") };
const INDEX_OPTIONS = `${DIFF_OPTIONS} --cached|--staged --merge-base --no-index --base|-1 --ours|-2 --theirs|-3 -0 --oneline
  --format|--pretty[=] --no-merges --end-of-options`;

/** The stash entry that an operand names. */
export const entryOf = (word: Word | undefined): string => (word?.text ?? "0").replace(/^\d+$/, "stash@{$&}");

/** `stash show`, which prints a summary unless it is asked for more. */
export const showStash: Behaviour = {
  options: `${DIFF_OPTIONS} --include-untracked --only-untracked --no-include-untracked`,
  effects(call) {
    const patch = call.options.length > 0 && printsPatch(call, "show");
    const repository = query(call, ...(patch ? (["diff"] as const) : []));
    if (!patch) return;
    const [word] = call.operands;
    const stash = entryOf(word);
    const git: GitSet = { kind: "history", query: "diff", revisions: [`${stash}^`, stash] };
    touch(call, "read", repository, [], { git: word?.literal === false ? { kind: "tracked" } : git });
    // Here `-u` does not ask for a patch.
    if (call.has("--include-untracked", "--only-untracked") || call.words.some(({ text }) => /^-\w*u/.test(text)))
      touch(call, "read", repository, [], { git: { kind: "history", query: "tree", revisions: [`${stash}^3`] } });
  },
};

export const history: Readonly<Record<string, Behaviour>> = {
  ...each("log whatchanged", log),
  show: { options: LOG_OPTIONS, effects: inspect("show") },
  diff: { options: INDEX_OPTIONS, effects: inspect("diff") },
  ...each("diff-index diff-files", { options: INDEX_OPTIONS, effects: inspect("diff", "log") }),
  "diff-tree": { options: LOG_OPTIONS, effects: inspect("show", "log") },
  "range-diff": {
    options: `${DIFF_OPTIONS} --creation-factor= --no-dual-color --left-only --right-only --notes[=] --no-notes`,
    effects: (call) => touch(call, "read", query(call, "diff"), [], { git: { kind: "tracked" } }),
  },
  shortlog: {
    options: `--numbered|-n --email|-e --group= -s -w[=] -c|--committer -# --max-count= --since|--after= --until|--before=
      --author= --grep= --all --branches[=] --remotes[=] --no-merges --merges --first-parent --format[=] --summary`,
    effects: (call) => void query(call),
  },
  "rev-list": {
    options: `${LOG_OPTIONS} --objects --objects-edge --no-object-names --disk-usage[=] --timestamp --header --filter=
      --missing= --no-commit-header --use-bitmap-index`,
    effects(call) {
      query(call);
      if (call.has("--count")) call.prints(NUMBER);
      else if (!given(call, ["--objects", "--format", "--oneline", "--header", "--graph"]))
        call.prints({ kind: "token" });
    },
  },
  reflog: {
    ...log,
    subcommands: {
      ...each("show list exists", log),
      write: { does: "unknown", note: "adds an entry to a reflog" },
      ...each("expire delete drop", { otherOptions: "checked", effects: changes("expire-reflog") }),
    },
  },
  "format-patch": {
    options: `${LOG_OPTIONS} --output-directory|-o= --stdout --numbered --no-numbered|-N --cover-letter --signoff
      --subject-prefix= --reroll-count|-v= --start-number= --keep-subject|-k --base= --rfc[=] --no-stat --no-signature
      --zero-commit --to=`,
    effects(call) {
      const repository = query(call, "diff");
      const { revisions, paths } = splitOperands(call);
      // One revision means all the commits since.
      const ranges = revisions.filter(({ text }) => call.has("-#", "--root") || text.includes(".."));
      for (const git of [{ kind: "tracked" } as const, ...filesOf(call, "log", ranges)])
        touch(call, "read", repository, paths, { git });
      if (!call.has("--stdout", "--output")) call.write(call.value("--output-directory") ?? ".", "create");
    },
  },
  difftool: {
    options: `${INDEX_OPTIONS} --extcmd|-x=shell --tool= --no-prompt|-y --dir-diff|-d --gui|-g`,
    effects(call) {
      inspect("diff")(call);
      call.unknown("starts a diff tool on each changed file");
    },
  },
};
