import { basename, dirname } from "node:path";
import { fieldsOf, isWithin, parseJson } from "@piexis/shared";
import { readSettings } from "@piexis/shared/disk";
import type { CallEffect } from "../calls/call.ts";
import { changedBy } from "../state/ledger.ts";
import type { EffectFacts } from "./facts.ts";
import { type Lookup, ONLY_WHERE } from "./lookup.ts";

/** Saved and not changed by this session. What the project's own script runs may also be its build output. */
export async function isProjects(lookup: Lookup, file: string, startedBy: string | undefined): Promise<boolean> {
  const location = lookup.disk.locate(file, ONLY_WHERE);
  if (location.place !== "workspace" || changedBy(lookup.ledger, location.resolved)) return false;
  const state = await lookup.disk.saveState(location);
  if (state === "regenerable" && startedBy !== undefined) return isProjectsScript(lookup, startedBy);
  return state === "saved";
}

export const isManifest = (path: string): boolean => basename(path) === "package.json";

const DEPENDENCIES = /^(?:d|(?:dev|optional|peer)D)ependencies$/;
const withoutDependencies = (text: string) =>
  JSON.stringify(Object.entries(fieldsOf(parseJson(text))).filter(([key]) => !DEPENDENCIES.test(key)));

/** The same for a file of scripts. An install that adds a dependency to a manifest leaves its scripts as they were. */
export async function isProjectsScript(lookup: Lookup, file: string, startedBy?: string): Promise<boolean> {
  if (await isProjects(lookup, file, startedBy)) return true;
  const { resolved } = lookup.disk.locate(file, ONLY_WHERE);
  const id = isManifest(resolved) ? lookup.ledger.edited?.[resolved] : undefined;
  const saved = id ? await lookup.disk.storedText(dirname(resolved), id) : undefined;
  return saved !== undefined && withoutDependencies(saved) === withoutDependencies(readSettings(resolved));
}

/** A dependency in which this session has changed nothing. One that is linked to the project's source is that source. */
function isInstalled({ disk, ledger }: Lookup, folder: string): boolean {
  const { place, resolved } = disk.locate(folder, ONLY_WHERE);
  const isEdited =
    resolved.includes("/node_modules/") && Object.keys(ledger.changed).some((path) => isWithin(path, resolved));
  return place === "workspace" && !changedBy(ledger, resolved) && !isEdited;
}

/** The same for a module. It may be build output, whoever imports it. */
export async function isProjectsModule(lookup: Lookup, file: string): Promise<boolean> {
  const location = lookup.disk.locate(file, ONLY_WHERE);
  if (location.place !== "workspace" || changedBy(lookup.ledger, location.resolved)) return false;
  const state = await lookup.disk.saveState(location);
  return state === "saved" || state === "regenerable";
}

/** A write that was allowed beside this call may not have reached the disk yet, under this ending or another. */
function staysMissing({ disk, ledger }: Lookup, file: string): boolean {
  const { place, resolved } = disk.locate(file, ONLY_WHERE);
  const start = resolved.replace(/\w+$/, "").toLowerCase();
  const isWritten = Object.keys(ledger.changed).some((path) => path.toLowerCase().startsWith(start));
  return place === "workspace" && !isWritten && !changedBy(ledger, resolved);
}

export async function trustFacts(
  lookup: Lookup,
  { origin, command }: Extract<CallEffect, { kind: "unknown" }>,
): Promise<EffectFacts> {
  if (!origin || !("file" in origin)) return {};
  if (origin.kind === "file" && origin.missing) return { isProjects: staysMissing(lookup, origin.file) };
  if (origin.kind === "file" && origin.imported)
    return {
      isProjects:
        origin.imported === "package" ? isInstalled(lookup, origin.file) : await isProjectsModule(lookup, origin.file),
    };
  const builtFrom = origin.kind === "file" ? origin.builtFrom : undefined;
  const startedBy = builtFrom ?? command?.via.findLast((via) => via.kind === "script")?.file;
  // A program that is not there yet can only come from the build.
  const file = builtFrom && lookup.disk.locate(origin.file, ONLY_WHERE).kind === "missing" ? builtFrom : origin.file;
  return { isProjects: await (origin.kind === "file" ? isProjectsScript : isProjects)(lookup, file, startedBy) };
}
