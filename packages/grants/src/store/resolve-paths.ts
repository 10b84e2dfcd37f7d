import { attempt, isWithin, stepsTo } from "@piexis/shared";
import { resolveOnDisk } from "@piexis/shared/disk";
import type { Rule, Subject, Where } from "../model.ts";
import { mayMatchCommand } from "../patterns/command-deny.ts";
import { pathsBehind } from "../patterns/path-match.ts";
import { absolute } from "../patterns/paths.ts";
import { isForProject, mayMatchEffect, patternsOf } from "../rules/match.ts";
import { readingsOf } from "../rules/typos.ts";

type Use = Pick<Subject, "action" | "command"> & { path?: Omit<NonNullable<Subject["path"]>, "scratch"> };

function mayBeAbout(rule: Rule, { action, command }: Use, where: Where): boolean {
  if (rule.effect !== undefined && !mayMatchEffect(rule, action)) return false;
  const pattern = patternsOf(rule).command;
  return !pattern || (command !== undefined && mayMatchCommand(pattern, command, where));
}

/**
 * `where`, with what the disk now says of the paths that matching these rules against these effects turns on: the rules'
 * projects and folders, and the links that the effects go through. Matching itself reads no disk.
 */
export function resolvePaths(rules: readonly Rule[], effects: readonly Use[], where: Where): Where {
  const onDisk: Record<string, ReturnType<typeof resolveOnDisk>> = {};
  const resolved = { ...where, onDisk };
  // What we cannot look into is taken as written.
  const add = (path: string) => attempt(() => (onDisk[path] ??= resolveOnDisk(path)));

  for (const { command, path } of effects) {
    if (command?.cwd !== undefined && !isWithin(command.cwd, where.workspace)) add(command.cwd);
    if (path && path.written !== path.resolved) stepsTo("/", path.written).forEach(add);
  }
  // Dialogs leave allows for many projects, and few of them are about this call.
  const mayApply = (rule: Rule) => rule.action !== "allow" || effects.some((effect) => mayBeAbout(rule, effect, where));
  for (const rule of rules.flatMap(readingsOf)) {
    if (rule.project !== undefined && rule.project !== where.project && mayApply(rule))
      [where.project, absolute(rule.project, "/", where.home)].forEach(add);
    if (rule.path === undefined || !isForProject(rule, resolved)) continue;
    const isUsed = effects.some(({ action, path }) => path && (!rule.effect || mayMatchEffect(rule, action)));
    const pattern = isUsed && patternsOf(rule).path;
    if (pattern) pathsBehind(pattern, rule.action === "allow", where).forEach(add);
  }
  return resolved;
}
