import { parentOf, stepsTo } from "@piexis/shared";
import { hasEntry, stampOf } from "@piexis/shared/disk";
import type { Context } from "../context.ts";
import { findRepository } from "../git/repository.ts";

export function isIgnored({ ignoreRules }: Context, path: string): boolean {
  const root = findRepository(parentOf(path))?.root ?? path;
  const isFolder = stampOf(path) === undefined && hasEntry(path);
  return stepsTo(root, path).some((step) => ignoreRules().verdict(step, isFolder || step !== path) === "ignored");
}
