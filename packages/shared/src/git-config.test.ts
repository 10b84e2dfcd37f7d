import { spawnSync } from "node:child_process";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseGitConfig } from "./git-config.ts";

/** What Git itself reads from the text, or `undefined` if it refuses it. */
function readByGit(input: string) {
  const { status, stdout } = spawnSync("git", ["config", "--file", "-", "--list", "-z"], { input, encoding: "utf8" });
  if (status !== 0) return undefined;
  return stdout
    .split("\0")
    .slice(0, -1)
    .map((entry) => {
      const [key, ...lines] = entry.split("\n");
      return { key, value: lines.length > 0 ? lines.join("\n") : "true" };
    });
}

const header = fc.constantFrom("[core]", "[Core] ", '[diff "Odd.name"]', '[a "q\\"x"]', "[Remote.Origin]", '[a ""]');
const piece = fc.constantFrom(
  "run",
  " x",
  '"a ; b"',
  '\\"',
  "\\\\",
  "\\n",
  "\\\n",
  '"#"',
  "=",
  "[y]",
  "'",
  " ",
  '""',
  '" "',
);
const entry = fc
  .tuple(
    fc.constantFrom("fsMonitor", "\tpath", "a-b"),
    fc.array(piece, { maxLength: 4 }),
    fc.constantFrom("", " # c", ";c\\"),
  )
  .map(([name, pieces, comment]) => `${name} = ${pieces.join("")}${comment}`);
const line = fc.oneof(header, entry, fc.constantFrom("", "# note", "flag", "[core] editor=vi"));

test("reads every file as Git does", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(line, { maxLength: 8 }), fc.constantFrom("\n", "\r\n"), async (lines, ending) => {
      const text = ["[user]", ...lines].join("\n\n").replaceAll("\n", ending);
      expect(parseGitConfig(text)).toEqual(readByGit(text));
    }),
    { seed: 3, numRuns: 300 },
  );
});

test.for(['[core]\neditor = "open', "[core\n", "[core]\n= x\n"])("refuses %j, as Git does", (text) => {
  expect(readByGit(text)).toBeUndefined();
  expect(parseGitConfig(text)).toBeUndefined();
});
