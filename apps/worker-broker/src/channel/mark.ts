import type { Ceiling } from "@piexis/core";

export const PARENT = "PIEXIS_PARENT";
/** Named like a credential, so the gate holds every call that would print it. */
export const PARENT_TOKEN = "PIEXIS_PARENT_TOKEN";

export type Env = Readonly<Record<string, string | undefined>>;

/** What a subagent gives up, for itself or for those that it starts. */
export type Clamp = Pick<Ceiling, "tools" | "mode" | "profile">;

/** The value of `PIEXIS_PARENT`. The parent checks `clamps`. */
interface Mark {
  readonly address: string;
  readonly pid: number;
  readonly clamps: readonly unknown[];
}

export const isMarked = (env: Env): boolean => env[PARENT] !== undefined || env[PARENT_TOKEN] !== undefined;

export const markOf = (address: string): string =>
  JSON.stringify({ address, pid: process.pid, clamps: [] } satisfies Mark);

export function readMark(env: Env): Mark | undefined {
  try {
    const { address, pid, clamps } = JSON.parse(env[PARENT] ?? "") as Record<string, unknown>;
    const isSound = typeof address === "string" && address.startsWith("/") && typeof pid === "number";
    return isSound && Array.isArray(clamps) ? { address, pid, clamps } : undefined;
  } catch {
    return undefined;
  }
}

/** Makes a subagent's clamp hold for those that it starts. One that shares its parent's process must leave the mark. */
export function passOn(env: Record<string, string | undefined>, clamp: Clamp): void {
  const mark = readMark(env);
  if (mark && mark.pid !== process.pid) env[PARENT] = JSON.stringify({ ...mark, clamps: [...mark.clamps, clamp] });
}
