import type { CallEffect } from "../calls/call.ts";
import type { EffectFacts } from "./facts.ts";
import type { Survey } from "./survey.ts";

/**
 * Adds to each search the files that it would open, so that a rule about other files need not stop it. That takes a
 * full walk, and holds only while no earlier command has changed anything.
 */
export async function withOpenedFiles(
  { disk }: Survey,
  effects: readonly CallEffect[],
  each: readonly EffectFacts[],
): Promise<EffectFacts[]> {
  const result = [...each];
  const firstChange = effects.findIndex(({ kind }) => kind !== "read" && kind !== "list");
  const isUndisturbed = (effect: CallEffect, index: number) =>
    firstChange < 0 || index < firstChange || effect.command === effects[firstChange]?.command;
  for (const [index, effect] of effects.entries()) {
    const location = each[index]?.location;
    const selection = effect.kind === "read" ? effect.recursive : undefined;
    if (selection === undefined || location?.kind !== "directory" || !isUndisturbed(effect, index)) continue;
    // Neither what lies behind links nor all that history holds can be listed.
    if (selection.follow || selection.opensLinks || selection.git?.kind === "history") continue;
    const { paths, problem } = await disk.counterparts(location, location.resolved, selection);
    if (problem === undefined) result[index] = { ...each[index], opens: paths };
  }
  return result;
}
