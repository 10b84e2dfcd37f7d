import { expect, test } from "vitest";
import { type GlobOptions, globTest } from "./glob.ts";

test.for<[string, string, boolean, GlobOptions?]>([
  ["*.ts", ".a.ts", true],
  ["*.ts", ".a.ts", false, { hidden: false }],
  ["*.ts", "src/a.ts", false],
  ["**/*.ts", "a\nb/c.ts", true],
  ["*.TS", "a.ts", true, { ignoreCase: true }],
  ["app/(auth)/*", "app/(auth)/page", true],
  ["a|b", "a", false],
  ["c++/*", "c++/a", true],
  ["!a", "b", false],
  ["[!a]", "b", true],
  ["app/[id]/*", "app/[id]/page", true],
  ["[id]", "[id]", false, { literalBrackets: false }],
  ["*.{a,b}", "x.b", true],
  ["*.{a,b}", "x.b", false, { braces: false }],
  ["\\*", "a", false],
])("%j on %j is %s", ([glob, path, expected, options]) => {
  expect(globTest(glob, options)(path)).toBe(expected);
});
