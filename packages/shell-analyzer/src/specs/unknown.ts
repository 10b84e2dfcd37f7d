import type { Step } from "../bash/step.ts";
import type { ShellWord } from "../model/word.ts";
import { hasWarningWord } from "./vocabulary.ts";

/** A script that the project's own `build` goes on to, where the word only says how to optimise. */
const BUILD_FLAVOUR = /^build[:-](?:prod|production|release)(?::(?:html|css|js|verify))?$/;

/** Whether a warning word stands in the command, or in one that started a script on the way to it. */
export function isWarned({ command }: Step, firstWord = 0): boolean {
  const { argv, via, cwd } = command;
  const [asked = [], ...inner] = via.flatMap((link) => (link.kind === "script" ? [link.words] : []));
  const words = [...argv.slice(firstWord), ...asked, ...inner.flat().filter((word) => !BUILD_FLAVOUR.test(word))];
  // The folders above the working directory are not the command's choice of words.
  return words.some((word) => hasWarningWord(cwd && word.startsWith(cwd) ? word.slice(cwd.length) : word));
}

/** Adds `unknown`. It is put down to the script in which `at` was written, or else to the file `definedIn`. */
export function addUnknown(step: Step, note: string, at?: ShellWord, definedIn = at?.origin): void {
  const vouched = definedIn !== undefined && !step.run.disk.changed(definedIn) && !isWarned(step);
  step.add(vouched ? { kind: "unknown", note, definedIn } : { kind: "unknown", note }, at?.span);
}

export function addDownload(step: Step, at?: ShellWord): void {
  step.add({ kind: "opaque", cause: "download", note: "runs code straight from the network" }, at?.span);
}
