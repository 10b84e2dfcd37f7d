import { dirname } from "node:path";
import { describeRule } from "../rules/describe.ts";
import type { StandingRule } from "../model.ts";
import { type Reading, startReading } from "./reading.ts";
import { readRuleFile } from "./rule-file.ts";
import type { Layout, Sources } from "./sources.ts";
import { emptyStanding, type Standing } from "./standing.ts";

function rulesIn(reading: Reading, file: string, source: StandingRule["source"]): StandingRule[] {
  const { rules, problems } = readRuleFile(reading.textOf(file), file, source);
  reading.report(problems);
  return rules;
}

/** A repository's rules hold in that repository, whichever project they name. */
function repositoryRules(reading: Reading): StandingRule[] {
  return rulesIn(reading, reading.layout.repositoryRules, "repository")
    .map((standing) => ({ ...standing, rule: { ...standing.rule, project: reading.project } }))
    .filter(({ rule }) => rule.action !== "allow" || reading.isConfirmed(rule, describeRule(rule)));
}

/** What the files say, taken together. */
export async function assemble(
  sources: Sources,
  layout: Layout,
  at: { project: string; home: string },
): Promise<Standing> {
  const reading = startReading(sources, layout, at);
  const rules = [
    ...rulesIn(reading, layout.rules, "user"),
    ...repositoryRules(reading),
    ...rulesIn(reading, layout.learned, "learned"),
  ];
  // The folder is a source only if it could not be listed, which this reports.
  reading.textOf(layout.profiles);
  const profileFiles = [...sources.keys()].filter((file) => dirname(file) === layout.profiles);
  const hasSettings = profileFiles.length > 0 || sources.has(layout.config) || sources.has(layout.repositoryModels);
  const { profiles, config } = hasSettings
    ? (await import("./settings.ts")).readSettings(reading, profileFiles)
    : emptyStanding();
  return { rules, profiles, config, ...reading.findings() };
}
