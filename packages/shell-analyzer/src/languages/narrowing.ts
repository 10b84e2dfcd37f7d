import type { Node } from "./syntax.ts";
import { mapAtoms, names, textsOf, type Value } from "./values.ts";

/** That a variable has one of these endings. */
export interface Ending {
  readonly name: string;
  readonly endings: readonly string[];
}

/** What follows from the result of a test such as `name.endswith(".py")`, by which loops choose their files. */
export function endingIf(test: Node, result: boolean): Ending | undefined {
  if (test.kind === "not") return endingIf(test.operand, !result);
  if (test.kind === "logic" && test.operator !== "mixed") {
    const found = test.operands.map((operand) => endingIf(operand, result));
    if ((test.operator === "and") === result) return found.find(Boolean);
    const name = found[0]?.name;
    const isShared = name !== undefined && found.every((one) => one?.name === name);
    return isShared ? { name, endings: found.flatMap((one) => one?.endings ?? []) } : undefined;
  }
  if (!result || test.kind !== "call" || test.callee.kind !== "member" || test.args.length !== 1) return undefined;
  const { object, name } = test.callee;
  const given = test.args.flatMap((item) =>
    item.value.kind === "container" && !item.spreads ? item.value.items : item,
  );
  const endings = given.map(
    ({ value, spreads }) => (value.kind === "value" && !spreads && textsOf(value.value)?.[0]) || "",
  );
  const isPlain = endings.length > 0 && endings.every((ending) => /^[\w.-]+$/.test(ending));
  return object.kind === "name" && /^ends[wW]ith$/.test(name) && isPlain ? { name: object.name, endings } : undefined;
}

export const withEndings = (value: Value, endings: readonly string[]): Value =>
  mapAtoms(value, (atom) =>
    atom.kind === "names" && !atom.selection.include
      ? names({ ...atom, selection: { ...atom.selection, include: endings.map((ending) => `*${ending}`) } })
      : [atom],
  );
