import { globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const SCOPE = "@piexis/";

interface Manifest {
  readonly name: string;
  readonly version?: string;
  readonly private?: boolean;
  readonly workspaces?: readonly string[];
  readonly dependencies?: Record<string, string>;
  readonly devDependencies?: Record<string, string>;
}

export interface WorkspacePackage {
  /** Relative to the repository's root. */
  readonly folder: string;
  readonly manifest: Manifest;
}

/** Every package, the root included, and those that go to the registry. */
export function readWorkspace(root: string): Record<"all" | "published", WorkspacePackage[]> {
  const read = (file: string): WorkspacePackage => ({
    folder: dirname(file),
    manifest: JSON.parse(readFileSync(join(root, file), "utf8")) as Manifest,
  });
  const top = read("package.json");
  const patterns = (top.manifest.workspaces ?? []).map((pattern) => `${pattern}/package.json`);
  const all = [top, ...globSync(patterns, { cwd: root }).toSorted().map(read)];
  return { all, published: all.filter(({ manifest }) => !manifest.private) };
}
