import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { commandLine } from "../flags.ts";

const FLAG = "background-bash";

/** Pi reports a boolean flag as true whatever its value, `=false` included, so the command line has the last word. */
export function workersMayUseBash(pi: ExtensionAPI): boolean {
  const value = commandLine().unknownFlags.get(FLAG) ?? pi.getFlag(FLAG) ?? false;
  if (/^(?:true|false)$/.test(String(value))) return String(value) === "true";
  throw new Error(`--${FLAG} takes no value, so Pi would drop ${JSON.stringify(value)}. Put -- before a prompt.`);
}

/** Throws on a bad value, which makes Pi exit before it starts. */
export function registerBashFlag(pi: ExtensionAPI): void {
  pi.registerFlag(FLAG, { type: "boolean", description: "Let background tasks that span the project use Bash" });
  workersMayUseBash(pi);
}
