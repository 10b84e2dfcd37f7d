import { isWithin } from "@piexis/shared";
import type { CallEffect } from "../calls/call.ts";
import { changedBy } from "../state/ledger.ts";
import type { EffectFacts, GatheredEffect } from "./facts.ts";
import { type Lookup, ONLY_WHERE } from "./lookup.ts";

/** A package manager writes these unseen, so one that is uncommitted need not have been edited. */
export const isLockFile = (path: string): boolean =>
  /(?:\.lock(?:b|ed)?|-lock\.(?:json|yaml)|shrinkwrap\.json|\/go\.sum)$/.test(path);

/** Settings that the agent has written may name any registry. */
export function registryFacts(lookup: Lookup, settings: readonly string[] = []): EffectFacts {
  const path = settings.find((file) => changedBy(lookup.ledger, lookup.disk.locate(file, ONLY_WHERE).resolved));
  return path === undefined ? {} : { doubtfulList: { path, is: "changed" } };
}

/** A lock file that the agent has edited, or an unsaved manifest that none covers, installs what nobody has agreed to. */
export async function installFacts(
  lookup: Lookup,
  { path, lockFile, uncovered = [] }: Extract<CallEffect, { kind: "install" }>,
  earlier: readonly GatheredEffect[],
): Promise<EffectFacts> {
  if (path === undefined) return {};
  const location = lookup.disk.locate(path, ONLY_WHERE);
  const written = earlier.flatMap((effect) => {
    const at = effect.facts.location;
    const changes = effect.kind === "write" && (at?.kind !== "directory" || effect.from !== undefined);
    return at && changes ? at.resolved : [];
  });
  for (const list of lockFile === undefined ? uncovered : [lockFile, ...uncovered]) {
    const file = lookup.disk.locate(list, ONLY_WHERE);
    if (changedBy(lookup.ledger, file.resolved) || written.some((place) => isWithin(file.resolved, place)))
      return { location, doubtfulList: { path: file.resolved, is: "changed" } };
    if (uncovered.includes(list) && (await lookup.disk.saveState(file)) !== "saved")
      return { location, doubtfulList: { path: file.resolved, is: "unsaved" } };
  }
  return { location };
}
