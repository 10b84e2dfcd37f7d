import { dim, showVerdict } from "@piexis/commands/style";
import { EXIT, parse, UsageError } from "@piexis/commands/usage";
import { describeRule, type Rule } from "@piexis/core";
import { count, printable, shorten } from "@piexis/shared";
import { terminal } from "../frontend.ts";
import type { ForeignRule } from "../hosts/host.ts";
import { configFolderOf, HOSTS, isUsersTerminal } from "../hosts/index.ts";
import { print, readLine } from "../terminal.ts";

const NAMES = HOSTS.flatMap(({ name, rules }) => (rules ? name : [])).join("|");
const MAX_TEXT = 200;

export const USAGE = `piexis rules import ${NAMES} [--yes] [--dry-run]
Shows that agent's permission rules as rules of Piexis, names those that have no equal, and saves them once you confirm.
`;

const OPTIONS = { yes: { type: "boolean", short: "y" }, "dry-run": { type: "boolean" } } as const;

const keyOf = (rule: Rule) => JSON.stringify(rule);

function show({ action, text, rules = [], why }: ForeignRule, known: ReadonlySet<string>): string[] {
  const ours = rules.map((rule) => describeRule(rule) + (known.has(keyOf(rule)) ? dim(" (saved already)") : ""));
  const lines = why === undefined ? ours : [printable(`No equal: ${why}.`)];
  return [
    `  ${showVerdict(action, 6)}${printable(shorten(text, MAX_TEXT))}`,
    ...lines.map((line) => `          ${line}`),
  ];
}

async function isConfirmed(question: string): Promise<boolean> {
  if (!isUsersTerminal()) throw new Error("Nothing was saved. Run this in a terminal of your own, or add --yes.");
  return /^y(?:es)?$/i.test(await readLine(`${question} [y/N] `));
}

export async function importRules(args: string[]): Promise<number | void> {
  const { values, positionals } = parse(args, OPTIONS);
  const host = HOSTS.find(({ name }) => name === positionals.join(" "));
  if (host?.rules === undefined) throw new UsageError(`Name the agent whose rules to import: ${NAMES}.`);

  const gate = await terminal.gate({ profile: "standard" });
  const found = await (await host.rules()).rulesOf(configFolderOf(host), gate);
  if (found.length === 0) return print(`${host.title} has no permission rules here.\n`);
  const standing = (await gate.store.load()).rules;
  const known = new Set(standing.flatMap(({ rule, source }) => (source === "user" ? keyOf(rule) : [])));
  for (const [file, rules] of Map.groupBy(found, (one) => one.file))
    await print(`${[printable(file), ...rules.flatMap((one) => show(one, known))].join("\n")}\n\n`);

  const all = found.flatMap(({ rules = [] }) => rules);
  const fresh = [...new Map(all.map((rule) => [keyOf(rule), rule]))].flatMap(([key, rule]) =>
    known.has(key) ? [] : rule,
  );
  if (fresh.length === 0) return print("There is nothing new to save.\n");
  await print(
    "These would hold in every agent that Piexis gates. No allow covers a built-in danger, such as a hard reset over\n" +
      "unsaved work, or a change to a protected place. Auto ignores broad ones.\n",
  );
  if (values["dry-run"]) return print("Nothing was saved.\n");
  if (!values.yes && !(await isConfirmed(`Save ${count(fresh.length, "rule")}?`))) {
    await print("Nothing was saved.\n");
    return EXIT.failed;
  }
  await gate.store.addRules(fresh);
  await print(`Saved ${count(fresh.length, "rule")}. See "piexis rules list".\n`);
}
