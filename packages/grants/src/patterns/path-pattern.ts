import { globTest } from "@piexis/shared";

export const hasGlob = (text: string): boolean => /[*?[{]/.test(text.replace(/\\./gs, ""));
export const escapeGlob = (path: string): string => path.replace(/[\\*?[\]{}]/g, "\\$&");

/** `base` is the literal start as written, `glob` the segments from the first wildcard on, and `test` takes a path below `base`. */
export function parsePathPattern(text: string) {
  const segments = (text.endsWith("/") ? `${text}**` : text).split("/");
  const first = segments.findIndex(hasGlob);
  const glob = first < 0 ? [] : segments.splice(first).filter((segment) => segment !== "");
  const base = segments.join("/").replace(/\\(.)/gs, "$1") || (text.startsWith("/") ? "/" : ".");
  if (glob.length === 0) return { base, glob, test: (relative: string) => relative === "" };
  const test = glob.join("/") === "**" ? () => true : globTest(glob.join("/"));
  return { base, glob, test: (relative: string) => relative !== "" && test(relative) };
}
export type PathPattern = ReturnType<typeof parsePathPattern>;
