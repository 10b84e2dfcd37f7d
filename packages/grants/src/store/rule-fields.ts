import type { EffectKind } from "@piexis/shell-analyzer";
import fnv1a from "@sindresorhus/fnv1a";
import { ANSWERS, LEVELS, type Rule } from "../model.ts";
import { hasShellOperator, parseCommandPattern } from "../patterns/command-pattern.ts";
import { EFFECT_WORDS } from "../rules/describe.ts";

/** A test of some text, and the words that finish "It ..." if it fails. */
export type Check = readonly [test: RegExp | ((value: string) => boolean), complaint: string];

export const MAX_TEXT_LENGTH = 4096;
export const TEXT: readonly Check[] = [
  [(value) => !value.includes("\uFFFD"), "is not UTF-8 text. Save the file as UTF-8"],
];

/** What each key of a rule may hold, in the order in which a validated rule has them. */
export const FIELDS = {
  action: { values: ANSWERS },
  tool: { checks: [[/^[^()]*$/, 'must be a name alone. Put a pattern in "command" or "path"']] },
  command: {
    checks: [
      [(value) => parseCommandPattern(value) !== undefined, "must name a program and close its quotes"],
      [(value) => !hasShellOperator(value), "must be one command, with no pipe, list or redirection"],
    ],
  },
  effect: { values: Object.keys(EFFECT_WORDS) as EffectKind[] },
  path: {
    checks: [
      [(value) => !/^(?:!|\$|~[^/])/.test(value), "must not start with !, $ or ~name. Put ./ before a file so named"],
      // Each further star multiplies the time that a glob can take.
      [(value) => !/(?:(?<!\\)\*[^/*]+){5}/.test(value), "has too many stars in one name"],
    ],
  },
  host: { checks: [[/^[\w.*:[\]-]+$/, "must be an ASCII host name such as *.example.com, with no scheme or path"]] },
  call: { checks: [[/^[\da-f]{64}$/, "must be the digest of a call, as a learned denial has it"]] },
  project: { checks: [[/^(?:\/|~$|~\/)/, "must be an absolute path, or start with ~/"]] },
  level: { values: LEVELS },
  class: { values: ["security", "policy"] },
  reason: { checks: [] },
  danger: { checks: [] },
} as const satisfies Record<keyof Rule, { values: readonly string[] } | { checks: readonly Check[] }>;

/** The keys that narrow a deny or an ask. */
export const CONDITIONS = ["tool", "command", "effect", "path", "host", "call"] as const;

/** Why a rule of valid keys matches everything or nothing, though it does not look so. */
export function misfitOf(rule: Rule): string | undefined {
  const { action, effect, path, host, level } = rule;
  const isNetwork = effect === "fetch" || effect === "send";
  if (action !== "allow" && level !== undefined && CONDITIONS.every((key) => rule[key] === undefined))
    return `"level" narrows only an allow, so this ${action} matches every call.`;
  if (host !== undefined && effect !== undefined && !isNetwork)
    return `Only a fetch or a send has a "host", so this ${action} matches nothing.`;
  if (path !== undefined && (isNetwork || host !== undefined))
    return `A fetch or a send has no "path", so this ${action} matches nothing.`;
  return undefined;
}

/** A validated rule has its keys in one order, so the order in the file does not matter. */
export const keyOf = (rule: Rule): string => JSON.stringify(rule);
export const idOf = (rule: Rule): string => fnv1a(keyOf(rule), { size: 32 }).toString(16).padStart(8, "0");
