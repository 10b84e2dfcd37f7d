import { globSync } from "node:fs";
import { join } from "node:path";
import { createMachine, writeTree } from "@piexis/testing";
import { expect, onTestFinished, test } from "vitest";
import { faultsOf } from "./manual.ts";

const ROOT = join(import.meta.dirname, "../../..");
const PAGES = ["*.md", "docs/*.md", "eval/*.md", "{packages,apps,tooling}/*/*.md", "apps/*/{skills,prompts}/**/*.md"];

test.for(globSync(PAGES, { cwd: ROOT }))("%s has no broken link or table", (page) => {
  expect(faultsOf(join(ROOT, page))).toEqual([]);
});

const TABLE = "| a | b |\n| - | - |\n";

test.for<[string, string[]]>([
  ["[x](other.md#the-run-call) [y](#top) [z](https://example.com/none)\n\n# Top", []],
  [`${TABLE}| \`x \\| y\` | [z](other.md) |`, []],
  ["![x](gone.svg)", ["gone.svg leads to no file"]],
  [`${TABLE}| 1 | [x](other.md#gone) |`, ["other.md#gone leads to no heading"]],
  [`${TABLE}| | 1 | 2 |`, ["a row does not fit its table: | | 1 | 2 |"]],
  [`${TABLE}| \`x | y\` | 2 |`, ["a row does not fit its table: | `x | y` | 2 |"]],
  [`${TABLE}\n| 1 | 2 |`, ["a row does not fit its table: | 1 | 2 |"]],
])("%j has the faults %j", ([text, faults]) => {
  const { root, remove } = createMachine();
  onTestFinished(remove);
  writeTree(root, { "page.md": text, "other.md": "## The `run` call\n" });
  expect(faultsOf(join(root, "page.md"))).toEqual(faults);
});
