import { readdirSync } from "node:fs";
import { localFiles } from "./disk.ts";
import { type GitIndex, readIndex } from "./git-index.ts";
import { fieldsOf, runGit } from "./git.ts";
import { Memory, stampOf } from "./memory.ts";
import { below, childOf } from "./paths.ts";
import { headFiles, type Repository } from "./repository.ts";
import type { Environment, GitSet } from "./types.ts";

const DEADLINE_MS = 10_000;
/** How far a log is read. Reading all of it takes seconds in a large repository. */
const RECENT_COMMITS = 50;

export type History = Extract<GitSet, { kind: "history" }>;

/** Whether a query compares with the files on the disk, and not one commit with another. */
export function readsWorkTree({ query, revisions }: History): boolean {
  return query === "diff" && revisions.length < 2 && !/\.\.|\^[!@-]/.test(revisions[0] ?? "");
}

/** The questions that a policy puts to Git. Paths go in absolute, and come out relative to the top level. */
export class GitQueries {
  readonly #env: Environment;
  readonly #indexes = new Memory<Promise<GitIndex>>();
  readonly #unchanged = new Memory<Promise<boolean>>();
  readonly #printed = new Memory<Promise<string[]>>();

  constructor(env: Environment) {
    this.#env = env;
  }

  run({ root }: Repository, args: readonly string[]): Promise<Buffer> {
    // The work tree is named, as `core.worktree` could point Git at other files than those being judged.
    const globals = ["--literal-pathspecs", `--work-tree=${root}`];
    return runGit(root, [...globals, ...args], { env: this.#env, timeoutMs: DEADLINE_MS });
  }

  index(repository: Repository): Promise<GitIndex> {
    const file = `${repository.gitDir}/index`;
    return this.#indexes.recall(file, stampOf([file]), () =>
      readIndex(repository, (args) => this.run(repository, args)),
    );
  }

  /** The tracked files at or below a path that differ from `HEAD`, each with its two status letters. */
  async changes(repository: Repository, path: string): Promise<Map<string, string>> {
    const flags = ["--porcelain", "-z", "--untracked-files=no", "--no-renames", "--ignore-submodules=all"];
    const fields = await this.#list(repository, ["status", ...flags], path);
    return new Map(fields.map((field) => [field.slice(3), field.slice(0, 2)]));
  }

  /** Whether one tracked file is as `HEAD` has it. */
  isUnchanged(repository: Repository, file: string): Promise<boolean> {
    const stamp = stampOf([file, `${repository.gitDir}/index`, ...headFiles(repository)]);
    return this.#unchanged.recall(file, stamp, async () => (await this.changes(repository, file)).size === 0);
  }

  /** A name that ends in `/` stands for a whole folder. */
  untracked(repository: Repository, path: string, withIgnored: boolean): Promise<string[]> {
    return this.#list(
      repository,
      ["ls-files", "-z", "--others", withIgnored ? "--directory" : "--exclude-standard"],
      path,
    );
  }

  /**
   * The files that a query prints from commits and the index, remembered until a ref or the index changes. Edits that
   * are not staged are left out.
   */
  printed(repository: Repository, path: string, history: History): Promise<string[]> {
    const { gitDir, commonDir } = repository;
    // Git replaces a ref or the index by renaming, which touches the folder that holds it.
    const folders = [gitDir, commonDir, ...foldersFrom(`${commonDir}/refs`)];
    const stamp = stampOf([...folders, `${gitDir}/FETCH_HEAD`, ...headFiles(repository)]);
    return this.#printed.recall(JSON.stringify([path, history]), stamp, () =>
      this.#askPrinted(repository, path, history),
    );
  }

  #askPrinted(repository: Repository, path: string, history: History): Promise<string[]> {
    const { query, revisions } = history;
    const log = ["log", `--max-count=${RECENT_COMMITS}`, "--format=", "--root"];
    const command = {
      diff: readsWorkTree(history) ? ["diff", "--cached"] : ["diff"],
      show: [...log, "--no-walk", "--cc"],
      log,
    }[query];
    const args = [...command, "--name-only", "-z", "--no-renames", "--no-relative", "--end-of-options", ...revisions];
    return this.#list(repository, args, path);
  }

  async #list(repository: Repository, args: readonly string[], path: string): Promise<string[]> {
    const pathspec = path === repository.root ? [] : [below(repository.root, path)];
    return fieldsOf(await this.run(repository, [...args, "--", ...pathspec]));
  }
}

function foldersFrom(folder: string): string[] {
  if (localFiles.kind(folder) !== "directory") return [folder];
  const children = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return [folder, ...children.flatMap(({ name }) => foldersFrom(childOf(folder, name)))];
}
