import { causeOf } from "@piexis/shared/disk";
import type { IgnoreRules } from "./git/ignore-rules.ts";
import type { GitQueries } from "./git/queries.ts";
import type { IgnoredSecrets } from "./places/ignored-secrets.ts";
import type { Layout } from "./places/layout.ts";
import type { Locator } from "./places/locate.ts";
import type { Protection } from "./places/protection.ts";

/** All that the judging of one call can ask. */
export interface Context extends Locator {
  readonly layout: Layout;
  readonly protection: () => Protection;
  readonly secrets: () => IgnoredSecrets;
  readonly git: GitQueries;
  /** As Git applies them. */
  readonly ignoreRules: () => IgnoreRules;
  readonly spent: ReturnType<typeof nothingSpent>;
}

/** The directory entries that a call's walks have looked at, and how many more they may for what these indexes track. */
export const nothingSpent = () => ({ entries: 0, tracked: 0, indexes: new Set<object>() });

/** Fills in a result. A failure on the way becomes its `problem`, so that it is never taken for complete. */
export async function gather<T extends { problem?: string }>(
  result: T,
  target: { problem?: string },
  fill: () => Promise<void>,
): Promise<T> {
  if (target.problem) return { ...result, problem: target.problem };
  try {
    await fill();
    return result;
  } catch (error) {
    return { ...result, problem: causeOf(error) };
  }
}
