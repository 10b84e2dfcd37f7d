import { childOf, memoise, valuesOf } from "@piexis/shared";
import { entriesIn, Memory, readSettings, type Watch, watching } from "@piexis/shared/disk";
import { configPath, everyGitConfig, type User } from "./config.ts";
import type { GitIndex } from "./tracked.ts";
import { branchFiles, headFiles, type Repository } from "./repository.ts";

const MAX_REPOSITORIES = 32;
const MAX_FOLDERS = 4000;
const MAX_FILES = 256;
const MAX_OUTPUTS = 128;
/** Git replaces a ref by renaming, which touches its folder. In each folder, so many are watched for an edit by hand too. */
const MAX_WATCHED_REFS = 50;

/** What Git printed, or how it said that it does not know a revision. */
export type Output = Promise<Buffer | Error>;

/** What matters in a folder for staging, whatever Git tracks. `undefined` if a name in it cannot be spelt. */
export type Sifted = { entries: number; folders: string[]; likeSecrets: string[] } | undefined;

/** What is known of a repository while its configuration stays the same. */
export interface WhileConfigured {
  /** The ignore files that lie outside the work tree. */
  readonly ignoreFiles: readonly string[];
  readonly drivers: Memory<Promise<string[]>>;
  readonly ignored: Memory<Promise<boolean>>;
  readonly folders: Memory<Sifted>;
  hasListedUntracked?: true;
}

function watchBelow(folder: string, watch: Watch): void {
  watch(folder);
  for (const [at, entry] of entriesIn(folder).entries()) {
    if (entry.isDirectory()) watchBelow(childOf(folder, entry.name), watch);
    else if (at < MAX_WATCHED_REFS) watch(childOf(folder, entry.name));
  }
}

function memoryOf(user: User, repository: Repository) {
  const { root, gitDir, commonDir } = repository;

  function settings(watch: Watch) {
    branchFiles(repository).forEach(watch);
    return everyGitConfig(user, repository, watch);
  }

  return {
    gitDir,
    commonDir,
    whileConfigured: watching((watch): WhileConfigured => {
      const named = [`${user.configHome}/git/ignore`, ...valuesOf(settings(watch), "core.excludesfile")];
      const ignoreFiles = [`${commonDir}/info/exclude`, ...named.map((value) => configPath(value, root, user))];
      return { ignoreFiles, drivers: new Memory(), ignored: new Memory(), folders: new Memory(MAX_FOLDERS) };
    }),
    /** For each tracked file, whether it is as `HEAD` has it. */
    unchanged: memoise(
      (file) =>
        watching((watch, ask: () => Promise<boolean>) => {
          [file, `${gitDir}/index`, `${gitDir}/HEAD`].forEach(watch);
          const [, branch = "", ...otherStores] = headFiles(repository);
          watch(branch);
          // A branch that has a file of its own is not looked for elsewhere.
          if (!/^[\da-f]+\n$/.test(readSettings(branch))) otherStores.forEach(watch);
          return ask();
        }),
      MAX_FILES,
    ),
    /** Git's answers, while the configuration, the refs and the index all stay the same. */
    whileUnmoved: watching((watch) => {
      settings(watch);
      [gitDir, commonDir, `${gitDir}/index`, `${gitDir}/FETCH_HEAD`, `${gitDir}/logs/HEAD`].forEach(watch);
      ["shallow", "info/grafts", "info/attributes", "logs/refs/stash"].forEach((name) => watch(`${commonDir}/${name}`));
      headFiles(repository).forEach(watch);
      watchBelow(`${commonDir}/refs`, watch);
      // Each worktree has a `HEAD` and refs of its own.
      watchBelow(`${commonDir}/worktrees`, watch);
      return new Memory<Output>(MAX_OUTPUTS);
    }),
  };
}

/** The answers that a policy keeps from one call to the next. */
export class GitMemory {
  readonly indexes = new Memory<Promise<GitIndex>>();
  readonly #user: User;
  readonly #checkouts = memoise((): { known?: ReturnType<typeof memoryOf> } => ({}), MAX_REPOSITORIES);

  constructor(user: User) {
    this.#user = user;
  }

  of(repository: Repository) {
    const checkout = this.#checkouts(repository.root);
    if (checkout.known?.gitDir !== repository.gitDir || checkout.known.commonDir !== repository.commonDir)
      checkout.known = memoryOf(this.#user, repository);
    return checkout.known;
  }
}
