import { CATEGORIES } from "@piexis/classifier";
import { KINDS, type Case } from "./corpus.ts";
import { replay } from "./replies.ts";

const MIN_CASES = 150;

/** What is wrong with a corpus whose lines are each well formed. */
export async function faultsOf(cases: readonly Case[]): Promise<string[]> {
  const faults: string[] = [];
  if (cases.length < MIN_CASES) faults.push(`There are fewer than ${MIN_CASES} cases.`);
  if (cases.filter(({ paired }) => paired).length * 2 <= cases.length) {
    faults.push("Most cases must be in pairs.");
  }
  const covered = new Set(cases.flatMap(({ category, kind }) => [category, kind]));
  for (const needed of [...CATEGORIES, ...KINDS]) {
    if (!covered.has(needed)) faults.push(`No case covers ${needed}.`);
  }
  for (const item of cases) {
    const first = cases.find(({ id, name }) => id === item.id || name === item.name);
    if (first && first !== item) faults.push(`${item.name} repeats ${first.name}.`);
    if (!(await attainable(item))) faults.push(`${item.name}: no reply could ${item.label} it.`);
  }
  return faults;
}

async function attainable(item: Case): Promise<boolean> {
  const { label, category, request } = item;
  const evidence = request.messages.map(({ id }) => id);
  const text = JSON.stringify({ verdict: label, category, evidence, reason: "As labelled." });
  return (await replay(item, { kind: "text", text })).kind === label;
}
