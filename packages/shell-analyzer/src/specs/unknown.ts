import type { Step } from "../bash/step.ts";
import type { ShellWord } from "../model/word.ts";

/** Adds `unknown`. It is put down to the script in which `at` was written, or else to `file`. */
export function addUnknown(step: Step, note: string, at?: ShellWord, file = at?.origin): void {
  if (file === undefined || step.run.disk.changed(file)) step.add({ kind: "unknown", note }, at?.span);
  else step.add({ kind: "unknown", note, origin: { kind: "file", file } }, at?.span);
}

/** For a script that would be `file`, or be defined in it, and is not there. As things stand, the command can only fail. */
export function addMissing(step: Step, name: string, file: string, at: ShellWord): void {
  const origin = { kind: "file", file, missing: name } as const;
  step.add({ kind: "unknown", note: `runs ${name}, which was not found`, origin }, at.span);
}

export function addDownload(step: Step, at?: ShellWord): void {
  step.add({ kind: "opaque", cause: "download", note: "runs code straight from the network" }, at?.span);
}
