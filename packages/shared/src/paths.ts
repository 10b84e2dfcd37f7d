/** Helpers for absolute, normalised paths. They skip the normalising that makes `node:path` slow in a walk. */

/** Whether `path` is `folder` or lies below it. */
export function isWithin(path: string, folder: string): boolean {
  return path.startsWith(folder) && (path.length === folder.length || path[folder.length] === "/" || folder === "/");
}

/** Whether a path is absolute and has no empty, `.` or `..` part, as the other helpers need it. */
export const isNormal = (path: string): boolean => path.startsWith("/") && !/\/\.{0,2}(?:\/|$)/.test(path);

export function childOf(folder: string, name: string): string {
  return folder === "/" ? `/${name}` : `${folder}/${name}`;
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function parentOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/")) || "/";
}

/** The folder of a relative path. Empty if it has none. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}

/** The part of `path` below `folder`, which must hold it. Empty for the folder itself. */
export function below(folder: string, path: string): string {
  return path.slice(folder === "/" ? 1 : folder.length + 1);
}

/** The paths that lead down from `folder`, which is left out, to `path`. */
export function stepsTo(folder: string, path: string): string[] {
  const steps: string[] = [];
  for (let step = path; step.length > folder.length; step = parentOf(step)) steps.push(step);
  return steps.reverse();
}

/** Whether it was not UTF-8 on the disk. Such a file cannot be opened from here, though a tool could open it. */
export function isGarbled(path: string): boolean {
  return path.includes("\uFFFD");
}

/** A path as the user would type it. */
export function showPath(path: string, { workspace, home }: { workspace?: string; home: string }): string {
  if (workspace && isWithin(path, workspace)) return path.slice(workspace.length).replace(/^\//, "") || ".";
  return home !== "/" && isWithin(path, home) ? `~${path.slice(home.length)}` : path;
}

export const expandHome = (path: string, home: string): string => path.replace(/^~(?=\/|$)/, () => home);

export const MAX_PATH_LENGTH = 4096;

/** What may stand before a path in an argument: `--file=`, `@` or `file://`. */
export const PATH_LEAD = /^(?:-{0,2}[\w.-]+=)?(?:@(?=[./~]|[^/]*$)|file:\/\/)?/;

const SYSTEM_ROOT =
  /^\/(?:$|(?:bin|boot|dev|etc|home|lib|mnt|opt|private|proc|root|run|sbin|srv|sys|tmp|usr|var|Users|Volumes)(?:\/|$))/;

/** Whether an argument of unknown meaning is likely to be a path, be its file missing. */
export function looksLikePath(text: string, exists: (path: string) => boolean): boolean {
  if (text.startsWith("/")) return SYSTEM_ROOT.test(text) || exists(`/${text.split("/", 2)[1]}`);
  return /^\.[\w./]/.test(text) && !/\s|\.\.\./.test(text) ? true : /^[\w.-]+\/[^\s:]*$/.test(text);
}
