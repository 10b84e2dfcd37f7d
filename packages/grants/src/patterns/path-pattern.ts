import { globTest } from "@piexis/shared";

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

export function parsePathPattern(text: string): PathPattern {
  const segments = (text.endsWith("/") ? `${text}**` : text).split("/");
  const first = segments.findIndex(hasGlob);
  const glob = first < 0 ? [] : segments.splice(first).filter((segment) => segment !== "");
  const base = segments.join("/").replace(/\\(.)/gs, "$1") || (text.startsWith("/") ? "/" : ".");
  if (glob.length === 0) return { base, glob, test: (relative) => relative === "" };
  const test = glob.join("/") === "**" ? () => true : globTest(glob.join("/"));
  return { base, glob, test: (relative) => relative !== "" && test(relative) };
}
