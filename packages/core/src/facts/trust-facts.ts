import type { CallEffect } from "../calls/call.ts";
import { changedBy } from "../state/ledger.ts";
import type { EffectFacts } from "./facts.ts";
import { locate, type Lookup } from "./lookup.ts";

/** Saved and not changed by this session. What the project's own script runs may also be its build output. */
async function isProjects(lookup: Lookup, file: string, startedBy: string | undefined): Promise<boolean> {
  const location = locate(lookup, file, { forRead: true });
  if (location.place !== "workspace" || changedBy(lookup.ledger, location.resolved)) return false;
  const state = await lookup.disk.saveState(location);
  if (state === "regenerable" && startedBy !== undefined) return isProjects(lookup, startedBy, undefined);
  return state === "saved";
}

export async function trustFacts(
  lookup: Lookup,
  effect: Extract<CallEffect, { kind: "unknown" }>,
): Promise<EffectFacts> {
  const { definedIn, builtFrom, command } = effect;
  if (definedIn === undefined) return {};
  const startedBy = builtFrom ?? command?.via.findLast((via) => via.kind === "script")?.file;
  // A program that is not there yet can only come from the build.
  const unbuilt = builtFrom !== undefined && locate(lookup, definedIn).kind === "missing";
  return { isProjects: await isProjects(lookup, (unbuilt && startedBy) || definedIn, startedBy) };
}
