import { type Behaviour, type Call, defineCommand, type Spec } from "../../specs/spec.ts";
import { each } from "../shared.ts";
import { filterHistory, filterRepo, lfs } from "./upkeep.ts";

const looks: Behaviour = { effects: (call) => call.list(".") };

/** Git cannot say what these systems track, so a diff counts as reading what is named, or all that is not ignored. */
const prints: Behaviour = {
  effects(call) {
    call.list(".");
    if (call.has("--stat", "--summary", "--name-only")) return;
    for (const word of call.operands.length > 0 ? call.operands : ["."]) call.read(word, { ignored: false });
  },
};

const records = (operation: "stage" | "commit" | "branch" | "rewrite"): Behaviour => ({
  effects: (call) => call.emit({ kind: "git", repository: call.cwd, operation }),
});

const adds: Behaviour = {
  effects(call) {
    call.emit({ kind: "git", repository: call.cwd, operation: "stage" });
    prints.effects?.(call);
  },
};

/** Nor can it say which files have changed, so all of them are at stake. */
const reverts: Behaviour = {
  options: "--all|-a --recursive|-R --no-backup|-C",
  effects(call) {
    for (const word of call.operands.length > 0 ? call.operands : ["."]) call.delete(word, {});
  },
};

function pulls(call: Call): void {
  call.emit({ kind: "fetch", source: call.operands.length > 0 ? "web" : "remote", host: undefined });
}

export const companions: readonly Spec[] = [
  defineCommand({
    names: "git-lfs",
    ...lfs,
    examples: { "git-lfs ls-files": ["list ."], "git-lfs migrate import --everything": ["git:filter-history"] },
  }),
  defineCommand({
    names: "git-filter-repo python:git_filter_repo",
    ...filterRepo,
    examples: { "git-filter-repo --force": ["git:filter-history"], "git-filter-repo --analyze": ["git:maintain"] },
  }),
  defineCommand({ names: "bfg", ...filterHistory, examples: { "bfg --no-blob-protection": ["git:filter-history"] } }),
  defineCommand({
    names: "hub",
    otherOptions: "inert",
    effects: (call) => call.exec(["git", ...call.words]),
    examples: { "hub reset --hard": ["git:reset-hard ."], "hub pull-request": ["unknown"] },
  }),
  defineCommand({
    names: "jj",
    options: `--repository|-R=chdir --no-pager --color= --quiet --ignore-working-copy --revisions|-r|--revision= --from|-f=
      --to|-t= --limit|-n= --template|-T= --no-graph --stat --summary|-s --name-only --git --message|-m= --all|-a`,
    effects: (call) =>
      call.operands.length > 0 ? call.unknown("runs a jj command that is not known") : call.list("."),
    subcommands: {
      ...each("status|st log evolog root version", looks),
      diff: prints,
      show: { effects: (call) => call.read(".", { ignored: false }) },
      ...each("new commit describe|desc", records("commit")),
      ...each("squash rebase abandon edit undo restore absorb", { otherOptions: "checked", ...records("rewrite") }),
      "bookmark|b": { subcommands: { "list|l": looks, ...each("create|c track", records("branch")) } },
      "operation|op": { subcommands: { log: looks } },
      file: { subcommands: { list: looks, ...each("show annotate", prints) } },
      git: { subcommands: { fetch: { effects: pulls }, push: { otherOptions: "checked", does: "send" } } },
    },
    examples: {
      "jj log -n 5": ["list ."],
      "jj new -m x": ["git:commit"],
      "jj git push": ["send ?"],
      "jj util gc": ["unknown"],
    },
  }),
  defineCommand({
    names: "hg",
    options: `--cwd=chdir --quiet|-q --verbose|-v --rev|-r= --change|-c= --limit|-l= --template|-T= --graph|-G --stat
      --summary --name-only --git|-g`,
    subcommands: {
      ...each("status|st log summary id|identify root heads branches tags files parents tip version", looks),
      ...each("diff cat annotate blame", prints),
      ...each("add addremove", adds),
      "commit|ci": { options: "--message|-m=", ...records("commit") },
      ...each("revert purge|clean", reverts),
      "update|up|checkout|co": {
        options: "--clean|-C",
        effects: (call) => (call.has("--clean") ? call.delete(".", {}) : call.unknown("changes to another revision")),
      },
      ...each("pull incoming outgoing", { options: "--update|-u", effects: pulls }),
      push: { otherOptions: "checked", does: "send" },
    },
    examples: {
      "hg status": ["list ."],
      "hg revert --all": ["delete **"],
      "hg --config hooks.x=y status": ["unknown"],
    },
  }),
  defineCommand({
    names: "svn",
    options: `--quiet|-q --verbose|-v --revision|-r= --change|-c= --limit|-l= --xml --non-interactive --summary|--summarize
      --stat --name-only`,
    before(call) {
      if (call.words.some(({ text }) => text.includes("://")))
        call.emit({ kind: "fetch", source: "web", host: undefined });
    },
    subcommands: {
      ...each("status|st info log list|ls", looks),
      ...each("diff|di cat blame", prints),
      add: adds,
      revert: reverts,
      "update|up": { effects: pulls },
      ...each("commit|ci import", { options: "--message|-m= --file|-F=read", does: "send" }),
    },
    examples: { "svn status": ["list ."], "svn commit -m x": ["send ?"], "svn revert -R src": ["delete src/**"] },
  }),
];
