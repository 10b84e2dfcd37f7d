import type { Standing, Store, Where } from "@piexis/grants";
import { createPathPolicy, type Environment, type PathPolicy } from "@piexis/path-policy";
import type { Queue } from "@piexis/shared";
import type { Entry } from "../audit/entries.ts";
import type { ToolCall } from "../calls/call.ts";
import type { Ceiling } from "../facts/facts.ts";
import type { DenialLimits } from "../state/denials.ts";
import type { GateState, StateEvent } from "../state/state.ts";
import { presentWorktrees } from "../state/worktrees.ts";
import type { AnyOutcome, GateOptions, Notice } from "./types.ts";
import type { Unfinished } from "./unfinished.ts";

/** What a gate shares with its children. */
export interface Shared {
  readonly options: GateOptions;
  readonly piexisHome: string;
  readonly store: Store;
  readonly limits: DenialLimits;
  readonly dialogs: Queue;
  /** Checkpoints are made and looked at one at a time, so each finds the last result accounted for. */
  readonly undo: { readonly session: string; readonly inTurn: Queue; hasWarned: boolean };
  readonly unfinished: Unfinished;
  /** The recent denials' calls by their keys, with the secrets that the state leaves out. */
  readonly deniedCalls: Map<string, ToolCall>;
  readonly log: (entry: Entry) => void;
  readonly notify: (level: Notice["level"], text: string) => void;
  readonly settled: (call: ToolCall, outcome: AnyOutcome) => void;
}

/** One agent under the gate: the main one, a worker or a subagent. */
export interface Agent {
  readonly shared: Shared;
  readonly where: Where;
  readonly env: Environment;
  /** Its calls that need an answer wait here, so that one answer can settle the next call. */
  readonly pending: Queue;
  readonly child?: {
    readonly name: string;
    /** Its `paths` are absolute. */
    readonly ceiling: Ceiling;
    readonly brief: string | undefined;
    /** The user's request in which it was made. */
    readonly request: number;
    /** Whether its dialogs offer narrow grants "for this task". Its `dispatch` must then keep them. */
    readonly keepsGrants?: boolean;
  };
  readonly state: () => GateState;
  readonly dispatch: (event: StateEvent) => void;
  readonly paths: (standing: Standing, state: GateState, furtherRoot?: string) => PathPolicy;
}

/** The path policy of one agent, made again whenever its roots or reference places change. */
export function pathsFor(
  { options: { host }, piexisHome }: Shared,
  where: Where,
  env: Environment,
  confined: boolean,
): Agent["paths"] {
  let last: { inputs: readonly unknown[]; policy: PathPolicy } | undefined;
  return ({ config }, state, furtherRoot) => {
    const referencePaths = host?.referencePaths?.();
    const worktrees = presentWorktrees(state.ledger);
    const inputs = [config.roots, state.roots, referencePaths, worktrees.join("\0")];
    if (!furtherRoot && last?.inputs.every((input, index) => input === inputs[index])) return last.policy;
    const policy = createPathPolicy({
      workspace: where.workspace,
      home: where.home,
      roots: confined ? [] : [...config.roots, ...state.roots, ...(furtherRoot ? [furtherRoot] : []), ...worktrees],
      env,
      piexisHome,
      configDirName: host?.configDirName,
      protectedPaths: host?.protectedPaths,
      referencePaths,
    });
    // A policy for one call must not replace the usual one, with all that it remembers.
    if (!furtherRoot) last = { inputs, policy };
    return policy;
  };
}
