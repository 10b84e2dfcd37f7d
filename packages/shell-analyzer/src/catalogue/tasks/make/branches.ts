import { MAX_WAYS, type Scope, TOO_MANY, type Variable } from "./expander.ts";

/** Each optional flag doubles the ways. None may be left out, so a variable with too many cannot be used. */
export function waysOf(all: readonly string[]): string[] {
  const texts = [...new Set(all)].sort((a, b) => a.length - b.length);
  return texts.length > MAX_WAYS ? [`$(${TOO_MANY})`] : texts;
}

/** One conditional. Each branch starts from the same variables, and afterwards any of their results may hold. */
export function openConditional(variables: Map<string, Variable>, condition: string) {
  const before: Scope = new Map(variables);
  const ended: Scope[] = [];
  const words = condition.replace(/\b(strip|origin|undefined)\b|[^\w.-]/g, " ");
  /** The variable that the condition finds empty, as in `ifndef X` or `ifeq ($(X),)`. */
  const defaulted = /^(?:ifndef|ifeq) +(\S+) *$/.exec(words)?.[1];
  let exhaustive = false;

  function next(isLast: boolean): void {
    ended.push(new Map(variables));
    variables.clear();
    for (const [name, variable] of before) variables.set(name, variable);
    exhaustive = isLast;
  }

  function end(): void {
    const results = [...ended, new Map(variables), ...(exhaustive ? [] : [before])];
    for (const name of new Set(results.flatMap((result) => [...result.keys()]))) {
      const ways = results.map((result) => result.get(name));
      if (ways.every((way) => way === ways[0])) continue;
      const set = ways.filter((way) => way !== undefined);

      const unset = set.length < ways.length && name !== defaulted;
      const flavours = new Set(ways.map((way) => (way ? way.simple : false)));
      variables.set(name, {
        texts: waysOf([...set.flatMap(({ texts }) => texts), ...(unset ? [""] : [])]),
        simple: flavours.size === 1 ? [...flavours][0] : undefined,
        origin: set.some(({ origin }) => origin === "caller") ? "caller" : "file",
        maybeUnset: unset || set.some(({ maybeUnset }) => maybeUnset),
      });
    }
  }

  return { next, end };
}
