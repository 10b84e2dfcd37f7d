import { isWithin, parentOf } from "@piexis/shared";
import type { Project } from "./regenerable.ts";
import type { Repository } from "../git/repository.ts";
import type { View } from "../view.ts";

/** The project that a target is judged in: its checkout, else its workspace root, else the folder that holds it. */
export async function projectOf(view: View, repository: Repository | undefined, target: string): Promise<Project> {
  if (!repository) return { root: view.layout.roots.find((root) => isWithin(target, root)) ?? parentOf(target) };
  return { root: repository.root, git: { index: await view.git.index(repository), ignoreRules: view.ignoreRules() } };
}
