import { redact, type Rule } from "@piexis/core";
import { printable } from "@piexis/shared";
import { prune } from "./tables.ts";

export interface Suggestion {
  /** The prompts that these rules remove, once the earlier suggestions are in force. */
  readonly removes: number;
  readonly rules: readonly Rule[];
}

/** The prompts that need all of these rules. Each rule is its JSON. */
interface Need {
  readonly rules: readonly string[];
  prompts: number;
}

const MAX_KEPT = 4000;
const MAX_CONSIDERED = 500;
const MAX_RULES = 5;
const FEWEST_PROMPTS = 2;

/** The rules to add next: those that remove the most prompts each. A prompt counts only once all that it needs is there. */
function bestStep(needs: readonly Need[], chosen: readonly string[]): Need | undefined {
  const open = needs
    .map(({ rules, prompts }) => ({ rules: rules.filter((rule) => !chosen.includes(rule)), prompts }))
    .filter(({ rules }) => rules.length > 0 && chosen.length + rules.length <= MAX_RULES);
  const removedBy = (added: readonly string[]) =>
    open.reduce((sum, { rules, prompts }) => sum + (rules.every((rule) => added.includes(rule)) ? prompts : 0), 0);
  const worth = ({ rules, prompts }: Need) => prompts / rules.length;
  return open
    .slice(0, MAX_CONSIDERED)
    .map(({ rules }) => ({ rules, prompts: removedBy(rules) }))
    .filter((step) => worth(step) >= FEWEST_PROMPTS)
    .toSorted((one, other) => worth(other) - worth(one))[0];
}

/** A rule that had to be masked or escaped would no longer be the rule that was counted. */
const canBeShown = async (text: string) => printable(text) === text && (await redact(text)) === text;

/** Collects the rules that would have settled prompts, and picks the few that are worth the most. */
export function createSuggestions() {
  const table = new Map<string, Need>();
  return {
    add(rules: readonly string[]): void {
      if (rules.length === 0 || rules.length > MAX_RULES) return;
      const key = rules.toSorted().join("\n");
      const need = table.get(key);
      if (need) need.prompts++;
      else {
        prune(table, MAX_KEPT, ({ prompts }) => prompts);
        table.set(key, { rules, prompts: 1 });
      }
    },
    async best(): Promise<Suggestion[]> {
      let needs = [...table.values()].toSorted((one, other) => other.prompts - one.prompts);
      const chosen: string[] = [];
      const suggestions: Suggestion[] = [];
      for (let step = bestStep(needs, chosen); step; step = bestStep(needs, chosen)) {
        const { rules, prompts } = step;
        if (await canBeShown(rules.join(" "))) {
          chosen.push(...rules);
          suggestions.push({ removes: prompts, rules: rules.map((rule) => JSON.parse(rule) as Rule) });
        } else needs = needs.filter((need) => !rules.every((rule) => need.rules.includes(rule)));
      }
      return suggestions;
    },
  };
}
