import type { Arrival, GitSet, Selection } from "@piexis/shared";

export type { Arrival, GitSet, Selection };

export type Environment = Readonly<Record<string, string | undefined>>;

export interface PolicyOptions {
  workspace: string;
  /** Further workspace roots, each with its own protected places and loss checks. */
  roots?: readonly string[];
  /** The default is the user's. */
  home?: string;
  /** Read for `TMPDIR`, the variables that move a tool's folder or configure Git, and `PATH`. The default is this process's. */
  env?: Environment;
  /** The default is `~/.piexis`. */
  piexisHome?: string;
  /** The name of Pi's project folder. The default is `.pi`. */
  configDirName?: string;
  /** Further places that must not change. One that holds the workspace does not protect the workspace. */
  protectedPaths?: readonly string[];
  /** Further places that may be read, even inside a protected folder. */
  referencePaths?: readonly string[];
}

export type Place = "workspace" | "scratch" | "reference" | "outside";

export interface Location {
  /** Absolute and normalised, with no trailing slash. */
  written: string;
  resolved: string;
  /** `link` only with `keepLink`. */
  kind: "file" | "directory" | "link" | "other" | "missing";
  /** The stricter of the written and the resolved path's. A symlinked spelling of a place is that place. */
  place: Place;
  /** What it is, in words: "an environment file". Also set for folders such as `~/.ssh`. */
  credential?: string;
  /** `.env.example` and its kin. Never set with `credential`. */
  template?: true;
  /** What it is, in words: "Git's own folder". */
  protected?: string;
  /** Set if another agent would load it as a skill, command or subagent, or would look for those in it. */
  skill?: "file" | "folder";
  /** Set if wiping it is catastrophic. */
  vital?: "root" | "system" | "home" | "disk";
  /** Set for `/tmp` or `$TMPDIR` itself. */
  scratchRoot?: true;
  /** Why the disk cannot resolve it. */
  problem?: string;
}

export interface LocateOptions {
  /** Do not follow a final symlink, as `rm` and `mv` do not, unless the path ends in `/`. */
  keepLink?: boolean;
  /** Leave out `protected`, which a read does not need and which takes half of the time. */
  forRead?: boolean;
  /** The call lists or runs the file and shows none of it, so an ignored one is not searched for secrets. */
  unshown?: boolean;
}

export interface SearchResult {
  /** At most 20, outside dependency and test-fixture folders. */
  credentials: string[];
  templates: string[];
  /** Where followed symlinks lead, if that is outside. */
  escapes: string[];
  /** Set if a limit was reached or Git failed. The lists are then incomplete. */
  problem?: string;
}

export interface Inventory {
  /** The files taken, not counting those in regenerable folders or in `.git`. */
  files: number;
  /** Topmost only. */
  regenerable: string[];
  /** Every file that exists nowhere else. Scratch files count only inside a Git checkout. */
  unsaved: string[];
  /** Outside dependency and test-fixture folders. */
  credentials: string[];
  /** Topmost only. */
  protected: string[];
  /** `.git` folders that would go, with history that no remote has. */
  repositories: string[];
  /** Set if a limit was reached or Git failed. The lists are then incomplete. */
  problem?: string;
}

export interface SurveyOptions {
  /** The most untracked entries to look at. */
  maxFiles: number;
  /** A checkout inside the folder is listed whole, with its `.git`. */
  whole?: boolean;
  /** A folder that is left out. */
  except?: string;
  /** Whether an earlier survey has listed this file, which then needs no second thought. */
  isKnown(path: string): boolean;
  /** What it has worked out, by path. It is plain JSON, and saves time if a later survey is given it. */
  answers: Map<string, { stamp: string; value: number | readonly string[] }>;
}

export interface Survey {
  /** The files that may exist nowhere else, and the tracked ones that are missing. Those of crowded folders come last. */
  files: string[];
  /** Those of them that `HEAD` has, each with the top of its checkout. */
  tracked: Map<string, string>;
  /** The commit of each checkout that Git was asked about. It is empty before the first one. */
  checkouts: Record<string, string>;
  /** The folders that there was no room for, with the number of their entries. */
  skipped: Record<string, number>;
  emptyFolders: string[];
}

/** A file, or the selected files below a folder. */
export interface Scope {
  target: Location;
  selection: Selection;
}

export interface Obstacles {
  /** Every file that is known to arrive. */
  arriving: string[];
  /** The files in the way that exist nowhere else. */
  unsaved: string[];
  problem?: string;
}

export interface SensitiveFiles {
  /** Left out if there are none. */
  skills?: string[];
  credentials: string[];
  protected: string[];
  problem?: string;
}

export interface Branches {
  /** `undefined` if `HEAD` is detached. */
  current: string | undefined;
  defaults: string[];
}

export interface Upstream {
  /** Each remote's name and address. */
  remotes: string[];
  /** The remote branch that the current one follows. */
  tracks: string | undefined;
  /** The latest 100 commits of `HEAD` that no remote is known to have. `isUsers` goes by the author's address. */
  unpushed: { id: string; isUsers: boolean }[];
}

export interface Commit {
  id: string;
  /** The first line of its message. */
  subject: string;
}

export type SaveState = "saved" | "regenerable" | "scratch" | "unsaved" | "missing";

export interface PathPolicy {
  readonly workspace: string;
  /** For judging one call. It may remember what it has seen, and is then thrown away. */
  snapshot(): Snapshot;
}

export interface Snapshot {
  locate(path: string, how?: LocateOptions): Location;
  /** Whether this real path, with this text, would be a skill that runs commands, adds hooks or grants tools. */
  isActingSkill(path: string, text: string): boolean;
  /** What a recursive read of this folder would open. */
  search(folder: Location, selection: Selection): Promise<SearchResult>;
  /** What deleting, replacing or discarding this file, or the selected files below this folder, would take. */
  inventory(target: Location, selection?: Selection): Promise<Inventory>;
  /** The unsaved files at or below a real folder, at the cost of one look by Git. It changes no verdict, and is bounded. */
  survey(folder: string, options: SurveyOptions): Promise<Survey>;
  /** What Git would overwrite in this part of a repository as it brings in other revisions. */
  obstacles(repository: string, scope: Scope, arrival: Arrival): Promise<Obstacles>;
  /** The commits of the stash's entries, the newest first. Rejects if Git fails. */
  stashEntries(folder: string): Promise<string[]>;
  /** The text that Git keeps under an id, in the repository of this folder. `undefined` if it has none. */
  storedText(folder: string, id: string): Promise<string | undefined>;
  /** The files that one of these entries holds. Rejects if Git fails. */
  stashedFiles(folder: string, entry: string): Promise<string[]>;
  /** Protected places and credentials among the selected files, for a recursive edit or `chmod`. */
  sensitive(folder: Location, selection: Selection): Promise<SensitiveFiles>;
  /** The files below `source`, as paths under `destination`: what a recursive copy or a move would write. */
  counterparts(
    source: Location,
    destination: string,
    selection: Selection,
  ): Promise<{ paths: string[]; problem?: string }>;
  /** For one file. A missing path in a build folder with no tracked file is `regenerable`. Any failure is `unsaved`. */
  saveState(file: Location): Promise<SaveState>;
  /** `undefined` where there is no repository or Git fails. */
  branches(folder: string): Promise<Branches | undefined>;
  upstream(folder: string): Promise<Upstream | undefined>;
  /** The latest commits of these revisions, or only those that no remote is known to have. Rejects if Git fails. */
  commits(folder: string, revisions: readonly string[], which: { most: number; unpushed?: boolean }): Promise<Commit[]>;
  /** Whether a folder is new, and lies where a worktree of the checkout at `root` would be expected. */
  suitsWorktree(root: string, folder: Location): boolean;
  /** Whether deleting or moving this branch or tag would leave commits that no other ref reaches. `true` on failure. */
  isOnlyRef(folder: string, ref: string, alsoGoing?: readonly string[]): Promise<boolean>;
}
