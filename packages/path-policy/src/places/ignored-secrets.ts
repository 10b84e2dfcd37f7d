import { below, holdsSecret, isWithin, memoise, nameOf, parentOf, stepsTo } from "@piexis/shared";
import { Memory, readStart } from "@piexis/shared/disk";
import type { IgnoreRules } from "../git/ignore-rules.ts";
import { MAX_INDEX_BYTES } from "../git/index-file.ts";
import { findRepository } from "../git/repository.ts";
import { isDependencyFolder, isSourceName } from "./credentials.ts";
import { isOutputName } from "./output-folders.ts";

export const IGNORED_SECRET = "an ignored file that holds a secret";

/** How much is read of a file that a call names. Past the total, which a glob may reach, only its start is. */
const MAX_NAMED_BYTES = 4 * 1024 * 1024;
const MAX_NAMED_TOTAL_BYTES = 8 * 1024 * 1024;
/** Settings are small and lie near the top. What a recursive tool meets beyond these limits is taken for data. */
const MAX_PASSING_BYTES = 256 * 1024;
const MAX_PASSING_TOTAL_BYTES = 8 * 1024 * 1024;
const MAX_PASSING_FILES = 1000;
const MAX_SETTINGS_IN_FOLDER = 100;
/** As far as Git looks to tell text from binary. */
const PROBE_BYTES = 8000;

/** What a policy keeps from one call to the next. */
export class SecretMemory {
  readonly indexes = new Memory<Buffer | undefined>(16);
  readonly files = new Memory<{ isSecret: boolean; bytes: number }>(4 * MAX_PASSING_FILES);
}

export function ignoredSecrets(workspace: string, rules: () => IgnoreRules, memory: SecretMemory) {
  let namedBytesLeft = MAX_NAMED_TOTAL_BYTES;
  const repositoryOf = memoise(findRepository);
  const indexIn = memoise((gitDir) => {
    const file = `${gitDir}/index`;
    return memory.indexes.recall(file, [file], () => readStart(file, MAX_INDEX_BYTES));
  });

  /** Spares parsing the index, where a name stands between its length and a NUL. A packed index says no. */
  function isSurelyTracked(gitDir: string, relative: string): boolean {
    const entry = Buffer.from(`\0\0${relative}\0`);
    entry.writeUInt16BE(entry.length - 3);
    return indexIn(gitDir)?.includes(entry) ?? false;
  }

  function scan(file: string, maxBytes: number) {
    return memory.files.recall(`${maxBytes} ${file}`, [file], () => {
      const probe = readStart(file, PROBE_BYTES);
      if (!probe || probe.includes(0)) return { isSecret: false, bytes: 0 };
      const text = ((probe.length < PROBE_BYTES ? probe : readStart(file, maxBytes)) ?? probe).toString("latin1");
      return { isSecret: holdsSecret(text, isSourceName(nameOf(file))), bytes: text.length };
    });
  }

  const isIgnored = (root: string, file: string) =>
    stepsTo(root, file).some((step) => rules().verdict(step, step !== file) === "ignored");

  /** For a file that a call names. Build output is there to be replaced, so it counts only for a read. */
  function has(file: string, forRead: boolean): boolean {
    if (isWithin(file, workspace) && isSurelyTracked(`${workspace}/.git`, below(workspace, file))) return false;
    const repository = repositoryOf(parentOf(file));
    if (!repository) return false;
    const relative = below(repository.root, file);
    const folders = relative.split("/").slice(0, -1);
    if (folders.some((name) => isDependencyFolder(name) || (!forRead && isOutputName(name)))) return false;
    if (isSurelyTracked(repository.gitDir, relative)) return false;
    const { isSecret, bytes } = scan(file, namedBytesLeft > 0 ? MAX_NAMED_BYTES : PROBE_BYTES);
    namedBytesLeft -= bytes;
    return isSecret && isIgnored(repository.root, file);
  }

  /** For the untracked files that a recursive tool meets. */
  function among(files: readonly string[]): string[] {
    const isCrowded = (inFolder: readonly string[]) => Number(inFolder.length > MAX_SETTINGS_IN_FOLDER);
    const depthOf = ([first = ""]: readonly string[]) => first.split("/").length;
    const likeliest = [...Map.groupBy(files, parentOf).values()]
      .toSorted((one, other) => isCrowded(one) - isCrowded(other) || depthOf(one) - depthOf(other))
      .flat()
      .slice(0, MAX_PASSING_FILES);
    let bytesLeft = MAX_PASSING_TOTAL_BYTES;
    return likeliest.filter((file) => {
      if (bytesLeft <= 0) return false;
      const { isSecret, bytes } = scan(file, MAX_PASSING_BYTES);
      bytesLeft -= bytes;
      const repository = isSecret && repositoryOf(parentOf(file));
      return repository && isIgnored(repository.root, file);
    });
  }

  return { has, among };
}

/** A file that was kept out of Git and holds a secret is a credential, whatever its name. Paths are real. */
export type IgnoredSecrets = ReturnType<typeof ignoredSecrets>;
