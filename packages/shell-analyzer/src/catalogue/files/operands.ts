import type { Call, Selection, Word, WordLike } from "../../specs/spec.ts";
import { textOf } from "../shared.ts";

/** The operands, or the working directory if there are none. */
export const orHere = (words: readonly Word[]): readonly WordLike[] => (words.length > 0 ? words : ["."]);

export function kindOf(call: Call, word: WordLike): "file" | "directory" | "other" | undefined {
  const path = call.resolve(word);
  return path === undefined ? undefined : call.disk.kind(path);
}

/** All below a path, if it is known to be a folder. */
export const allIfFolder = (call: Call, word: WordLike): Selection | undefined =>
  kindOf(call, word) === "directory" ? {} : undefined;

/** What a recursive tool takes below a path: nothing, if it is a standard stream or known to be one file. */
export function below(call: Call, word: WordLike, selection: Selection | undefined): Selection | undefined {
  return selection === undefined || textOf(word) === "-" || kindOf(call, word) === "file" ? undefined : selection;
}

/** The text of a file that a program takes its instructions from, if it is known. */
export function contentsOf(call: Call, file: WordLike | undefined): string | undefined {
  if (file === undefined || textOf(file) === "-" || textOf(file) === "/dev/stdin") {
    if (call.stdin.kind === "text") return call.stdin.text;
    return call.stdin.kind === "file" ? call.disk.readText(call.stdin.path) : undefined;
  }
  const path = call.resolve(file);
  return path === undefined ? undefined : call.disk.readText(path);
}

/** Says that the command prints the names of the files that it selects. */
export function printNames(call: Call, roots: readonly WordLike[], selection: Selection): void {
  const [first] = roots;
  if (roots.length === 1 && typeof first === "object" && first.content?.kind === "names") {
    if (first.prefix === "" && Object.keys(selection).length === 0) call.prints(first.content);
    return;
  }
  const paths = roots.map((root) => call.resolve(root));
  const spaced = roots.some((root) => /\s/.test(textOf(root)));
  if (paths.every((path) => path !== undefined)) call.prints({ kind: "names", roots: paths, selection, spaced });
}

/** Says that the command prints some of the lines of its input, unchanged. */
export function passLines(call: Call): void {
  const { kind } = call.stdin;
  if (["names", "token", "label", "own-process", "numbered", "entries"].includes(kind)) call.prints(call.stdin);
}

/** Writes a file whose name is made from another's, such as a backup. */
export function writeBeside(call: Call, file: Word, rename: (name: string) => string, overwrite = true): void {
  const mode = overwrite ? "replace" : "create";
  if (file.literal) return call.write(rename(file.text), mode);
  if (file.content?.kind !== "names") return call.opaque("writes a file with a computed name", file);
  for (const root of file.content.roots) {
    const path = call.disk.kind(root) === "file" ? rename(root) : root;
    call.write(path, mode, path === root ? { include: [rename("*")] } : undefined);
  }
}

/** A glob that means the same to every tool, so that it is safe to leave out what it matches. */
export const isPlainGlob = (glob: string): boolean => /^[\w.*?@ -]+$/.test(glob);

/** A glob of ours that matches at least the names that an `fnmatch` pattern does. */
export function widenGlob(pattern: string): string {
  const bracket = pattern.search(/[[\\]/);
  if (bracket < 0) return pattern.replaceAll(/[^\w.*?@ -]+/g, "*").replaceAll(/\*+/g, "*") || "*";
  if (/^[\w.*?-]*\[[a-z\d]+\][\w.*?-]*$/i.test(pattern)) return pattern;
  return widenGlob(`${pattern.slice(0, bracket)}*`);
}
