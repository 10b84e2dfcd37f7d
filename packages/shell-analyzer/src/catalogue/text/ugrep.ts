// Claude Code's shell has a function `grep`. It runs ugrep, but for some words the system's own grep.
import type { Call, Selection, Word } from "../../specs/spec.ts";
import { kindOf } from "../files/operands.ts";
import { searched } from "./search.ts";

/** The options that mean the same to both. */
const PLAIN_OPTION =
  /^(?:-[rRniIlLwxcovhHsqEFGPa]*(?:e|[ABCm]\d*)?|--|--(?:include|exclude|exclude-dir|colou?r|max-count|(?:after-|before-)?context)(?:=.*)?|--(?:recursive|line-number|ignore-case|word-regexp|(?:extended|perl)-regexp|fixed-strings|files-with-matches|count|only-matching|no-messages|binary-files=without-match))$/s;
/** Anywhere in an option, even in its value, these make it the system's. */
const FALLS_BACK = /^-.*-(?:decompress|fuzzy|hexdump|filter|pager|view|format-open|config)/s;

const isPlain = ({ literal, text, prefix }: Word) =>
  literal ? !text.startsWith("-") || (PLAIN_OPTION.test(text) && !FALLS_BACK.test(text)) : /^[^-]/.test(prefix);

/** It heeds the ignore files that it finds on its way down, and none from above. */
const IGNORING: Selection = { ignored: false, ignoresLike: "ugrep" };

/** What a search takes below its paths, if anything, given what GNU's would take with `-r`. */
export function asUgrep(call: Call, selection: Selection, isRecursive: boolean): Selection | undefined {
  // To ugrep, `!` or `^` before a glob takes an earlier one back.
  const globs = ["--include", "--exclude", "--exclude-dir"].flatMap((option) => call.values(option));
  const isNegated = globs.some(({ text, literal }) => !literal || /^[!^]/.test(text));
  const filtered = isNegated ? { follow: selection.follow } : selection;
  // The function takes a value that looks like an option for one, and may then miss the `-r`.
  const hasOddValue = call.options.some(({ values }) => values.some(({ text }) => text.startsWith("-")));
  const isUnderstood = call.words.every(isPlain) && !hasOddValue;
  if (isRecursive) return call.grep === "ugrep" && isUnderstood ? { ...filtered, ...IGNORING } : filtered;

  // Where GNU's opens nothing, it searches a folder's own files, and goes deeper for `-3` or a glob with a folder.
  const paths = searched(call, "-e", "-f");
  const hasFolder = paths.some((path) => kindOf(call, path) === "directory");
  const goesDeeper =
    call.words.some(({ text }) => /^-[^-\dABCme]*\d/.test(text)) ||
    call.values("--include").some(({ text, literal }) => !literal || text.includes("/"));
  if (goesDeeper && (hasFolder || paths.length === 0)) return { ...filtered, ...IGNORING };
  return hasFolder ? { ...filtered, ...IGNORING, maxDepth: 1 } : undefined;
}
