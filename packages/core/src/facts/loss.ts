import { basename } from "node:path";
import type { Location } from "@piexis/path-policy";
import { isWithin } from "@piexis/shared";
import { stampOf } from "@piexis/shared/disk";
import type { Selection } from "@piexis/shell-analyzer";
import { isWorkplace } from "../paths.ts";
import { carriedTo } from "../state/ledger.ts";
import type { EffectFacts } from "./facts.ts";
import { isUnchanged } from "./stamp.ts";
import { locate, type Lookup } from "./lookup.ts";

interface Taking {
  readonly selection: Selection | undefined;
  /** An overwrite, which loses nothing that the agent has read. */
  readonly replaces?: boolean;
  /** Narrows it to these files. */
  readonly only?: ReadonlySet<string>;
}

/** What would be lost with `target`, given what this session has done. */
export async function lossOf(lookup: Lookup, target: Location, taking: Taking): Promise<EffectFacts> {
  const { disk, ledger, workspace } = lookup;
  if (!isWorkplace(target) && target.kind === "directory") {
    // The level is settled already. What matters still is the work in the workspace, which undo can keep.
    if (taking.selection === undefined || !isWithin(workspace, target.resolved)) return {};
    return lossOf(lookup, locate(lookup, workspace), { selection: {} });
  }
  if (!isWorkplace(target) || target.kind === "missing") return {};

  const inventory = await disk.inventory(target, taking.selection);
  const carried = carriedTo(ledger, target.resolved).filter((path) => stampOf(path) !== undefined);
  const uncommitted = [...new Set([...inventory.unsaved, ...carried])].filter((path) => taking.only?.has(path) ?? true);
  const isExpendable = (path: string) =>
    isUnchanged(ledger.own, path) || (taking.replaces === true && isUnchanged(ledger.seen, path));
  const { expendable = [], unsaved = [] } = Object.groupBy(uncommitted, (path) =>
    isExpendable(path) ? "expendable" : "unsaved",
  );
  // A checkout in scratch is judged by its unsaved files alone, not by its `.git` or its agents' settings.
  const inScratch = target.place === "scratch";
  return {
    taken: {
      files: Math.max(taking.only?.size ?? inventory.files, uncommitted.length),
      unsaved,
      expendable,
      repositories: inScratch || taking.only ? [] : inventory.repositories,
    },
    credentials: inScratch ? [] : inventory.credentials,
    protected: inventory.protected.filter((path) => !inScratch || !basename(path).startsWith(".")),
    problem: inventory.problem,
  };
}
