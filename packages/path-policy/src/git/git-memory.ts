import { childOf, memoise, valuesOf } from "@piexis/shared";
import { entriesIn, Memory, type Watch, watching } from "@piexis/shared/disk";
import { configPath, everyGitConfig, type User } from "./config.ts";
import type { GitIndex } from "./tracked.ts";
import { headFiles, type Repository } from "./repository.ts";

const MAX_REPOSITORIES = 32;
const MAX_FOLDERS = 4000;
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
    // An include can depend on the branch.
    watch(`${gitDir}/HEAD`);
    return everyGitConfig(user, repository, watch);
  }

  return {
    whileConfigured: watching((watch): WhileConfigured => {
      const named = [`${user.configHome}/git/ignore`, ...valuesOf(settings(watch), "core.excludesfile")];
      const ignoreFiles = [`${commonDir}/info/exclude`, ...named.map((value) => configPath(value, root, user))];
      return { ignoreFiles, drivers: new Memory(), ignored: new Memory(), folders: new Memory(MAX_FOLDERS) };
    }),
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
  readonly unchanged = new Memory<Promise<boolean>>();
  readonly #user: User;
  readonly #repositories = memoise((): { memory?: ReturnType<typeof memoryOf> } => ({}), MAX_REPOSITORIES);

  constructor(user: User) {
    this.#user = user;
  }

  of(repository: Repository) {
    const { root, gitDir, commonDir } = repository;
    return (this.#repositories([root, gitDir, commonDir].join("\0")).memory ??= memoryOf(this.#user, repository));
  }
}
