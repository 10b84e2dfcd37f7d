import type { Ceiling } from "../facts/facts.ts";
import { isWithin } from "../paths.ts";
import type { Item } from "./trial.ts";

/** Other Git operations reach what all worktrees share, such as the user's branches and stash. */
const WITHIN_A_WORKTREE = new Set(["stage", "commit", "merge", "discard"]);

/** How an item goes beyond what a worker or subagent may do, if it does. */
export function beyondCeiling(
  { tools, paths }: Ceiling,
  tool: string,
  { effect, facts, finding }: Item,
): string | undefined {
  if (tools !== undefined && !tools.includes(tool)) return `This agent was not given the ${tool} tool.`;
  if (paths === undefined) return undefined;
  if (finding.sensitive) return "This agent may not touch credentials or protected places.";
  if (effect?.kind === "git" && !WITHIN_A_WORKTREE.has(effect.operation))
    return "This agent may not change the repository's branches, stash or history.";
  const { location, escapes = [] } = facts;
  if (location === undefined)
    return effect && "path" in effect && effect.path === undefined
      ? "A computed path may lie outside its scope."
      : undefined;
  const inScope = (path: string) => paths.some((scope) => isWithin(path, scope));
  return [location.written, location.resolved, ...escapes].every(inScope)
    ? undefined
    : "That is outside this agent's scope.";
}
