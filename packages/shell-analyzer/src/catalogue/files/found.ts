import type { Call, Selection, Word, WordLike } from "../../specs/spec.ts";

/** What a search for files found. */
export interface Found {
  readonly roots: readonly WordLike[];
  /** The matching files alone. */
  readonly files: Selection;
  /** Those, and everything below the matching folders. */
  readonly trees: Selection;
}

const NEVER_DESCENDS = /^(?:cat|head|tail|wc|nl|sed|awk|perl|jq|sort|file|stat|rmdir|touch|md5sum|sha\d*sum)$/;
const DESCENDS_ON_REQUEST = /^(?:rm|[ef]?grep|chmod|chown)$/;

function descends([program, ...args]: readonly Word[]): boolean {
  if (NEVER_DESCENDS.test(program?.text ?? "")) return false;
  if (!DESCENDS_ON_REQUEST.test(program?.text ?? "")) return true;
  return args.some(({ text, literal }) => !literal || /^-(?:-[rd]|[^-]*[rRd])/.test(text));
}

/** Starts a command for what was found. `placeholder` matches wherever a found name, or a part of it, is put. */
export function execOnFound(call: Call, command: readonly Word[], found: Found, placeholder: RegExp, cwd?: null): void {
  const roots = found.roots.map((root) => call.resolve(root));
  const selection = descends(command) ? found.trees : found.files;
  const known = roots.every((root) => root !== undefined);
  const names = call.computed(known ? { kind: "names", roots, selection } : { kind: "unknown" });
  const words = command.map((word): Word => {
    if (word.text === "{}") return names;
    const at = word.text.search(placeholder);
    if (at < 0) return word;
    return { ...word, literal: false, prefix: word.prefix.slice(0, at), content: { kind: "unknown" } };
  });
  call.exec(words, { cwd });
  if (call.printed?.kind === "nothing") return;
  // The command runs any number of times, so only a search, which prints names or lines, prints what one run does.
  if (!/^(?:[ef]?grep|rg)$/.test(command[0]?.text ?? "")) call.prints({ kind: "unknown" });
}
