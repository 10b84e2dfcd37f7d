import type { ReviewRequest } from "@piexis/classifier";
import { redact } from "../secrets/redact.ts";
import { commitKey } from "../state/ledger.ts";
import type { JudgedCall } from "../gate/judge.ts";

/** The repository that a call commits in or pushes from. A change to a shared system is taken to be about the workspace's. */
function repositoryOf({ effects, lookup }: JudgedCall): string | undefined {
  const pushed = effects.flatMap((effect) => (effect.kind === "send" ? (effect.push ?? []) : []));
  const changed = effects.filter((effect) => effect.kind === "git");
  const [first, ...others] = new Set([...pushed, ...changed].map(({ repository }) => repository));
  if (others.length > 0) return undefined;
  return (
    first ??
    (pushed.length + changed.length === 0 && effects.some(({ kind }) => kind === "remote") ? lookup.cwd : undefined)
  );
}

/** Where the branch stands before the call, for a call that depends on it. */
export async function branchFacts(judged: JudgedCall): Promise<ReviewRequest["findings"]["git"]> {
  const repository = repositoryOf(judged);
  if (repository === undefined) return undefined;
  const { disk, ledger } = judged.lookup;
  const isSessions = ({ id }: { id: string }) => ledger.commits?.[commitKey(id)] !== undefined;
  const [branches, upstream, head] = await Promise.all([
    disk.branches(repository),
    disk.upstream(repository),
    disk.commits(repository, ["HEAD"], { most: 1 }).catch(() => []),
  ]);
  if (branches === undefined || upstream === undefined) return undefined;
  const { current, defaults } = branches;
  const { remotes, tracks, unpushed } = upstream;
  return {
    branchBeforeCall: await redact(current ?? "none, as HEAD is detached"),
    isDefaultBranch: current !== undefined && defaults.includes(current),
    defaultBranches: await Promise.all(defaults.map(redact)),
    tracks: tracks && (await redact(tracks)),
    // An address can hold a login.
    remotes: await Promise.all(remotes.map((remote) => redact(remote.replace(/(?<=\/\/)[^/]*@/, "")))),
    unpushedCommits: unpushed.length,
    unpushedByThisSession: unpushed.filter(isSessions).length,
    isHeadThisSessions: head.some(isSessions),
    unpushedByOtherAuthors: unpushed.filter(({ isUsers }) => !isUsers).length,
  };
}
