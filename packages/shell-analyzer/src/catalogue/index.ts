import { onDemand } from "../on-demand.ts";
import type { Spec } from "../specs/spec.ts";

/** The most used come first: a name is looked up in this order, and a family is loaded when the search reaches it. */
const FAMILIES = {
  shell: () => import("./shell/index.ts"),
  text: () => import("./text/index.ts"),
  files: () => import("./files/index.ts"),
  git: () => import("./git/index.ts"),
  forge: () => import("./forge/index.ts"),
  system: () => import("./system/index.ts"),
  ecosystems: () => import("./ecosystems/index.ts"),
  tasks: () => import("./tasks/index.ts"),
  network: () => import("./network/index.ts"),
  services: () => import("./services/index.ts"),
  agents: () => import("./agents/index.ts"),
};

/** Every built-in spec, by family. */
export async function loadCatalogue(): Promise<Record<string, readonly Spec[]>> {
  const families = Object.entries(FAMILIES).map(async ([name, load]) => [name, (await load()).specs] as const);
  return Object.fromEntries(await Promise.all(families));
}

export const namesOf = (spec: Spec): readonly string[] => spec.names.match(/\S+/g) ?? [];

const indexes = new WeakMap<readonly Spec[], ReadonlyMap<string, Spec>>();

function indexOf(specs: readonly Spec[]): ReadonlyMap<string, Spec> {
  const known = indexes.get(specs);
  if (known) return known;
  const index = new Map(specs.flatMap((spec) => namesOf(spec).map((name) => [name, spec])));
  indexes.set(specs, index);
  return index;
}

const builtIn = Object.values(FAMILIES).map((load) => onDemand(async () => indexOf((await load()).specs)));

/** `a-b.c` is also known by `a-b.*` and `a-*`. */
const patternsFor = (name: string): string[] =>
  Array.from(name.slice(0, 64).matchAll(/[-.]/g), ({ index }) => `${name.slice(0, index + 1)}*`).reverse();

/** Finds a program among the user's own specs, then among the built-in ones. */
export function specFinder(own: readonly Spec[] | undefined): (name: string) => Spec | undefined {
  const find = (name: string) => {
    let spec = own && indexOf(own).get(name);
    for (const family of builtIn) spec ??= family().get(name);
    return spec;
  };
  return (name) => find(name) ?? patternsFor(name).map(find).find(Boolean);
}
