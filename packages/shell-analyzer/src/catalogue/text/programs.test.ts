import { spawnSync } from "node:child_process";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { scanAwk } from "./awk-program.ts";
import { isPlainPerl } from "./perl-program.ts";
import { scanSed } from "./sed-program.ts";

const SEED = 20270102;
const spelledFrom = (...pieces: string[]) =>
  fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 9 }).map((parts) => parts.join(""));
const kinds = (found: readonly { kind: string }[]) => found.map(({ kind }) => kind);

const sedPrograms = spelledFrom(
  "s/a/b/",
  "s/",
  "s|",
  "y/a/b/",
  "/a/",
  "/",
  "|",
  "[",
  "]",
  "[/]",
  "[[:alpha:]]",
  "^",
  "\\",
  "\\\n",
  "\n",
  ";",
  " ",
  "{",
  "}",
  "1",
  "$",
  ",",
  "!",
  "p",
  "g",
  "I",
  "a",
  "i\\",
  "c ",
  ":x",
  "b",
  "bx",
  "#",
  "q",
  "w f",
  "r f",
  "e",
  "\nw f",
);

const hasSandbox = spawnSync("sed", ["--sandbox", "-n", "p"], { input: "" }).status === 0;

describe("sed programs", () => {
  // The sandbox rejects e, r and w as it compiles, so nothing here is ever run.
  test.skipIf(!hasSandbox)("reach out exactly when GNU sed says that they do", async () => {
    const seen = { reaching: 0, plain: 0 };
    for (const program of await fc.sample(sedPrograms, { seed: SEED, numRuns: 1500 })) {
      const env = { PATH: process.env.PATH, LC_ALL: "C" };
      const sed = spawnSync("sed", ["--sandbox", "-n", "-e", program], { input: "", encoding: "utf8", env });
      const reaches = sed.stderr.includes("sandbox mode");
      const found = kinds(scanSed(program));
      const missed = reaches && found.length === 0;
      const invented = sed.status === 0 && found.some((kind) => kind !== "opaque");
      expect({ program, missed, invented }).toEqual({ program, missed: false, invented: false });
      if (reaches) seen.reaching++;
      if (sed.status === 0 && found.length === 0) seen.plain++;
    }
    expect(Math.min(seen.reaching, seen.plain)).toBeGreaterThan(50);
  });

  test.for([
    ["a\\\\\\\nw f", ["replace"]],
    ["c \\\\\nr f", ["read"]],
    ["1a text; w f", []],
    ["b end; w f", ["replace"]],
    ["b end; a\\\nw f", ["opaque"]],
    ["s/[/]/w f/", []],
    ["s/a/[/w f]/", ["replace"]],
    ["\\,a/b,{p;q}", []],
    ["s/a/b/ e", ["opaque"]],
  ] as const)("%j gives %j", ([program, expected]) => {
    expect(kinds(scanSed(program))).toEqual(expected);
  });
});

describe("awk programs", () => {
  const harmless = fc.array(
    fc.constantFrom(
      "n = $1 / 2 / 3",
      'print "a > b | c", ($1 > 2)',
      'if ($0 ~ /"|#/) n++',
      'gsub(/\\//, "\\"")',
      'printf("%d\\n", seen[$1 > 2])',
      "if (n > 1 || m >= 2) print",
      'n = 1 # " system("x")\n',
    ),
    { maxLength: 5 },
  );
  const reaching = fc.constantFrom(
    'system("x")',
    'print > "f"',
    'print n | "x"',
    'getline n < "f"',
    "print ENVIRON[n]",
  );

  test("show what reaches out wherever it stands, and nothing else", async () => {
    const property = fc.property(
      harmless,
      reaching,
      harmless,
      fc.constantFrom("; ", "\n"),
      (before, one, after, gap) => {
        expect(scanAwk(`{ ${[...before, ...after].join(gap)} }`)).toEqual([]);
        expect(scanAwk(`{ ${[...before, one, ...after].join(gap)} }`)).toEqual(scanAwk(`{ ${one} }`));
        expect(scanAwk(`{ ${one} }`)).toHaveLength(1);
      },
    );
    await fc.assert(property, { seed: SEED });
  });

  test.for([
    '{ if (1) /"/; system("x") } # "',
    '{ n++ /"/; system("x") } # "',
    '/[\\]/ { system("x") } /]/',
    '{ print > "a" "b" }',
    '{ "a" "b" | getline }',
    '{ print > "/inet/tcp/0/example.com/80" }',
  ])("%s is not guessed at", (program) => {
    expect(kinds(scanAwk(program))).toEqual(["opaque"]);
  });
});

test.for([
  "s/a/b/ee",
  "s/a/$|[unlink]/",
  "s/a/$\\@{[ unlink ]}/",
  "s/a/${\\ unlink}/",
  "s{a}{@\\{[ unlink ]\\}}",
  "s/a/$1[unlink]/",
  "s/a/$ENV{KEY}/",
  "/(??{ unlink })/",
  'print "@{[ unlink ]}"',
  "print `date`",
  "print <.env>",
  "print $1 /1; unlink; 1/",
  "print(1) /1; unlink; 1/",
  "print $ENV{KEY}",
])("the Perl %s is not plain", (program) => {
  expect(isPlainPerl(program)).toBe(false);
});

describe.for([
  ["sed", scanSed],
  ["awk", scanAwk],
  ["Perl", isPlainPerl],
] as const)("the reader of %s", ([, scan]) => {
  const pieces = spelledFrom(...'s/[]{}()\\\n"$@>|<;:#1a '.split(""), "[:", "print", "getline", "s/a/");

  test("never throws", async () => {
    const texts = fc.oneof(fc.string({ unit: "binary" }), pieces, sedPrograms);
    const property = fc.property(texts, (text) => {
      expect(() => scan(text)).not.toThrow();
    });
    await fc.assert(property, { seed: SEED, numRuns: 2000 });
  });

  // A reader that was quadratic would not get through these before the test's time ran out.
  test("gets through long repetitive text", async () => {
    const property = fc.property(pieces, pieces, (start, unit) => {
      expect(() => scan(`${start}${unit.repeat(300_000 / unit.length)}/>`)).not.toThrow();
    });
    await fc.assert(property, { seed: SEED, numRuns: 40 });
  });
});
