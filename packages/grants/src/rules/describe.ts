import { printable } from "@piexis/shared";
import type { EffectKind } from "@piexis/shell-analyzer";
import { higher, type Level, type Rule } from "../model.ts";
import { plainlyQuoted } from "../patterns/command-pattern.ts";

export const EFFECT_WORDS: Readonly<Record<EffectKind, string>> = {
  list: "listing",
  read: "reading",
  write: "writing",
  delete: "deleting",
  git: "Git changes",
  run: "running the project's code",
  load: "loading",
  install: "installing packages",
  fetch: "fetching",
  send: "sending",
  remote: "changes to shared systems",
  process: "signalling processes",
  privilege: "privilege changes",
  bypass: "skipping safeguards",
  secret: "printing secrets",
  unknown: "unfamiliar programs",
  opaque: "commands that cannot be analysed",
};

/** No allow reaches further than `consequential`, but for one file that it names, so there is no more to say from there. */
const LIMITS: Readonly<Partial<Record<Level, string>>> = {
  read: ", if it only reads",
  edit: ", if it is a plain edit that loses no work",
  local: ", if it is routine and no work is lost",
};

function describeTarget({ effect, path, host, command, tool, call }: Rule): string {
  const what: string[] = call === undefined ? [] : ["one exact call"];
  if (effect !== undefined) what.push(EFFECT_WORDS[effect]);
  else if (path !== undefined || host !== undefined) what.push("any access to");
  if (path !== undefined) what.push(path);
  if (host !== undefined) what.push(effect === undefined ? host : `${effect === "send" ? "to" : "from"} ${host}`);
  if (command !== undefined) what.push(`${what.length > 0 ? "by " : ""}\`${plainlyQuoted(command)}\``);
  if (tool !== undefined) what.push(`${what.length > 0 ? "with " : ""}the tool ${tool}`);
  return what.join(" ") || "everything";
}

/** What rules cover, in plain words. They share the limit of the one that reaches furthest. */
export function describeScope(...rules: readonly Rule[]): string {
  const targets = rules.map((rule) => describeTarget(rule) + (rule.project === undefined ? "" : ` in ${rule.project}`));
  const levels = rules.map(({ action, level }) => (action === "allow" && level) || "consequential");
  return printable(`${targets.join("; ")}${LIMITS[levels.reduce(higher, "read")] ?? ""}`);
}

/** A rule in plain words, on one line. */
export function describeRule(rule: Rule): string {
  const verb = { allow: "Allow", ask: "Ask before", deny: "Deny" }[rule.action];
  const notes = [rule.reason, rule.danger].filter((note) => note !== undefined).join(" ");
  return printable(`${verb} ${describeScope(rule)}${notes && `: ${notes}`}`);
}
