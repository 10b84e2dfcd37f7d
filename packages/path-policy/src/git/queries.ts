import { below, childOf, folderOf, isGarbled, isWithin, memoise, perObject, stepsTo } from "@piexis/shared";
import type { GitMemory, Output, WhileConfigured } from "./git-memory.ts";
import { readIndex } from "./index-file.ts";
import { dependsOnTime, mayBeNoRange, mayHoldId } from "./revisions.ts";
import type { GitIndex } from "./tracked.ts";
import { driversAt, fieldsOf, runKnowing } from "./run.ts";
import type { Repository } from "./repository.ts";
import type { Environment, GitSet } from "../types.ts";

const DEADLINE_MS = 15_000;
/** How far a log is read. Reading all of it takes seconds in a large repository. */
const RECENT_COMMITS = 50;
const MAX_QUESTIONS = 100;
/** Git is quicker on a few paths than on all. A call that asks about more gets one answer for the whole repository. */
const NARROW_QUESTIONS = 3;
/** The status of more files is not kept: taking their stamps would cost a good part of what asking Git does. */
const MAX_STAMPED_FILES = 300;
const UNKNOWN_REVISION = /bad revision|unknown revision|Invalid (?:revision|symmetric)|no upstream configured/;
const STATUS = ["status", "--porcelain", "-z", "--untracked-files=no", "--no-renames", "--ignore-submodules=all"];

export type History = Extract<GitSet, { kind: "history" }>;

/** Whether a query compares with the files on the disk, and not one commit with another. */
export function readsWorkTree({ query, revisions }: History): boolean {
  return query === "diff" && revisions.length < 2 && !/\.\.|\^[!@-]/.test(revisions[0] ?? "");
}

/** One line of `ls-tree`, of `ls-files --stage` or of a raw diff. */
export interface GitRecord {
  /** The modes and ids, apart by spaces. */
  readonly about: string;
  readonly path: string;
}

/** The questions that one call puts to Git. Paths go in absolute, and come out relative to the top level. */
export class GitQueries {
  /** By checkout, where a caller has proof that its configuration is as it was when Git named them. */
  readonly drivers = new Map<string, readonly string[]>();
  readonly #env: Environment;
  readonly #memory: GitMemory;
  readonly #indexes = new Map<string, Promise<GitIndex>>();
  readonly #answers = memoise((): { output?: Promise<Buffer> } => ({}));
  readonly #listings = memoise((): Listing => ({ paths: new Set() }));
  readonly #asked = memoise(() => ({ questions: 0 }));
  #deadline: number | undefined;
  #hasAskedStatus = false;

  constructor(env: Environment, memory: GitMemory) {
    this.#env = env;
    this.#memory = memory;
  }

  /** The same with none of this call's answers, for one that must be no older than a stamp. */
  afresh(): GitQueries {
    const queries = new GitQueries(this.#env, this.#memory);
    queries.#deadline = this.#deadline;
    return queries;
  }

  /** Each question is put once, and not even that if an earlier call's answer still holds. */
  run(repository: Repository, args: readonly string[]): Promise<Buffer> {
    return (this.#answers(keyOf(repository, args)).output ??= this.#recall(repository, args));
  }

  async #recall(repository: Repository, args: readonly string[]): Promise<Buffer> {
    const files = await this.#filesBehind(repository, args);
    if (files === undefined) return this.#runAfresh(repository, args);
    const ask = (): Output =>
      this.#runAfresh(repository, args).catch((error: Error) => {
        if (UNKNOWN_REVISION.test(error.message) && !args.some(mayHoldId)) return error;
        throw error;
      });
    const output = await this.#memory.of(repository).whileUnmoved().recall(args.join("\0"), files, ask);
    if (output instanceof Error) throw output;
    return output;
  }

  /** What a question reads besides the refs, the index and the configuration. `undefined` if that cannot be listed. */
  async #filesBehind(repository: Repository, args: readonly string[]): Promise<string[] | undefined> {
    if (readsOnlyHistory(args)) return args.some(dependsOnTime) ? undefined : [];
    const [command, [scope = ""]] = [args.slice(0, STATUS.length + 1), args.slice(STATUS.length + 1)];
    if (command.join("\0") !== [...STATUS, "--"].join("\0")) return undefined;
    return behindStatus(repository, await this.index(repository), scope);
  }

  whileConfigured(repository: Repository): WhileConfigured {
    return this.#memory.of(repository).whileConfigured();
  }

  async lines(repository: Repository, args: readonly string[]): Promise<string[]> {
    return (await this.run(repository, args)).toString().split("\n").filter(Boolean);
  }

  /** For an answer that is kept, which must be no older than its stamp. */
  async #runAfresh(repository: Repository, args: readonly string[]): Promise<Buffer> {
    const { root } = repository;
    if (++this.#asked(root).questions > MAX_QUESTIONS)
      throw new Error(`the call goes past the limit of ${MAX_QUESTIONS} questions to Git`);
    // The work tree is named, as `core.worktree` could point Git at other files than those being judged.
    const globals = ["--literal-pathspecs", `--work-tree=${root}`];
    // A Git that hangs, as on a FIFO, would hang for each further question too.
    this.#deadline ??= performance.now() + DEADLINE_MS;
    const timeoutMs = Math.max(1, Math.ceil(this.#deadline - performance.now()));
    const drivers = () => this.drivers.get(root) ?? this.askDrivers(repository, timeoutMs);
    return runKnowing(drivers, root, [...globals, ...args], { env: this.#env, timeoutMs });
  }

  askDrivers(repository: Repository, timeoutMs = DEADLINE_MS): Promise<string[]> {
    const ask = () => driversAt(repository.root, { env: this.#env, timeoutMs });
    return this.whileConfigured(repository).drivers.recall("", [], ask);
  }

  index(repository: Repository): Promise<GitIndex> {
    const file = `${repository.gitDir}/index`;
    const index =
      this.#indexes.get(file) ??
      this.#memory.indexes.recall(file, [file], () =>
        readIndex(repository, (args) => this.#runAfresh(repository, args)),
      );
    this.#indexes.set(file, index);
    return index;
  }

  /** The tracked files at or below a path that differ from `HEAD`, each with its two status letters. */
  async changes(repository: Repository, path: string): Promise<Map<string, string>> {
    this.#hasAskedStatus = true;
    const fields = await this.#pooled(repository, STATUS, path, (field) => field.slice(3));
    return new Map(fields.map((field) => [field.slice(3), field.slice(0, 2)]));
  }

  /** The same files, with the commit that they differ from. It is empty before the first one. */
  async statusWithHead(repository: Repository, path: string) {
    const args = [...STATUS, "--porcelain=v2", "--branch", "--no-ahead-behind"];
    const isNarrow = this.#listings(keyOf(repository, args)).paths.add(path).size <= NARROW_QUESTIONS;
    const fields = await this.#list(repository, args, isNarrow ? path : repository.root);
    const head = /^# branch\.oid (\w+)/.exec(fields[0] ?? "")?.[1] ?? "";
    const changed = fields.flatMap((field) => {
      const [, modeInHead, name] = /^(?:1 \S+ \S+ (\d+)(?: \S+){4}|u(?: \S+){9}) (.+)/s.exec(field) ?? [];
      if (name === undefined || !isWithin(childOf(repository.root, name), path)) return [];
      return { path: name, isInHead: modeInHead !== "000000" };
    });
    return { head, changed };
  }

  /** Whether one tracked file is as `HEAD` has it. */
  isUnchanged(repository: Repository, file: string): Promise<boolean> {
    const ask = async () => (await this.changes(repository, file)).size === 0;
    // An answer that this call has had already is older than any stamp, and so must not be kept.
    const paths = this.#hasAskedStatus ? this.#listings(keyOf(repository, STATUS)).paths : undefined;
    if (paths && (paths.size >= NARROW_QUESTIONS || paths.has(file))) return ask();
    return this.#memory.of(repository).unchanged(file)(ask);
  }

  /** A name that ends in `/` stands for a whole folder. */
  untracked(repository: Repository, path: string, withIgnored: boolean): Promise<string[]> {
    const args = ["ls-files", "-z", "--others", withIgnored ? "--directory" : "--exclude-standard"];
    return this.#pooled(repository, args, path, (field) => field);
  }

  /** The ignored files at or below a path. With no path, those of the repository, and a folder stands for all in it. */
  ignored(repository: Repository, path?: string): Promise<string[]> {
    const args = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard"];
    // Git fails if it is asked for folders and for a path deep inside one.
    if (path === undefined) return this.#list(repository, [...args, "--directory"], repository.root);
    return this.#pooled(repository, args, path, (field) => field);
  }

  async records(repository: Repository, args: readonly string[], path: string): Promise<GitRecord[]> {
    return (await this.#pooled(repository, args, path, (field) => recordOf(field).path)).map(recordOf);
  }

  /** The ids that a revision has for the files at or below a path. */
  async tree(repository: Repository, revision: string, path: string): Promise<Map<string, string>> {
    return idsOf(await this.records(repository, ["ls-tree", "-r", "-z", revision], path), 2);
  }

  /** The same for the index. */
  async staged(repository: Repository, path: string): Promise<Map<string, string>> {
    return idsOf(await this.records(repository, ["ls-files", "--stage", "-z"], path), 1);
  }

  /** The same for all the files that go through a filter, unless it is one of these. An untracked one has an empty id. */
  async filtered(repository: Repository, except: readonly string[], untracked: boolean): Promise<Map<string, string>> {
    const pathspecs = ["!filter", ...except.map((name) => `filter=${name}`)].map((test) => `:(exclude,attr:${test})`);
    const which = untracked ? ["--others", "--exclude-standard"] : ["--stage"];
    const fields = fieldsOf(
      await this.run(repository, ["--no-literal-pathspecs", "ls-files", ...which, "-z", ...pathspecs]),
    );
    return untracked ? new Map(fields.map((path) => [path, ""])) : idsOf(fields.map(recordOf), 1);
  }

  /** The files that a query prints from commits and the index. Edits that are not staged are left out. */
  printed(repository: Repository, path: string, history: History): Promise<string[]> {
    const { query, revisions, refs = [] } = history;
    const log = ["log", `--max-count=${RECENT_COMMITS}`, "--format=", "--root", ...refs];
    const plainly = ["--no-renames", "--no-relative"];
    const command = {
      diff: ["diff", ...plainly, ...(readsWorkTree(history) ? ["--cached"] : [])],
      show: [...log, ...plainly, "--no-walk", "--cc"],
      log: [...log, ...plainly],
      tree: ["ls-tree", "-r"],
    }[query];
    const args = [...command, "--name-only", "-z", ...(query === "tree" ? [] : ["--end-of-options"]), ...revisions];
    return this.run(repository, [...args, ...pathspecOf(repository, path)]).then(sameFieldsOf);
  }

  async #list(repository: Repository, args: readonly string[], path: string): Promise<string[]> {
    const output = await this.run(repository, [...args, ...pathspecOf(repository, path)]);
    if (!args.includes("--raw")) return fieldsOf(output);
    // A raw diff has the path in a field of its own.
    return Array.from(output.toString().matchAll(/:([^\0]+)\0([^\0]+)\0/g), ([, about, name]) => `${about}\t${name}`);
  }

  /** Like `#list`, for a listing of which each field is about one path. */
  async #pooled(repository: Repository, args: readonly string[], path: string, pathOf: (field: string) => string) {
    const listing = this.#listings(keyOf(repository, args));
    if (listing.paths.add(path).size <= NARROW_QUESTIONS) return this.#list(repository, args, path);
    listing.whole ??= this.#list(repository, args, repository.root).then((fields) => byScope(fields, pathOf));
    return (await listing.whole)(below(repository.root, path));
  }
}

const keyOf = ({ root }: Repository, args: readonly string[]) => [root, ...args].join("\0");
const pathspecOf = ({ root }: Repository, path: string) => (path === root ? ["--"] : ["--", below(root, path)]);

function recordOf(field: string): GitRecord {
  const tab = field.indexOf("\t");
  return { about: field.slice(0, tab), path: field.slice(tab + 1) };
}

const idsOf = (records: readonly GitRecord[], column: number) =>
  new Map(records.map(({ about, path }) => [path, about.split(" ")[column] ?? ""]));

interface Listing {
  /** All that were asked about. */
  readonly paths: Set<string>;
  whole?: Promise<(scope: string) => string[]>;
}

/** A relative path and the folders above it, up to the top level. */
const scopesOf = (path: string): string[] => (path === "" ? [path] : [path, ...scopesOf(folderOf(path))]);

/** Finds the fields at or below a path, or else the one that names a whole folder above it. */
function byScope(fields: readonly string[], pathOf: (field: string) => string): (scope: string) => string[] {
  const within = memoise((): string[] => []);
  for (const field of fields) for (const scope of scopesOf(pathOf(field))) within(scope).push(field);
  return (scope) => (within(scope).length > 0 ? within(scope) : scopesOf(scope).flatMap((up) => within(`${up}/`)));
}

/** One list for as long as an output is kept, so that what is made of it can be kept too. */
const sameFieldsOf = perObject(fieldsOf);

/** Whether a question is about commits, refs and the index alone. */
function readsOnlyHistory([command = "", ...args]: readonly string[]): boolean {
  if (command === "ls-files") return args[0] === "--stage";
  if (command !== "diff") return /^(?:branch|for-each-ref|log|ls-tree|rev-list)$/.test(command);
  const revisions = args.slice(args.indexOf("--end-of-options") + 1, args.indexOf("--"));
  if (args.includes("--cached")) return true;
  return !readsWorkTree({ kind: "history", query: "diff", revisions }) && !revisions.some(mayBeNoRange);
}

/** The tracked files at or below a path, with the folders that lead to them and their attributes, unless they are many. */
function behindStatus({ root }: Repository, index: GitIndex, scope: string): string[] | undefined {
  const files = index.trackingOf(scope) ? [scope] : [];
  const inner = index.filesIn(scope) ? index.folders.filter((folder) => scope === "" || isWithin(folder, scope)) : [];
  for (const folder of inner) {
    for (const name of index.filesIn(folder)?.keys() ?? []) files.push(folder ? `${folder}/${name}` : name);
    if (files.length + inner.length > MAX_STAMPED_FILES) return undefined;
  }
  if (files.some(isGarbled)) return undefined;
  const absolute = (path: string) => childOf(root, path);
  const folders = [root, ...stepsTo(root, absolute(folderOf(scope))), ...inner.map(absolute)];
  return [...files.map(absolute), ...folders.flatMap((folder) => [folder, childOf(folder, ".gitattributes")])];
}
