import { posix } from "node:path";
import type { Selection } from "../../specs/spec.ts";
import type { Expression, Primary } from "./find-expression.ts";
import { isPlainGlob, widenGlob } from "./operands.ts";

/** The entries that may arrive at some point of an expression. It is never fewer than really do. */
export interface Reach {
  readonly files: boolean;
  readonly folders: boolean;
  readonly links: boolean;
  /** An entry matches one of these. `undefined` is any entry. */
  readonly include: readonly string[] | undefined;
  readonly ignoreCase: boolean;
  /** Globs for files that certainly do not arrive. */
  readonly exclude: readonly string[];
}

export const EVERYTHING: Reach = {
  files: true,
  folders: true,
  links: true,
  include: undefined,
  ignoreCase: false,
  exclude: [],
};
export const NOTHING: Reach = { ...EVERYTHING, files: false, folders: false, links: false, include: [] };

const MAX_GLOBS = 64;
const isNothing = (reach: Reach) => !reach.files && !reach.folders;

export function either(a: Reach, b: Reach): Reach {
  if (isNothing(a)) return b;
  if (isNothing(b)) return a;
  const include = a.include && b.include && [...new Set([...a.include, ...b.include])];
  return {
    files: a.files || b.files,
    folders: a.folders || b.folders,
    links: a.links || b.links,
    include: include && include.length <= MAX_GLOBS ? include : undefined,
    ignoreCase: a.ignoreCase || b.ignoreCase,
    exclude: a.exclude.filter((glob) => b.exclude.includes(glob)),
  };
}

interface Outcome {
  readonly yes: Reach;
  readonly no: Reach;
}

/** Follows the expression, telling `visit` what arrives at each primary. `roots` are as they were written. */
export function trace(
  expression: Expression,
  reach: Reach,
  roots: readonly string[],
  visit: (primary: Primary, reach: Reach) => void,
): Outcome {
  if (expression.kind === "primary") {
    visit(expression, reach);
    return test(expression, reach, roots);
  }
  if (expression.kind === "not") {
    const { yes, no } = trace(expression.part, reach, roots, visit);
    return { yes: no, no: yes };
  }
  const { kind, parts } = expression;
  let outcome: Outcome = kind === "or" ? { yes: NOTHING, no: reach } : { yes: reach, no: NOTHING };
  for (const part of parts) {
    const next = trace(part, { and: outcome.yes, or: outcome.no, sequence: reach }[kind], roots, visit);
    outcome = {
      yes: kind === "or" ? either(outcome.yes, next.yes) : next.yes,
      no: kind === "and" ? either(outcome.no, next.no) : next.no,
    };
  }
  return outcome;
}

function test({ word, values: [value] }: Primary, reach: Reach, roots: readonly string[]): Outcome {
  if (word.text === "-prune" || word.text === "-true") return { yes: reach, no: NOTHING };
  if (!value?.literal) return { yes: reach, no: reach };
  if (word.text === "-type") {
    const files = /[^d,]/.test(value.text);
    // Whatever is started on a link may well follow it into a folder.
    const folders = /[dl]/.test(value.text);
    return {
      yes: {
        ...reach,
        files: reach.files && files,
        folders: reach.folders && folders,
        links: reach.links && value.text.includes("l"),
      },
      no: { ...reach, folders: reach.folders && !value.text.includes("d") },
    };
  }
  const byName = /^-i?name$/.test(word.text);
  if (!byName && !/^-i?(?:path|wholename)$/.test(word.text)) return { yes: reach, no: reach };
  const exact = byName ? plainName(value.text) : folderContents(value.text, roots);
  const ignoreCase = word.text.startsWith("-i");
  const wide = byName ? widenGlob(value.text) : widenPath(value.text, ignoreCase ? undefined : exact, roots);
  return {
    yes: reach.include || wide === "*" ? reach : { ...reach, include: [wide], ignoreCase },
    no: exact && reach.exclude.length < MAX_GLOBS ? { ...reach, exclude: [...reach.exclude, exact] } : reach,
  };
}

const plainName = (pattern: string) => (isPlainGlob(pattern) ? pattern : undefined);

/** A glob for everything in a folder, if that is what a `-path` pattern matches. */
function folderContents(pattern: string, roots: readonly string[]): string | undefined {
  const anywhere = /^\*\/([\w.@-]+)\/\*$/.exec(pattern);
  if (anywhere) return `**/${anywhere[1]}/**`;
  const [root = ""] = roots;
  const start = root.endsWith("/") ? root : `${root}/`;
  if (roots.length !== 1 || !/^[\w./@-]+$/.test(root) || !pattern.startsWith(start)) return undefined;
  const rest = pattern.slice(start.length);
  return /^[\w.@-][\w./@-]*\/\*$/.test(rest) ? `${rest}*` : undefined;
}

function widenPath(pattern: string, folder: string | undefined, roots: readonly string[]): string {
  const name = folder?.startsWith("**/") ? folder.slice(3, -3) : undefined;
  const rootMatches = name !== undefined && roots.some((root) => root.split("/").includes(name));
  if (folder && !rootMatches) return folder;
  if (/[[\\]/.test(pattern)) return "*";
  // A wildcard may match slashes here, so only the text after the last one is certain to be in the name.
  const last = posix.basename(pattern);
  const wildcard = Math.max(last.lastIndexOf("*"), last.lastIndexOf("?"));
  return widenGlob(wildcard < 0 ? last : `*${last.slice(wildcard + 1)}`);
}

/** Globs for the files below the folders that `TESTS -prune -o ...` certainly does not enter. */
export function pruned(expression: Expression, roots: readonly string[]): readonly string[] {
  const branches = expression.kind === "or" ? expression.parts : [];
  const globs: string[] = [];
  for (const branch of branches) {
    const parts = branch.kind === "and" ? branch.parts.filter((part) => !passesEveryFolder(part)) : [];
    const [condition, action] = parts;
    if (!condition || parts.length !== 2 || action?.kind !== "primary" || action.word.text !== "-prune") break;
    globs.push(...certainFolders(condition, roots));
  }
  return globs;
}

function passesEveryFolder(part: Expression): boolean {
  if (part.kind !== "primary") return false;
  return part.word.text === "-maxdepth" || (part.word.text === "-type" && part.values[0]?.text === "d");
}

function certainFolders(condition: Expression, roots: readonly string[]): readonly string[] {
  if (condition.kind === "or" || (condition.kind === "and" && condition.parts.length === 1)) {
    return condition.parts.flatMap((part) => certainFolders(part, roots));
  }
  const value = condition.kind === "primary" ? condition.values[0] : undefined;
  if (condition.kind !== "primary" || !value?.literal) return [];
  if (condition.word.text === "-name") return isPlainGlob(value.text) ? [`**/${value.text}/**`] : [];
  const glob = condition.word.text === "-path" ? folderContents(`${value.text}/*`, roots) : undefined;
  return glob ? [glob] : [];
}

/** The files that arrive themselves. */
export function filesIn(reach: Reach, search: Selection): Selection {
  const { include } = reach;
  const walk = reach.links ? { ...search, opensLinks: true } : search;
  if (!reach.files) return { ...walk, excludeFiles: ["*"] };
  if (reach.ignoreCase) return { ...walk, excludeFiles: [], include, ignoreCase: true };
  return { ...walk, include, excludeFiles: [...(walk.excludeFiles ?? []), ...reach.exclude] };
}

/** Those files, and all that is below the folders that arrive: no exclusion or depth holds inside them. */
export function treesIn(reach: Reach, walk: Selection, roots: readonly string[]): Selection {
  if (!reach.folders) return filesIn(reach, walk);
  const { include, ignoreCase } = reach;
  const names = include?.filter((glob) => !glob.includes("/"));
  const takesRoot = roots.some((root) => names?.some((glob) => mayMatch(glob, posix.basename(root))));
  const links = { follow: walk.follow, opensLinks: reach.links || undefined };
  if (!include || !names || takesRoot) return links;
  const own = reach.files ? include : include.filter((glob) => glob.includes("/"));
  return { ...links, ignoreCase, include: [...own, ...names.map((name) => `**/${name}/**`)] };
}

/** Compares only the fixed pieces of a glob, so it errs towards a match. */
function mayMatch(glob: string, name: string): boolean {
  const pieces = glob.toLowerCase().split(/\[\w*\]|[*?]/);
  const lower = name.toLowerCase();
  return (
    lower.startsWith(pieces[0] ?? "") &&
    lower.endsWith(pieces.at(-1) ?? "") &&
    pieces.every((piece) => lower.includes(piece))
  );
}
