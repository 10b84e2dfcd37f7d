import { basename, dirname, join } from "node:path";
import { isWithin, type Selection } from "@piexis/shared";
import { localFiles, realPath } from "@piexis/shared/disk";
import { isAbove, isPathAction, isReading, mayEscape, selectionOf, type Subject, type Where } from "../model.ts";
import { escapeGlob, type PathPattern } from "./path-pattern.ts";
import { absolute, relativeTo } from "./paths.ts";
import { descend, mayReach } from "./reach.ts";

const isFile = (path: string) => localFiles.kind(path) === "file";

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
    pattern.glob.length === 0 ? join(realPath(dirname(path)), basename(path)) : realPath(path);
  const realBase = resolveBase(base);
  const relative = relativeTo(realBase, resolved);
  if (relative === undefined || !namesAll(pattern, relative, subject)) return false;

  const isWrittenInside = namesAll(pattern, relativeTo(base, written), subject);
  const inWorkspace = relativeTo(where.workspace, base);
  if (inWorkspace !== undefined) {
    // Anyone who can commit can plant a link in the workspace, so such a link never widens a rule.
    const workspace = realPath(where.workspace);
    if (realBase !== join(workspace, inWorkspace)) return isWithin(realBase, workspace) && isWrittenInside;
  }
  if (isWrittenInside) return true;
  const tail = relative === "" ? "" : `/${relative}`;
  return written.endsWith(tail) && resolveBase(written.slice(0, written.length - tail.length) || "/") === realBase;
}

function mayMatchFrom(pattern: PathPattern, base: string, path: string, selection: Selection | undefined): boolean {
  const { glob, test } = pattern;
  const endsInFile = () => (glob.length === 0 ? isFile(base) : (glob.at(-1) ?? "").includes("."));
  const relative = relativeTo(base, path);
  if (relative === undefined) {
    const down = relativeTo(path, base);
    if (!selection || down === undefined) return false;
    return mayReach(selection, [...escapeGlob(down).split("/"), ...glob], endsInFile());
  }
  if (glob.length === 0 || glob.join("/") === "**") return true;
  const names = relative === "" ? [] : relative.split("/");
  if (names.some((_, index) => test(names.slice(0, index + 1).join("/")))) return true;
  const rest = selection && !isFile(path) ? descend(glob, names) : undefined;
  return selection !== undefined && rest !== undefined && mayReach(selection, rest, endsInFile());
}

/** The generous match, for a deny or an ask: any spelling of the path, or a recursive effect on a folder above it. */
export function mayMatchPath(pattern: PathPattern, subject: Subject, where: Where): boolean {
  const { action, path } = subject;
  const moves = action?.kind === "delete" && action.movedTo !== undefined;
  const selection = action?.kind === "list" ? undefined : (selectionOf(subject) ?? (moves ? {} : undefined));
  // A computed path could be any path.
  if (!path) return (isPathAction(action) && action.kind !== "list") || selection !== undefined;

  const bases = new Set([where.workspace, where.project].map((from) => absolute(pattern.base, from, where.home)));
  // A file in a worker's worktree is also the project's file of that name.
  const inProject = (each: string) => {
    const inside = where.workspace === where.project ? undefined : relativeTo(where.workspace, each);
    return inside === undefined ? each : join(where.project, inside);
  };
  const tops = [...new Set([path.written, path.resolved, inProject(path.written), inProject(path.resolved)])];
  const tails = ["", ...(path.opens ?? []).map((file) => file.slice(path.resolved.length))];
  const unlisted = path.opens ? undefined : selection;
  const mayMatch = (base: string) =>
    tops.some((top) => tails.some((tail) => mayMatchFrom(pattern, base, top + tail, unlisted)));
  return [...bases].some((base) => mayMatch(base) || mayMatch(realPath(base)));
}
