import { hash } from "node:crypto";

/** Puts an entry in a table, and drops the oldest if the table is full. */
export function remember<Key, Value>(table: Map<Key, Value>, most: number, key: Key, value: Value): Value {
  table.delete(key);
  for (const oldest of table.keys()) {
    if (table.size < most) break;
    table.delete(oldest);
  }
  table.set(key, value);
  return value;
}

/** Makes room in a full table by dropping its lighter half. */
export function prune<Value>(table: Map<string, Value>, most: number, weight: (value: Value) => number): void {
  if (table.size < most) return;
  const entries = [...table].toSorted(([, one], [, other]) => weight(one) - weight(other));
  for (const [key] of entries.slice(0, most / 2)) table.delete(key);
}

const BUCKETS = 2 ** 17;
const WAYS = 32;

/** Tells whether a key is new, in a fixed 16 MB. Past about three million keys it begins to forget some. */
export function createNovelty(): (key: string) => boolean {
  const marks = new Uint32Array(BUCKETS * WAYS);
  return (key) => {
    const digest = hash("sha256", key);
    const start = (Number.parseInt(digest.slice(0, 8), 16) % BUCKETS) * WAYS;
    const mark = Number.parseInt(digest.slice(8, 16), 16) || 1;
    const bucket = marks.subarray(start, start + WAYS);
    if (bucket.includes(mark)) return false;
    bucket.copyWithin(1, 0)[0] = mark;
    return true;
  };
}
