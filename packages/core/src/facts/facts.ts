import type { Mode, Profile, Standing, Where } from "@piexis/grants";
import type { Location } from "@piexis/path-policy";
import type { Command } from "@piexis/shell-analyzer";
import type { CallEffect, ToolFacts } from "../calls/call.ts";

/** What a delete, overwrite or discard would take. Paths are resolved. */
export interface Taken {
  readonly files: number;
  /** Work that exists nowhere else. */
  readonly unsaved: readonly string[];
  /** Uncommitted, but the agent's own or, for an overwrite, read by it. Undo copies these too. */
  readonly expendable: readonly string[];
  /** `.git` folders whose history no remote has. */
  readonly repositories: readonly string[];
}

/**
 * What would answer on a port: the project's code as this session started it, that code with a database or a proxy's
 * target on another machine, other code that the session started, or a process that it did not start.
 */
export type Server = "projects" | "database" | "proxy" | "other-code" | "foreign" | "none";

/**
 * The commits that a rewrite reaches. `dropped` is where another step of the call takes their changes, and `diverged`
 * a reset to a commit that is not below them.
 */
export type Rewritten = "own" | "pushed" | "foreign" | "dropped" | "diverged" | "none" | "unknown";

/** What the disk and Git say about one effect. A fact that cannot change its level is not gathered. */
export interface EffectFacts {
  readonly location?: Location;
  /** For a delete: the folder in which its glob was expanded. */
  readonly globbedIn?: Location;
  /** The call deletes every visible entry of that folder, which is a vital one. */
  readonly takesAll?: boolean;
  /** Credentials below a recursive effect's folder. */
  readonly credentials?: readonly string[];
  /** The files that a search would open and a rule may mean. Listed only when a rule has held the search. */
  readonly opens?: readonly string[];
  /** Protected places below it. */
  readonly protected?: readonly string[];
  /** Outside paths that it reaches through symlinks. */
  readonly escapes?: readonly string[];
  readonly taken?: Taken;
  /** Some of the ignored files that it would stage. */
  readonly ignored?: readonly string[];
  /** Files whose staged version it would drop, though that holds work which exists nowhere else. */
  readonly onlyStaged?: readonly string[];
  /** The entry that it takes out of the stash, and whether this session made it. */
  readonly stashEntry?: { readonly id: string; readonly isOwn: boolean };
  /** For `unknown`: what defines it is saved, and this session has not changed it. */
  readonly isProjects?: boolean;
  /** For `load`: code that is not the project's, or not understood, would get the variables. */
  readonly isExposed?: boolean;
  /** For a write: it only makes a missing environment file from the committed template. */
  readonly isFromTemplate?: boolean;
  /** For an install, a query of a registry or a `load`: a file that steers it, and is not as the project has it. */
  readonly doubtfulList?: { readonly path: string; readonly is: "changed" | "unsaved" };
  /** For a write: the program on PATH whose name the file would take. */
  readonly shadows?: string;
  readonly branches?: { readonly current: string | undefined; readonly defaults: readonly string[] };
  readonly isOnlyRef?: boolean;
  /** Those that a signal would hit or that serve a port, the session's own last. A name is a pid and a few plain words. */
  readonly processes?: readonly { readonly id: string; readonly name: string; readonly isOwn: boolean }[];
  readonly server?: Server;
  readonly rewritten?: Rewritten;
  /** For a read of an environment file: its variables, and whether each has a value. */
  readonly variables?: Readonly<Record<string, boolean>>;
  /** Why the facts are incomplete. */
  readonly problem?: string;
}

export type GatheredEffect = CallEffect & { readonly facts: EffectFacts };

/** The most that a worker or subagent may do. */
export interface Ceiling {
  readonly tools?: readonly string[];
  /** Confines it to these paths of its workspace, and keeps it from credentials and protected places. */
  readonly paths?: readonly string[];
  /** Besides `paths`, it may use scratch and read reference places, but for this folder and those that hold it. */
  readonly sharesAllBut?: string;
  /** It gets the stricter answer of this mode and its parent's. */
  readonly mode?: Mode;
  /** Likewise for a profile. */
  readonly profile?: string;
  /** In Auto, each change to a file is reviewed. */
  readonly reviewWrites?: boolean;
}

/** What ties an earlier answer to this call. */
export interface Digests {
  /** The call. Approvals and refusals are kept by it. */
  readonly key: string;
  /** The same, however the host names the working directory. A learned denial names it. */
  readonly identity: string;
  /** What the call would do, where, and what that would take. An approval holds only while it stays the same. */
  readonly fingerprint: string;
  /** For each command that was typed, by where it starts: what a grant for it, or for its family, is bound to. */
  readonly bindings: Readonly<Record<number, { readonly command: string; readonly family: string }>>;
}

/** All that `evaluate` needs to know besides the effects and the gate's state. It is plain JSON. */
export interface Facts {
  readonly tool: string;
  /** The tool that it calls, if it is a proxy, and the other names that this may have. */
  readonly inner?: { readonly tool: string; readonly mayBe?: readonly string[] };
  /** For a tool that has no effects of its own. */
  readonly about?: Extract<ToolFacts, { kind: "question" | "consent" }>;
  readonly commands: readonly Command[];
  /** Why the call cannot be judged at all. */
  readonly malformed?: string;
  /** A mask's marker that it could put into a file. */
  readonly marker?: string;
  readonly where: Where;
  readonly projectTrusted: boolean;
  readonly standing: Standing;
  readonly profile: Profile;
  /** Its `paths` are absolute. */
  readonly ceiling?: Ceiling;
  /** Left out while there is no earlier answer that they could match. */
  readonly digests?: Digests;
}
