import { existsSync, readFileSync } from "node:fs";
import {
  type ExtensionContext,
  type FileEntry,
  parseSessionEntries,
  type SessionStartEvent,
} from "@earendil-works/pi-coding-agent";
import type { GateState, Mode } from "@piexis/core";
import type { Launch } from "./flags.ts";
import { CYCLE } from "./modes.ts";

/** The types of our entries in a session file. */
export const ENTRY = {
  state: "piexis-state",
  provenance: "piexis-provenance",
  answer: "piexis-answer",
  event: "piexis-event",
  notice: "piexis-notice",
  blocked: "piexis-blocked",
} as const;

/** The message by which Piexis tells the agent that the user has approved a call. */
export const RETRY_MESSAGE = "piexis-retry";

/** The same for a plan. */
export const PLAN_MESSAGE = "piexis-plan";

type Ledger = Omit<GateState["ledger"], "pending">;

/** The type sees to it that each part of the ledger is here, and so outlives the process. */
const EMPTY: Required<Ledger> = {
  changed: {},
  own: {},
  seen: {},
  authored: {},
  edited: {},
  carried: [],
  stashes: [],
  processes: {},
  commits: {},
  worktrees: {},
  built: {},
};
export const LEDGER_PARTS = Object.keys(EMPTY) as (keyof Ledger)[];
export const isList = (part: unknown): part is readonly string[] => Array.isArray(part);

/** What outlives the process. Grants and approvals never do: `grantCount` only says how many have ended with it. */
export type Saved = Partial<Pick<GateState, "mode" | "profile">> &
  Pick<GateState, "roots" | "quarantine" | "hasReadUntrusted"> & {
    readonly ledger: Ledger;
    readonly grantCount: number;
  };

/** One entry: what has changed since the one before. A lifted quarantine is `null`, since JSON has no `undefined`. */
export type Delta = Partial<Omit<Saved, "quarantine" | "ledger"> & Ledger & { quarantine: string | null }>;

/** Takes the entries of every branch: going back in a conversation unreads no page and restores no file. */
export function savedIn(entries: readonly FileEntry[]): Saved {
  const deltas = entries.flatMap((entry) =>
    entry.type === "custom" && entry.customType === ENTRY.state && entry.data ? [entry.data as Delta] : [],
  );
  const last = <Key extends keyof Delta>(key: Key) => deltas.findLast((delta) => delta[key] !== undefined)?.[key];
  function merged(name: keyof Ledger) {
    const parts = deltas.map((delta) => delta[name] ?? EMPTY[name]);
    return isList(EMPTY[name]) ? parts.flat() : Object.fromEntries(parts.flatMap((part) => Object.entries(part)));
  }
  return {
    mode: last("mode"),
    profile: last("profile"),
    grantCount: last("grantCount") ?? 0,
    roots: last("roots") ?? [],
    quarantine: last("quarantine") ?? undefined,
    hasReadUntrusted: last("hasReadUntrusted") ?? false,
    ledger: { ...EMPTY, ...Object.fromEntries(LEDGER_PARTS.map((name) => [name, merged(name)])) },
  };
}

/** Where a session starts. A mode or profile that is not set comes from the user's configuration. */
export type Start = Saved & Pick<Launch, "limits">;

export function startOf(event: SessionStartEvent, ctx: ExtensionContext, launch: Launch): Start {
  // A fork is given one branch up to one point, but the disk is as the whole of the old session left it.
  const origin = event.reason === "fork" ? event.previousSessionFile : undefined;
  const saved = savedIn(
    origin && existsSync(origin) ? parseSessionEntries(readFileSync(origin, "utf8")) : ctx.sessionManager.getEntries(),
  );
  const mode = CYCLE.find((restorable: Mode) => restorable === saved.mode);
  // Flags outlive the launch, and must not undo what the user has chosen since.
  const [first, second] = event.reason === "startup" ? [launch, { ...saved, mode }] : [{ ...saved, mode }, launch];
  return { ...saved, mode: first.mode ?? second.mode, profile: first.profile ?? second.profile, limits: launch.limits };
}
