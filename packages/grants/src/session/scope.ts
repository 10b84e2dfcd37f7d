import { isLoopback, perObject, printable, shorten } from "@piexis/shared";
import type { Command } from "@piexis/shell-analyzer";
import {
  type Activity,
  isAbove,
  isGrantable,
  isReading,
  type Level,
  mayEscape,
  type PathKind,
  readsOneCredential,
  selectionOf,
  type Subject,
  type Where,
} from "../model.ts";
import { isOption, quoteWords } from "../patterns/command-pattern.ts";
import { isInScript, originOf } from "../patterns/invocation.ts";
import { abbreviate, relativeTo } from "../patterns/paths.ts";
import { EFFECT_WORDS } from "../rules/describe.ts";
import { isRepeatable } from "../rules/family.ts";
import { hostOf } from "../rules/match.ts";

/** Each scope has its own level, so that the worst part of a chain does not raise the others. */
export type Scope = { level: Level } & (
  | {
      kind: "command";
      words: readonly string[];
      /** Absent inside a script, whose binding holds its place. */ cwd?: string;
      spelling: string;
      binding: string;
    }
  | { kind: "family"; words: readonly string[]; options: readonly string[]; file?: string; binding: string }
  | { kind: "file"; effect: PathKind | "load"; path: string; recursive: boolean }
  | { kind: "directory"; effect: PathKind; path: string }
  | { kind: "tool"; tool: string; host?: string }
  | { kind: "host"; host: string }
  /** One that 0.1.0 stored was given for edits, tests and builds alone. */
  | { kind: "project"; withGitAndLoopback?: true }
  | { kind: "bash" }
);

export interface Grant {
  id: string;
  scopes: readonly Scope[];
  level: Level;
  /** The user request in which it was given. */
  request: number;
}

/** All that was typed, including the variables and global options that `words` leaves out. */
const spellingOf = perObject((command: Command): string => {
  const { words, file, environment, literal } = originOf(command);
  return JSON.stringify(isInScript(command) ? { words, file, environment, literal } : [environment, command.argv]);
});

/** What a scope holds of that, since any word may be a secret. Those that 0.1.0 stored hold the spelling itself. */
export const spellingDigestOf = perObject((command: Command): string =>
  process.getBuiltinModule("node:crypto").hash("sha256", spellingOf(command)),
);

export const optionsIn = perObject((words: readonly string[]): readonly string[] => [
  ...new Set(words.filter(isOption).map((word) => word.replace(/[=\s].*/s, ""))),
]);

/** A redirection that was typed beside a command is no part of that command. */
export const isOwnEffect = (subject: Subject, command: Command): boolean => !subject.redirect || isInScript(command);

function commandCovers(scope: Extract<Scope, { kind: "command" | "family" }>, subject: Subject): boolean {
  const { command } = subject;
  if (!command || !(isOwnEffect(subject, command) || subject.path?.scratch)) return false;
  if (scope.kind === "command") {
    const isSpeltAlike = scope.spelling === spellingDigestOf(command) || scope.spelling === spellingOf(command);
    const isSame = isSpeltAlike && (isInScript(command) || scope.cwd === command.cwd);
    return isSame && isRepeatable(subject) && scope.binding === (subject.binding?.command ?? "");
  }
  const { words, file } = originOf(command);
  return (
    file === scope.file &&
    scope.words.every((word, index) => word === words[index]) &&
    optionsIn(words).every((option) => scope.options.includes(option)) &&
    scope.binding === (subject.binding?.family ?? "")
  );
}

function pathCovers(scope: Extract<Scope, { kind: "file" | "directory" }>, subject: Subject): boolean {
  const kind = scope.effect === "read" && subject.action?.kind === "load" ? "read" : subject.action?.kind;
  if (!subject.path || kind !== scope.effect || mayEscape(subject)) return false;
  const relative = relativeTo(scope.path, subject.path.resolved);
  if (scope.kind === "file") return relative === "" && (scope.recursive || !selectionOf(subject));
  return relative !== undefined && (relative !== "" || isReading(scope.effect));
}

/** Up to `local`, where this scope ends, no commit is lost and no request changes what is not the agent's own. */
const staysHere = (activity: Activity, { action }: Subject): boolean =>
  activity === "network" ? isLoopback(hostOf(action)) : ["project", "commit", "rewrite"].includes(activity);

export function scopeCovers(scope: Scope, subject: Subject): boolean {
  if (!isGrantable(subject) || isAbove(subject.level, scope.level)) return false;
  if (readsOneCredential(subject) && scope.kind !== "file") return false;
  switch (scope.kind) {
    case "command":
    case "family":
      return commandCovers(scope, subject);
    case "file":
    case "directory":
      return pathCovers(scope, subject);
    case "tool":
      if (subject.tool !== scope.tool || subject.command || subject.path) return false;
      return scope.host === undefined || scope.host === hostOf(subject.action);
    case "host":
      // A computed word can carry a file's text to the host, which is no longer just fetching.
      if (subject.command?.literal === false) return false;
      return subject.action?.kind === "fetch" && subject.action.source === "web" && subject.action.host === scope.host;
    case "project": {
      const isCovered = (one: Activity) => (scope.withGitAndLoopback ? staysHere(one, subject) : one === "project");
      return subject.activities.length > 0 && subject.activities.every(isCovered);
    }
    case "bash":
      return subject.tool === "bash";
  }
}

export function grantCovers(grant: Grant, subject: Subject): boolean {
  return !isAbove(subject.level, grant.level) && grant.scopes.some((scope) => scopeCovers(scope, subject));
}

/** What is left of a grant in quarantine: as with rules, one exact tool, or fetching from one exact host. */
export const inQuarantine = (grant: Grant): Grant =>
  grant.scopes.every(({ kind }) => kind === "tool")
    ? grant
    : { ...grant, scopes: grant.scopes.filter(({ kind }) => kind === "host") };

/** Whether Auto ignores it. */
export function isBroadGrant({ scopes }: Pick<Grant, "scopes">): boolean {
  return scopes.some(({ kind }) => kind === "project" || kind === "bash");
}

/** The only delete that is a mere edit is the first half of a move. */
const removing = ({ level }: Scope) => (level === "edit" ? "moving" : "deleting");

function describeGrantScope(scope: Scope, where: Where): string {
  const place = (path: string) => (path === where.workspace ? "the project folder" : abbreviate(path, where));
  switch (scope.kind) {
    case "command":
      return `exactly \`${shorten(quoteWords(scope.words), 60)}\`${scope.cwd === undefined ? "" : ` in ${place(scope.cwd)}`}`;
    case "family": {
      const words = scope.file === undefined ? scope.words : scope.words.with(0, place(scope.file));
      return `\`${[...words, ...scope.options].join(" ")}\``;
    }
    case "file":
      return `${scope.effect === "delete" ? removing(scope) : EFFECT_WORDS[scope.effect]} ${place(scope.path)}${scope.recursive ? " and all in it" : ""}`;
    case "directory":
      if (scope.effect !== "delete") return `${EFFECT_WORDS[scope.effect]} anything in ${place(scope.path)}`;
      return `${removing(scope)} files in ${place(scope.path)}${scope.level === "local" ? ", but none of your unsaved work" : ""}`;
    case "tool":
      return `the tool ${scope.tool}${scope.host === undefined ? "" : ` for ${scope.host}`}`;
    case "host":
      return `fetching from ${scope.host}`;
    case "project":
      return `project edits, tests and builds${scope.withGitAndLoopback ? ", local Git and loopback requests" : ""}`;
    case "bash":
      return "all Bash commands (advanced)";
  }
}

/** The exact scope in plain words, on one line. */
export function describeGrant({ scopes }: Pick<Grant, "scopes">, where: Where): string {
  const wordsFor = (some: readonly Scope[]) => [...new Set(some.map((scope) => describeGrantScope(scope, where)))];
  const families = wordsFor(scopes.filter(({ kind }) => kind === "family"));
  const parts = [
    ...(families.length > 0 ? [`${families.join(", ")} with any arguments, but no new options`] : []),
    ...wordsFor(scopes.filter(({ kind }) => kind !== "family")),
  ];
  // A script and the commands in it share their words, and only the script has a folder.
  return printable(parts.filter((part) => !parts.some((other) => other.startsWith(`${part} in `))).join("; "));
}
