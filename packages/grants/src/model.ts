import type { Resolution } from "@piexis/shared/disk";
import type { Action, Command, EffectKind } from "@piexis/shell-analyzer";

export const LEVELS = ["read", "edit", "local", "consequential", "restricted", "floor", "catastrophic"] as const;
export type Level = (typeof LEVELS)[number];

export function rank(level: Level): number {
  return LEVELS.indexOf(level);
}

export const isAbove = (level: Level, limit: Level): boolean => rank(level) > rank(limit);
export const higher = (a: Level, b: Level): Level => (isAbove(a, b) ? a : b);

export const MODES = ["default", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions"] as const;
export type Mode = (typeof MODES)[number];

export const ACTIVITIES = [
  "project",
  "commit",
  "rewrite",
  "network",
  "outside-read",
  "outside-write",
  "unknown",
] as const;
/** What a profile has a default for. */
export type Activity = (typeof ACTIVITIES)[number];

export const ANSWERS = ["allow", "ask", "deny"] as const;
export type Answer = (typeof ANSWERS)[number];

/** One effect of one call, as plain values. */
export interface Subject {
  tool: string;
  /** The proxy through which `tool` is called. Rules for it hold too. */
  proxy?: string;
  /** Other names that the tool may have. Only deny and ask rules go by them. */
  mayBe?: readonly string[];
  /** Absent for a command or tool that has no effect. Deny and ask rules still match those. */
  action?: Action;
  /** Absent for file tools and other tools. */
  command?: Command;
  /** The command as the caller typed it, if a script has started `command`. */
  typed?: Command;
  /** The digest of the whole call. */
  call?: string;
  /** The shell's doing, not the program's. */
  redirect?: true;
  /** No lasting allow is offered for it, since that would cover more than was asked. One that is there still counts. */
  onlyOnce?: boolean | undefined;
  /** It deletes or moves what no build will make again, so there will be no second time. */
  removesForGood?: boolean;
  level: Level;
  path?: {
    written: string;
    resolved: string;
    scratch: boolean;
    kind?: Resolution["kind"];
    /** The files that a search of the folder would open, resolved, if that is known. Those that no rule can mean may be left out. */
    opens?: readonly string[];
  };
  activities: readonly Activity[];
  /** Digests of the outermost command's effects, script text and executable. `family` leaves out the effects. */
  binding?: object & { command?: string; family?: string };
}

export interface Where {
  /** What a rule's `project` is compared with. */
  project: string;
  /** Where relative paths start. A worker's worktree differs from its project. */
  workspace: string;
  home: string;
  /** From `resolvePaths`. A path that is not here is taken to have no symlink in it. */
  onDisk?: Readonly<Record<string, Resolution>>;
}

/** Every condition that is given must match. A rule is never changed once it has been matched. */
export interface Rule {
  action: Answer;
  tool?: string;
  command?: string;
  effect?: EffectKind;
  path?: string;
  host?: string;
  /** The digest of one exact call. */
  call?: string;
  project?: string;
  reason?: string;
  class?: "security" | "policy";
  danger?: string;
  /** The highest level that an allow covers. */
  level?: Level;
}

export interface StandingRule {
  /** A short digest of the rule. */
  id: string;
  rule: Rule;
  source: "user" | "repository" | "learned" | "profile";
  file: string;
  line: number;
}

export type PathKind = "list" | "read" | "write" | "delete";

export function isPathAction(action: Action | undefined): action is Extract<Action, { kind: PathKind }> {
  const kind = action?.kind;
  return kind === "list" || kind === "read" || kind === "write" || kind === "delete";
}

/** Whether a pipe, heredoc or file may supply a command's input. */
export const isFed = (command: Command | undefined): boolean =>
  command !== undefined && command.input.kind !== "none" && command.input.kind !== "open";

export const isReading = (kind: EffectKind | undefined): boolean => kind === "read" || kind === "list";

/** The files below its path that an effect takes, if it is recursive. */
export function selectionOf({ action }: Subject) {
  if (isPathAction(action)) return action.recursive;
  return action?.kind === "git" && action.operation === "discard" ? action.files : undefined;
}

/** Whether symlinks may have led a recursive effect out of the folder that it names. */
export const mayEscape = (subject: Subject): boolean =>
  selectionOf(subject)?.follow === true && isAbove(subject.level, "local");

/** Of all that is above `consequential`, the one thing that can be allowed for good, and then only by the file's name. */
export function readsOneCredential({ action, level, path }: Subject): boolean {
  if (level !== "restricted" || path === undefined) return false;
  if (action?.kind !== "read") return action?.kind === "load";
  return action.recursive ? path.kind === "file" : path.kind !== "directory";
}

/** Whether any lasting answer may allow this. */
export const isGrantable = (subject: Subject): boolean =>
  subject.action?.kind !== "opaque" && (!isAbove(subject.level, "consequential") || readsOneCredential(subject));
