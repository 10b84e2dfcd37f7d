import { type Fields, fieldsOf, isFields, printable } from "@piexis/shared";
import leven from "leven";
import type { Rule, StandingRule } from "../model.ts";
import { withoutTypos } from "../rules/typos.ts";
import { type Entry, readLines } from "./lines.ts";
import { CONDITIONS, idOf, misfitOf } from "./rule-fields.ts";
import { ruleSchema } from "./rule-schema.ts";
import { bare, respell } from "./spelling.ts";
import type { Problem } from "./standing.ts";
import { validate } from "./validate.ts";

export interface RuleReading {
  rules: StandingRule[];
  problems: Problem[];
}

/** A deny or an ask is read as it was meant, and an allow only as it is written. */
function validateRule(value: unknown) {
  const respelled = respell(value, ruleSchema);
  if (!isFields(respelled) || respelled.action === "allow") return validate(ruleSchema, value);
  const result = validate(ruleSchema, respelled);
  return result.data ? result : validate(ruleSchema, withoutTypos(respelled));
}

export function validRule(value: unknown): Rule {
  const { data, faults } = validateRule(value);
  const cause = data ? misfitOf(data) : faults.map((fault) => fault.cause).join(" ");
  if (!data || cause) throw new Error(`That is not a valid rule. ${cause}`);
  return data;
}

const isPlainlyAllow = (text: string): boolean =>
  /^\{.*action\W*:\W*allow\b/is.test(text) && text.match(/\baction\b/gi)?.length === 1 && !/deny|\bask\b/i.test(text);

/** The rule that the sound keys make. A deny or an ask only matches more for each key that it loses. */
function soundPart(fields: Fields): Rule | undefined {
  const bad = new Set(validateRule(fields).faults.map(({ path }) => path[0]));
  const sound = Object.entries(fieldsOf(respell(fields, ruleSchema))).filter(([key]) => !bad.has(key));
  return validateRule(Object.fromEntries(sound)).data;
}

/** Whether a key is one letter off, or has its letters out of order. */
function isNear(given: string, key: string): boolean {
  const letters = (word: string) => word.split("").toSorted().join("");
  return leven(bare(given), key, { maxDistance: 2 }) < 2 || letters(bare(given)) === letters(key);
}

/** Rules that match all that these faulty fields may have meant. */
function suspectsIn(fields: Fields): Rule[] {
  const conditions: Record<string, unknown> = { action: "ask" };
  for (const key of [...CONDITIONS, "project"]) {
    const [given, ...rivals] = Object.keys(fields).filter((each) => isNear(each, key));
    if (given !== undefined && rivals.length === 0) conditions[key] = fields[given];
  }
  const { path } = conditions;
  const each =
    Array.isArray(path) && path.length > 0 ? path.map((one) => ({ ...conditions, path: one })) : [conditions];
  return each.map((one) => soundPart(one) ?? { action: "ask" });
}

/** Why a valid rule cannot stand here, if it cannot. */
function objectionTo({ action }: Rule, { isMended }: Entry, source: StandingRule["source"]): string | undefined {
  if (source === "learned" && action !== "deny") return "A learned rule can only deny.";
  return isMended && action === "allow"
    ? "An allow counts only in valid JSON, with straight double quotes."
    : undefined;
}

export function readRule(entry: Entry, file: string, source: StandingRule["source"]): RuleReading {
  const { line, text, value, isWhole } = entry;
  const standing = (rule: Rule) => [{ id: idOf(rule), rule, source, file, line }];
  const { data, faults } = validateRule(value);
  const fault = entry.fault ?? (data ? objectionTo(data, entry, source) : faults.map(({ cause }) => cause).join(" "));
  if (data && fault === undefined) {
    const cause = misfitOf(data);
    return { rules: standing(data), problems: cause ? [{ file, line, cause, mayHideDeny: false }] : [] };
  }

  // A faulty deny or ask still holds by its sound keys, if they leave it a target.
  const rule = soundPart(fieldsOf(value));
  const tightens = rule?.action === "deny" || (rule?.action === "ask" && source !== "learned");
  const holds = tightens && (rule.command ?? rule.path ?? rule.host) !== undefined;
  const mayHideDeny = !isPlainlyAllow(text);
  const suspects = mayHideDeny && isWhole && isFields(value) && { suspects: suspectsIn(value) };
  return {
    rules: holds ? standing(rule) : [],
    problems: [{ file, line, cause: printable(fault ?? ""), mayHideDeny, ...suspects }],
  };
}

export function readRuleFile(text: string, file: string, source: StandingRule["source"]): RuleReading {
  const { entries, foreign } = readLines(text);
  const readings = entries.map((entry) => readRule(entry, file, source));
  const rules = readings.flatMap((reading) => reading.rules);
  const problems = readings.flatMap((reading) => reading.problems);
  if (!foreign) return { rules, problems };
  // Another version's allow may mean less than it seems to. Its denies can only help.
  const isAllRead = problems.every(({ mayHideDeny }) => !mayHideDeny);
  return {
    rules: rules.filter(({ rule }) => rule.action !== "allow"),
    problems: [{ file, ...foreign, mayHideDeny: true, ...(isAllRead && { suspects: [] }) }],
  };
}
