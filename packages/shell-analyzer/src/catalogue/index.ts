import type { Spec } from "../spec.ts";
import { specs as agents } from "./agents/index.ts";
import { specs as ecosystems } from "./ecosystems/index.ts";
import { specs as files } from "./files/index.ts";
import { specs as forge } from "./forge/index.ts";
import { specs as git } from "./git/index.ts";
import { specs as network } from "./network/index.ts";
import { specs as services } from "./services/index.ts";
import { specs as shell } from "./shell/index.ts";
import { specs as system } from "./system/index.ts";
import { specs as tasks } from "./tasks/index.ts";
import { specs as text } from "./text/index.ts";

export const families: Readonly<Record<string, readonly Spec[]>> = {
  agents,
  ecosystems,
  files,
  forge,
  git,
  network,
  services,
  shell,
  system,
  tasks,
  text,
};

/** Every built-in spec. */
export const catalogue: readonly Spec[] = Object.values(families).flat();

export const namesOf = (spec: Spec): readonly string[] => spec.names.match(/\S+/g) ?? [];

const indexes = new WeakMap<readonly Spec[], ReadonlyMap<string, Spec>>();

function indexOf(specs: readonly Spec[]): ReadonlyMap<string, Spec> {
  const index = indexes.get(specs) ?? new Map(specs.flatMap((spec) => namesOf(spec).map((name) => [name, spec])));
  indexes.set(specs, index);
  return index;
}

/** Finds a program among the user's own specs, then among the built-in ones. */
export function specFinder(own: readonly Spec[] | undefined): (name: string) => Spec | undefined {
  return (name) => (own && indexOf(own).get(name)) ?? indexOf(catalogue).get(name);
}
