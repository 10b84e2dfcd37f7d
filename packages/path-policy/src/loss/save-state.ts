import { below, parentOf } from "@piexis/shared";
import type { Context } from "../context.ts";
import { findRepository } from "../git/repository.ts";
import type { Location, SaveState } from "../types.ts";
import { inventory } from "./inventory.ts";
import { projectOf } from "./projects.ts";
import { isFutureOutput, isRegenerable } from "./regenerable.ts";
import { onlySeemsChanged, strippedFiles } from "./uncommitted.ts";

export async function saveState(context: Context, file: Location): Promise<SaveState> {
  if (file.problem) return "unsaved";
  try {
    return await (file.kind === "directory" ? stateOfFolder(context, file) : stateOfFile(context, file));
  } catch {
    return "unsaved";
  }
}

async function stateOfFile(context: Context, { resolved, kind }: Location): Promise<SaveState> {
  const repository = findRepository(parentOf(resolved));
  if (kind === "missing") {
    return isFutureOutput(await projectOf(context, repository, resolved), resolved) ? "regenerable" : "missing";
  }
  if (!repository && context.placeOf(resolved) === "scratch") return "scratch";
  if (repository && (await context.git.index(repository)).trackingOf(below(repository.root, resolved)) === "watched") {
    const isSaved = (await context.git.isUnchanged(repository, resolved))
      ? (await strippedFiles(context, repository, resolved)).length === 0
      : await onlySeemsChanged(context, repository, resolved);
    return isSaved ? "saved" : "unsaved";
  }
  return isRegenerable(await projectOf(context, repository, resolved), resolved) ? "regenerable" : "unsaved";
}

async function stateOfFolder(context: Context, folder: Location): Promise<SaveState> {
  const { unsaved, repositories, regenerable, problem } = await inventory(context, folder, {});
  if (problem || unsaved.length > 0 || repositories.length > 0) return "unsaved";
  if (regenerable.includes(folder.resolved)) return "regenerable";
  return folder.place === "scratch" ? "scratch" : "saved";
}
