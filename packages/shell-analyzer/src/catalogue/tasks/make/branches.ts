import { MAX_WAYS, type Scope, TOO_MANY, type Variable } from "./expander.ts";

/** Each optional flag doubles the ways. None may be left out, so a variable with too many cannot be used. */
export function waysOf(all: readonly string[]): string[] {
  const texts = [...new Set(all)].sort((a, b) => a.length - b.length);
  return texts.length > MAX_WAYS ? [`$(${TOO_MANY})`] : texts;
}

/** One conditional. Each branch starts from the same variables, and afterwards any of their results may hold. */
export class Branches {
  readonly #variables: Map<string, Variable>;
  readonly #before: Scope;
  readonly #results: Scope[] = [];
  /** The variable that the condition finds empty, as in `ifndef X` or `ifeq ($(X),)`. */
  readonly #defaulted: string | undefined;
  #exhaustive = false;

  constructor(variables: Map<string, Variable>, condition: string) {
    this.#variables = variables;
    this.#before = new Map(variables);
    const words = condition.replace(/\b(strip|origin|undefined)\b|[^\w.-]/g, " ");
    this.#defaulted = /^(?:ifndef|ifeq) +(\S+) *$/.exec(words)?.[1];
  }

  next(isLast: boolean): void {
    this.#results.push(new Map(this.#variables));
    this.#variables.clear();
    for (const [name, variable] of this.#before) this.#variables.set(name, variable);
    this.#exhaustive = isLast;
  }

  end(): void {
    const results = [...this.#results, new Map(this.#variables), ...(this.#exhaustive ? [] : [this.#before])];
    for (const name of new Set(results.flatMap((result) => [...result.keys()]))) {
      const ways = results.map((result) => result.get(name));
      if (ways.every((way) => way === ways[0])) continue;
      const set = ways.filter((way) => way !== undefined);

      const unset = set.length < ways.length && name !== this.#defaulted;
      const flavours = new Set(ways.map((way) => (way ? way.simple : false)));
      this.#variables.set(name, {
        texts: waysOf([...set.flatMap(({ texts }) => texts), ...(unset ? [""] : [])]),
        simple: flavours.size === 1 ? [...flavours][0] : undefined,
        origin: set.some(({ origin }) => origin === "caller") ? "caller" : "file",
        maybeUnset: unset || set.some(({ maybeUnset }) => maybeUnset),
      });
    }
  }
}
