// What the words of a running process say of the command that started it.
import { nameOf, words } from "@piexis/shared";
import type { Command } from "../model/effect.ts";

/** `/usr/bin/python3.12` is `python`, and `pnpm.cjs` is `pnpm`. */
const stemOf = (word: string) =>
  nameOf(word)
    .replace(/[\d.]*(?:\.[a-z]+)?$/, "")
    .toLowerCase();
/** A host may quote the text anew, and a program may join its words into a title. */
const spelling = (text: string) => ` ${text.split(/\W+/).join(" ").trim()} `;

export const isShell = ([program = ""]: readonly string[]): boolean => /^(?:ba|z)?sh$/.test(stemOf(program));

/** Whether a process is the shell that was given this text. */
export const isShellOf = (shown: readonly string[], text: string): boolean =>
  isShell(shown) && spelling(shown.join(" ")).includes(spelling(text));

/** Whether a process has these words, perhaps after an interpreter, or without the options, as npm shows them. */
export function runsCommand(shown: readonly string[], { argv, words: ruled, computed }: Command): boolean {
  // For a moment npm shows no more than its name.
  if (shown.join(" ") === "npm") return /^np[mx]$/.test(ruled[0] ?? "");
  return [argv, ruled].some(([program = "", ...args]) => {
    const start = shown.findLastIndex((word, at) => {
      if (stemOf(word) !== stemOf(program)) return false;
      const rest = shown.slice(at + 1);
      const known = args.filter((arg) => !computed.includes(arg)).flatMap(words);
      const hasAll = known.every((arg) => arg === "" || arg.startsWith("-") || rest.includes(arg));
      return hasAll && (computed.length > 0 || rest.every((arg) => known.includes(arg)));
    });
    return start >= 0;
  });
}
