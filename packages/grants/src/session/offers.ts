import { dirname } from "node:path";
import { BUILT_IN_TOOLS, isWithin, MASK } from "@piexis/shared";
import { higher, isAbove, isPathAction, isReading, type Level, type Subject, type Where } from "../model.ts";
import { goesByScript, isInScript, originOf, typedCommand } from "../patterns/invocation.ts";
import { abbreviate } from "../patterns/paths.ts";
import { familyOf } from "../rules/family.ts";
import { hostOf } from "../rules/match.ts";
import { isOneOffCommand } from "../rules/one-off.ts";
import { masked } from "./masking.ts";
import {
  describeGrant,
  isBroadGrant,
  isOwnEffect,
  optionsIn,
  type Scope,
  scopeCovers,
  spellingDigestOf,
} from "./scope.ts";

export interface GrantOffer {
  scopes: readonly Scope[];
  level: Level;
  broad: boolean;
  /**
   * No two offers for a call share it. `likely` is the narrow one that most likely ends this kind of prompt, `exact` is
   * narrower and `folder` wider. `project` and `bash` are the broad ones.
   */
  reach: "exact" | "likely" | "folder" | "project" | "bash";
  /** The exact scope in plain words, on one line. */
  label: string;
}

const secretsOf = (subject: Subject) => typedCommand(subject)?.secrets ?? [];

type Proposal = (subject: Subject, where: Where) => Scope | undefined;

const command: Proposal = (subject, where) => {
  const { command, level } = subject;
  if (!command || !isOwnEffect(subject, command) || isOneOffCommand(subject)) return undefined;
  const place = isInScript(command) || command.cwd === undefined ? {} : { cwd: command.cwd };
  const { file, words: given } = originOf(command);
  const words = masked(file === undefined ? given : given.with(0, abbreviate(file, where)), secretsOf(subject));
  const binding = subject.binding?.command ?? "";
  return { kind: "command", words, ...place, spelling: spellingDigestOf(command), binding, level };
};

const family: Proposal = (subject) => {
  const words = familyOf(subject);
  if (!words || !subject.command) return undefined;
  const { file, words: given } = originOf(subject.command);
  const options = optionsIn(given);
  // A value that is attached to a short option is part of its name here.
  if (masked([...words, ...options], secretsOf(subject)).includes(MASK)) return undefined;
  const binding = subject.binding?.family ?? "";
  return { kind: "family", words, options, ...(file && { file }), binding, level: subject.level };
};

const file: Proposal = ({ action, path, level, removesForGood }) => {
  if (action?.kind === "load" && path)
    return { kind: "file", effect: "load", path: path.resolved, recursive: false, level };
  if (!isPathAction(action) || !path || removesForGood) return undefined;
  return { kind: "file", effect: action.kind, path: path.resolved, recursive: action.recursive !== undefined, level };
};

const directory: Proposal = ({ action, path, level }, where) => {
  if (!isPathAction(action) || !path) return undefined;
  // Agreeing to lose one file says nothing about its neighbours.
  const losesWork = action.kind === "delete" || (action.kind === "write" && isWithin(path.resolved, where.workspace));
  if (losesWork && isAbove(level, "local")) return undefined;
  const isFolder = action.kind === "list" || (isReading(action.kind) && action.recursive);
  const folder = isFolder ? path.resolved : dirname(path.resolved);
  const isTooWide = isWithin(where.home, folder) || isWithin(dirname(where.workspace), folder);
  const isAnyDelete = action.kind === "delete" && folder === where.workspace;
  return isTooWide || isAnyDelete ? undefined : { kind: "directory", effect: action.kind, path: folder, level };
};

/** The folder, where its other files are likely to be next and little is at stake in them. */
const neighbours: Proposal = (subject, where) => {
  const scope = directory(subject, where);
  if (scope?.kind !== "directory" || isReading(scope.effect)) return scope;
  const isEditing = (scope.effect === "write" || subject.removesForGood) && !isAbove(scope.level, "local");
  return isEditing && scope.path !== where.workspace ? scope : undefined;
};

const host: Proposal = ({ command, action, level }) =>
  command && action?.kind === "fetch" && action.source === "web" && action.host !== undefined
    ? { kind: "host", host: action.host, level }
    : undefined;

const tool: Proposal = ({ tool, level }) => (BUILT_IN_TOOLS.includes(tool) ? undefined : { kind: "tool", tool, level });

const toolAtHost: Proposal = ({ tool, action, level }) => {
  const host = hostOf(action);
  return host === undefined ? undefined : { kind: "tool", tool, host, level };
};

/** One offer a row, narrowest first. In a row, each subject takes the first proposal that covers it. */
const LADDER: readonly (readonly [GrantOffer["reach"], ...Proposal[]])[] = [
  ["exact", command, file, toolAtHost, tool],
  ["likely", family, host, neighbours, file, command, toolAtHost, tool],
  ["folder", family, host, directory, file, command, tool],
  ["project", () => ({ kind: "project", withGitAndLoopback: true, level: "local" })],
  ["bash", () => ({ kind: "bash", level: "consequential" })],
];

// More than this cannot be read in a dialog, and so cannot be agreed to.
const MAX_SCOPES = 40;

/** `again` stands for what `command` would propose. */
function firstCovering(row: readonly Proposal[], subject: Subject, where: Where, again?: Scope): Scope | undefined {
  for (const propose of row) {
    if (goesByScript(subject) && [file, neighbours, directory, host].includes(propose)) continue;
    const scope = (propose === command && again) || propose(subject, where);
    if (scope && scopeCovers(scope, subject)) return scope;
  }
  return undefined;
}

function scopesFor(row: readonly Proposal[], subjects: readonly Subject[], where: Where): Scope[] | undefined {
  const scopes = new Map<string, Scope>();
  let last: { subject: Subject; scope: Scope } | undefined;
  for (const subject of subjects) {
    // Each match of a glob would propose the same long command again.
    const isAlike =
      last?.subject.command === subject.command && !isOneOffCommand(subject) && last?.scope.level === subject.level;
    const again = isAlike && last?.scope.kind === "command" ? last.scope : undefined;
    const scope = firstCovering(row, subject, where, again);
    if (!scope) return undefined;
    if (scope !== again && scopes.set(JSON.stringify(scope), scope).size > MAX_SCOPES) return undefined;
    last = { subject, scope };
  }
  return [...scopes.values()];
}

/** Offers that each cover all of these subjects, narrowest first and broad ones last. */
export function offerGrants(subjects: readonly Subject[], where: Where): GrantOffer[] {
  if (subjects.some(({ onlyOnce }) => onlyOnce)) return [];
  const offers = new Map<string, GrantOffer>();
  for (const [reach, ...row] of LADDER) {
    const scopes = scopesFor(row, subjects, where);
    if (!scopes?.length) continue;
    const label = describeGrant({ scopes }, where);
    const level = scopes.map((scope) => scope.level).reduce(higher);
    if (reach === "likely" || !offers.has(label))
      offers.set(label, { scopes, level, broad: isBroadGrant({ scopes }), reach, label });
  }
  return [...offers.values()];
}
