import { dirname, join } from "node:path";
import { messageOf } from "@piexis/shared";
import { codeOf, hasEntry, type Watch, watching } from "@piexis/shared/disk";
import { fs, readBytes } from "./files.ts";

export type Layout = Readonly<ReturnType<typeof layoutOf>>;

/** Each file's bytes, or why they cannot be had, by path. A missing file has no entry. */
export type Sources = ReadonlyMap<string, Buffer | string>;

const MAX_FILE_BYTES = 4 * 2 ** 20;

export function layoutOf(piexisHome: string, repositoryFolder: string) {
  return {
    rules: join(piexisHome, "rules.jsonl"),
    learned: join(piexisHome, "learned.jsonl"),
    config: join(piexisHome, "config.json"),
    confirmations: join(piexisHome, "confirmations.jsonl"),
    profiles: join(piexisHome, "profiles"),
    repositoryRules: join(repositoryFolder, "piexis-rules.jsonl"),
    repositoryModels: join(repositoryFolder, "permission-modes.json"),
  };
}

function readSources({ profiles, ...files }: Layout, watch: Watch): Sources {
  // Making a file changes its folder, so one that is missing need not be watched.
  [dirname(files.rules), dirname(files.repositoryRules)].forEach(watch);
  const sources = new Map<string, Buffer | string>();
  // A link to nothing is a failure, since the file that it stood for may have held a deny.
  function ifPresent(path: string, read: () => void): void {
    try {
      if (!fs.lstatSync(path, { throwIfNoEntry: false })) return;
      watch(path);
      read();
    } catch (error) {
      if (codeOf(error) !== "ENOTDIR" || hasEntry(path)) sources.set(path, `It cannot be read: ${messageOf(error)}.`);
    }
  }
  const paths = Object.values(files);
  ifPresent(profiles, () => {
    for (const name of fs.readdirSync(profiles)) if (/^[^.].*\.json$/.test(name)) paths.push(join(profiles, name));
  });
  for (const path of paths) ifPresent(path, () => sources.set(path, readBytes(path, MAX_FILE_BYTES)));
  return sources;
}

function areSame(a: Sources, b: Sources): boolean {
  const isSame = (x: Buffer | string, y: Buffer | string | undefined) =>
    typeof x === "object" && typeof y === "object" ? x.equals(y) : x === y;
  return a.size === b.size && [...a].every(([path, source]) => isSame(source, b.get(path)));
}

/** Gives a function that returns the files as they are now: the same object for as long as they say the same. */
export function watchSources(layout: Layout): () => Sources {
  let last: Sources = new Map();
  return watching(
    (watch) => {
      const sources = readSources(layout, watch);
      return areSame(sources, last) ? last : (last = sources);
    },
    // A failure can pass with no change to the file.
    (sources) => [...sources.values()].every((source) => typeof source !== "string"),
  );
}
