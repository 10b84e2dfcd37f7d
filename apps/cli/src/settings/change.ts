import { chmodSync, existsSync, readFileSync, statSync } from "node:fs";
import { styleText } from "node:util";
import { redact } from "@piexis/core";
import { updateFile } from "@piexis/grants";
import { messageOf, printable } from "@piexis/shared";
import { createPatch, FILE_HEADERS_ONLY } from "diff";
import { parse, UsageError } from "@piexis/commands/usage";
import type { HookedHost } from "../hosts/host.ts";
import { HOOKED_NAMES, hookedHost, settingsFileOf } from "../hosts/index.ts";
import { print } from "../terminal.ts";

/** The arguments of `install` and `uninstall`. */
export function parseTarget(args: string[]): { host: HookedHost; isDry: boolean } {
  const { values, positionals } = parse(args, { "dry-run": { type: "boolean" } });
  const [name, ...rest] = positionals;
  if (name === "pi") throw new UsageError('Pi loads Piexis as a package. Use "pi install" and "pi remove".');
  if (name === undefined || rest.length > 0) throw new UsageError(`Name one agent: ${HOOKED_NAMES.join(", ")}.`);
  return { host: hookedHost(name), isDry: values["dry-run"] ?? false };
}

function showLine(line: string): string {
  const text = line.replace(/\r$/, "").split("\t").map(printable).join("\t");
  return line.startsWith("+") ? styleText("green", text) : line.startsWith("-") ? styleText("red", text) : text;
}

async function showDiff(file: string, before: string, after: string): Promise<void> {
  const patch = createPatch(file, before, after, undefined, undefined, {
    context: 2,
    headerOptions: FILE_HEADERS_ONLY,
  });
  // The lines around the change may hold a key.
  const shown = await redact(patch.replace(/\n$/, ""));
  await print(`${shown.split("\n").map(showLine).join("\n")}\n`);
}

/** Edits a host's settings and shows the change. Says whether there was one. */
export async function changeSettings(
  host: HookedHost,
  isDry: boolean,
  edit: (text: string) => string,
): Promise<boolean> {
  const file = settingsFileOf(host);
  const edited = (text: string) => {
    try {
      if (text.includes("\0")) throw new Error("it is not UTF-8 text");
      return edit(text);
    } catch (cause) {
      throw new Error(`${file} was left as it is, because ${messageOf(cause)}.`, { cause });
    }
  };
  const mode = existsSync(file) ? statSync(file).mode : undefined;
  let before = mode === undefined ? "" : readFileSync(file, "utf8");
  let after = edited(before);
  if (after === before) return false;
  if (!isDry) {
    await updateFile(file, (text = "") => (after = edited((before = text))));
    if (mode !== undefined) chmodSync(file, mode);
  }
  await showDiff(file, before, after);
  return true;
}
