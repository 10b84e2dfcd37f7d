import { Unreadable } from "./syntax.ts";
import { type Cell, type Container, DATA, join, type Value } from "./values.ts";

const MAX_ROUNDS = 8;

/** For each cell that a stretch of code assigns to: what it held before, and that with all that it was given. */
type Journal = Map<Cell, { readonly before: Value; all: Value }>;

const isSame = (a: Value, b: Value) => {
  const keys = new Set(a.map(({ key }) => key));
  return a.length === b.length && b.every(({ key }) => keys.has(key));
};

/** The cells of one program. Since we follow no conditions, code that may not run only adds to what a cell may hold. */
export class Memory {
  /** Counts what has been made, so that it also tells what is older than some moment. */
  now = 0;
  /** Every assignment, in order. */
  readonly log: Cell[] = [];
  readonly #journals: Journal[] = [];
  readonly #spend: (steps: number) => void;

  constructor(spend: (steps: number) => void) {
    this.#spend = spend;
  }

  /** Whether the code that runs now is sure to run, unless the program ends. */
  get isCertain(): boolean {
    return this.#journals.length === 0;
  }

  cell(value: Value = [], born = this.now++): Cell {
    this.#spend(1);
    return { value, history: value, born };
  }

  container(shape: Container["shape"], fields: Iterable<readonly [string, Value]> = [], others: Value = []): Container {
    const cells = new Map(Array.from(fields, ([key, value]) => [key, this.cell(value)]));
    return { kind: "container", key: `#${this.now}`, shape, fields: cells, others: this.cell(others), views: [] };
  }

  list(items: readonly Value[]): Value {
    return [
      this.container(
        "list",
        items.map((item, at) => [String(at), item]),
      ),
    ];
  }

  /** A list of any length and order. */
  bag(items: Value): Value {
    return [this.container("list", [], items)];
  }

  set(cell: Cell, given: Value): void {
    const value = cell.isVolatile ? join(given, DATA) : given;
    this.#spend((value.length + cell.history.length) >> 2);
    const journal = this.#journals.at(-1);
    const entry = journal?.get(cell) ?? { before: cell.value, all: cell.value };
    journal?.set(cell, entry);
    entry.all = join(entry.all, value);
    cell.history = join(cell.history, value);
    cell.value = value;
    this.log.push(cell);
  }

  /** Runs code that may be skipped, or left at any point. */
  maybe<T>(run: () => T): T {
    return this.#record(run).result;
  }

  /** Runs code until no older cell changes any more. `widen` turns what keeps changing into something that does not. */
  repeat(run: () => void, widen: (value: Value) => Value): void {
    const start = this.now;
    for (let round = 0; round < MAX_ROUNDS; round++) {
      let hasChanged = false;
      for (const [cell, { before, all }] of this.#record(run).journal) {
        if (cell.born >= start || isSame(before, all)) continue;
        const keys = new Set(before.map(({ key }) => key));
        if (round > 0) this.set(cell, join(before, widen(all.filter(({ key }) => !keys.has(key)))));
        hasChanged ||= !isSame(before, cell.value);
      }
      if (!hasChanged) return;
    }
    throw new Unreadable("has a loop that cannot be followed");
  }

  #record<T>(run: () => T): { result: T; journal: Journal } {
    const journal: Journal = new Map();
    this.#journals.push(journal);
    const result = run();
    this.#journals.pop();
    for (const [cell, { before, all }] of journal) {
      cell.value = before;
      this.set(cell, all);
    }
    return { result, journal };
  }
}
