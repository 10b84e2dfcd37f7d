import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { analyze } from "../src/index.ts";

// Each line is a way to make Bash run the command `M`. Many of them fool one parser or another.
const texts = readFileSync(new URL("hidden-commands.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line): string => JSON.parse(line));

test("a hidden command is either shown or the text is opaque", { timeout: 120_000 }, async () => {
  const missed: string[] = [];
  for (const text of texts) {
    const { commands, effects } = await analyze(text, { cwd: "/project", env: {} });
    const shown = commands.some(({ name }) => name.startsWith("M"));
    if (!shown && !effects.some(({ kind }) => kind === "opaque")) missed.push(text);
  }
  expect(texts.length).toBeGreaterThan(1900);
  expect(missed).toEqual([]);
});
