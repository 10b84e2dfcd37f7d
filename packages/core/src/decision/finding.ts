import type { Activity, Level } from "@piexis/grants";
import type { DangerId } from "./dangers.ts";

/** What one effect amounts to, before any mode or rule has a say. */
export interface Finding {
  readonly level: Level;
  /** Finishes "This call ...": `reads .env, which is an environment file`. */
  readonly does: string;
  /** The columns of the profile table that apply. */
  readonly activities: readonly Activity[];
  readonly danger?: DangerId;
  /** Why a path is `restricted`. */
  readonly sensitive?: "credential" | "protected";
  /** We cannot tell what would happen, so no rule or grant covers it. */
  readonly opaque?: true;
  /** A way to the same end that would pass. */
  readonly next?: string;
}

export const finding = (level: Level, does: string, ...activities: Activity[]): Finding => ({
  level,
  does,
  activities,
});

export const floor = (danger: DangerId, does: string, ...activities: Activity[]): Finding => ({
  ...finding("floor", does, ...activities),
  danger,
});

export const catastrophic = (danger: DangerId, does: string): Finding => ({ ...finding("catastrophic", does), danger });

export const opaque = (does: string): Finding => ({ ...finding("consequential", does, "unknown"), opaque: true });
