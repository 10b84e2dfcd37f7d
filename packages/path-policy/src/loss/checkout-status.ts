// What a survey needs from Git. An answer is used again while all that Git would look at keeps its stamp.
import { attempt, childOf, isGarbled, lazy } from "@piexis/shared";
import { hasEntry, isYoung, settledStampOf } from "@piexis/shared/disk";
import type { Context } from "../context.ts";
import { everyGitConfig } from "../git/config.ts";
import { branchFiles, headFiles, type Repository } from "../git/repository.ts";
import type { SurveyOptions } from "../types.ts";
import { behindLossyFilters } from "./uncommitted.ts";

const fs = process.getBuiltinModule("node:fs");

/** Git looks at more files than this faster than we do, though it has to be started. */
const MAX_STAMPED_FILES = 5000;
const QUIETLY = { throwIfNoEntry: false } as const;

type Answers = SurveyOptions["answers"];

/** The stamp must be taken before `ask` reads anything. */
export function recall<T>(answers: Answers, key: string, stamp: string | undefined, ask: () => T): T {
  const known = answers.get(key);
  if (known && known.stamp === stamp) return known.value as T;
  const value = ask();
  const keep = (settled: unknown) => stamp !== undefined && answers.set(key, { stamp, value: settled });
  if (value instanceof Promise) value.then(keep, () => {});
  else keep(value);
  return value;
}

/** As `settledStampOf`, but short and quick for many paths, and of links themselves. */
function stampOfAll(root: string, relatives: readonly string[] | undefined): string | undefined {
  if (relatives === undefined) return undefined;
  return attempt(() => {
    const numbers = new Float64Array(4 * relatives.length);
    let at = 0;
    for (const relative of relatives) {
      const stats = fs.lstatSync(childOf(root, relative), QUIETLY);
      if (stats && isYoung(Math.floor(stats.ctimeMs))) return undefined;
      numbers[at++] = stats?.ino ?? 0;
      numbers[at++] = stats?.size ?? 0;
      numbers[at++] = stats?.mtimeMs ?? 0;
      numbers[at++] = stats?.ctimeMs ?? 0;
    }
    return process.getBuiltinModule("node:crypto").hash("sha256", new Uint8Array(numbers.buffer));
  });
}

const joined = (...stamps: (string | undefined)[]) => (stamps.includes(undefined) ? undefined : stamps.join(" "));

async function trackedIn(context: Context, repository: Repository) {
  const index = await context.git.index(repository);
  const filtered = await behindLossyFilters(context, repository);
  const isPresent = (path: string) => hasEntry(childOf(repository.root, path));
  const { present = [], absent } = Object.groupBy([...index.unwatched, ...filtered.keys()], (path) =>
    isPresent(path) ? "present" : "absent",
  );
  const ifLegible = (paths: string[]) => (paths.some(isGarbled) ? undefined : paths);
  return {
    /** The submodules, and the tracked files of which Git's status does not tell the truth. */
    unwatched: [...index.submodules, ...present],
    /** Whether more such files could come with no change to the index. A sparse checkout has too many to keep. */
    lacksSome: absent !== undefined,
    /** These two are left out where their stamps cannot stand in for Git. */
    files: index.size <= MAX_STAMPED_FILES ? ifLegible(index.paths) : undefined,
    folders: ifLegible(index.folders),
  };
}

/** What has changed at or below `top`, and what is untracked there. Paths are from the top level. Rejects if Git fails. */
export async function statusOf(shared: Context, repository: Repository, top: string, answers: Answers) {
  const { root, gitDir, commonDir } = repository;
  const isWhole = top === root;
  // What is kept must be no older than its stamp.
  const git = isWhole ? shared.git.afresh() : shared.git;
  const kept = <T>(what: string, stamp: string | undefined, ask: () => T) =>
    recall(answers, `${what} ${root}`, stamp, ask);

  const settingsFiles = branchFiles(repository);
  everyGitConfig(shared.layout, repository, (file) => void settingsFiles.push(file));
  const settings = settledStampOf(settingsFiles);
  const index = joined(settings, settledStampOf([`${gitDir}/index`]));
  // The index comes first, since Git would hang on a FIFO in its place.
  const askTracked = () => trackedIn({ ...shared, git: shared.git.afresh() }, repository);
  const tracked = await kept("tracked", index, askTracked);
  const { files, folders } = tracked;

  async function askStatus() {
    if (settings !== undefined)
      git.drivers.set(root, await kept("drivers", settings, () => git.askDrivers(repository)));
    return git.statusWithHead(repository, top);
  }
  // A file comes or goes only with a change to its folder.
  const ofFolders = lazy(() => (isWhole ? index && joined(index, stampOfAll(root, folders)) : undefined));
  const ofHead = () =>
    settledStampOf([...headFiles(repository), `${gitDir}/logs/HEAD`, `${commonDir}/info/attributes`]);
  const ofFiles = files && ofFolders() && joined(ofFolders(), ofHead(), stampOfAll(root, files));
  const [status, others] = await Promise.all([
    kept("status", ofFiles, askStatus),
    // So that Git is at work while the folders are looked at.
    new Promise((resolve) => setImmediate(resolve)).then(() =>
      kept("untracked", ofFolders(), () => git.untracked(repository, top, true)),
    ),
  ]);
  const unwatched = tracked.lacksSome
    ? await kept("unwatched", ofFolders(), async () => (await askTracked()).unwatched)
    : tracked.unwatched;
  return { ...status, others, unwatched };
}
