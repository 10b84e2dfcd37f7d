import { expect, test } from "vitest";
import { loadSecondParser } from "./second-parser.ts";

test("each answer is its own, however many are asked for at once and whatever came before", async () => {
  const accepts = await loadSecondParser();
  const tooDeep = `${"$(".repeat(2000)}a${")".repeat(2000)}`;
  const cases = Array.from({ length: 90 }, (_, index) =>
    index % 30 === 29
      ? [tooDeep, false]
      : index % 2
        ? [`echo $(if ${index})`, false]
        : [`echo $(ls ${"a ".repeat(index)})`, true],
  );
  expect(await Promise.all(cases.map(([text]) => accepts(text)))).toEqual(cases.map(([, valid]) => valid));
  expect("Go" in globalThis).toBe(false);
});
