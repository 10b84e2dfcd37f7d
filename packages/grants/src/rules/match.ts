import { isWithin, perObject } from "@piexis/shared";
import type { Action, EffectKind } from "@piexis/shell-analyzer";
import { isAbove, type Rule, type Subject, type Where } from "../model.ts";
import { surelyMatchesCommand } from "../patterns/command-allow.ts";
import { mayMatchCommand } from "../patterns/command-deny.ts";
import { parseCommandPattern } from "../patterns/command-pattern.ts";
import { typedCommand } from "../patterns/invocation.ts";
import { surelyMatchesPath, mayMatchPath } from "../patterns/path-match.ts";
import { parsePathPattern } from "../patterns/path-pattern.ts";
import { absolute, realPathIn } from "../patterns/paths.ts";
import { fits, wildcard } from "../patterns/wildcard.ts";
import { readingsOf } from "./typos.ts";

export const patternsOf = perObject((rule: Rule) => ({
  command: rule.command === undefined ? undefined : parseCommandPattern(rule.command),
  path: rule.path === undefined ? undefined : parsePathPattern(rule.path),
}));

export const hostOf = (action: Action | undefined): string | undefined =>
  action?.kind === "fetch" || action?.kind === "send" ? action.host : undefined;

function fitsHost(pattern: string, host: string | undefined): boolean {
  const plain = (name: string) => name.toLowerCase().replace(/\.(?=$|:)/, "");
  if (host === undefined) return false;
  return [host, host.replace(/(?<=^[^:]*|\]):\d+$/, "")].some((name) => fits(wildcard(plain(pattern)), plain(name)));
}

function mayMatchHost(pattern: string, action: Action | undefined): boolean {
  if (action?.kind !== "fetch" && action?.kind !== "send") return false;
  return action.host === undefined || fitsHost(pattern, action.host);
}

/** A file is also changed by deleting or discarding it, and a move would let it be read under another name. */
export function mayMatchEffect({ effect, path }: Rule, action: Action | undefined): boolean {
  if (action?.kind === effect) return true;
  if (path === undefined) return false;
  const discard = action?.kind === "git" && action.operation === "discard" ? action : undefined;
  const alike: Partial<Record<EffectKind, boolean>> = {
    read: action?.kind === "load" || (action?.kind === "delete" && action.movedTo !== undefined),
    write: action?.kind === "delete" || discard !== undefined,
    delete: discard?.files.git?.kind === "untracked",
  };
  return effect !== undefined && alike[effect] === true;
}

export function isForProject({ action, project }: Rule, where: Where): boolean {
  if (project === undefined || project === where.project) return true;
  const named = realPathIn(where, absolute(project, "/", where.home));
  const actual = realPathIn(where, where.project);
  return action === "allow" ? named === actual : named.normalize() === actual.normalize();
}

/** The same words mean something else in another folder: `git push` there pushes another repository. */
function actsElsewhere(subject: Subject, where: Where): boolean {
  const { workspace } = where;
  if (!isAbove(subject.level, "local")) return false;
  const cwd = typedCommand(subject)?.cwd;
  return cwd === undefined || !(isWithin(cwd, workspace) || isWithin(realPathIn(where, cwd), workspace));
}

function surelyMatches(rule: Rule, subject: Subject, where: Where): boolean {
  const { command, path } = patternsOf(rule);
  const { action } = subject;
  if (action?.kind === "opaque" || (rule.level && isAbove(subject.level, rule.level))) return false;
  // Whoever may read a file may load it, and never the other way round.
  const kind = rule.effect === "read" && action?.kind === "load" ? "read" : action?.kind;
  if (rule.effect !== undefined && rule.effect !== kind) return false;
  if (rule.host !== undefined && !fitsHost(rule.host, hostOf(action))) return false;
  // Allowing the tests says nothing of the database that they are aimed at later.
  if (action?.kind === "send" && action.database && command && rule.host === undefined) return false;
  if (rule.command !== undefined && !(command && surelyMatchesCommand(command, subject, where, path !== undefined)))
    return false;
  if (command && rule.project !== undefined && actsElsewhere(subject, where)) return false;
  return !path || surelyMatchesPath(path, subject, where);
}

function mayMatch(rule: Rule, subject: Subject, where: Where): boolean {
  const { command, path } = patternsOf(rule);
  if (rule.effect !== undefined && !mayMatchEffect(rule, subject.action)) return false;
  if (rule.host !== undefined && !mayMatchHost(rule.host, subject.action)) return false;
  if (rule.command !== undefined && !subject.command) return false;
  if (command && subject.command && !mayMatchCommand(command, subject.command, where)) return false;
  return !path || mayMatchPath(path, subject, where);
}

function matchesTool(pattern: string, { action }: Rule, { tool, proxy = tool, mayBe = [] }: Subject): boolean {
  const wanted = wildcard(pattern.toLowerCase());
  return [tool, proxy, ...(action === "allow" ? [] : mayBe)].some((name) => fits(wanted, name.toLowerCase()));
}

function matchesAsWritten(rule: Rule, subject: Subject, where: Where): boolean {
  if (rule.tool !== undefined && !matchesTool(rule.tool, rule, subject)) return false;
  if (rule.call !== undefined && rule.call !== subject.call) return false;
  return (rule.action === "allow" ? surelyMatches : mayMatch)(rule, subject, where) && isForProject(rule, where);
}

/** Whether a rule speaks of this effect. In doubt a deny or an ask matches, and an allow does not. */
export const matches = (rule: Rule, subject: Subject, where: Where): boolean =>
  readingsOf(rule).some((reading) => matchesAsWritten(reading, subject, where));
