import { resolve } from "node:path";
import type { Grant } from "@piexis/grants";
import { createQueue, isWithin } from "@piexis/shared";
import { realPath } from "@piexis/shared/disk";
import { changesBetween } from "../audit/changes.ts";
import type { Intent } from "../state/intent.ts";
import { type GateState, initialState, reduce, type StateEvent } from "../state/state.ts";
import { type Agent, pathsFor } from "./agent.ts";
import type { ChildOptions } from "./types.ts";

function scopeOf(workspace: string, paths: readonly string[]): string[] {
  return paths.map((path) => {
    const scope = resolve(workspace, path);
    if (!isWithin(scope, workspace)) throw new Error(`The path "${path}" lies outside the workspace.`);
    return scope;
  });
}

/** Request numbers that a parent never uses. */
const [OWN_REQUEST, TOO_LATE] = [-1, -2];

/** The user's words as a child sees them. What was said after it was made can narrow its authority, and no more. */
function intentOf(atBirth: Intent, ownRequest: string | undefined): (now: Intent) => Intent {
  const request = ownRequest === undefined ? atBirth.request : OWN_REQUEST;
  const known = [...atBirth.statements, ...(ownRequest === undefined ? [] : [{ text: ownRequest, request }])];
  return ({ statements, altered }) => {
    const later = statements.slice(atBirth.statements.length).map((said) => ({ ...said, request: TOO_LATE }));
    return { statements: [...known, ...later], request, altered };
  };
}

/** A worker or subagent. What the user controls it reads from its parent, as that changes. */
export function childOf(
  parent: Agent,
  { workspace, ceiling, name = "subagent", brief, request, env = parent.env, keepsGrants }: ChildOptions,
): Agent {
  const where = { ...parent.where, workspace: realPath(workspace) };
  const paths = ceiling.paths && scopeOf(where.workspace, ceiling.paths);
  // In one checkout, what either of them changes counts for both.
  const sharesFiles = where.workspace === parent.where.workspace;
  const seen = intentOf(parent.state().intent, request);
  let own = initialState("dontAsk", "standard");

  function state(): GateState {
    const { mode, profile, roots, intent, quarantine, hasReadUntrusted, revision, ledger, clearings } = parent.state();
    if (own.clearings !== clearings) own = { ...own, grants: [], clearings };
    const followed = { mode, profile, roots, intent: seen(intent), quarantine, hasReadUntrusted };
    return { ...own, ...followed, revision: revision + own.revision, ledger: sharesFiles ? ledger : own.ledger };
  }

  function changeGrants(event: StateEvent): void {
    const before = state();
    const { grants, grantsEver, revision } = reduce(before, event);
    // The parent has a `g1` too, and an id is typed as one word.
    const prefix = `${name.replace(/\s+/g, "-")}-`;
    const named = (grant: Grant) => (before.grants.includes(grant) ? grant : { ...grant, id: prefix + grant.id });
    own = { ...own, grants: grants.map(named), grantsEver, revision: own.revision + revision - before.revision };
    for (const entry of changesBetween(before, state(), where)) parent.shared.log(entry);
  }

  function dispatch(event: StateEvent): void {
    const isLedger = event.type === "started" || event.type === "finished" || event.type === "made";
    if (event.type === "quarantine" || (isLedger && sharesFiles)) parent.dispatch(event);
    else if (event.type === "granted" || event.type === "revoke") changeGrants(event);
    // A child's own prompt is not the user's word, and resets nothing.
    else if (isLedger || event.type === "denied" || event.type === "refused" || event.type === "reminded")
      own = reduce(own, event);
  }

  return {
    shared: parent.shared,
    where,
    env,
    pending: createQueue(),
    child: { name, brief, ceiling: { ...ceiling, paths }, request: state().intent.request, keepsGrants },
    state,
    dispatch,
    // The parent's environment, since a `TMPDIR` of its own must not make another folder scratch.
    paths: pathsFor(parent.shared, where, parent.env, paths !== undefined),
  };
}
