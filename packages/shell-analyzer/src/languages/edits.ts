/** Compares what two versions of a file do. */
import type { Operation } from "./operations.ts";

/** What is merely unknown is not kept, as the rest of the project's code is that too. */
const IGNORED = new Set<Operation["kind"]>(["unknown", "mention", "check"]);
/** These are new as soon as they have lost a condition, such as `if (!DRY_RUN)`. */
const GUARDED = new Set<Operation["kind"]>(["write", "delete", "copy", "move", "command", "danger"]);

/** Where the target is computed, only the way that the call is written tells one from another. */
const keyOf = ({ under: _under, site, ...act }: Operation) => JSON.stringify([act, act.kind === "danger" && site]);

/** What the edited version is recognised to do, and the saved one did not, or did only under a further condition. */
export function newOperations(
  saved: readonly Operation[],
  edited: readonly Operation[],
  spend: (steps: number) => void,
): Operation[] {
  const before = Map.groupBy(saved, keyOf);
  const conditionsOf = ({ kind, under }: Operation) => {
    const keys = [];
    for (let one = GUARDED.has(kind) ? under : undefined; one; one = one.outer) keys.push(one.key());
    spend(keys.length);
    return keys;
  };
  const isOld = (operation: Operation) => {
    const kept = new Set(conditionsOf(operation));
    return before.get(keyOf(operation))?.some((old) => conditionsOf(old).every((key) => kept.has(key)));
  };
  return edited
    .filter((one) => one.kind === "unreadable" || !(IGNORED.has(one.kind) || isOld(one)))
    .map((one) => (one.kind === "import" ? { ...one, names: [] } : one));
}
