import { printable } from "@piexis/shared";
import type { EffectKind } from "@piexis/shell-analyzer";
import type { Rule } from "../model.ts";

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

function describeTarget({ effect, path, host, command, tool, call }: Rule): string {
  const what: string[] = call === undefined ? [] : ["one exact call"];
  if (effect !== undefined) what.push(EFFECT_WORDS[effect]);
  else if (path !== undefined || host !== undefined) what.push("any access to");
  if (path !== undefined) what.push(path);
  if (host !== undefined) what.push(effect === undefined ? host : `${effect === "send" ? "to" : "from"} ${host}`);
  if (command !== undefined) what.push(`${what.length > 0 ? "by " : ""}\`${command}\``);
  if (tool !== undefined) what.push(`${what.length > 0 ? "with " : ""}the tool ${tool}`);
  return what.join(" ") || "everything";
}

/** What a rule covers, in plain words. */
export function describeScope(rule: Rule): string {
  const project = rule.project === undefined ? "" : ` in ${rule.project}`;
  const level = rule.action === "allow" && rule.level ? `, up to the ${rule.level} level` : "";
  return printable(`${describeTarget(rule)}${project}${level}`);
}

/** A rule in plain words, on one line. */
export function describeRule(rule: Rule): string {
  const verb = { allow: "Allow", ask: "Ask before", deny: "Deny" }[rule.action];
  const notes = [rule.reason, rule.danger].filter((note) => note !== undefined).join(" ");
  return printable(`${verb} ${describeScope(rule)}${notes && `: ${notes}`}`);
}
