import { type Rule, telltaleOf, type Where } from "@piexis/grants";
import type { GatheredEffect } from "./facts.ts";
import type { Lookup } from "./lookup.ts";

/**
 * Adds to each search those of the files that it would open which these rules may mean, so that a rule about other
 * files need not stop it. That holds only while no earlier command has changed anything.
 */
export async function withOpenedFiles(
  { disk }: Lookup,
  effects: readonly GatheredEffect[],
  rules: readonly Rule[],
  where: Where,
): Promise<GatheredEffect[]> {
  const result = [...effects];
  const telltale = telltaleOf(rules, where);
  const firstChange = effects.findIndex(({ kind }) => kind !== "read" && kind !== "list");
  const isUndisturbed = (effect: GatheredEffect, index: number) =>
    firstChange < 0 || index < firstChange || effect.command?.id === effects[firstChange]?.command?.id;
  for (const [index, effect] of effects.entries()) {
    const { location } = effect.facts;
    const selection = effect.kind === "read" ? effect.recursive : undefined;
    if (selection === undefined || location?.kind !== "directory" || !isUndisturbed(effect, index)) continue;
    // Neither what lies behind links nor all that history holds can be listed.
    if (selection.follow || selection.opensLinks || selection.git?.kind === "history") continue;
    const mayAllMatch = [location.written, location.resolved, where.project].some((top) => telltale.test(top));
    const { paths, problem } = await (mayAllMatch
      ? disk.counterparts(location, location.resolved, selection)
      : disk.filesBehind(location, selection, telltale));
    if (problem === undefined) result[index] = { ...effect, facts: { ...effect.facts, opens: paths } };
  }
  return result;
}
