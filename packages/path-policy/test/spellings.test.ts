import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { createReadTool, createWriteTool } from "@earendil-works/pi-coding-agent";
import { afterEach, expect, test, vi } from "vitest";
import { spellings } from "../src/index.ts";
import { bare } from "./setup.ts";

afterEach(() => vi.unstubAllEnvs());

const ARGUMENTS = [
  "plain.txt",
  "@plain.txt",
  " padded ",
  "$HOME/a",
  "~/a",
  "~other/a",
  "link/../a",
  "Shot 1.02 PM.png",
  "caf\u00e9/l'\u00e9cran\u00a0at\u30003 am.txt",
  "url:a b/caf\u00e9's 100% 1 AM.txt",
];

function setUp(argument: string) {
  const { project, home } = bare();
  vi.stubEnv("HOME", home);
  const path = argument.startsWith("url:") ? pathToFileURL(`${project}/${argument.slice(4)}`).href : argument;
  return { path, from: { cwd: project, home } };
}

test.for(ARGUMENTS)("they are the paths that Pi's read tries for %j, in its order", async (argument) => {
  const { path, from } = setUp(argument);
  const tried = new Set<string>();
  const absent = (candidate: string) => {
    tried.add(candidate);
    return Promise.reject(Object.assign(new Error("absent"), { code: "ENOENT" }));
  };
  const read = createReadTool(from.cwd, { operations: { access: absent, readFile: absent } });
  await expect(read.execute("call", { path })).rejects.toThrow(/./);
  expect(spellings(path, from)).toEqual([...tried]);
});

test.for(ARGUMENTS)("the one for a write is the file that Pi's write creates for %j", async (argument) => {
  const { path, from } = setUp(argument);
  await createWriteTool(from.cwd).execute("call", { path, content: "written" });
  expect(spellings(path, { ...from, forWrite: true }).map((file) => readFileSync(file, "utf8"))).toEqual(["written"]);
});

test.for(["file:///a%2Fb", "file:///a%zz", "file:///a%00", "a\0"])("%j is refused", (path) => {
  expect(() => spellings(path, { cwd: "/shop", home: "/home/dev" })).toThrow(/^The (?:file URL|path) /);
});
