import { below, parentOf } from "@piexis/shared";
import { inventory } from "./inventory.ts";
import { projectOf } from "./projects.ts";
import { isFutureOutput, isRegenerable } from "./regenerable.ts";
import { isAsMerged, strippedFiles } from "./uncommitted.ts";
import { findRepository } from "../git/repository.ts";
import type { Location, SaveState } from "../types.ts";
import type { View } from "../view.ts";

export async function saveState(view: View, file: Location): Promise<SaveState> {
  if (file.problem) return "unsaved";
  try {
    return await (file.kind === "directory" ? stateOfFolder(view, file) : stateOfFile(view, file));
  } catch {
    return "unsaved";
  }
}

async function stateOfFile(view: View, { resolved, kind }: Location): Promise<SaveState> {
  const repository = findRepository(parentOf(resolved));
  if (kind === "missing") {
    return isFutureOutput(await projectOf(view, repository, resolved), resolved) ? "regenerable" : "missing";
  }
  if (!repository && view.placeOf(resolved) === "scratch") return "scratch";
  if (repository && (await view.git.index(repository)).trackingOf(below(repository.root, resolved)) === "watched") {
    const isSaved = (await view.git.isUnchanged(repository, resolved))
      ? (await strippedFiles(view, repository, resolved)).length === 0
      : await isAsMerged(view, repository, resolved);
    return isSaved ? "saved" : "unsaved";
  }
  return isRegenerable(await projectOf(view, repository, resolved), resolved) ? "regenerable" : "unsaved";
}

async function stateOfFolder(view: View, folder: Location): Promise<SaveState> {
  const { unsaved, repositories, regenerable, problem } = await inventory(view, folder, {});
  if (problem || unsaved.length > 0 || repositories.length > 0) return "unsaved";
  if (regenerable.includes(folder.resolved)) return "regenerable";
  return folder.place === "scratch" ? "scratch" : "saved";
}
