import { type Call, defineCommand } from "../../specs/spec.ts";
import { commits } from "./commits.ts";
import { valuesOf } from "./config-file.ts";
import { configure } from "./configure.ts";
import { exampleFiles, examples } from "./examples.ts";
import { history } from "./history.ts";
import { patches } from "./patches.ts";
import { queries } from "./queries.ts";
import { refs } from "./refs.ts";
import { remotes } from "./remotes.ts";
import { allSettings, locate } from "./repository.ts";
import { checkOverride, checkVariables, ENVIRONMENT, overrideWords } from "./settings.ts";
import { stash } from "./stash.ts";
import { upkeep } from "./upkeep.ts";
import { workTree } from "./work-tree.ts";

/** Git's other commands. They are listed because an alias of the same name never runs. */
const OTHERS = `backfill bugreport citool column daemon diagnose fast-export fast-import fetch-pack fmt-merge-msg for-each-repo
  fsck-objects gui hook http-backend http-fetch index-pack init-db instaweb interpret-trailers mailinfo mailsplit merge-index
  merge-ours merge-recursive merge-subtree mergetool mktag p4 pack-objects pack-redundant pickaxe quiltimport receive-pack refs
  remote-ext remote-fd replay request-pull shell show-index svn unpack-file unpack-objects upload-archive upload-pack
  get-tar-commit-id merge-octopus merge-one-file merge-recursive-ours merge-recursive-theirs merge-resolve remote-ftp remote-ftps
  remote-http remote-https`;

/** Splits an alias as Git does: quotes and backslashes count, and nothing is expanded. */
const splitAlias = (text: string): string[] =>
  (text.match(/(?:[^\s"'\\]|\\.|"(?:[^"\\]|\\.)*"|'[^']*')+/g) ?? []).map((word) =>
    word.replace(/\\(.)|"((?:[^"\\]|\\.)*)"|'([^']*)'/g, (_, escaped?: string, double?: string, single?: string) => {
      return escaped ?? single ?? double?.replace(/\\(.)/g, "$1") ?? "";
    }),
  );

function runAlias(call: Call): void {
  const [name, ...args] = call.operands;
  if (!name) return;
  if (!name.literal) return call.opaque("runs a computed Git command", name);
  if (name.text.startsWith("credential-")) return call.does("secret", "prints a stored Git credential");
  const repository = locate(call);
  const shadowed = OTHERS.split(/\s+/).includes(name.text) || name.text.includes("--");
  // A conditional include may or may not apply, so every definition is judged.
  const bodies = new Set(shadowed ? [] : valuesOf(allSettings(call, repository), `alias.${name.text.toLowerCase()}`));
  if (name.text === "gtr" && bodies.size === 0 && call.options.length === 0) return call.exec(["git-gtr", ...args]);
  if (bodies.size === 0 || !repository.settings) {
    call.unknown(`runs git ${name.text}, which is not a known command`, name);
    for (const word of args) call.use(word, "checked");
  }
  const kept = call.options.flatMap((option) =>
    ["-c", "--git-dir", "--work-tree"].includes(option.name) ? [option.name, ...option.values] : [],
  );
  for (const body of bodies) {
    if (!body.startsWith("!")) call.exec(["git", ...kept, ...splitAlias(body), ...args]);
    else if (kept.length > 0) call.unknown("runs a shell alias under other settings", name);
    if (!body.startsWith("!")) continue;
    call.shell(body.slice(1) + (args.length > 0 ? ' "$@"' : ""), {
      cwd: repository.root ?? null,
      args: [name, ...args],
    });
  }
}

const subcommands = {
  ...history,
  ...queries,
  ...workTree,
  stash,
  ...patches,
  ...commits,
  ...refs,
  ...remotes,
  ...configure,
  ...upkeep,
};

export const git = defineCommand({
  names: "git",
  environment: ENVIRONMENT,
  abbreviations: true,
  stopsAtOperand: true,
  leading: `-C=chdir -c= --config-env=! --git-dir=list --work-tree=list --namespace= --exec-path[=] --paginate|-p --no-pager|-P
    --bare! --no-replace-objects --no-lazy-fetch --no-optional-locks --no-advice --literal-pathspecs! --glob-pathspecs
    --noglob-pathspecs --icase-pathspecs! --html-path --man-path --info-path --version|-v --help|-h`,
  before(call) {
    for (const word of overrideWords(call)) checkOverride(call, word);
    checkVariables(call);
    const programs = call.value("--exec-path");
    if (programs) call.unknown("takes Git's own programs from another folder", programs);
    const [name, option, ...rest] = call.operands.map(({ text }) => text);
    const printsUsage = option === "-h" && rest.length === 0 && Object.hasOwn(subcommands, name ?? "");
    return printsUsage ? false : undefined;
  },
  effects: runAlias,
  subcommands,
  examples,
  exampleFiles,
});
