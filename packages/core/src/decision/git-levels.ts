import type { Where } from "@piexis/grants";
import { showPath, someOf } from "@piexis/shared";
import type { Action, Push } from "@piexis/shell-analyzer";
import type { EffectFacts, Rewritten } from "../facts/facts.ts";
import { isWorkplace } from "../paths.ts";
import { type Finding, finding, floor, opaque } from "./finding.ts";

type GitAction = Extract<Action, { kind: "git" }>;

const WHY_HELD: Readonly<Record<Exclude<Rewritten, "own"> | "unsure", string>> = {
  pushed: " that a remote has",
  foreign: " that are not all this session's",
  dropped: ", and another step may drop their changes",
  diverged: ", and moves the branch to a commit that is not below them",
  none: ", though it would reach none now",
  unknown: ", and we cannot tell which by then",
  unsure: " in a way that may drop changes",
};

function discardFinding(
  discard: Extract<GitAction, { operation: "discard" }>,
  facts: EffectFacts,
  where: Where,
): Finding {
  if (discard.sweep === "reset-hard") return floor("reset-hard", "throws away all uncommitted changes");
  if (discard.sweep === "clean") return floor("git-clean", "removes untracked files");
  const { location, problem, taken } = facts;
  // Outside the workspace we have not looked at what is unsaved.
  if (discard.path === undefined || location === undefined || problem || !isWorkplace(location))
    return {
      ...floor("discard-unknown", `throws away changes that we cannot list${problem ? `: ${problem}` : ""}`),
      opaque: true,
    };
  const does = `throws away the changes in ${showPath(location.written, where)}`;
  return taken?.unsaved.length ? floor("discard-unsaved", does) : finding("local", does, "project");
}

function changeFinding(change: GitAction, facts: EffectFacts, where: Where): Finding {
  const { note } = change;
  switch (change.operation) {
    case "stage":
      return facts.ignored?.length
        ? finding(
            "consequential",
            `stages what Git was told to ignore: ${someOf(facts.ignored.map((path) => showPath(path, where)))}`,
          )
        : finding("local", note ?? "changes what is staged", "project");
    case "maintain":
      return finding("local", note ?? (change.addsWorktree ? "adds a worktree" : "does Git's housekeeping"), "project");
    case "commit":
      return finding("local", note ?? "makes a commit", "commit");
    case "branch":
      return finding("local", note ?? "changes branches or tags", "commit");
    case "stash":
      return facts.stashEntry?.isOwn === false
        ? finding("consequential", "brings back a stash entry that this session did not make", "commit")
        : finding("local", note ?? "uses the stash", "commit");
    case "merge":
      return finding("local", note ?? "brings in commits", "commit");
    case "discard":
      return discardFinding(change, facts, where);
    case "drop-ref":
      return facts.isOnlyRef === false
        ? finding("local", `drops ${change.ref}, whose commits other refs keep`, "commit")
        : finding(
            "consequential",
            `drops ${change.ref ?? "a ref"}, which may be the only ref to its commits`,
            "rewrite",
          );
    case "rewrite":
      if (facts.rewritten === "own")
        return finding("local", "rewrites only this session's commits, which no remote has", "rewrite");
      return finding("consequential", note ?? `rewrites commits${WHY_HELD[facts.rewritten ?? "unsure"]}`, "rewrite");
    case "drop-stash":
      return floor("drop-stash", "drops stashed work");
    case "filter-history":
      return floor("filter-history", note ?? "filters the history", "rewrite");
    case "expire-reflog":
      return floor("expire-reflog", note ?? "expires the reflog or prunes lost commits", "rewrite");
  }
}

export function gitFinding(change: GitAction, facts: EffectFacts, where: Where): Finding {
  const found = changeFinding(change, facts, where);
  const { location, problem, taken } = facts;
  if (found.level === "floor") return found;
  if (taken?.unsaved.length) return floor("discard-unsaved", "overwrites files that stand in Git's way");
  if (problem) return opaque(`${found.does}, and we cannot tell what that takes: ${problem}`);
  if (location === undefined) return opaque(`${found.does}, in a repository that is computed`);
  if (facts.onlyStaged) {
    const files = someOf(facts.onlyStaged.map((path) => showPath(path, where)));
    const does = `${found.does}, and drops staged lines that exist nowhere else: ${files}`;
    return finding("consequential", does, ...found.activities.filter((activity) => activity === "rewrite"));
  }
  if (isWorkplace(location)) return found;
  const does = `${found.does} in ${showPath(location.resolved, where)}, outside the workspace`;
  return finding("consequential", does, ...found.activities, "outside-write");
}

export function pushFinding(push: Push, { branches }: EffectFacts, to: string): Finding {
  if (push.mirror) return floor("mirror-push", `mirrors the repository${to}`, "network", "rewrite");
  if (push.deletes) return floor("delete-push", "deletes refs on the remote", "network", "rewrite");
  if (push.force === "none") return finding("consequential", `pushes commits${to}`, "network");
  const current = branches?.current;
  const isOwnBranch =
    current !== undefined &&
    !branches?.defaults.includes(current) &&
    push.branches?.every((branch) => branch === "HEAD" || branch === current);
  return push.force === "lease" && isOwnBranch
    ? finding("consequential", `force-pushes ${current} with a lease${to}`, "network", "rewrite")
    : floor("force-push", `force-pushes${to}`, "network", "rewrite");
}
