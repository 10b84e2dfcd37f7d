import { expect, test } from "vitest";
import { createSuggestions } from "./suggestions.ts";
import { createNovelty, remember } from "./tables.ts";

const rule = (command: string) => ({ action: "allow", command });

function suggest(needs: readonly (readonly [number, ...string[]])[]) {
  const suggestions = createSuggestions();
  for (const [prompts, ...commands] of needs)
    for (let done = 0; done < prompts; done++) suggestions.add(commands.map((one) => JSON.stringify(rule(one))));
  return suggestions.best();
}

test("a full table drops what was used longest ago", () => {
  const table = new Map<string, number>();
  for (const key of ["a", "b", "a", "c"]) remember(table, 2, key, 0);
  expect([...table.keys()]).toEqual(["a", "c"]);
});

test("a key is new once", () => {
  const isNew = createNovelty();
  const keys = Array.from({ length: 20_000 }, (_, index) => `call_${index}`);
  expect([keys.filter(isNew).length, keys.filter(isNew).length]).toEqual([keys.length, 0]);
});

test("a prompt counts only once all the rules that it needs are suggested", async () => {
  expect(
    await suggest([
      [10, "test"],
      [3, "test", "lint"],
      [8, "add", "commit"],
      [1, "once"],
    ]),
  ).toEqual([
    { removes: 10, rules: [rule("test")] },
    { removes: 8, rules: [rule("add"), rule("commit")] },
    { removes: 3, rules: [rule("lint")] },
  ]);
});

test("a frequent rule outlasts a flood of rare ones", async () => {
  const rare = Array.from({ length: 20_000 }, (_, index) => [1, `rare ${index}`] as const);
  expect(await suggest([[2, "test"], ...rare, [2, "test"]])).toEqual([{ removes: 4, rules: [rule("test")] }]);
});

test("a rule that cannot be shown as it is gives way to the next", async () => {
  const needs = [
    [9, "login --password placeholder1"],
    [8, "echo \u202e"],
    [2, "test"],
  ] as const;
  expect(await suggest(needs)).toEqual([{ removes: 2, rules: [rule("test")] }]);
});
