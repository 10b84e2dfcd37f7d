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
  /** The folder holds work, whatever it lies in, so the checkout around it is not asked. */
  readonly isWork?: boolean;
  /** A folder that is left out. */
  except?: string;
  /** Whether an earlier survey has listed this file, which then needs no second thought. */
  isKnown(path: string): boolean;
  /** What it has worked out. It is plain JSON, and saves time if a later survey is given it. */
  answers: Map<string, { stamp: string; value: unknown }>;
}

export interface Survey {
  /** The files that may exist nowhere else, and the tracked ones that are missing. Those of crowded folders come last. */
  files: string[];
  /** Those of them that Git's status lists as changed. */
  changed: string[];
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

export type SaveState = "saved" | "regenerable" | "scratch" | "unsaved" | "missing";
