import { worktreeKind } from "@piexis/path-policy";
import { stampOf } from "@piexis/shared/disk";
import type { Claims, Ledger } from "./ledger.ts";

const stampAt = (worktree: string) => stampOf(`${worktree}/.git`);

/** The agent's worktrees that are still there. Another one at the same place is not the agent's. */
export const presentWorktrees = ({ worktrees = {} }: Ledger): string[] =>
  Object.entries(worktrees).flatMap(([path, { stamp }]) => (stampAt(path) === stamp ? path : []));

/** Those that a call was to add, and has. */
export const findWorktrees = (adding: NonNullable<Claims["adding"]>): Ledger["worktrees"] =>
  Object.fromEntries(
    Object.entries(adding).flatMap(([path, of]) => {
      const stamp = worktreeKind(of, path) && stampAt(path);
      return stamp ? [[path, { of, stamp }]] : [];
    }),
  );
