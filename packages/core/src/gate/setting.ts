import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Standing, Store, Where } from "@piexis/grants";
import { createPathPolicy, localFiles, type PathPolicy } from "@piexis/path-policy";
import type { Queue } from "@piexis/shared";
import type { ChangeEntry, DecisionEntry } from "../audit/log.ts";
import type { ToolCall } from "../calls/call.ts";
import type { Ceiling } from "../facts/facts.ts";
import { DEFAULT_LIMITS, type DenialLimits, MOST_DENIALS } from "../state/denials.ts";
import type { GateState, StateEvent } from "../state/state.ts";
import type { GateOptions, Notice, Outcome } from "./types.ts";

export type Env = NonNullable<GateOptions["env"]>;

/** What a gate shares with its children. */
export interface Setting {
  readonly options: GateOptions;
  readonly piexisHome: string;
  readonly store: Store;
  readonly limits: DenialLimits;
  readonly dialogs: Queue;
  readonly log: (entry: DecisionEntry | ChangeEntry) => void;
  readonly notify: (level: Notice["level"], text: string) => void;
  readonly settled: (call: ToolCall, outcome: Outcome<"allow" | "ask" | "deny">) => void;
}

/** One agent under the gate: the main one, a worker or a subagent. */
export interface Actor {
  readonly setting: Setting;
  readonly where: Where;
  readonly env: Env;
  /** Its calls that need an answer wait here, so that one answer can settle the next call. */
  readonly pending: Queue;
  readonly child?: {
    readonly name: string;
    /** Its `paths` are absolute. */
    readonly ceiling: Ceiling;
    readonly brief: string | undefined;
    /** The user's request in which it was made. */
    readonly request: number;
  };
  readonly state: () => GateState;
  readonly dispatch: (event: StateEvent) => void;
  readonly paths: (standing: Standing, state: GateState) => PathPolicy;
}

export const realPathOf = (path: string): string => localFiles.realPath(resolve(path)) ?? resolve(path);

export const homeOf = (env: Env): string => resolve(env.HOME || homedir());

/** The folder of Piexis's own files. */
export const piexisHomeOf = (env: Env = process.env): string =>
  resolve(env.PIEXIS_HOME?.replace(/^~(?=\/|$)/, homeOf(env)) || join(homeOf(env), ".piexis"));

export function checkedLimits(given: Partial<DenialLimits> = {}): DenialLimits {
  const limits = { repeat: given.repeat ?? DEFAULT_LIMITS.repeat, total: given.total ?? DEFAULT_LIMITS.total };
  for (const [name, limit] of Object.entries(limits))
    if (!Number.isInteger(limit) || limit < 1 || limit > MOST_DENIALS)
      throw new RangeError(`The ${name} denial limit must be a whole number from 1 to ${MOST_DENIALS}, not ${limit}.`);
  return limits;
}

/** The path policy of one actor, made again whenever its roots or reference places change. */
export function pathsFor(
  { options: { host }, piexisHome }: Setting,
  where: Where,
  env: Env,
  confined: boolean,
): Actor["paths"] {
  let last: { inputs: readonly unknown[]; policy: PathPolicy } | undefined;
  return ({ config }, state) => {
    const referencePaths = host?.referencePaths?.();
    const inputs = [config.roots, state.roots, referencePaths];
    if (last === undefined || last.inputs.some((input, index) => input !== inputs[index])) {
      const policy = createPathPolicy({
        workspace: where.workspace,
        home: where.home,
        roots: confined ? [] : [...config.roots, ...state.roots],
        env,
        piexisHome,
        configDirName: host?.configDirName,
        protectedPaths: host?.protectedPaths,
        referencePaths,
      });
      last = { inputs, policy };
    }
    return last.policy;
  };
}
