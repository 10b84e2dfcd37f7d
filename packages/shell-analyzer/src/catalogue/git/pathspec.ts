import { posix } from "node:path";
import type { Arrival, Call, GitSet, Revision, Selection, Target, Word, WordLike } from "../../specs/spec.ts";
import { kindOf } from "../files/operands.ts";
import { bringing } from "./arrivals.ts";
import { change, type Repository } from "./repository.ts";

/** A file or folder, and a selection below it that holds at least what a pathspec matches. */
interface Scope {
  readonly base: WordLike;
  readonly selection: Selection;
}

const WILDCARD = /[*?[\\]/;

export const PATHSPEC_FILE = "--pathspec-from-file=read --pathspec-file-nul";

function parseMagic(text: string) {
  const [magic = "", long = "", short = ""] = /^:(?:\(([^)]*)\)|([/!^]*):?)/.exec(text) ?? [];
  const words = long.split(",");
  return {
    pattern: text.slice(magic.length),
    top: words.includes("top") || short.includes("/"),
    exclude: words.includes("exclude") || /[!^]/.test(short),
    ignoreCase: words.includes("icase"),
    plain: words.every((word) => word === "" || word === "exclude"),
  };
}

function scopeOf(word: Word, root: string): Scope {
  if (!word.literal || !(word.text.startsWith(":") || WILDCARD.test(word.text))) return { base: word, selection: {} };
  const { pattern, top, ignoreCase } = parseMagic(word.text);
  const from = (path: string) => (top ? posix.join(root, path) : path || ".");
  if (ignoreCase) return { base: from(/^(\.\.\/)*/.exec(pattern)?.[0] ?? ""), selection: {} };
  const wildcard = pattern.search(WILDCARD);
  if (wildcard < 0) return { base: from(pattern), selection: {} };
  // Git's `*` crosses slashes, so only the literal end says anything about a file's name.
  const ending = /[\w.-]*$/.exec(pattern.slice(-255))?.[0];
  const base = from(pattern.slice(0, pattern.lastIndexOf("/", wildcard) + 1));
  return { base, selection: ending ? { include: [`*${ending}`] } : {} };
}

/** With no pathspec, Git takes the whole work tree. */
function scopes(call: Call, repository: Repository, words: readonly Word[]): Scope[] {
  const root = repository.root ?? ".";
  if (call.options.some(({ name }) => name === "--pathspec-from-file")) return [{ base: root, selection: {} }];
  const isExclusion = (word: Word) => word.literal && parseMagic(word.text).exclude;
  // Only an exclusion by the end of a name means the same to Git and to a selection.
  const excludeFiles = words
    .filter(isExclusion)
    .map((word) => parseMagic(word.text))
    .flatMap(({ pattern, plain }) => (plain && /^\*[\w.-]+$/.test(pattern) ? [pattern] : []));
  const included = words.filter((word) => !isExclusion(word)).map((word) => scopeOf(word, root));
  const found = included.length > 0 ? included : [{ base: root, selection: {} }];
  if (excludeFiles.length === 0) return found;
  return found.map(({ base, selection }) => ({ base, selection: { ...selection, excludeFiles } }));
}

/** Gives `read` or `delete` of the named files, and of those that Git would choose in the named folders. */
export function touch(
  call: Call,
  verb: "read" | "delete",
  repository: Repository,
  words: readonly Word[],
  files: Selection,
): void {
  for (const { base, selection } of scopes(call, repository, words)) {
    const isFile = base !== repository.root && kindOf(call, base) === "file";
    call[verb](base, isFile ? undefined : { ...files, ...selection, exclusion: "':!*{}'" });
  }
}

/** The paths that pathspecs name, each with these files of it and the word that it comes from. */
export function located(call: Call, repository: Repository, words: readonly Word[], files: Selection) {
  return scopes(call, repository, words).flatMap(({ base, selection }) => {
    const at = typeof base === "string" ? undefined : base;
    const paths = at?.content?.kind === "names" ? at.content.roots : [call.resolve(base)];
    return paths.map((path) => ({ scope: { path, files: { ...files, ...selection } }, at }));
  });
}

/** The `restages` of a change that fills the index from the files, which are newer, or from anything else. */
export function restaging(call: Call, repository: Repository, words: readonly Word[], from: "files" | "elsewhere") {
  const git: GitSet = from === "files" ? { kind: "only-staged", abandoned: true } : { kind: "only-staged" };
  return { restages: located(call, repository, words, { git }).map(({ scope }) => scope) };
}

/** Throws away what is uncommitted in these files, as a command that deletes them does. */
export function throwAway(
  call: Call,
  repository: Repository,
  words: readonly Word[],
  files: Selection,
  more: { sweep?: "reset-hard" | "clean"; brings?: Arrival } = {},
): void {
  for (const { scope, at } of located(call, repository, words, files)) {
    const { path } = scope;
    if (path === undefined) call.opaque("discards changes to a computed path", at);
    // Unless it is told to enter a submodule, Git changes only the commit that it records for it.
    const staysOutside = at && !more.sweep && !files.git?.submodules && isOtherCheckout(call, repository, path);
    change(call, repository, { operation: "discard", ...scope, ...more, ...(staysOutside && NO_FILES) }, at);
  }
}

const NO_FILES = { files: { git: { kind: "none" } } } as const;

const isOtherCheckout = (call: Call, { root }: Repository, path: Target): boolean =>
  path !== undefined && path !== root && call.disk.kind(`${path}/.git`) !== undefined;

interface Discarding {
  readonly set?: "changed" | "staged" | "stageable";
  /** Where the files come from, if not from the index or `HEAD`. */
  readonly revisions?: readonly Revision[];
  readonly sweep?: "reset-hard";
}

/** Puts back Git's version of these files, whatever stands in its way. */
export function discard(call: Call, repository: Repository, words: readonly Word[], how: Discarding = {}): void {
  const { set: kind = "changed", revisions = [], ...sweep } = how;
  const { brings } = bringing(call, repository, {
    revisions,
    restores: kind === "staged" ? undefined : "always",
    forced: true,
  });
  const git: GitSet = brings?.submodules ? { kind, submodules: "changed" } : { kind };
  throwAway(call, repository, words, { git }, { ...sweep, brings });
}

/** A computed word that can only be a commit or a branch. */
export const isComputedRevision = ({ content }: Word): boolean =>
  content?.kind === "token" || content?.kind === "label";

/** Whether Git would take an operand that stands before any `--` as a path. */
function isPath(call: Call, word: Word): boolean {
  if (!word.literal) return word.content?.kind === "names";
  if (/^HEAD($|[~^@:])|^[^./][^/]*\.\.[^/]/.test(word.text)) return false;
  if (/^:[(!^]|^:\/$|^[^:{]*[*?[]/.test(word.text)) return true;
  return kindOf(call, word) !== undefined;
}

export function splitOperands(call: Call, from = 0): { revisions: readonly Word[]; paths: readonly Word[] } {
  const operands = call.operands.slice(from);
  const first = call.dashes === undefined ? operands.findIndex((word) => isPath(call, word)) : call.dashes - from;
  if (first < 0 && call.dashes === undefined) return { revisions: operands, paths: [] };
  return { revisions: operands.slice(0, Math.max(first, 0)), paths: operands.slice(Math.max(first, 0)) };
}

/** The file that `revision:path` names, or `undefined` if the word is a plain revision. */
export function blobPath(call: Call, { root }: Repository, word: Word): WordLike | undefined {
  const revision = /^(?::[0-3]:|:(?!\/)|(?:\{[^}]*\}|\([^)]*\)|[^:{(])+:)/.exec(word.text)?.[0];
  if (revision === undefined) return undefined;
  const path = word.text.slice(revision.length);
  if (!word.literal && /[$`]/.test(path)) return call.slice(word, revision.length);
  return /^\.\.?\//.test(path) ? path : posix.join(root ?? ".", path);
}

/** Says that the command prints names of the files that these pathspecs match. */
export function printsNames(call: Call, repository: Repository, words: readonly Word[], files: Selection): void {
  const found = scopes(call, repository, words);
  const roots = found.map(({ base }) => call.resolve(base)).filter((root) => root !== undefined);
  const only = found.length === 1 ? found[0]?.selection : undefined;
  if (roots.length === found.length)
    call.prints({ kind: "names", roots, selection: { ...files, ...only, opensLinks: true } });
}

/** `words`, or the current folder, for the commands that do not look above it. */
export function orHere(call: Call, words: readonly Word[]): readonly Word[] {
  if (words.some((word) => !word.literal || !parseMagic(word.text).exclude)) return words;
  return [{ text: ".", prefix: ".", literal: true, span: call.computed({ kind: "unknown" }).span }, ...words];
}
