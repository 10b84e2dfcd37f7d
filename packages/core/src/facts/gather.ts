import { memoise } from "@piexis/shared";
import { localFiles } from "@piexis/shared/disk";
import type { CallEffect } from "../calls/call.ts";
import type { EffectFacts, GatheredEffect } from "./facts.ts";
import { gitFacts, pushFacts } from "./git-facts.ts";
import { installFacts, registryFacts } from "./install-facts.ts";
import { loadFacts, withExposures } from "./load-facts.ts";
import { type Lookup, ONLY_WHERE } from "./lookup.ts";
import { noteVacancies } from "./moves.ts";
import { pathFacts } from "./path-facts.ts";
import { trustFacts } from "./trust-facts.ts";
import { factsInWorktree, removalFacts, withParentOfWorktree, worktreeOf } from "./worktree-facts.ts";

// Few calls signal or send, so this stays off the start-up path.
const processFacts = () => import("./process-facts.ts");

/** `earlier` holds the effects before this one, with their facts. */
function factsOf(
  lookup: Lookup,
  effect: CallEffect,
  all: readonly CallEffect[],
  earlier: readonly GatheredEffect[],
): EffectFacts | Promise<EffectFacts> {
  switch (effect.kind) {
    case "list":
    case "read":
      return pathFacts(lookup, effect);
    case "write":
      return pathFacts(withParentOfWorktree(lookup, effect, all), effect);
    case "delete":
      return removalFacts(lookup, effect, earlier) ?? pathFacts(lookup, effect);
    case "git":
      return gitFacts(lookup, effect, all, earlier);
    case "run":
      return effect.path === undefined ? {} : { location: lookup.disk.locate(effect.path, ONLY_WHERE) };
    case "load":
      return loadFacts(lookup, effect);
    case "fetch":
      return registryFacts(lookup, effect.settings);
    case "install":
      return installFacts(lookup, effect, earlier);
    case "send":
      if (effect.port === undefined) return pushFacts(lookup, effect.push);
      return processFacts().then(({ serverFacts }) => serverFacts(lookup, effect.port ?? 0, earlier));
    case "process":
      return effect.selects ? processFacts().then(({ signalFacts }) => signalFacts(lookup, effect.selects ?? [])) : {};
    case "unknown":
      return trustFacts(lookup, effect);
    default:
      return {};
  }
}

/** `rm -rf ~/*` wipes the home folder, and `rm -rf ~/old-*` does not. */
function withSweeps(effects: GatheredEffect[]): GatheredEffect[] {
  if (!effects.some(({ facts }) => facts.globbedIn?.vital)) return effects;
  const takesAll = memoise((folder) => {
    const matches = effects.filter(({ facts }) => facts.globbedIn?.written === folder).length;
    return matches >= (localFiles.list(folder) ?? []).filter((name) => !name.startsWith(".")).length;
  });
  return effects.map((effect) => {
    const { globbedIn } = effect.facts;
    return globbedIn?.vital ? { ...effect, facts: { ...effect.facts, takesAll: takesAll(globbedIn.written) } } : effect;
  });
}

/** Asks the disk and Git about each effect, one after the other, so that a long glob cannot start a crowd of processes. */
export async function gather(lookup: Lookup, effects: readonly CallEffect[]): Promise<GatheredEffect[]> {
  const gathered: GatheredEffect[] = [];
  for (const effect of effects) {
    const worktree = lookup.earlier.worktrees.length > 0 ? worktreeOf(lookup, effect) : undefined;
    const found = worktree
      ? factsInWorktree(lookup, worktree, effect, gathered, (means, one) => factsOf(means, one, effects, gathered))
      : factsOf(lookup, effect, effects, gathered);
    const facts = found instanceof Promise ? await found : found;
    gathered.push({ ...effect, facts });
    noteVacancies(lookup, effect, facts);
  }
  return withExposures(withSweeps(gathered));
}
