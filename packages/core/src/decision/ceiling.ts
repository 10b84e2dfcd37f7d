import { isWithin } from "@piexis/shared";
import type { Ceiling } from "../facts/facts.ts";
import type { Part } from "./parts.ts";

/** Other Git operations reach what all worktrees share, such as the user's branches and stash. */
const WITHIN_A_WORKTREE = new Set(["stage", "commit", "merge", "discard"]);

const USES: Readonly<Record<string, readonly string[]>> = {
  scratch: ["list", "read", "write", "delete"],
  reference: ["list", "read"],
};

function isShared({ effect, facts: { location } }: Part, barred: string | undefined): boolean {
  if (barred === undefined || effect === undefined || location === undefined) return false;
  const isBarred = (path: string) => isWithin(path, barred) || isWithin(barred, path);
  return USES[location.place]?.includes(effect.kind) === true && ![location.written, location.resolved].some(isBarred);
}

/** How a part goes beyond what a worker or subagent may do, if it does. */
export function beyondCeiling({ tools, paths, sharesAllBut }: Ceiling, tool: string, part: Part): string | undefined {
  const { effect, facts, finding } = part;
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
  const reached = isShared(part, sharesAllBut) ? escapes : [location.written, location.resolved, ...escapes];
  return reached.every(inScope) ? undefined : "That is outside this agent's scope.";
}
