import { isWithin } from "@piexis/shared";
import { localFiles, realPath } from "@piexis/shared/disk";
import type { CallEffect } from "../calls/call.ts";
import { lastingStampOf, spansSince } from "../facts/stamp.ts";
import type { Made } from "../state/ledger.ts";
import type { Result } from "./after.ts";
import type { Site } from "./checkpoint.ts";
import { committedBytes } from "./git.ts";
import { wordOn } from "./reach.ts";
import { textAt, textOf } from "./weigh.ts";
import { differsOnlyInLayout } from "./worth.ts";

const MAX_FORMATTED = 500;

/** The saved files that a formatter has only laid out anew. Whoever did that, a commit has all that they say. */
async function formatted({ env }: Site, { checkpoint, differences }: Result): Promise<Made["own"]> {
  const saved = differences.flatMap(({ path, before, left }) =>
    checkpoint.announced.formats && left && before && "commit" in before ? { path, ...before } : [],
  );
  const own: Record<string, string> = {};
  for (const group of Map.groupBy(saved.slice(0, MAX_FORMATTED), ({ repository }) => repository).values()) {
    const paths = group.map(({ path }) => path);
    for (const [path, bytes] of group[0] ? await committedBytes(env, group[0], paths) : []) {
      const [stamp, before, after] = [lastingStampOf(path), textOf(bytes), textAt(path)];
      if (stamp && before && after && differsOnlyInLayout(before, after)) own[path] = stamp;
    }
  }
  return Object.keys(own).length > 0 ? own : undefined;
}

/** The output folders that a build has emptied and filled, each with the time that this took. */
async function built(site: Site, result: Result, effectsNow: () => Promise<readonly CallEffect[]>) {
  const { checkpoint, differences, newFolders } = result;
  const { announced, time } = checkpoint;
  const written = [...differences.flatMap(({ path, left }) => (left ? path : [])), ...newFolders];
  // Or a file of the user's could be among those that it wrote.
  const touchesWork = differences.some(
    ({ path, was }) => was && !was.isSaved && (!was.part || was.part.users) && wordOn(announced, path) !== "takes",
  );
  const isPlain = announced.runsCode && !announced.stashes && announced.moves.length === 0 && !touchesWork;
  if (!isPlain || written.length === 0) return undefined;
  // A tool is known to empty only a folder that is there, so after a first build the call says more than before it.
  const folders = (await effectsNow())
    .flatMap((effect) => (effect.kind === "delete" && effect.path && isWhole(effect) ? realPath(effect.path) : []))
    .filter((folder) => localFiles.kind(folder) === "directory" && !isWithin(site.paths.workspace, folder))
    .filter((folder) => written.some((path) => isWithin(path, folder)));
  return folders.length > 0 ? spansSince(Date.parse(time), folders) : undefined;
}

const isWhole = ({ recursive, movedTo }: Extract<CallEffect, { kind: "delete" }>) =>
  recursive !== undefined && recursive.include === undefined && movedTo === undefined;

/** The files that are the agent's own after a call, though it did not name them. */
export async function madeBy(site: Site, result: Result, effectsNow: () => Promise<readonly CallEffect[]>) {
  const made: Made = { own: await formatted(site, result), built: await built(site, result, effectsNow) };
  return made.own || made.built ? made : undefined;
}
