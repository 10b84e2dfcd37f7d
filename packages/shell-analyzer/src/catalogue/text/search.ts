import type { Call, Selection, Word, WordLike } from "../../specs/spec.ts";
import { below, printNames } from "../files/operands.ts";
import { textOf } from "../shared.ts";

/** The operands of a search that are paths: all of them if an option gave the pattern, else all but the first. */
export const searched = (call: Call, ...patternOptions: string[]): readonly Word[] =>
  call.has(...patternOptions) ? call.operands : call.operands.slice(1);

/** Whether a tool that searches the folder by default would search its input instead. `/dev/null` does not count. */
export const hasInput = ({ stdin }: Call): boolean =>
  stdin.kind !== "nothing" && !(stdin.kind === "text" && stdin.text === "");

/** Searches one path. A search that prints only names shows nothing of what the files hold. */
export function search(call: Call, path: WordLike, selection: Selection | undefined, namesOnly: boolean): void {
  if (namesOnly && textOf(path) !== "-") call.list(path, below(call, path, selection));
  else call.read(path, below(call, path, selection));
}

export function searchAll(call: Call, paths: readonly WordLike[], selection: Selection | undefined, names: boolean) {
  for (const path of paths) search(call, path, selection, names);
  if (names) printNames(call, paths, selection ?? {});
}
