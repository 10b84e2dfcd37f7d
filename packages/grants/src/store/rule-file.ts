import { isFields, printable } from "@piexis/shared";
import type { Rule, StandingRule } from "../model.ts";
import { type Line, readLines } from "./lines.ts";
import { idOf } from "./rule-fields.ts";
import { ruleSchema } from "./rule-schema.ts";
import type { Problem } from "./standing.ts";
import { validate } from "./validate.ts";

export interface RuleReading {
  rules: StandingRule[];
  problems: Problem[];
}

export function validRule(value: unknown): Rule {
  const { data, faults } = validate(ruleSchema, value);
  if (!data) throw new Error(`That is not a valid rule. ${faults.map(({ cause }) => cause).join(" ")}`);
  return data;
}

const isPlainlyAllow = (text: string): boolean =>
  /^\s*\{.*action["']?\s*:\s*["']?allow\b/is.test(text) &&
  text.match(/\baction\b/gi)?.length === 1 &&
  !/\b(?:deny|ask)\b/i.test(text);

/** A faulty deny or ask still holds by its sound keys, if they leave it a target: reads would otherwise slip past it. */
function salvage(value: unknown, badKeys: readonly unknown[]): Rule | undefined {
  if (!isFields(value)) return undefined;
  const { data } = validate(
    ruleSchema,
    Object.fromEntries(Object.entries(value).filter(([key]) => !badKeys.includes(key))),
  );
  return data && data.action !== "allow" && (data.command ?? data.path ?? data.host) !== undefined ? data : undefined;
}

export function readRule(entry: Omit<Line, "span">, file: string, source: StandingRule["source"]): RuleReading {
  const { number: line, text, value, fault } = entry;
  const { data, faults } = validate(ruleSchema, value);
  const causes = fault === undefined ? faults.map(({ cause }) => cause) : [fault, "Write one rule on each line."];
  if (source === "learned" && data && data.action !== "deny") causes.push("A learned rule can only deny.");

  const rule =
    causes.length === 0
      ? data
      : salvage(
          value,
          faults.map(({ path }) => path[0]),
        );
  const holds = rule !== undefined && (source !== "learned" || rule.action === "deny");
  return {
    rules: holds ? [{ id: idOf(rule), rule, source, file, line }] : [],
    problems:
      causes.length > 0 ? [{ file, line, cause: printable(causes.join(" ")), mayHideDeny: !isPlainlyAllow(text) }] : [],
  };
}

export function readRuleFile(text: string, file: string, source: StandingRule["source"]): RuleReading {
  const { lines, foreign } = readLines(text);
  const readings = lines.map((line) => readRule(line, file, source));
  const rules = readings.flatMap((reading) => reading.rules);
  if (!foreign) return { rules, problems: readings.flatMap((reading) => reading.problems) };
  // Another version's allow may mean less than it seems to. Its denies can only help.
  return {
    rules: rules.filter(({ rule }) => rule.action !== "allow"),
    problems: [{ file, ...foreign, mayHideDeny: true }],
  };
}
