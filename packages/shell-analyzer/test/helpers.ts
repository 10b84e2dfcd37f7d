import { posix } from "node:path";
import { analyze, type AnalyzeOptions, type Files, showAction } from "../src/index.ts";

/** A disk in memory. Keys are relative to `/project`. A key that ends in `/` is a folder, and `-> path` is a symlink. */
export function memoryFiles(tree: Readonly<Record<string, string>> = {}): Files {
  const texts = new Map<string, string>();
  const folders = new Map<string, Set<string>>([["/", new Set()]]);
  for (const [name, text] of Object.entries({ "./": "", "/tmp/": "", "/home/dev/": "", ...tree })) {
    const path = posix.resolve("/project", name);
    if (name.endsWith("/")) folders.set(path, folders.get(path) ?? new Set());
    else texts.set(path, text);
    for (let at = path; at !== "/"; at = posix.dirname(at)) {
      folders.set(posix.dirname(at), (folders.get(posix.dirname(at)) ?? new Set<string>()).add(posix.basename(at)));
    }
  }
  const realPath = (path: string): string | undefined => {
    const parent = path === "/" ? path : realPath(posix.dirname(path));
    if (parent === undefined) return undefined;
    const real = posix.join(parent, posix.basename(path));
    const text = texts.get(real);
    if (text?.startsWith("-> ")) return realPath(posix.resolve(parent, text.slice(3)));
    return text !== undefined || folders.has(real) ? real : undefined;
  };
  return {
    realPath,
    kind: (path) =>
      realPath(path) === undefined ? undefined : folders.has(realPath(path) ?? "") ? "directory" : "file",
    readText: (path) => texts.get(realPath(path) ?? ""),
    list: (path) => {
      const names = folders.get(realPath(path) ?? "");
      return names && [...names];
    },
  };
}

/** The distinct effects of a command line, as `showAction` prints them, in sorted order. */
export async function effectsOf(
  line: string,
  tree?: Readonly<Record<string, string>>,
  options?: Partial<AnalyzeOptions>,
): Promise<string[]> {
  const { effects } = await analyze(line, { cwd: "/project", home: "/home/dev", files: memoryFiles(tree), ...options });
  return [...new Set(effects.map((effect) => showAction(effect, "/project")))].sort();
}
