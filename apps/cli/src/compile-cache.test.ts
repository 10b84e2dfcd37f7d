import { execFileSync } from "node:child_process";
import { globSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createFixture, writeTree } from "@piexis/testing";
import { expect, onTestFinished, test } from "vitest";

const chunk = (word: string) => `exports.say = function () { return "${word}"; };`;

/** A program of one chunk, which prints a word. */
function createProgram() {
  const { root, remove } = createFixture();
  onTestFinished(remove);
  writeTree(join(root, "program"), {
    "compile-cache.mts": readFileSync(join(import.meta.dirname, "compile-cache.ts"), "utf8"),
    "main.cjs": `require("./compile-cache.mts").cacheCompiledCode(process.argv[2]); console.log(require("./chunk.js").say());`,
    "chunk.js": chunk("old"),
  });
  const run = (cache = join(root, "cache")) =>
    execFileSync(process.execPath, [join(root, "program/main.cjs"), cache], { encoding: "utf8", stdio: "pipe" }).trim();
  return { root, run, entry: () => globSync(join(root, "cache/*/chunk.js.bin"))[0]! };
}

test("runs the code that it kept, until the file changes", () => {
  const { root, run, entry } = createProgram();
  expect(run()).toBe("old");
  const { ino } = statSync(entry());
  expect(run()).toBe("old");
  expect(statSync(entry()).ino).toBe(ino);
  // V8 would not notice, as the length stays.
  writeFileSync(join(root, "program/chunk.js"), chunk("new"));
  expect(run()).toBe("new");
});

test.for([0, 50, 200])("replaces an entry that was cut at %i bytes", (length) => {
  const { run, entry } = createProgram();
  run();
  writeFileSync(entry(), readFileSync(entry()).subarray(0, length));
  expect(run()).toBe("old");
  expect(statSync(entry()).size).toBeGreaterThan(200);
});

test("runs where nothing can be kept", () => {
  const { root, run } = createProgram();
  expect(run(join(root, "program/chunk.js/cache"))).toBe("old");
});
