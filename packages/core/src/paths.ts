import { join, resolve } from "node:path";
import type { Environment, Location } from "@piexis/path-policy";
import { homeOf } from "@piexis/shared/disk";

/** A path and the folders above it, but for the root. */
export function upFrom(path: string): string[] {
  const paths = [];
  for (let end = path.length; end > 0; end = path.lastIndexOf("/", end - 1)) paths.push(path.slice(0, end));
  return paths;
}

/** Paths that can be looked up by any folder above them. */
export class PathIndex {
  readonly #within = new Map<string, Set<string>>();

  constructor(paths: readonly string[] = []) {
    for (const path of paths) this.add(path);
  }

  add(path: string): void {
    for (const folder of [...upFrom(path), "/"])
      this.#within.set(folder, (this.#within.get(folder) ?? new Set<string>()).add(path));
  }

  has(path: string): boolean {
    return this.#within.get(path)?.has(path) ?? false;
  }

  within(folder: string): readonly string[] {
    return [...(this.#within.get(folder) ?? [])];
  }
}

/** Whether ordinary work may change things here. */
export const isWorkplace = ({ place }: Location): boolean => place === "workspace" || place === "scratch";

/** The folder of Piexis's own files. */
export const piexisHomeOf = (env: Environment = process.env): string =>
  resolve(env.PIEXIS_HOME?.replace(/^~(?=\/|$)/, homeOf(env)) || join(homeOf(env), ".piexis"));

/** How a location names this kind of credential. */
export const ENVIRONMENT_FILE = "an environment file";
