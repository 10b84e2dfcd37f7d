import type { Arrival, Call, GitChange, Revision, Word } from "../../specs/spec.ts";
import { isTrue, valuesOf } from "./config-file.ts";
import { allSettings, type Repository } from "./repository.ts";

/** A computed word stands as it was written, which is no revision that Git knows. */
export const nameOf = ({ text }: Word): string => (text === "-" ? "@{-1}" : text);

export const treeOf = (name: string): Revision => ({ name, part: "tree" });

/** Without a common ancestor, all that a revision holds is new. */
export const merged = (call: Call, name: string): Revision =>
  call.has("--allow-unrelated-histories") ? treeOf(name) : { name: `HEAD...${name}`, part: "diff" };

/** A rebase checks out its base, and then goes through each commit again. */
export const rebased = (upstream: string, base = upstream, branch = "HEAD"): Revision[] => [
  treeOf(base),
  { name: `${upstream}..${branch}`, part: "commits" },
];

/** Whether a command that knows `--recurse-submodules` enters them. */
export function entersSubmodules(call: Call, repository: Repository): boolean {
  const option = call.options.findLast(({ name }) => name.endsWith("recurse-submodules"));
  if (option) return !option.name.startsWith("--no-") && isTrue(option.values[0]?.text ?? "true");
  if (repository.root === undefined || !call.disk.kind(`${repository.root}/.gitmodules`)) return false;
  return isTrue(valuesOf(allSettings(call, repository), "submodule.recurse").at(-1));
}

/** The `brings` of a change, for a command that may enter submodules. */
export function bringing(call: Call, repository: Repository, arrival: Arrival): Pick<GitChange, "brings"> {
  return { brings: entersSubmodules(call, repository) ? { ...arrival, submodules: true } : arrival };
}

/** What Git has noted about a merge, rebase or bisection that is under way. */
export const noted = (call: Call, { own }: Repository, file: string): string | undefined =>
  own === undefined ? undefined : call.disk.readText(`${own}/${file}`)?.trim();

/** The most commits of a to-do list that are looked at one by one. */
const MAX_PICKS = 20;

/** What a rebase, or a pick of several commits, has still to do. */
export function stillToCome(call: Call, repository: Repository): Arrival {
  const list = noted(call, repository, "rebase-merge/git-rebase-todo") ?? noted(call, repository, "sequencer/todo");
  const picks = [...(list ?? "").matchAll(/^(\w+) (?:-[cC] )?([\da-f]{4,})\b/gm)].map(
    ([, verb, name = ""]): Revision => ({ name, part: verb === "revert" ? "reverted" : "commits" }),
  );
  const applies = noted(call, repository, "rebase-apply/next") !== undefined;
  return { revisions: picks.slice(0, MAX_PICKS), unseen: applies || picks.length > MAX_PICKS };
}
