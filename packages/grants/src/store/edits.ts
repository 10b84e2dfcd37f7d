import { fieldsOf } from "@piexis/shared";
import type { Rule, StandingRule } from "../model.ts";
import { readConfirmations } from "./confirmations.ts";
import { fs } from "./files.ts";
import { appendLines, readLines, removeEntries } from "./lines.ts";
import { keyOf } from "./rule-fields.ts";
import { readRule, readRuleFile, validRule } from "./rule-file.ts";
import type { Unconfirmed } from "./standing.ts";
import { updateFile } from "./update-file.ts";

type RuleSource = StandingRule["source"];

/** Changes a JSON Lines file, unless it is of another version. */
function updateLines(file: string, change: (text: string) => string): Promise<void> {
  return updateFile(file, (text = "") => {
    const { foreign } = readLines(text);
    if (foreign) throw new Error(`${file} was left as it is. ${foreign.cause}`);
    const changed = change(text);
    return changed === text ? undefined : changed;
  });
}

export async function addRules(file: string, source: RuleSource, rules: readonly Rule[]): Promise<StandingRule[]> {
  const wanted = new Map(rules.map(validRule).map((rule) => [keyOf(rule), rule]));
  if (wanted.size === 0) return [];
  const standingIn = (text: string) =>
    new Map(readRuleFile(text, file, source).rules.map((each) => [keyOf(each.rule), each]));
  let saved: StandingRule[] = [];
  await updateLines(file, (text) => {
    const present = standingIn(text);
    const missing = [...wanted].filter(([key]) => !present.has(key)).map(([, rule]) => rule);
    const changed = missing.length > 0 ? appendLines(text, missing) : text;
    const standing = standingIn(changed);
    saved = [...wanted.keys()].flatMap((key) => standing.get(key) ?? []);
    if (saved.length < wanted.size)
      throw new Error(`${file} was left as it is. What is added at its end would not be read. Mend it first.`);
    return changed;
  });
  return saved;
}

export async function removeRules(
  file: string,
  source: RuleSource,
  chosen: (rule: StandingRule) => boolean,
): Promise<number> {
  if (!fs.existsSync(file)) return 0;
  let removed = 0;
  await updateLines(file, (text) => {
    const entries = readLines(text).entries.filter((entry) => readRule(entry, file, source).rules.some(chosen));
    removed = entries.length;
    return removeEntries(text, entries);
  });
  return removed;
}

export async function addConfirmations(file: string, project: string, items: readonly Unconfirmed[]): Promise<void> {
  if (items.length === 0) return;
  await updateLines(file, (text) => {
    const { ids } = readConfirmations(text, file, project);
    const missing = items.filter(({ id }) => !ids.has(id)).map((item) => ({ project, ...item }));
    return missing.length > 0 ? appendLines(text, missing) : text;
  });
}

export function removeConfirmation(file: string, project: string, id: string): Promise<void> {
  const isIt = ({ value }: { value: unknown }) => fieldsOf(value).project === project && fieldsOf(value).id === id;
  return updateLines(file, (text) => removeEntries(text, readLines(text).entries.filter(isIt)));
}
