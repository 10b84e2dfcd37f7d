import { posix } from "node:path";
import { childOf, isNormal, isWithin, memoise, parentOf, perObject } from "@piexis/shared";
import { concat, type Content, either, UNKNOWN } from "./content.ts";
import type { WriteMode } from "./effect.ts";
import type { Files } from "./files.ts";
import { type Budget, checkLimit, LIMITS } from "./limits.ts";

/** The disk as the earlier steps of the same call have left it. Paths are absolute. */
export interface Disk {
  kind(path: string): "file" | "directory" | "other" | undefined;
  /** `undefined` if it is missing, too large, not text, or replaced by an earlier step with text that we do not know. */
  readText(path: string, maxBytes?: number): string | undefined;
  list(path: string): readonly string[] | undefined;
  /** Like `list`, to look for settings. It costs less where it can be answered at all. */
  glance(path: string): readonly string[] | undefined;
  /** Those of these paths below a folder that a glance at it does not rule out. */
  mayHold(folder: string, paths: readonly string[]): readonly string[];
  /** The path with its symlinks resolved. */
  physical(path: string): string;
  /** Whether an earlier step may have changed it. */
  changed(path: string): boolean;
  /** The path of the nearest of `names` in `from` or a folder above it. */
  findUp(from: string, names: readonly string[]): string | undefined;
}

type Kind = ReturnType<Files["kind"]>;

/** Where an earlier step took a path from. */
export interface TakenFrom {
  readonly how: "symlink" | "hardlink" | "move" | "copy";
  readonly path: string;
}

interface Change {
  readonly kind: Kind;
  readonly content?: Content | undefined;
  /** It is only made if it is missing, so whatever was there is as it was. */
  readonly shallow?: boolean;
  /** Only files are edited. A tool that edited Git's own among them would be held for that. */
  readonly sparesGit?: boolean;
}

/** To look for more names in a folder, one listing costs less than asking for each. */
const MAX_NAMES_ASKED = 3;
const MAX_FOLDED = 200;
/** The disk may not mind the letter case. */
const foldedNames = perObject((names: readonly string[]) => new Set(["", ...names.map((name) => name.toLowerCase())]));
/** Empty, which is never ruled out, for `.`, `..`, a pattern, or letters that the disk may store in another form. */
const foldedStart = memoise((path) => /^\.?[\w-][\w.-]*(?=\/|$)/.exec(path)?.[0].toLowerCase() ?? "", MAX_FOLDED);

const GIT_FOLDER = /\/\.git(?:\/|$)/;

/** A path and the folders above it, nearest first. */
function ancestry(path: string): string[] {
  const paths: string[] = [];
  for (let at = path; at.length > 1; at = parentOf(at)) paths.push(at);
  paths.push("/");
  return paths;
}

/** Matches a path with an empty, `.` or `..` part. */
const NOT_NORMAL = /^\.{0,2}$|^\.{1,2}\/|\/\.{0,2}(?:\/|$)/;

/** The disk, with what the earlier steps of a call may have done to it. A step may not run, so nothing is forgotten. */
export class Overlay implements Disk {
  #files: Files | undefined;
  readonly #budget: Budget;
  readonly #changes = new Map<string, Change>();
  readonly #sources = new Map<string, TakenFrom[]>();
  readonly #closed = new Set<string>();
  readonly #kinds = new Map<string, Kind>();
  readonly #glance = memoise((path) => this.#files?.glance?.(path));
  /** Resolves the part of a path that exists. */
  readonly #real = memoise((path): string => {
    if (!this.#files || path.length < 2) return path;
    const parent = parentOf(path);
    return this.#files.realPath(path) ?? posix.join(this.#real(parent), path.slice(parent === "/" ? 0 : parent.length));
  });
  /** For each new worktree, the checkout that it is made from. */
  readonly #mirrors = new Map<string, string>();
  #lastRead: { path: string; maxBytes: number; text: string | undefined } | undefined;
  readonly #added = new Map<string, Set<string>>();

  constructor(files: Files | undefined, budget: Budget) {
    this.#files = files;
    this.#budget = budget;
  }

  /** Grows whenever a new path is changed. */
  get version(): number {
    return this.#changes.size + this.#sources.size;
  }

  /** The real disk is asked about each path once in a call. */
  #kindBefore(path: string): Kind {
    if (this.#kinds.has(path)) return this.#kinds.get(path);
    const kind = this.#files?.kind(path);
    this.#kinds.set(path, kind);
    if (kind === "directory" && path.endsWith("/.")) this.#kinds.set(parentOf(path), kind);
    return kind;
  }

  kind(path: string): Kind {
    if (this.#changes.size === 0) return this.#kindBefore(path);
    for (const at of ancestry(path)) {
      const change = this.#changes.get(at);
      if (change && at === path) return change.kind;
      if (change && change.kind === undefined) return undefined;
    }
    const kinds = this.#spellings(path).map((spelling) => this.#kindBefore(spelling));
    return kinds.find(Boolean) ?? (this.#added.has(path) ? "directory" : undefined);
  }

  /** Whether it was there before the call. */
  existed(path: string): boolean {
    return this.#kindBefore(path) !== undefined;
  }

  /** Whether it is there now, or was before the call. */
  exists(path: string): boolean {
    return this.existed(path) || (this.#changes.size > 0 && this.kind(path) !== undefined);
  }

  readText(path: string, maxBytes: number = LIMITS.text): string | undefined {
    if (!this.changed(path)) return this.textBefore(path, maxBytes);
    const content = this.content(path);
    return content?.kind === "text" ? content.text : undefined;
  }

  /** Its text before the call. */
  textBefore(path: string, maxBytes: number): string | undefined {
    // The same settings are often read several times in a row.
    if (this.#lastRead?.path !== path || this.#lastRead.maxBytes !== maxBytes)
      this.#lastRead = { path, maxBytes, text: this.#files?.readText(path, maxBytes) };
    return this.#lastRead.text;
  }

  list(path: string): readonly string[] | undefined {
    const names = this.version === 0 ? this.#files?.list(path) : this.#listChanged(path);
    this.#budget.spend("directoryEntries", names?.length ?? 0);
    return names;
  }

  glance(path: string): readonly string[] | undefined {
    return this.version === 0 ? this.#glance(path) : undefined;
  }

  mayHold(folder: string, paths: readonly string[]): readonly string[] {
    const names = this.glance(folder);
    const there = names && foldedNames(names);
    return there ? paths.filter((path) => there.has(foldedStart(path))) : paths;
  }

  #listChanged(path: string): readonly string[] | undefined {
    const lists = this.#spellings(path).flatMap((at) => [this.#files?.list(at), this.#added.get(at)]);
    return lists.some(Boolean) ? [...new Set(lists.flatMap((list) => [...(list ?? [])]))] : undefined;
  }

  changed(path: string): boolean {
    if (this.#changes.size === 0) return false;
    // What an earlier step changes may be committed, and so arrive in a worktree.
    const original = this.#originalOf(path);
    if (original !== path && this.changed(original)) return true;
    return this.#realSpellings(path).some((spelling) =>
      ancestry(spelling).some((at) => {
        const change = this.#changes.get(at);
        const isSpared = change?.sparesGit && GIT_FOLDER.test(spelling.slice(at.length));
        return change !== undefined && !change.shallow && !isSpared;
      }),
    );
  }

  /** Whether a folder could be entered before the call, and no step has taken it away or locked it. */
  untouched(folder: string): boolean {
    return (
      this.#kindBefore(childOf(folder, ".")) === "directory" &&
      (this.#closed.size === 0 || !ancestry(folder).some((at) => this.#closed.has(at)))
    );
  }

  findUp(from: string, names: readonly string[]): string | undefined {
    for (const folder of ancestry(from)) {
      const candidates = names.length > MAX_NAMES_ASKED ? this.mayHold(folder, names) : names;
      const found = candidates.find((name) => this.exists(childOf(folder, name)));
      if (found !== undefined) return childOf(folder, found);
    }
    return undefined;
  }

  /** What an earlier step left in a file. */
  content(path: string): Content | undefined {
    if (this.#changes.size === 0) return undefined;
    const contents = this.#realSpellings(path).flatMap((spelling) => this.#changes.get(spelling)?.content ?? []);
    return contents.length > 0 ? contents.reduce(either) : undefined;
  }

  /** The paths that this one stands for, through the links, moves and copies of earlier steps. */
  sources(path: string): readonly TakenFrom[] {
    if (this.#sources.size === 0) return [];
    const found: TakenFrom[] = [];
    const queue = new Set([path]);
    for (const next of queue) {
      checkLimit("nesting", queue.size);
      for (const at of ancestry(next)) {
        for (const { how, path: source } of this.#sources.get(at) ?? []) {
          // A folder moved into itself would otherwise lead on for ever.
          if (isWithin(source, at)) continue;
          const whole = posix.join(source, next.slice(at.length));
          if (!queue.has(whole)) found.push({ how, path: whole });
          queue.add(whole);
        }
      }
    }
    return found;
  }

  /** The sources of whatever earlier steps put below a folder. */
  sourcesBelow(folder: string): readonly TakenFrom[] {
    this.#budget.spend("directoryEntries", this.#sources.size);
    const below = [...this.#sources.keys()].filter((path) => path !== folder && isWithin(path, folder));
    return below.flatMap((path) => this.sources(path));
  }

  isSymlink(path: string): boolean {
    if (this.#sources.get(path)?.some(({ how }) => how === "symlink")) return true;
    return this.#spellings(path).some(
      (spelling) =>
        this.#real(spelling) !== childOf(this.#real(posix.dirname(spelling)), posix.basename(spelling)) &&
        spelling !== "/",
    );
  }

  /** The absolute path that the kernel would reach: `..` after a symlink leaves the link's target. */
  resolve(cwd: string, text: string): string {
    if (!NOT_NORMAL.test(text)) return text.startsWith("/") ? text : childOf(cwd, text);
    if (text === "." && isNormal(cwd)) return cwd;
    if (!text.includes("..")) return posix.resolve(cwd, text);
    let at = text.startsWith("/") ? "/" : cwd;
    for (const segment of text.split("/")) {
      if (segment === "..") at = posix.dirname(this.isSymlink(at) ? this.physical(at) : at);
      else if (segment !== "" && segment !== ".") at = childOf(at, segment);
      this.#budget.spend("expansion", at.length);
    }
    return at;
  }

  /** The path with its symlinks resolved, those of earlier steps included. */
  physical(path: string): string {
    return this.#real(this.sources(path).at(-1)?.path ?? path);
  }

  wrote(path: string, mode: WriteMode, kind: Kind, content: Content = UNKNOWN): void {
    if (mode === "permissions") this.#closed.add(path);
    if (mode === "permissions" || (mode === "create" && this.kind(path) !== undefined)) return;
    const before = this.content(path);
    const downloaded = before?.kind === "download" ? before : undefined;
    const now =
      mode === "append" ? concat(before ?? (this.exists(path) ? UNKNOWN : { kind: "nothing" }), content) : content;
    this.#record(path, {
      kind,
      content: downloaded ?? now,
      sparesGit: mode === "edit" && kind === "directory" && !this.changed(childOf(path, ".git")),
      shallow: mode === "create" && kind === "directory" && content.kind === "nothing",
    });
  }

  /** Lets a new folder show what another holds. Making it may fail, so entering it may too. */
  mirror(folder: string, of: string): void {
    const files = this.#files;
    if (!files || isWithin(of, folder)) return;
    const original = (path: string) => (isWithin(path, folder) ? of + path.slice(folder.length) : path);
    this.#files = {
      kind: (path) => files.kind(original(path)),
      readText: (path, maxBytes) => files.readText(original(path), maxBytes),
      list: (path) => files.list(original(path)),
      realPath: (path) => files.realPath(path),
    };
    this.#mirrors.set(folder, of);
    this.#closed.add(folder);
    this.#kinds.clear();
    this.#lastRead = undefined;
  }

  #originalOf(path: string): string {
    for (const [folder, of] of this.#mirrors) if (isWithin(path, folder)) return of + path.slice(folder.length);
    return path;
  }

  removed(path: string): void {
    this.#closed.add(path);
    this.#changes.set(path, { kind: undefined, content: this.#changes.get(path)?.content });
  }

  took(path: string, source: TakenFrom): void {
    const sources = this.#sources.get(path) ?? [];
    if (!sources.some((known) => known.path === source.path)) this.#sources.set(path, [...sources, source]);
  }

  #record(path: string, change: Change): void {
    const shallow = change.shallow === true && this.#changes.get(path)?.shallow !== false && !this.changed(path);
    for (const spelling of new Set([path, this.#real(path)])) this.#changes.set(spelling, { ...change, shallow });
    for (const at of ancestry(path)) {
      if (at === "/") break;
      const folder = posix.dirname(at);
      this.#added.set(folder, (this.#added.get(folder) ?? new Set<string>()).add(posix.basename(at)));
      if (this.#kindBefore(folder) !== undefined) break;
    }
  }

  #spellings(path: string): readonly string[] {
    return [path, ...this.sources(path).map((source) => source.path)];
  }

  #realSpellings(path: string): readonly string[] {
    const linked = this.sources(path).filter(({ how }) => how === "symlink" || how === "hardlink");
    return [path, this.#real(path), ...linked.map((source) => source.path)];
  }
}
