import type { Step } from "../shell/step.ts";
import type { ShellWord } from "../word.ts";
import { hasWarningWord } from "./vocabulary.ts";

/** Adds `unknown`. It is put down to the script in which `at` was written, or else to the file `definedIn`. */
export function addUnknown(step: Step, note: string, at?: ShellWord, definedIn = at?.origin): void {
  const { run, command } = step;
  // The folders above the working directory are not the command's choice of words.
  const warns = (word: string) =>
    hasWarningWord(command.cwd && word.startsWith(command.cwd) ? word.slice(command.cwd.length) : word);
  const vouched = definedIn !== undefined && !run.disk.changed(definedIn) && !command.argv.some(warns);
  step.add(vouched ? { kind: "unknown", note, definedIn } : { kind: "unknown", note }, at?.span);
}

export function addDownload(step: Step, at?: ShellWord): void {
  step.add({ kind: "opaque", cause: "download", note: "runs code straight from the network" }, at?.span);
}
