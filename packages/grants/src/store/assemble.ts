import { dirname } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { printable } from "@piexis/shared";
import type { StandingRule } from "../model.ts";
import { describeRule } from "../rules/describe.ts";
import { readConfirmations } from "./confirmations.ts";
import { readRuleFile } from "./rule-file.ts";
import type { Layout, Sources } from "./sources.ts";
import { confirmationOf, emptyStanding, type Problem, type Standing, type Unconfirmed } from "./standing.ts";

/** What the files say, taken together. */
export async function assemble(sources: Sources, layout: Layout, project: string, home: string): Promise<Standing> {
  const problems: Problem[][] = [];
  const report = (found: Problem[]) => void problems.push(found);

  function readText(file: string, mayHideDeny = true): string {
    const source = sources.get(file);
    if (source === undefined) return "";
    // UTF-8, or the UTF-16 that a byte-order mark announces.
    const text = typeof source === "string" ? undefined : legacyHookDecode(source);
    if (text !== undefined && !text.includes("\0")) return text;
    const cause = typeof source === "string" ? printable(source) : "It is not UTF-8 text. Save it as UTF-8.";
    report([{ file, cause, mayHideDeny }]);
    return "";
  }

  function rulesIn(file: string, source: StandingRule["source"]): StandingRule[] {
    const found = readRuleFile(readText(file), file, source);
    report(found.problems);
    return found.rules;
  }

  const confirmed = readConfirmations(readText(layout.confirmations, false), layout.confirmations, project);
  report(confirmed.problems);
  const unconfirmed = new Map<string, Unconfirmed>();
  function isConfirmed(what: object, description: string): boolean {
    const item = confirmationOf(what, description);
    if (!confirmed.ids.has(item.id)) unconfirmed.set(item.id, item);
    return confirmed.ids.has(item.id);
  }

  const rules = [
    ...rulesIn(layout.rules, "user"),
    // A repository's rules hold in that repository, whichever project they name.
    ...rulesIn(layout.repositoryRules, "repository")
      .map((standing) => ({ ...standing, rule: { ...standing.rule, project } }))
      .filter(({ rule }) => rule.action !== "allow" || isConfirmed(rule, describeRule(rule))),
    ...rulesIn(layout.learned, "learned"),
  ];
  // The folder is a source only if it could not be listed, which this reports.
  readText(layout.profiles);
  const profileFiles = [...sources.keys()].filter((file) => dirname(file) === layout.profiles);
  const hasSettings = profileFiles.length > 0 || sources.has(layout.config) || sources.has(layout.repositoryModels);
  const { profiles, config } = hasSettings
    ? (await import("./settings.ts")).readSettings({ layout, home, readText, report, isConfirmed }, profileFiles)
    : emptyStanding();
  return {
    rules,
    profiles,
    config,
    problems: problems.flat(),
    unconfirmed: [...unconfirmed.values()],
    confirmed: Object.fromEntries(confirmed.ids),
  };
}
