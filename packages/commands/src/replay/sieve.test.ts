import { Readable } from "node:stream";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createSieve, type Line, MAX_LINE_BYTES } from "./sieve.ts";

const sift = createSieve();

async function linesOf(text: string, size = 65_536): Promise<Line[]> {
  const bytes = Buffer.from(text);
  const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
    bytes.subarray(index * size, (index + 1) * size),
  );
  const lines: Line[] = [];
  for await (const line of sift(Readable.from(chunks), (one) => one.includes('"wanted"'))) lines.push(line);
  return lines;
}

test("gives the wanted lines, wherever the chunks are cut", async () => {
  const entries = fc.array(
    fc.record({ kind: fc.constantFrom("wanted", "other"), text: fc.string({ unit: "binary" }) }),
  );
  const layout = [
    fc.integer({ min: 1, max: 90 }),
    fc.constantFrom("\n", "\r\n"),
    fc.constantFrom("", "\ufeff"),
  ] as const;
  await fc.assert(
    fc.asyncProperty(entries, ...layout, async (values, size, end, start) => {
      const text = start + values.map((value) => JSON.stringify(value)).join(end);
      expect(await linesOf(text, size)).toEqual(
        values.flatMap((value, index) => (value.kind === "wanted" ? { kind: "entry", number: index + 1, value } : [])),
      );
    }),
    { seed: 1 },
  );
});

test("tells of damaged lines, wanted or not, and passes over blank ones", async () => {
  expect(await linesOf('{"wanted":\n\n{"other":"cut sho\n\0\0\0\n \r\n{"wanted":1}\n')).toEqual([
    { kind: "damaged", number: 1 },
    { kind: "damaged", number: 3 },
    { kind: "damaged", number: 4 },
    { kind: "entry", number: 6, value: { wanted: 1 } },
  ]);
});

test.for([0, MAX_LINE_BYTES - 4, MAX_LINE_BYTES * 2])("tells of a long line with a marker at %i", async (at) => {
  const long = `${"x".repeat(at)}"wanted"${"x".repeat(MAX_LINE_BYTES * 2 - at)}`;
  expect(await linesOf(`${long}\n${"x".repeat(MAX_LINE_BYTES + 1)}\n{"wanted":1}`)).toEqual([
    { kind: "too-long", number: 1 },
    { kind: "entry", number: 3, value: { wanted: 1 } },
  ]);
});
