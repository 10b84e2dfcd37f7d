import type { ToolCall } from "../calls/call.ts";

export interface DenialLimits {
  /** Denials of one and the same call that stop the run. */
  readonly repeat: number;
  /** Denials of any calls that stop the run. */
  readonly total: number;
}

export const MAX_DENIALS = 50;

export interface RecentDenial {
  readonly id: string;
  readonly key: string;
  /** Without its secrets. */
  readonly call: ToolCall;
  readonly reason: string;
  /** Whether the user's approval would let it run. */
  readonly approvable: boolean;
}

export interface Denials {
  /** Counts since the user last spoke. */
  readonly total: number;
  readonly byCall: Readonly<Record<string, number>>;
  readonly stopped: boolean;
  /** Newest last. */
  readonly recent: readonly RecentDenial[];
  /** How many there have been in the session, which numbers them. */
  readonly ever: number;
}

export interface Denied extends Omit<RecentDenial, "id"> {
  /** An outage counts only towards the limit for one call. */
  readonly counts: "both" | "repeat" | "none";
  readonly limits: DenialLimits;
}

export const NO_DENIALS: Denials = { total: 0, byCall: {}, stopped: false, recent: [], ever: 0 };
const MAX_RECENT = 10;

export function checkedLimits(given: Partial<DenialLimits> = {}): DenialLimits {
  const limits = { repeat: given.repeat ?? 3, total: given.total ?? 6 };
  for (const [name, limit] of Object.entries(limits))
    if (!Number.isInteger(limit) || limit < 1 || limit > MAX_DENIALS)
      throw new RangeError(`The ${name} denial limit must be a whole number from 1 to ${MAX_DENIALS}, not ${limit}.`);
  return limits;
}

export function countDenial(denials: Denials, { counts, limits, ...denial }: Denied): Denials {
  if (counts === "none" || denials.stopped) return denials;
  const repeats = (denials.byCall[denial.key] ?? 0) + 1;
  const total = denials.total + (counts === "both" ? 1 : 0);
  const ever = denials.ever + 1;
  const others = denials.recent.filter(({ key }) => key !== denial.key);
  // The user may have been shown the id of an earlier try.
  const id = denials.recent.find(({ key }) => key === denial.key)?.id ?? `d${ever}`;
  return {
    total,
    byCall: { ...denials.byCall, [denial.key]: repeats },
    stopped: repeats >= limits.repeat || total >= limits.total,
    recent: [...others, { id, ...denial }].slice(-MAX_RECENT),
    ever,
  };
}

export const resetCounts = (denials: Denials): Denials => ({ ...denials, total: 0, byCall: {}, stopped: false });
