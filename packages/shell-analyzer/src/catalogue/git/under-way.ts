import type { Call } from "../../specs/spec.ts";
import { noted, stillToCome, treeOf } from "./arrivals.ts";
import { discard } from "./pathspec.ts";
import { change, type Repository } from "./repository.ts";

const REBASING = ["rebase-merge", "rebase-apply/rebasing"];
const MERGING = ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "MERGE_MSG", "sequencer", "rebase-apply"];
const AUTOSTASHES = ["MERGE_AUTOSTASH", "rebase-merge/autostash", "rebase-apply/autostash"];

/** Whether commits have been made since it began. They may hold the conflicts that were resolved on the way. */
function hasCommitted(call: Call, repository: Repository): boolean {
  const differ = (start: string, now: string) => {
    const began = noted(call, repository, start);
    return began !== undefined && began !== noted(call, repository, now);
  };
  const isApplying = Number(noted(call, repository, "rebase-apply/next")) > 1;
  return isApplying || differ("rebase-merge/onto", "HEAD") || differ("sequencer/head", "sequencer/abort-safety");
}

const holdsAny = (call: Call, { own }: Repository, names: readonly string[]): boolean =>
  own !== undefined && names.some((name) => call.disk.kind(`${own}/${name}`));

export const isMerging = (call: Call, repository: Repository): boolean => holdsAny(call, repository, MERGING);

/** What `--abort` and `--skip` throw away. With nothing under way they do nothing. */
function giveUp(call: Call, repository: Repository): void {
  if (!call.has("--abort", "--skip")) return;
  const isRebase = call.subcommands[0] === "rebase";
  // An earlier step may begin to pick several commits though changes are staged, which a merge or rebase refuses.
  const isPick = /^(?:cherry-pick|revert)$/.test(call.subcommands[0] ?? "");
  if (!isPick && !holdsAny(call, repository, isRebase ? REBASING : MERGING)) return;

  const starts = ["rebase-merge/orig-head", "rebase-apply/orig-head", "sequencer/head"];
  const revisions = call.has("--abort")
    ? starts.flatMap((file) => noted(call, repository, file) ?? []).map(treeOf)
    : [];
  // A rebase resets the whole work tree, while the others spare the edits that are not staged.
  discard(call, repository, [], { set: isRebase ? "changed" : "staged", revisions });
  if (call.has("--abort") && hasCommitted(call, repository)) {
    const note = "gives up the commits made so far, with the conflicts that they resolve";
    change(call, repository, { operation: "rewrite", note });
  }
}

/** `--continue`, `--skip`, `--abort` or `--quit`. Says whether the command is one of them. */
export function resume(call: Call, repository: Repository, operation: "merge" | "commit" | "rewrite"): boolean {
  if (!call.has("--continue", "--skip", "--abort", "--quit")) return false;
  const goesOn = call.has("--continue", "--skip");
  change(call, repository, { operation, ...(goesOn && { brings: stillToCome(call, repository) }) });
  giveUp(call, repository);
  const [autostash] = AUTOSTASHES.flatMap((file) => noted(call, repository, file) ?? []);
  if (autostash && !call.has("--quit")) change(call, repository, { operation: "stash", autostash });
  return true;
}
