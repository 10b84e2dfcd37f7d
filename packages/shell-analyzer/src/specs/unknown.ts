import type { Step } from "../bash/step.ts";
import type { ShellWord } from "../model/word.ts";

/** Adds `unknown`. It is put down to the script in which `at` was written, or else to `file`. */
export function addUnknown(step: Step, note: string, at?: ShellWord, file = at?.origin): void {
  if (file === undefined || step.run.disk.changed(file)) step.add({ kind: "unknown", note }, at?.span);
  else step.add({ kind: "unknown", note, origin: { kind: "file", file } }, at?.span);
}

export function addDownload(step: Step, at?: ShellWord): void {
  step.add({ kind: "opaque", cause: "download", note: "runs code straight from the network" }, at?.span);
}
