import { fieldsOf, parseJson } from "@piexis/shared";
import type { Rule, StandingRule } from "../model.ts";
import { type Check, FIELDS, idOf, MAX_TEXT_LENGTH, misfitOf, TEXT } from "./rule-fields.ts";

function isSound(field: { values: readonly string[] } | { checks: readonly Check[] }, value: unknown): boolean {
  if (typeof value !== "string" || value === "" || value.length > MAX_TEXT_LENGTH) return false;
  if ("values" in field) return field.values.includes(value);
  return [...TEXT, ...field.checks].every(([test]) => (test instanceof RegExp ? test.test(value) : test(value)));
}

function plainRule(line: string): Rule | undefined {
  const value = fieldsOf(parseJson(line));
  const sound = Object.entries(FIELDS).filter(([key, field]) => isSound(field, value[key]));
  if (!("action" in value) || sound.length !== Object.keys(value).length) return undefined;
  // A key that is given twice would not survive the round trip.
  if (JSON.stringify(value).replaceAll(" ", "") !== line.replaceAll(" ", "")) return undefined;
  return Object.fromEntries(sound.map(([key]) => [key, value[key]])) as object as Rule;
}

/**
 * The rules of a faultless file in plain JSON, as dialogs write it. That spares a hook process the loading of the parser
 * and the schemas, which take longer than its decision. Any other file gives `undefined`, and is read in full.
 */
export function readPlainRules(text: string, file: string, source: "user" | "learned"): StandingRule[] | undefined {
  const rules: StandingRule[] = [];
  for (const [index, line] of text.split(/\r\n|\n|\r/).entries()) {
    if (line === "" || line === '{"version":1}' || /^\/\/[ -~]*$/.test(line)) continue;
    const rule = plainRule(line);
    if (!rule || misfitOf(rule) || (source === "learned" && rule.action !== "deny")) return undefined;
    rules.push({ id: idOf(rule), rule, source, file, line: index + 1 });
  }
  return rules;
}
