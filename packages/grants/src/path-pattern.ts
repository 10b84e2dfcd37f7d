import picomatch from "picomatch/posix.js";

export interface PathPattern {
  /** The literal start, as written: relative, absolute or from `~`. */
  readonly base: string;
  /** The segments from the first wildcard on. Empty for a literal path. */
  readonly glob: readonly string[];
  /** Tests a path relative to `base`. */
  readonly test: (relative: string) => boolean;
}

export const hasGlob = (text: string): boolean => /[*?[{]/.test(text.replace(/\\./gs, ""));
export const escapeGlob = (path: string): string => path.replace(/[\\*?[\]{}]/g, "\\$&");

/** Only `*`, `**`, `?`, `[]` and `{}` are special: folders such as `(auth)` mean themselves. */
export function globTest(glob: string, ignoreCase = false): (text: string) => boolean {
  const plain = glob.replace(/\\.|[()|+"]/gs, (found) => (found.length > 1 ? found : `\\${found}`));
  // Without the `s` flag, a line break in a name would slip past `**`.
  return picomatch(plain, { dot: true, nonegate: true, noextglob: true, flags: ignoreCase ? "si" : "s" });
}

export function parsePathPattern(text: string): PathPattern {
  const segments = (text.endsWith("/") ? `${text}**` : text).split("/");
  const first = segments.findIndex(hasGlob);
  const glob = first < 0 ? [] : segments.splice(first).filter((segment) => segment !== "");
  const base = segments.join("/").replace(/\\(.)/gs, "$1") || (text.startsWith("/") ? "/" : ".");
  if (glob.length === 0) return { base, glob, test: (relative) => relative === "" };
  const test = glob.join("/") === "**" ? () => true : globTest(glob.join("/"));
  return { base, glob, test: (relative) => relative !== "" && test(relative) };
}
