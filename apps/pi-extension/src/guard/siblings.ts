import { createOrder } from "@piexis/shared/queue";
import type { Outline } from "@piexis/worker-broker/client";

type Effects = Pick<Outline, "effects">;

export const changesDisk = ({ effects }: Effects): boolean =>
  effects.some(({ kind }) => kind === "write" || kind === "delete" || kind === "git");

const isShell = ({ effects }: Effects) => effects.some(({ command }) => command !== undefined);

/** Whether `earlier` could change what `later` means. Only a shell makes links, moves files or runs scripts. */
export const couldRedirect = (earlier: Effects, later: Effects): boolean =>
  changesDisk(earlier) && (isShell(later) || (isShell(earlier) && later.effects.some((effect) => "path" in effect)));

/**
 * Pi starts the calls of one message together. Here each is checked and started in order, and one that changes the
 * disk runs alone, so no check goes stale. The others still overlap. `expected` is what the call was first found to do.
 */
export function createSiblingOrder() {
  const order = createOrder();
  return <T>(expected: Effects | undefined, check: () => Promise<Effects>, run: () => Promise<T>): Promise<T> =>
    order(async (earlier) => {
      if (!expected || changesDisk(expected)) await earlier;
      return { alone: changesDisk(await check()), run };
    });
}
