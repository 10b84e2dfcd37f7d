import { BUILT_IN_TOOLS, looksSecret } from "@piexis/shared";
import type { Command } from "@piexis/shell-analyzer";
import { higher, isGrantable, isPathAction, type Rule, type Subject, type Where } from "../model.ts";
import { significantVariables } from "../patterns/command-allow.ts";
import { quoteWords } from "../patterns/command-pattern.ts";
import {
  goesByScript,
  hasGlobalOption,
  isInScript,
  originOf,
  typedCommand,
  wordsAsTyped,
} from "../patterns/invocation.ts";
import { escapeGlob } from "../patterns/path-pattern.ts";
import { abbreviate } from "../patterns/paths.ts";
import { familyOf, isRepeatable } from "./family.ts";
import { hostOf, matches } from "./match.ts";
import { isOneOffCommand } from "./one-off.ts";

type Conditions = Pick<Rule, "tool" | "command" | "effect" | "path" | "host">;

// More than this cannot be read in a dialog, and so cannot be agreed to.
const MAX_RULES = 12;
const MAX_COMMAND_LENGTH = 300;

function commandConditions(subject: Subject, command: Command, where: Where): Conditions | undefined {
  const family = familyOf(subject);
  if (!family && (!isRepeatable(subject) || isOneOffCommand(subject))) return undefined;
  const { words, file } = originOf(command);
  const exact = !isInScript(command) && hasGlobalOption(command) ? wordsAsTyped(command) : words;
  const [name = "", ...args] = family ?? exact;
  const variables = significantVariables(typedCommand(subject)?.environment ?? []);
  const all = [...variables, file === undefined ? name : abbreviate(file, where), ...args];
  const text = all.join(" ");
  if (typedCommand(subject)?.secrets.length || looksSecret(text)) return undefined;
  if (name === "" || text.length > MAX_COMMAND_LENGTH || /\p{Cc}/u.test(text)) return undefined;
  return { command: quoteWords(all) + (family ? " *" : "") };
}

function conditionsFor(subject: Subject, where: Where): Conditions | undefined {
  const { tool, action, command, path } = subject;
  if (action?.kind === "send" && action.database) return { effect: "send", host: action.host };
  if (command && goesByScript(subject)) return commandConditions(subject, command, where);
  if (isPathAction(action) || action?.kind === "load") {
    if (!path || /\p{Cc}/u.test(path.resolved)) return undefined;
    return { effect: action.kind, path: escapeGlob(abbreviate(path.resolved, where).replace(/^\.\/(?![~!$])/, "")) };
  }
  const host = hostOf(action);
  const isHostName = host !== undefined && /^[\w.:[\]-]+$/.test(host);
  // A tool that names no host, as one that searches the web, is allowed by its name.
  const isWeb = action?.kind === "fetch" && action.source === "web";
  if (isWeb && (command || host !== undefined)) return isHostName ? { effect: "fetch", host } : undefined;
  if (command) return commandConditions(subject, command, where);
  if (BUILT_IN_TOOLS.includes(tool) || tool.includes("*")) return undefined;
  return isHostName ? { tool, host } : { tool };
}

/** The narrowest useful rules for these subjects in this project, or `undefined` if one of them has none. */
export function deriveRules(action: "allow" | "deny", subjects: readonly Subject[], where: Where): Rule[] | undefined {
  const rules = new Map<string, Rule>();
  for (const subject of subjects) {
    if (action === "allow" && (subject.onlyOnce || subject.removesForGood || !isGrantable(subject))) return undefined;
    const conditions = conditionsFor(subject, where);
    if (!conditions) return undefined;
    const key = JSON.stringify(conditions);
    const level = higher(subject.level, rules.get(key)?.level ?? "read");
    const known = rules.get(key);
    // The same rule again is not parsed and matched afresh.
    const rule: Rule = known?.level === level ? known : { action, ...conditions, project: where.project, level };
    if (!matches(rule, subject, where)) return undefined;
    if (rules.set(key, rule).size > MAX_RULES) return undefined;
  }
  return [...rules.values()];
}
