import { readdirSync } from "node:fs";
import { extname } from "node:path";
import { attempt, below, childOf, isWithin, nameOf, parentOf, stepsTo } from "@piexis/shared";
import { entriesIn, hasEntry, settledStampOf, stampOf } from "@piexis/shared/disk";
import type { Context } from "../context.ts";
import { hasLocalHistory } from "../git/refs.ts";
import { findRepository, headFiles, type Repository, repositoryAt } from "../git/repository.ts";
import { toolFolders } from "../places/output-folders.ts";
import type { Survey, SurveyOptions } from "../types.ts";
import { recall, statusOf } from "./checkout-status.ts";
import { type Project, projectOf } from "./projects.ts";
import { isRegenerable, outputAround } from "./regenerable.ts";
import { searchFolders } from "./shallow-first.ts";
import { valuablesIn } from "./valuables.ts";

/** Each may cost three Git processes. */
const MAX_CHECKOUTS = 16;
/** How many folders of output are searched for what no build made, and how far. */
const MAX_OUTPUTS = 8;
const MAX_OUTPUT_ENTRIES = 300;
const MAX_CLONES_IN_OUTPUT = 3;
/** Among a crowd of files, so few of one extension are no part of it. */
const MAX_OF_ODD_KIND = 50;
const MAX_ODD_FILES = 200;

/** A folder of which Git vouches for nothing, or the untracked `files` of a folder that it knows. */
interface Waiting {
  readonly folder: string;
  readonly project: Project;
  readonly files?: readonly string[];
  /** Set once it has been counted. */
  readonly entries?: number;
}

/** Lists the files at or below a folder that may exist nowhere else, as far as `maxFiles` goes. */
export const survey = (context: Context, top: string, options: SurveyOptions): Promise<Survey> =>
  new Surveyor(context, top, options).run();

const rankOf = (entries: number) => Math.ceil(Math.log2(entries + 1));

class Surveyor {
  readonly #context: Context;
  readonly #top: string;
  readonly #options: SurveyOptions;
  readonly #result: Survey = {
    files: [],
    changed: [],
    tracked: new Map(),
    checkouts: {},
    skipped: {},
    emptyFolders: [],
  };
  /** By how much lies beside and above them, so that a crowded folder cannot take the room of a small one. */
  readonly #waiting: Waiting[][] = [];
  readonly #outputs: (Waiting & { output: string })[] = [];
  #room: number;
  #checkouts = 0;

  constructor(context: Context, top: string, options: SurveyOptions) {
    this.#context = context;
    this.#top = top;
    this.#options = options;
    this.#room = options.maxFiles;
  }

  async run(): Promise<Survey> {
    const repository = findRepository(this.#top);
    if (this.#options.isWork)
      this.#wait(0, { folder: this.#top, project: { root: this.#top, layout: this.#context.layout } });
    else if (repository && !this.#takesWhole(repository.root)) await this.#enter(repository, this.#top, 0);
    else this.#wait(0, { folder: this.#top, project: await projectOf(this.#context, undefined, this.#top) });

    await this.#visitAll();
    const clones = await this.#searchOutputs();
    await Promise.all(clones.slice(0, MAX_CLONES_IN_OUTPUT).map((clone) => this.#enter(clone, clone.root, 0)));
    await this.#visitAll();
    // A tool may fetch these again, so only the work in them counts.
    for (const clone of clones)
      if (clone.root in this.#result.checkouts && !(await this.#hasOwnCommits(clone)))
        delete this.#result.checkouts[clone.root];
    return this.#result;
  }

  async #hasOwnCommits(clone: Repository): Promise<boolean> {
    const stamp = settledStampOf([...headFiles(clone), `${clone.gitDir}/logs/HEAD`]);
    const ask = () => hasLocalHistory(this.#context.git.afresh(), clone);
    return Promise.resolve(recall(this.#options.answers, `commits ${clone.root}`, stamp, ask)).catch(() => false);
  }

  async #visitAll(): Promise<void> {
    for (let rank = 0; rank < this.#waiting.length; rank++)
      while (this.#waiting[rank]?.length) {
        const turn = this.#withoutBulk(this.#waiting[rank]?.splice(0) ?? []);
        await Promise.all(turn.flatMap((waiting) => this.#visit(waiting, rank) ?? []));
      }
  }

  #wait(rank: number, waiting: Waiting): void {
    (this.#waiting[rank] ??= []).push(waiting);
  }

  /** Skips like folders side by side that could never all fit. A few of them would slow each look, to little purpose. */
  #withoutBulk(turn: readonly Waiting[]): Waiting[] {
    return [...Map.groupBy(turn, ({ folder }) => parentOf(folder)).values()].flatMap((peers) => {
      if (peers.reduce((sum, { entries = 0 }) => sum + entries, 0) <= this.#options.maxFiles) return peers;
      for (const peer of peers) if (peer.entries !== undefined) this.#skip(peer, peer.entries);
      return peers.filter(({ entries }) => entries === undefined);
    });
  }

  /** Where Git has listed the files anyway, a crowd of them does not take the few others with it. */
  #skip({ folder, project, files }: Waiting, entries: number): void {
    this.#result.skipped[folder] = files ? this.#glanceAt(folder).count : entries;
    const kinds = Map.groupBy(files ?? [], (path) => (nameOf(path).startsWith(".") ? path : extname(path)));
    const odd = [...kinds.values()].filter(({ length }) => length <= MAX_OF_ODD_KIND).flat();
    this.#list(project, odd.slice(0, MAX_ODD_FILES));
  }

  #list(project: Project, files: readonly string[]): void {
    for (const path of files)
      if (this.#options.isKnown(path) || !isRegenerable(project, path)) this.#result.files.push(path);
  }

  #takesWhole(root: string): boolean {
    const { layout } = this.#context;
    return this.#options.whole === true && isWithin(root, this.#top) && !isWithin(layout.workspace, root);
  }

  #visit(waiting: Waiting, rank: number): Promise<void> | void {
    const { folder, project, files, entries } = waiting;
    if (entries !== undefined) return this.#take(waiting, entries, rank);
    if (files === undefined && this.#setAside(waiting)) return undefined;

    const { count, hasGit } = files ? { count: files.length, hasGit: false } : this.#glanceAt(folder);
    const repository = hasGit && folder !== project.root ? repositoryAt(folder) : undefined;
    if (repository && !this.#takesWhole(folder)) return this.#enter(repository, folder, rank);
    return this.#wait(rank + rankOf(count), { ...waiting, entries: count });
  }

  /** Whether a folder is not to be listed as work. */
  #setAside({ folder, project }: Waiting): boolean {
    const name = nameOf(folder);
    if (folder === this.#options.except || (name === ".git" && !this.#takesWhole(parentOf(folder)))) return true;
    // Where the home folder is the workspace, these hold what programs keep for themselves.
    if (parentOf(folder) === project.layout.home && folder !== this.#top && /^(?:\.|Library$)/.test(name)) return true;
    const output = outputAround(project, folder, true);
    if (output !== undefined && !toolFolders().has(nameOf(output))) this.#outputs.push({ folder, project, output });
    return output !== undefined;
  }

  /** No build makes keys, databases or uploads again. They mostly lie near the top. Gives the clones there. */
  async #searchOutputs(): Promise<Repository[]> {
    const clones: Repository[] = [];
    for (const { folder: top, project, output } of this.#outputs.slice(0, MAX_OUTPUTS))
      await searchFolders([top], MAX_OUTPUT_ENTRIES, (folder, entries) => {
        const clone = entries.some(({ name }) => name === ".git") ? repositoryAt(folder) : undefined;
        if (clone) {
          clones.push(clone);
          return false;
        }
        const isValuable = valuablesIn(project, output, folder);
        for (const entry of entries)
          if (entry.isFile() && isValuable(entry.name)) this.#result.files.push(childOf(folder, entry.name));
        return true;
      });
    return clones;
  }

  #glanceAt(folder: string): { count: number; hasGit: boolean } {
    return recall(this.#options.answers, folder, settledStampOf([folder]), () => {
      const names = attempt(() => readdirSync(folder)) ?? [];
      return { count: names.length, hasGit: names.includes(".git") };
    });
  }

  #take(waiting: Waiting, entries: number, rank: number): void {
    if (entries > this.#room) return this.#skip(waiting, entries);
    const { folder, project, files: given } = waiting;
    this.#room -= entries;
    if (entries === 0) this.#result.emptyFolders.push(folder);
    const files = [...(given ?? [])];
    for (const entry of given ? [] : entriesIn(folder)) {
      const path = childOf(folder, entry.name);
      if (entry.isDirectory()) this.#wait(rank, { folder: path, project });
      else if (entry.isFile() || entry.isSymbolicLink()) files.push(path);
    }
    this.#list(project, files);
  }

  /** Asks Git about a checkout. If it fails, no file there counts as saved. */
  async #enter(repository: Repository, top: string, rank: number): Promise<void> {
    if (++this.#checkouts > MAX_CHECKOUTS) return void (this.#result.skipped[top] = this.#glanceAt(top).count);
    const { layout } = this.#context;
    const { root } = repository;
    const status = await statusOf(this.#context, repository, top, this.#options.answers).catch(() => undefined);
    if (status === undefined) return this.#wait(rank, { folder: top, project: { root: top, layout } });

    const { head, changed, others, unwatched } = status;
    this.#result.checkouts[root] = head;
    const absolute = (relative: string) => childOf(root, relative);
    const project = await this.#projectOf(repository, top, others);
    for (const { path: relative, isInHead } of changed) {
      const path = absolute(relative);
      this.#result.files.push(path);
      this.#result.changed.push(path);
      if (isInHead) this.#result.tracked.set(path, root);
      // Git does not list a folder that has taken the place of a tracked file.
      if (stampOf(path) === undefined && hasEntry(path)) this.#wait(rank, { folder: path, project });
    }
    const loose = others.filter((relative) => !relative.endsWith("/")).map(absolute);
    for (const path of unwatched.map(absolute).filter((one) => isWithin(one, top))) {
      if (stampOf(path) === undefined) this.#wait(rank, { folder: path, project });
      else loose.push(path);
    }
    for (const [folder, files] of Map.groupBy(loose, parentOf)) this.#wait(rank, { folder, project, files });
    for (const relative of others.filter((one) => one.endsWith("/"))) {
      const folder = absolute(relative.slice(0, -1));
      this.#wait(rank, { folder: isWithin(folder, top) ? folder : top, project });
    }
  }

  /** A large index takes long to read. Where Git lists a whole checkout, it goes into just the folders that it tracks. */
  async #projectOf(repository: Repository, top: string, others: readonly string[]): Promise<Project> {
    const { root } = repository;
    if (top !== root) return projectOf(this.#context, repository, top);
    const parents = new Set(others.map((relative) => parentOf(childOf(root, relative.replace(/\/$/, "")))));
    const tracked = new Set([...parents].flatMap((folder) => stepsTo(root, folder).map((step) => below(root, step))));
    const index = {
      filesIn: (folder: string) => (folder === "" || tracked.has(folder) ? new Map<string, never>() : undefined),
      trackingOf: () => undefined,
      foldersWith: () => [],
    };
    return { root, layout: this.#context.layout, git: { index, ignoreRules: this.#context.ignoreRules() } };
  }
}
