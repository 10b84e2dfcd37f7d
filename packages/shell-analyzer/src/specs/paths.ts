import { posix } from "node:path";
import { childOf, looksLikePath, MAX_PATH_LENGTH, PATH_LEAD } from "@piexis/shared";
import { glob } from "../bash/glob.ts";
import { escapePattern } from "../bash/pattern.ts";
import type { Step } from "../bash/step.ts";
import { type Content, NOTHING, UNKNOWN } from "../model/content.ts";
import type { TakenFrom } from "../model/disk.ts";
import type { PathAction, Selection, Span, Target, WriteMode } from "../model/effect.ts";
import { checkLimit } from "../model/limits.ts";
import { leavesNewEntry } from "../model/stand-in.ts";
import { type ShellWord, sliceWord, valueOf } from "../model/word.ts";
import { mayRepeat, changesRevision, refillsIndex, unignores } from "./git-order.ts";

/** One of the things that a word may name. */
interface Place {
  readonly path: Target;
  /** Set if the word stands for files below `path`. */
  readonly selection?: Selection;
}

/** Names as a program printed them, which are relative to the folder that it ran in. */
export type PrintedNames = Content & { readonly printedIn?: string | undefined };

const STREAM = /^\/dev\/(?:null|zero|u?random|tty|stdout|stderr|fd\/[12])$/;
const INPUT = /^\/dev\/(?:stdin|fd\/0)$/;

export const namesInput = (word: ShellWord): boolean => word.literal && (word.text === "-" || INPUT.test(word.text));

/** Turns the words of one command into effects on paths, and keeps the disk in step. */
export class Paths {
  cwd: string | undefined;
  readonly #step: Step;
  readonly #redirect: boolean;

  constructor(step: Step, redirect = false) {
    this.#step = step;
    this.#redirect = redirect;
    this.cwd = step.state.cwd;
  }

  resolve({ literal, text, globbedIn = "" }: Pick<ShellWord, "literal" | "text" | "globbedIn">): Target {
    const base = text.startsWith("/") ? "/" : this.cwd;
    if (!literal || base === undefined) return undefined;
    if (leavesNewEntry(base === "/" ? text : `${base}/${text}`) || leavesNewEntry(globbedIn)) return undefined;
    const path = this.#step.run.disk.resolve(base, text.slice(0, MAX_PATH_LENGTH));
    // These lead into the shell's own folders, not ours.
    return /^\/proc\/[^/]+\/(?:task\/[^/]+\/)?(?:cwd|root)(?:\/|$)/.test(path) ? undefined : path;
  }

  places(word: ShellWord): readonly Place[] {
    if (word.stream || (word.literal && word.text === "")) return [];
    if (word.literal) return [{ path: this.resolve(word) }];
    const value = valueOf(word);
    const content: PrintedNames = word.content ?? UNKNOWN;
    if (content.kind === "names" && value.length === 1 && (content.printedIn ?? this.cwd) === this.cwd) {
      const { selection } = content;
      return content.roots.map((path) => (this.#step.run.disk.kind(path) === "file" ? { path } : { path, selection }));
    }
    if (
      !value.every((piece) => !piece.content || piece.content.kind === "token" || piece.content.kind === "own-process")
    ) {
      return [{ path: undefined }];
    }
    // A token could spell any name that is there, or a new one.
    const pattern = value.map((piece) => (piece.content ? "*" : escapePattern(piece.text))).join("");
    const fresh = value.map((piece) => (piece.content ? "0" : piece.text)).join("");
    // It could also complete the name of a dot file that tools act on.
    const found = /(?:^|\/)\.[a-z]*\*/.test(pattern)
      ? undefined
      : glob(this.#step.run.disk, this.cwd, pattern, ["keep-missing"]);
    return found
      ? [fresh, ...found.matches].map((text) => ({ path: this.resolve({ literal: true, text }) }))
      : [{ path: undefined }];
  }

  look(kind: "list" | "read", word: ShellWord, recursive?: Selection): void {
    for (const { path, selection } of this.#entries(word) ?? this.places(word)) {
      this.add({ kind, path, ...reach(selection, recursive) }, word.span);
    }
  }

  describe(word: ShellWord, recursive?: Selection): void {
    const { disk } = this.#step.run;
    const path = /(?:^|\/)\.{0,2}$/.test(word.text) ? undefined : this.resolve(word);
    if (path === undefined || !disk.isSymlink(path) || disk.changed(path)) this.look("list", word, recursive);
    else this.add({ kind: "list", path, keepLink: true }, word.span);
  }

  /** What `src/$name` may name, if the last part is an entry of some folder. That part may be empty. */
  #entries(word: ShellWord): readonly Place[] | undefined {
    if (word.content?.kind !== "entry" || !word.prefix.endsWith("/")) return undefined;
    const value = valueOf(word);
    if (value.findIndex((piece) => piece.content) !== value.length - 1) return undefined;
    const found = glob(this.#step.run.disk, this.cwd, `${escapePattern(word.prefix)}*`, []);
    return found && [word.prefix, ...found.matches].map((text) => ({ path: this.resolve({ literal: true, text }) }));
  }

  /** `content` is what the file then holds. A folder holds `nothing`. */
  write(word: ShellWord, mode: WriteMode, recursive?: Selection, content?: Content): void {
    for (const { path, selection } of this.places(word)) {
      this.add({ kind: "write", path, mode, ...reach(selection, recursive) }, word.span, content);
    }
  }

  delete(word: ShellWord, recursive?: Selection): void {
    const { disk } = this.#step.run;
    const globbed = word.globbedIn === undefined ? {} : { globbedIn: word.globbedIn };
    for (const { path, selection } of this.places(word)) {
      const through = path !== undefined && path !== "/" && /\/\.?$/.test(word.text) && disk.isSymlink(path);
      this.add(
        { kind: "delete", path: through ? `${path}/` : path, ...reach(selection, recursive), ...globbed },
        word.span,
      );
    }
  }

  /** Reads a word that may or may not be a path. */
  check(word: ShellWord): void {
    const kind = word.content?.kind;
    if (!word.literal) {
      const harmless =
        (kind === "token" || kind === "label" || kind === "own-process") && !this.#looksLikePath(word.prefix);
      if (!harmless && !word.prefix.includes("://")) this.look("read", word);
      return;
    }
    const lead = PATH_LEAD.exec(word.text)?.[0].length ?? 0;
    const candidate = lead > 0 ? sliceWord(word, lead) : word;
    const { home } = this.#step.run;
    const text =
      home !== undefined && candidate.text.startsWith("~/") ? home + candidate.text.slice(1) : candidate.text;
    if (text === "" || text.length > MAX_PATH_LENGTH || text.includes("\n")) return;
    const path = this.resolve({ literal: true, text });
    if (this.#looksLikePath(text) || (path !== undefined && this.#step.run.disk.exists(path)))
      this.look("read", { ...candidate, text });
  }

  #looksLikePath(text: string): boolean {
    return looksLikePath(text, (path) => this.#step.run.disk.exists(path));
  }

  /** Copies or moves. With `into`, `to` is the folder that receives it. */
  transfer(
    how: "copy" | "move",
    from: ShellWord,
    to: ShellWord,
    options: { into?: boolean; recursive?: Selection; mode?: WriteMode; vacates?: boolean },
  ): void {
    const { disk } = this.#step.run;
    const mode = options.mode ?? "replace";
    const sources = this.places(from);
    const vacates =
      options.vacates && from.literal && !mayRepeat(this.#step) ? ({ vacates: true } as const) : undefined;
    if (vacates) this.#step.isAwaited = true;
    if (sources.length === 0) this.write(to, mode, undefined, from.stream);
    for (const { path: source, selection } of sources) {
      const isFolder = source !== undefined && disk.kind(source) === "directory";
      const extent = reach(selection, how === "move" && isFolder ? {} : options.recursive);
      const name =
        options.into && source !== undefined && !selection && !/(?:^|\/)\.\.?\/*$/.test(from.text)
          ? posix.basename(source)
          : "";
      const downloaded =
        source !== undefined && disk.content(source)?.kind === "download" ? disk.content(source) : undefined;
      const kind = source === undefined ? undefined : disk.kind(source);
      if (how === "move" && selection && !options.into)
        this.#step.add({ kind: "unknown", note: "may move several files to one name, and so keep only the last" });
      if (how === "copy") this.add({ kind: "read", path: source, ...extent }, from.span);
      const flat = selection && options.into && source !== undefined ? ({ flat: true } as const) : undefined;
      const targets = this.places(to).map(({ path, selection: many }) =>
        many || path === undefined ? undefined : name ? childOf(path, name) : path,
      );
      for (const path of targets) {
        const kept = path !== undefined && !STREAM.test(path) ? { movedTo: path, ...flat, ...vacates } : {};
        if (how === "move") this.add({ kind: "delete", path: source, ...extent, ...kept }, from.span);
        this.add(
          {
            kind: "write",
            path,
            mode,
            // Folders that are moved to one name do not merge, so what lies in them cannot clash.
            ...(flat && how === "move" ? { recursive: selection } : extent),
            ...(source === undefined || (selection && !flat) ? {} : { from: source, ...flat }),
          },
          to.span,
          downloaded,
          kind,
        );
        if (path !== undefined && source !== undefined) disk.took(path, { how, path: source });
      }
    }
  }

  link(
    target: ShellWord,
    at: ShellWord,
    { into, symbolic, mode }: { into?: boolean; symbolic: boolean; mode: WriteMode },
  ): void {
    const { disk } = this.#step.run;
    if (!symbolic) this.look("read", target);
    const place = this.resolve(at);
    const path = into && place !== undefined ? childOf(place, posix.basename(target.text)) : place;
    const base = symbolic && path !== undefined ? posix.dirname(path) : this.cwd;
    const source = target.literal && base !== undefined ? disk.resolve(base, target.text) : undefined;
    if (source === undefined) this.#step.opaque("links to a path that is computed", target.span);
    this.add(
      { kind: "write", path, mode },
      at.span,
      undefined,
      source === undefined ? undefined : disk.kind(source),
      source,
    );
    if (path !== undefined && source !== undefined)
      disk.took(path, { how: symbolic ? "symlink" : "hardlink", path: source });
  }

  /** Adds an effect on a path, and on whatever earlier steps have made that path stand for. */
  add(
    given: PathAction,
    span: Span,
    content?: Content,
    kind?: "file" | "directory" | "other",
    linkedTo?: string,
  ): void {
    const step = this.#step;
    const action = given.recursive
      ? { ...given, recursive: this.#taken(given.kind, given.recursive) }
      : this.#guarded(given);
    const { path } = action;
    if (path === undefined) {
      step.add(action, span, this.#redirect);
      return step.opaque(
        this.cwd === undefined ? "works in a folder that is computed" : "uses a path that is computed",
        span,
      );
    }
    checkLimit("nesting", path.length > 256 ? path.split("/").length / 4 : 0);
    if (action.kind !== "delete" && (STREAM.test(path) || (action.kind === "read" && INPUT.test(path)))) {
      if (action.kind !== "write" || action.mode !== "permissions") return;
    }
    if (action.kind === "read" && /^\/proc\/.+\/environ$/.test(path)) {
      return step.add({ kind: "secret", note: "reads the environment of a process" }, span);
    }
    const indirect = action.kind === "write" || action.kind === "delete" ? ({ indirect: true } as const) : undefined;
    const others = this.#standsFor(action, path).map((target) => ({ ...action, path: target, ...indirect }));
    for (const effect of [action, ...others]) step.add(effect, span, this.#redirect);
    const { disk } = step.run;
    if (action.kind === "delete" && !action.recursive?.include && !action.recursive?.git)
      disk.removed(posix.resolve(path));
    if (action.kind !== "write") return;
    const made = content === NOTHING || action.recursive ? "directory" : "file";
    for (const target of [path, ...linked(disk.sources(path))]) {
      disk.wrote(target, action.mode, kind ?? disk.kind(target) ?? made, content);
      step.run.writes.push({
        action,
        command: step.command,
        path: target,
        from: action.from ?? linkedTo,
        contents: content ? [content] : [],
      });
    }
  }

  /** `[ -f a ] || cp b a` is `cp -n b a`, unless a step since may have taken the file away. */
  #guarded(action: PathAction): PathAction {
    const { state, run } = this.#step;
    if (action.kind !== "write" || action.mode !== "replace" || !state.absent.includes(action.path ?? ""))
      return action;
    const onlyLooked = run.effects.every(({ kind }) => kind === "list" || kind === "read");
    return onlyLooked ? { ...action, mode: "create" } : action;
  }

  #taken(kind: PathAction["kind"], selection: Selection): Selection {
    if (selection.git?.kind === "changed" && selection.git.indexed && refillsIndex(this.#step))
      return this.#taken(kind, { ...selection, git: { kind: "changed" } });
    const isUgrep = selection.ignoresLike === "ugrep";
    // Only its ignore files keep that one from `.env`, and another revision may have others.
    const unignored =
      selection.ignored === false && (unignores(this.#step) || (isUgrep && changesRevision(this.#step)));
    const taken = unignored ? { ...selection, ignored: true } : selection;
    return kind === "delete" && taken.opensLinks ? { ...taken, opensLinks: undefined } : taken;
  }

  #standsFor(action: PathAction, written: string): string[] {
    const { disk } = this.#step.run;
    if (disk.version === 0) return [];
    const path = posix.resolve(written);
    const removes = action.kind === "delete";
    // Removing a link leaves its target alone.
    const linkItself = removes && written === path && disk.isSymlink(path);
    const direct = linkItself
      ? disk
          .sources(posix.dirname(path))
          .map((source) => ({ ...source, path: childOf(source.path, posix.basename(path)) }))
      : disk.sources(path);
    const below = action.recursive ? disk.sourcesBelow(path) : [];
    const reached = direct.filter(({ how, path: source }) => {
      // A copy stands alone, unless what was copied is a symlink.
      if (how === "copy") return disk.physical(source) !== source;
      return how !== "hardlink" || !removes;
    });
    const swept = below.filter(({ how }) =>
      how === "move" ? removes && action.movedTo === undefined : how === "symlink" && action.recursive?.follow,
    );
    return [...reached, ...swept].map((source) => source.path);
  }
}

const linked = (sources: readonly TakenFrom[]): string[] =>
  sources.filter(({ how }) => how === "symlink" || how === "hardlink").map((source) => source.path);

/** A recursive tool that is handed a folder's name takes all of it, whatever chose the name. */
function reach(selection: Selection | undefined, recursive: Selection | undefined): { recursive?: Selection } {
  const chosen = selection ?? recursive;
  if (!chosen) return {};
  if (!selection || !recursive || selection.git) return { recursive: chosen };
  const folders = selection.include?.flatMap((name) => [name, `**/${name}/**`]);
  const {
    maxDepth: _depth,
    excludeFiles: _files,
    excludeFolders: _folders,
    hidden: _hidden,
    ignored: _ignored,
    ...rest
  } = selection;
  return {
    recursive: { ...rest, ...(folders ? { include: folders } : {}), ...(recursive.follow ? { follow: true } : {}) },
  };
}
