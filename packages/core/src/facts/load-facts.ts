import type { Location } from "@piexis/path-policy";
import { isWithin } from "@piexis/shared";
import type { EffectOf } from "../calls/call.ts";
import { ENVIRONMENT_FILE, isWorkplace } from "../paths.ts";
import { changedBy } from "../state/ledger.ts";
import type { EffectFacts, GatheredEffect } from "./facts.ts";
import type { Lookup } from "./lookup.ts";
import { isProjects } from "./trust-facts.ts";

/** The agent cannot change a credential unasked. It can any other file, and so set whichever variables it likes. */
export async function loadFacts(lookup: Lookup, { path, toolchain }: EffectOf<"load">): Promise<EffectFacts> {
  const location = lookup.disk.locate(path, { forRead: true });
  const { resolved } = location;
  const isTrusted = toolchain
    ? !changedBy(lookup.ledger, resolved) &&
      !changedBy(lookup.ledger, location.written) &&
      !isInProject(lookup, resolved)
    : location.credential === ENVIRONMENT_FILE ||
      location.kind === "missing" ||
      (await isProjects(lookup, resolved, undefined));
  return isTrusted ? { location } : { location, doubtfulList: { path: resolved, is: "changed" } };
}

const isInProject = ({ disk }: Lookup, path: string) => isWorkplace(disk.locate(path, { forRead: true }));

const couldShow = ({ kind, facts }: GatheredEffect) => kind === "opaque" || (kind === "unknown" && !facts.isProjects);

/** Marks each load whose variables reach code that is not the project's. */
export function withExposures(effects: GatheredEffect[]): GatheredEffect[] {
  if (!effects.some(({ kind }) => kind === "load")) return effects;
  const exposed = new Set(effects.filter(couldShow).flatMap(({ command }) => command?.loaded ?? []));
  return effects.map((effect) =>
    effect.kind === "load" &&
    (effect.leftInShell || exposed.has(effect.path)) &&
    effect.facts.location?.kind !== "missing"
      ? { ...effect, facts: { ...effect.facts, isExposed: true } }
      : effect,
  );
}

const TEMPLATE = /\/env\.(?:example|sample|template|dist)$/;

/** Whether a write can only make an environment file that is missing, as a copy of a committed template. */
export async function isFromTemplate(lookup: Lookup, write: EffectOf<"write">, file: Location): Promise<boolean> {
  if (file.credential !== ENVIRONMENT_FILE || file.protected || file.place !== "workspace") return false;
  const replacesNothing = file.kind === "missing" || (file.kind === "file" && write.mode === "create");
  if (!replacesNothing || write.recursive || lookup.earlier.arrivals(file.resolved).length > 0) return false;
  const writes = lookup.writes();
  const [from, ...others] = new Set(writes.filter(({ path }) => path === file.resolved).map((one) => one.from));
  if (from === undefined || others.length > 0 || writes.some(({ path }) => isWithin(from, path))) return false;
  const traits = write.command?.traits ?? [];
  // Through a link, the keys that are filled in later would land in the committed file.
  const isCopy = traits.includes("copies") && !traits.includes("links");
  const isTemplate = lookup.disk.locate(from, { forRead: true }).template === true || TEMPLATE.test(from);
  return isCopy && isTemplate && isProjects(lookup, from, undefined);
}
