import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Reading } from "@piexis/shell-analyzer";
import { everydayScriptOf } from "../decision/trust.ts";
import { isWorkplace } from "../paths.ts";
import { changedBy } from "../state/ledger.ts";
import type { GatheredEffect } from "./facts.ts";
import type { Lookup } from "./lookup.ts";
import { isManifest, isProjects, isProjectsModule, isProjectsScript } from "./trust-facts.ts";

/** Each round follows imports one level further. */
const MAX_ROUNDS = 6;
const SOURCE_FILE = /\.(?:py|[cm]?[jt]sx?)$/;

async function readingOf(
  lookup: Lookup,
  ...[file, { command, isImport }]: Parameters<Reading>
): Promise<ReturnType<Reading>> {
  const { disk, ledger } = lookup;
  const location = disk.locate(file, { forRead: true });
  const startedBy = command.via.findLast((via) => via.kind === "script")?.file;
  if (location.kind !== "file" || location.credential || !isWorkplace(location)) return undefined;
  if (await (isImport ? isProjectsModule(lookup, file) : isProjects(lookup, file, startedBy))) return undefined;

  const folder = dirname(location.resolved);
  const id = changedBy(ledger, folder) ? undefined : ledger.edited?.[location.resolved];
  const script = everydayScriptOf(command);
  const staysProjects = id && (isImport || (script !== undefined && (await isProjectsScript(lookup, script))));
  return staysProjects ? { saved: await disk.storedText(folder, id) } : {};
}

/** Analyses a call, and again for as long as it turns out to run scripts that are not the project's and can be read. */
export async function withScriptsRead<T>(lookup: Lookup, analyse: (reading: Reading) => Promise<T>): Promise<T> {
  const answers = new Map<string, ReturnType<Reading>>();
  for (let round = 1; ; round++) {
    const asked = new Map<string, Parameters<Reading>>();
    const analysis = await analyse((file, use) => {
      const key = JSON.stringify([file, use.isImport, use.command.via]);
      if (!answers.has(key)) asked.set(key, [file, use]);
      return answers.get(key);
    });
    if (asked.size === 0) return analysis;
    for (const [key, question] of asked) answers.set(key, await readingOf(lookup, ...question));
    if (round === MAX_ROUNDS || ![...asked.keys()].some((key) => answers.get(key))) return analysis;
  }
}

/** The id under which Git keeps a file's text as it is now. */
function gitIdOf(file: string): string {
  const bytes = readFileSync(file);
  const { createHash } = process.getBuiltinModule("node:crypto");
  return createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}

/** What a call means for the ledger's list of files that are only edited. */
export async function editedBy(
  lookup: Lookup,
  effects: readonly GatheredEffect[],
): Promise<Record<string, string> | undefined> {
  const { disk, ledger } = lookup;
  const edited = new Map<string, string>();
  for (const effect of effects) {
    const { location } = effect.facts;
    const installs = effect.kind === "install" && effect.path !== undefined;
    for (const file of installs ? (effect.manifests ?? [join(effect.path, "package.json")]) : []) {
      const { resolved: manifest, kind } = disk.locate(file);
      if (kind === "file" && !edited.has(manifest) && (await isProjects(lookup, manifest, undefined)))
        edited.set(manifest, gitIdOf(manifest));
    }
    // A dependency that is added by hand has been shown to nobody.
    if (effect.kind === "write" && location && isManifest(location.resolved)) edited.set(location.resolved, "");
    if (effect.kind !== "write" || effect.mode === "permissions" || !location || !SOURCE_FILE.test(location.resolved))
      continue;
    const { resolved, kind } = location;
    const keepsText = kind === "file" && effect.mode !== "replace";
    if (!keepsText) edited.set(resolved, "");
    else if (!edited.has(resolved) && !changedBy(ledger, resolved) && (await disk.saveState(location)) === "saved")
      edited.set(resolved, gitIdOf(resolved));
  }
  const news = [...edited].filter(([path, id]) => id || ledger.edited?.[path]);
  return news.length > 0 ? Object.fromEntries(news) : undefined;
}
