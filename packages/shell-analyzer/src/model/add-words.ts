import type { Command } from "./effect.ts";

/** Where options end, and where `find` turns from choosing files to acting on them. */
const END_OF_OPTIONS = ["--", "-exec", "-execdir", "-print", "-print0"];

/**
 * The ways to give one command of a text more words: at its end, and where its options end. `words` is Bash text.
 * Which of them means what it should, only analysing it tells.
 */
export function withWordsAdded(text: string, { span, argv }: Command, words: string): string[] {
  const own = text.slice(span.start, span.end).trimEnd();
  const end = argv.find((word) => END_OF_OPTIONS.includes(word));
  return [own.length, end === undefined ? -1 : `${own} `.indexOf(` ${end} `)]
    .filter((at) => at >= 0)
    .map((at) => `${text.slice(0, span.start + at)} ${words}${text.slice(span.start + at)}`);
}
