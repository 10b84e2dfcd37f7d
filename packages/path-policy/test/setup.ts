import { relative } from "node:path";
import { setTimeout } from "node:timers/promises";
import { createFixture, createMachine, type Machine } from "@piexis/testing";
import { onTestFinished } from "vitest";
import { createPathPolicy, type PolicyOptions, type Selection } from "../src/index.ts";

// Joined here, so that no scanner takes this file for a leak.
export const PRIVATE_KEY = ["-----BEGIN", "PRIVATE KEY-----\nplaceholder\n"].join(" ");

/** Waits until file times are old enough for a policy to remember what it learns. */
export const settle = () => setTimeout(50);

function removedAfterTest(machine: Machine): Machine {
  onTestFinished(machine.remove);
  return machine;
}

/** A repository with saved, unsaved, ignored and secret files. */
export const shop = () => removedAfterTest(createFixture());
/** An empty project, without Git. */
export const bare = () => removedAfterTest(createMachine());

export function commit(machine: Machine, files: Record<string, string>): void {
  machine.write(files);
  machine.git("add", "-f", "--", ...Object.keys(files));
  machine.git("commit", "-qm", "Add");
}

/** One policy, asked through a fresh snapshot each time. Paths go in and come out relative to the workspace. */
export function judge({ project, home, env }: Machine, options: Partial<PolicyOptions> = {}) {
  const policy = createPathPolicy({ workspace: project, home, env, piexisHome: env.PIEXIS_HOME, ...options });
  const locate = (path: string, keepLink = false) =>
    policy.snapshot().locate(path.replace(/^~/, home).replace(/^(?!\/)/, `${policy.workspace}/`), { keepLink });
  const shorten = <T extends object>(result: T) =>
    Object.fromEntries(
      Object.entries(result).map(([key, value]) => [
        key,
        Array.isArray(value) ? value.map((path: string) => relative(policy.workspace, path)).sort() : value,
      ]),
    ) as T;
  return {
    snapshot: () => policy.snapshot(),
    locate,
    search: async (selection: Selection, path = ".") =>
      shorten(await policy.snapshot().search(locate(path), selection)),
    inventory: async (path: string, selection?: Selection) =>
      shorten(await policy.snapshot().inventory(locate(path, true), selection)),
    sensitive: async (path: string, selection: Selection = {}) =>
      shorten(await policy.snapshot().sensitive(locate(path), selection)),
    saveState: (path: string) => policy.snapshot().saveState(locate(path)),
  };
}
