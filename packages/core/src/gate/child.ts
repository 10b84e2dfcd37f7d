import { resolve } from "node:path";
import { isWithin } from "../paths.ts";
import { type GateState, initialState, reduce, type StateEvent } from "../state/state.ts";
import { createQueue } from "./queue.ts";
import { type Actor, pathsFor, realPathOf } from "./setting.ts";
import type { ChildOptions } from "./types.ts";

function scopeOf(workspace: string, paths: readonly string[]): string[] {
  return paths.map((path) => {
    const scope = resolve(workspace, path);
    if (!isWithin(scope, workspace)) throw new Error(`The path "${path}" lies outside the workspace.`);
    return scope;
  });
}

/** A worker or subagent. What the user controls it reads from its parent, as that changes. */
export function childOf(
  parent: Actor,
  { workspace, ceiling, name = "subagent", brief, env = parent.env }: ChildOptions,
): Actor {
  const where = { ...parent.where, workspace: realPathOf(workspace) };
  const paths = ceiling.paths && scopeOf(where.workspace, ceiling.paths);
  // In one checkout, what either of them changes counts for both.
  const sharesFiles = where.workspace === parent.where.workspace;
  let own = initialState("dontAsk", "standard");

  function state(): GateState {
    const { mode, profile, roots, intent, quarantine, hasReadUntrusted, revision, ledger } = parent.state();
    const followed = { mode, profile, roots, intent, quarantine, hasReadUntrusted };
    return { ...own, ...followed, revision: revision + own.revision, ledger: sharesFiles ? ledger : own.ledger };
  }

  function dispatch(event: StateEvent): void {
    const isLedger = event.type === "started" || event.type === "finished";
    if (event.type === "quarantine" || (isLedger && sharesFiles)) parent.dispatch(event);
    // A child's own prompt is not the user's word, and resets nothing.
    else if (isLedger || event.type === "denied" || event.type === "refused" || event.type === "reminded")
      own = reduce(own, event);
  }

  return {
    setting: parent.setting,
    where,
    env,
    pending: createQueue(),
    child: { name, brief, ceiling: { ...ceiling, paths }, request: parent.state().intent.request },
    state,
    dispatch,
    paths: pathsFor(parent.setting, where, env, paths !== undefined),
  };
}
