import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createFixture } from "@piexis/testing";
import { expect, onTestFinished, test } from "vitest";

const SOURCE = new URL("../src/", import.meta.url).href;

const examples = ["../README.md", "../../../docs/embedding.md"].flatMap((page) =>
  [...readFileSync(new URL(page, import.meta.url), "utf8").matchAll(/^```ts\n(.*?)^```$/gms)].map(
    ([, code = ""], index) => ({ page, number: index + 1, code }),
  ),
);

test.for(examples)("example $number of $page prints what its comments say", ({ code }) => {
  const { project, env, remove } = createFixture();
  onTestFinished(remove);
  const input = code.replaceAll(/@piexis\/core(?:\/([\w/]+))?/g, (_, file = "index") => `${SOURCE}${file}.ts`);
  const output = execFileSync(process.execPath, ["--input-type=module-typescript"], { cwd: project, env, input });
  const promised = [...code.matchAll(/^console\.log.*; \/\/ (.*)$/gm)].map(([, line]) => line);
  expect(output.toString().trimEnd().split("\n")).toEqual(promised);
});
