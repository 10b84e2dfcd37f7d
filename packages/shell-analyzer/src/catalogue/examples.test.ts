import { describe, expect, test } from "vitest";
import { effectsOf } from "../../test/helpers.ts";
import { optionTable } from "../specs/options.ts";
import type { Behaviour } from "../specs/spec.ts";
import { loadCatalogue, namesOf } from "./index.ts";

const levelsOf = (behaviour: Behaviour): Behaviour[] => [
  behaviour,
  ...Object.values(behaviour.subcommands ?? {}).flatMap((entry) => (typeof entry === "string" ? [] : levelsOf(entry))),
];

const families = await loadCatalogue();
const catalogue = Object.values(families).flat();

describe.for(Object.entries(families))("%s", ([, specs]) => {
  const examples = specs.flatMap((spec) =>
    Object.entries(spec.examples ?? {}).map(([line, expected]) => [line, expected, spec.exampleFiles] as const),
  );

  test.for(examples)("%s", async ([line, expected, files]) => {
    expect(await effectsOf(line, files)).toEqual([...new Set(expected)].sort());
  });

  test("no other spec claims one of these programs", () => {
    const names = catalogue.flatMap(namesOf);
    expect(specs.flatMap(namesOf).filter((name) => names.indexOf(name) !== names.lastIndexOf(name))).toEqual([]);
  });

  test("every list of options is well formed", () => {
    const notations = specs.flatMap(levelsOf).flatMap(({ options, leading }) => [options, leading]);
    const spellings = notations.flatMap((notation) => [...optionTable(notation).keys()]);
    expect(spellings.filter((spelling) => !/^[-+/][^=\s]*$/.test(spelling))).toEqual([]);
  });
});
