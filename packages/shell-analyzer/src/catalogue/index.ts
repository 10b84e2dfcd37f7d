import { fieldsOf, lazy, perObject, words } from "@piexis/shared";
import { LazyModule, type UseModule } from "../model/lazy-module.ts";
import type { Spec } from "../specs/spec.ts";
import { NAMES } from "./names.ts";

const isSpec = (value: unknown): value is Spec => typeof fieldsOf(value).names === "string";

/** The specs that a family's files export, alone or in lists. */
const specsOf = (family: object): readonly Spec[] => Object.values(family).flat().filter(isSpec);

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
  work: () => import("./work/index.ts"),
  agents: () => import("./agents/index.ts"),
};

/** Every built-in spec, by family. */
export async function loadCatalogue(): Promise<Record<string, readonly Spec[]>> {
  const families = Object.entries(FAMILIES).map(async ([name, load]) => [name, specsOf(await load())] as const);
  return Object.fromEntries(await Promise.all(families));
}

export const namesOf = (spec: Spec): readonly string[] => words(spec.names);

const byName = (specs: readonly Spec[]): ReadonlyMap<string, Spec> =>
  new Map(specs.flatMap((spec) => namesOf(spec).map((name) => [name, spec])));

/** For each program, the family that has its spec. */
const families = lazy(
  () =>
    new Map(
      Object.entries(FAMILIES).flatMap(([name, load]) => {
        const family = new LazyModule(`its specs of the ${name} family`, async () => byName(specsOf(await load())));
        return words(NAMES[name] ?? "").map((program) => [program, family] as const);
      }),
    ),
);

/** `a-b.c` is also known by `a-b.*` and `a-*`. */
const patternsFor = (name: string): string[] =>
  Array.from(name.slice(0, 64).matchAll(/[-.]/g), ({ index }) => `${name.slice(0, index + 1)}*`).reverse();

const COMMAND_NAME = /(?:^|[;&|(\n])[ \t]*(?:\w+=\S*[ \t]+)*([\w.+-]+)/g;

/** The families of the programs that a text plainly starts. */
export function familiesNamedIn(text: string): LazyModule<unknown>[] {
  const [start = ""] = text.slice(0, 2000).split("<<", 1);
  const commands = start.replace(/'[^']*'|"[^"]*"/g, "_").matchAll(COMMAND_NAME);
  return Array.from(commands, ([, name = ""]) => families().get(name) ?? []).flat();
}

const ownSpecs = perObject(byName);

/** Finds a program among the user's own specs, then among the built-in ones. */
export function specFinder(own: readonly Spec[] = [], use: UseModule): (name: string) => Spec | undefined {
  const known = ownSpecs(own);
  const find = (name: string) => {
    const family = families().get(name);
    return known.get(name) ?? (family && use(family)?.get(name));
  };
  return (name) => find(name) ?? patternsFor(name).map(find).find(Boolean);
}
