import { basename, normalize } from "node:path";
import { BUILT_IN_TOOLS, COMMANDS_BY_TRAIT, lazy } from "@piexis/shared";
import type { Rule } from "../model.ts";
import { type CommandPattern, isOption } from "../patterns/command-pattern.ts";
import type { PathPattern } from "../patterns/path-pattern.ts";
import { isLiteral } from "../patterns/wildcard.ts";
import { patternsOf } from "./match.ts";

/** A pattern is not analysed, so the traits of its words are looked up. */
function has(trait: keyof typeof COMMANDS_BY_TRAIT): (words: readonly string[]) => boolean {
  const names = lazy(() => new Set(COMMANDS_BY_TRAIT[trait].trim().split(/,\s+/)));
  // `ruby3.2` is `ruby`.
  return (words) =>
    [words.join(" "), words.join(" ").replace(/(?<=[a-z])[\d.]+$/, "")].some((name) => names().has(name));
}

export const isInterpreter = has("interpreter");
export const isRunner = has("runner");
const isWrapper = has("wrapper");

function isNarrowCommand({ program, args }: CommandPattern): boolean {
  if (!isLiteral(program)) return false;
  const open = args.findIndex((word) => !isLiteral(word));
  if (open < 0) return true;
  // A word after a long option may be its value: `aws --profile dev *` is still any use of `aws`.
  const fixed = [basename(program.join("")), ...args.slice(0, open).flat()].filter(
    (word, at, all) => !isOption(word) && (at !== 2 || !/^--[^=]+$/.test(all[1] ?? "")),
  );
  if (fixed.some((_, at) => isWrapper(fixed.slice(0, at + 1))) || isInterpreter(fixed.slice(-1))) return false;
  // `npm run test:*` still says which scripts it means.
  if (isRunner(fixed)) return /^\w.*[:-]$/.test(args[open]?.[0] ?? "");
  return fixed.length > 1;
}

function isNarrowPath({ base, glob }: PathPattern): boolean {
  if (glob.length === 0) return true;
  const folder = normalize(`${base}/`);
  if (folder === "./") return /\w/.test(glob.join(""));
  return !/^(?:(?:~\/)?(?:\.\.\/)*|\/(?:root\/|(?:home|Users)\/(?:[^/]+\/)?)?)$/.test(folder);
}

const isNarrowHost = (host: string): boolean => !host.includes("*") || /\.[^.*]+\.[^.*]+$/.test(host);

const namesOneTool = ({ tool }: Rule): boolean =>
  tool !== undefined && !tool.includes("*") && !BUILT_IN_TOOLS.includes(tool.toLowerCase());

/** Whether Auto ignores this allow: it covers everything, all of Bash, a whole effect kind, or any use of a program. */
export function isBroad(rule: Rule): boolean {
  const { command, path } = patternsOf(rule);
  if (command && isNarrowCommand(command)) return false;
  if (path && isNarrowPath(path)) return false;
  if (rule.host !== undefined && isNarrowHost(rule.host)) return false;
  return !namesOneTool(rule);
}

/** Whether this is an allow for reading or loading one literal path, the only kind of rule that opens a credential. */
export function namesOneFile(rule: Rule): boolean {
  const reads = rule.effect === "read" || rule.effect === "load" || (rule.effect === undefined && rule.tool === "read");
  return rule.action === "allow" && reads && patternsOf(rule).path?.glob.length === 0;
}

/** Whether this is an allow for one exact tool, or for fetching from one exact host. Those hold in quarantine. */
export function namesOneToolOrHost(rule: Rule): boolean {
  const namesOneHost = rule.effect === "fetch" && rule.host !== undefined && !rule.host.includes("*");
  return rule.action === "allow" && (namesOneHost || namesOneTool(rule));
}
