import { childOf } from "@piexis/shared";
import type { Overlay } from "../model/disk.ts";
import { hasWildcard, matcher, unescapePattern } from "./pattern.ts";

interface Match {
  /** As the shell would spell it. */
  readonly text: string;
  readonly path: string;
}

/**
 * Expands a pattern against the disk. `undefined` if the result cannot be known.
 * `options` are those of `shopt`, `zsh`, and `keep-missing`, with which a plain name after the last wildcard need not exist.
 */
export function glob(disk: Overlay, cwd: string | undefined, pattern: string, options: readonly string[]) {
  const start = pattern.startsWith("/") ? "/" : cwd;
  if (start === undefined) return undefined;
  const segments = pattern.split("/");
  const dots = options.includes("dotglob");
  let found: readonly Match[] = [{ text: "", path: start }];
  /** The folder in which the first wildcard is expanded. */
  let folder: string | undefined;

  for (const [index, segment] of segments.entries()) {
    const last = index === segments.length - 1;
    const slash = last ? "" : "/";
    if (!hasWildcard(segment)) {
      const name = unescapePattern(segment);
      found = found.map(({ text, path }) => ({ text: text + name + slash, path: disk.resolve(path, name) }));
      if (last && !options.includes("keep-missing"))
        found = found.filter(({ path }) => disk.exists(path) && (!/^\.?$/.test(name) || disk.kind(path) !== "file"));
      continue;
    }
    folder ??= found[0]?.path;
    const deep = segment === "**" && (options.includes("globstar") || (options.includes("zsh") && !last));
    // This one follows symlinks, to any depth.
    if (segment === "***" && options.includes("zsh")) return undefined;
    if (deep) found = found.flatMap((match) => foldersBelow(disk, match, dots));
    if (deep && !last) continue;
    const matches = matcher(segment, options.includes("nocaseglob"));
    if (!matches) return undefined;
    const visible = (name: string) => dots || !name.startsWith(".") || /^\\?\./.test(segment);
    found = found.flatMap(({ text, path }) =>
      namesIn(disk, path, segment)
        .filter((name) => visible(name) && matches(name))
        .map((name) => ({
          text: text + name + slash,
          path: name === ".." ? disk.resolve(path, name) : childOf(path, name),
        })),
    );
  }
  return { matches: found.flatMap((match) => match.text || []).sort(), folder: folder ?? start };
}

/** Before Bash 5.2, and so on every Mac, `.*` matches the parent folder too. */
function namesIn(disk: Overlay, folder: string, segment: string): readonly string[] {
  const names = disk.list(folder);
  return names && /^\\?\./.test(segment) ? [...names, ".."] : (names ?? []);
}

function foldersBelow(disk: Overlay, top: Match, dots: boolean): Match[] {
  const folders = [top];
  for (const { text, path } of folders) {
    if (path !== top.path && disk.isSymlink(path)) continue;
    for (const name of disk.list(path) ?? []) {
      const below = childOf(path, name);
      if ((dots || !name.startsWith(".")) && disk.kind(below) === "directory")
        folders.push({ text: `${text}${name}/`, path: below });
    }
  }
  return folders;
}
