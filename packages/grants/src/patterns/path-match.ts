import { basename, dirname, join } from "node:path";
import { isWithin, type Selection } from "@piexis/shared";
import { isAbove, isPathAction, isReading, mayEscape, selectionOf, type Subject, type Where } from "../model.ts";
import { escapeGlob, type PathPattern } from "./path-pattern.ts";
import { absolute, realPathIn, relativeTo } from "./paths.ts";
import { descend, mayReach } from "./reach.ts";

/** Whether the pattern names all that the effect touches, given the effect's path relative to the pattern's base. */
function namesAll({ glob, test }: PathPattern, relative: string | undefined, subject: Subject): boolean {
  if (relative === undefined) return false;
  if (relative === "" && glob.join("/") === "**") return isReading(subject.action?.kind);
  if (!test(relative)) return false;
  if (!selectionOf(subject)) return true;
  // A literal path may open one credential file, and must never open a folder of them.
  return glob.length === 0 ? !isAbove(subject.level, "consequential") : glob.at(-1) === "**";
}

/** The strict match, for an allow: the path lies inside the pattern both as written and as resolved. */
export function surelyMatchesPath(pattern: PathPattern, subject: Subject, where: Where): boolean {
  if (!subject.path || mayEscape(subject)) return false;
  const { written, resolved } = subject.path;
  const base = absolute(pattern.base, where.workspace, where.home);
  // A literal path names that very file, not whatever a link in its place points at.
  const resolveBase = (path: string) =>
    pattern.glob.length === 0 ? join(realPathIn(where, dirname(path)), basename(path)) : realPathIn(where, path);
  const realBase = resolveBase(base);
  const relative = relativeTo(realBase, resolved);
  if (relative === undefined || !namesAll(pattern, relative, subject)) return false;

  const isWrittenInside = namesAll(pattern, relativeTo(base, written), subject);
  const inWorkspace = relativeTo(where.workspace, base);
  if (inWorkspace !== undefined) {
    // Anyone who can commit can plant a link in the workspace, so such a link never widens a rule.
    const workspace = realPathIn(where, where.workspace);
    if (realBase !== join(workspace, inWorkspace)) return isWithin(realBase, workspace) && isWrittenInside;
  }
  if (isWrittenInside) return true;
  const tail = relative === "" ? "" : `/${relative}`;
  return written.endsWith(tail) && resolveBase(written.slice(0, written.length - tail.length) || "/") === realBase;
}

/** A path, and whether it is a file. */
type Place = { path: string; isFile: boolean };

function mayMatchFrom({ glob, test }: PathPattern, base: Place, target: Place, selection?: Selection): boolean {
  const endsInFile = glob.length === 0 ? base.isFile : (glob.at(-1) ?? "").includes(".");
  const relative = relativeTo(base.path, target.path);
  if (relative === undefined) {
    const down = relativeTo(target.path, base.path);
    if (!selection || down === undefined) return false;
    return mayReach(selection, [...escapeGlob(down).split("/"), ...glob], endsInFile);
  }
  if (glob.length === 0 || glob.join("/") === "**") return true;
  const names = relative === "" ? [] : relative.split("/");
  if (names.some((_, index) => test(names.slice(0, index + 1).join("/")))) return true;
  const rest = selection && !target.isFile ? descend(glob, names) : undefined;
  return selection !== undefined && rest !== undefined && mayReach(selection, rest, endsInFile);
}

/** Where a pattern starts. A worker's worktree stands for the project, and a name may be in either Unicode form. */
function basesOf(base: string, { workspace, project, home }: Where): string[] {
  const forms = [base, base.normalize("NFC"), base.normalize("NFD")];
  return [...new Set([workspace, project].flatMap((from) => forms.map((form) => absolute(form, from, home))))];
}

const SYSTEM_FOLDER = /^\/(?:bin|dev|etc|home|lib|opt|run|sbin|tmp|usr|var)(?:\/|$)/;

/** `/secrets/**` may start at the workspace, as it would in `.gitignore`. `/etc/**` and `//secrets/**` do not. */
function workspaceBasesOf(base: string, where: Where): string[] {
  const isSystem = SYSTEM_FOLDER.test(base) && !isMissing(base, where);
  return /^\/(?!\/)/.test(base) && !isSystem ? basesOf(`.${base}`, where) : [];
}

const isMissing = (path: string, { onDisk }: Where): boolean => onDisk?.[path]?.kind === "missing";

/** The paths about which a match of this pattern asks `where.onDisk`. */
export function pathsBehind(pattern: PathPattern, isAllow: boolean, where: Where): string[] {
  if (!isAllow)
    return basesOf(pattern.base, where).concat(pattern.base.startsWith("/") ? basesOf(`.${pattern.base}`, where) : []);
  const base = absolute(pattern.base, where.workspace, where.home);
  return [where.workspace, pattern.glob.length === 0 ? dirname(base) : base];
}

/** The generous match, for a deny or an ask: any spelling of the path, or a recursive effect on a folder above it. */
export function mayMatchPath(pattern: PathPattern, subject: Subject, where: Where): boolean {
  const { action, path } = subject;
  const moves = action?.kind === "delete" && action.movedTo !== undefined;
  const selection = action?.kind === "list" ? undefined : (selectionOf(subject) ?? (moves ? {} : undefined));
  // A computed path could be any path.
  if (!path) return (isPathAction(action) && action.kind !== "list") || selection !== undefined;

  // A file in a worker's worktree is also the project's file of that name.
  const inProject = (each: string) => {
    const inside = where.workspace === where.project ? undefined : relativeTo(where.workspace, each);
    return inside === undefined ? each : join(where.project, inside);
  };
  const tops = [...new Set([path.written, path.resolved, inProject(path.written), inProject(path.resolved)])];
  const tails = ["", ...(path.opens ?? []).map((file) => file.slice(path.resolved.length))];
  const unlisted = path.opens ? undefined : selection;
  const isFile = path.kind === "file";
  const targets = tops.flatMap((top) => tails.map((tail) => ({ path: (top + tail).normalize(), isFile })));

  function mayMatchAt(base: string, reach: Selection | undefined): boolean {
    const kind = where.onDisk?.[base]?.kind;
    return [...new Set([base.normalize(), realPathIn(where, base).normalize()])].some((named) =>
      targets.some((target) => {
        // A folder that is not there may be one that is, typed in another case.
        const start = target.path.slice(0, named.length);
        const isMiscased = kind === "missing" && start.toLowerCase() === named.toLowerCase();
        return mayMatchFrom(pattern, { path: isMiscased ? start : named, isFile: kind === "file" }, target, reach);
      }),
    );
  }
  return (
    basesOf(pattern.base, where).some((base) => mayMatchAt(base, unlisted)) ||
    workspaceBasesOf(pattern.base, where).some((base) =>
      mayMatchAt(base, isMissing(base, where) ? undefined : unlisted),
    )
  );
}
