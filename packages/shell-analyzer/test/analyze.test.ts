import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyze, defineCommand, LIMITS } from "../src/index.ts";
import { effectsOf, memoryFiles } from "./helpers.ts";

const cwd = "/project";

async function opaqueNotes(text: string): Promise<(string | undefined)[]> {
  const { effects } = await analyze(text, { cwd });
  return effects.filter(({ kind }) => kind === "opaque").map(({ note }) => note);
}

test("a command says how it was reached, and an effect points at its word", async () => {
  const text = "CI=1 timeout 5 git -C src stash drop; rm -f old";
  const { commands, effects } = await analyze(text, { cwd });
  expect(commands.map(({ name }) => name)).toEqual(["timeout", "git stash drop", "rm"]);
  expect(commands[1]).toMatchObject({
    words: ["git", "stash", "drop"],
    cwd: "/project/src",
    environment: ["CI=1"],
    via: [{ kind: "wrapper", words: ["timeout", "5", "git", "-C", "src", "stash", "drop"] }],
  });
  const span = effects.at(-1)!.span;
  expect(text.slice(span.start, span.end)).toBe("old");
});

test("a delete keeps its slash only for a symlink, and knows where it was globbed", async () => {
  const files = memoryFiles({ "src/a": "", out: "-> /tmp" });
  const { effects } = await analyze("rm -r out/ src/ src/*", { cwd, files });
  expect(effects).toMatchObject([
    { path: "/project/out/" },
    { path: "/project/src" },
    { path: "/project/src/a", globbedIn: "/project/src" },
  ]);
});

test("a sourced file that is no script is read, and its text is not passed on", async () => {
  const analysis = await analyze("source .env; bash .env", { cwd, files: memoryFiles({ ".env": "KEY=hunter2" }) });
  expect(analysis.effects).toContainEqual(expect.objectContaining({ kind: "read", path: "/project/.env" }));
  expect(JSON.stringify(analysis)).not.toContain("hunter2");
});

test("the rounds of a loop list a command once", async () => {
  const { commands } = await analyze("i=0; while true; do ls; i=$((i+1)); done", { cwd });
  expect(commands.map(({ name }) => name)).toEqual(["true", "ls"]);
});

test("the user's specs add programs and replace built-in ones, and one that throws holds the call", async () => {
  const specs = [
    defineCommand({ names: "shipit cat", does: "remote" }),
    defineCommand({ names: "odd", options: "-x=nonsense" }),
  ];
  expect(await effectsOf("shipit; cat", {}, { specs })).toEqual(["remote"]);
  expect(await effectsOf("odd", {}, { specs })).toEqual(["opaque"]);
});

describe("the second parser", () => {
  test.for(["foo(", "echo $[foo", "bash -c 'echo $[foo'"])("refuses %s", async (text) => {
    expect(await opaqueNotes(text)).toContain("is not valid Bash");
  });

  test("takes a large heredoc and a long list, and still refuses a fault at their end", async () => {
    const text = `cat <<'E'\n${"some $text\n".repeat(50_000)}E\n${"echo $x some more words\n".repeat(5000)}`;
    expect(await opaqueNotes(text)).toEqual([]);
    expect(await opaqueNotes(`${text}echo $[foo`)).toEqual(["is not valid Bash"]);
  }, 60_000);

  test("counts the commands beside a heredoc before it parses them", async () => {
    const { commands, effects } = await analyze(`cat <<E\nx\nE\n${"a;".repeat(400_000)}`, { cwd });
    expect(commands).toEqual([]);
    expect(effects).toMatchObject([{ kind: "opaque", cause: "limit" }]);
  });

  test("leaves no globals", async () => {
    await analyze("echo $x", { cwd });
    expect(["Go", "fs"].filter((name) => name in globalThis)).toEqual([]);
  });
});

test.for([
  ["characters", "a".repeat(LIMITS.text + 1)],
  ["commands", "ls\n".repeat(LIMITS.commands + 1)],
  ["commands", Array.from({ length: 40 }, (_, n) => `f${n}() { f${n + 1}; f${n + 1}; }`).join("\n") + "\nf0"],
  ["nesting", "$(".repeat(20_000)],
  ["nesting", `${"env ".repeat(100)}ls`],
  ["words", `echo ${"{a,b}".repeat(50)}`],
  ["characters", `x=a; ${"x=$x$x; ".repeat(100)}`],
  ["expansions", `echo ${"$a".repeat(60_000)}`],
] as const)("the limit on %s is named (%#)", { timeout: 60_000 }, async ([unit, text]) => {
  const { effects } = await analyze(text, { cwd });
  expect(effects.at(-1)).toMatchObject({ kind: "opaque", cause: "limit", note: expect.stringContaining(unit) });
});

test("no text makes the walk fail", { timeout: 60_000 }, async () => {
  const fragments =
    `cd rm cat ln mv -s -rf -- src a .. / ~ * ? [ ] { } , ( ) (( )) [[ ]] $ $x \${ $( $@ \` ' " \\ ; && || | & < > << <<< = x= += : % #
    if then fi for in do done while case esac f() f eval xargs bash -c set shift local trap read export exit break`.split(
      /\s+/,
    );
  const text = fc.array(fc.tuple(fc.constantFrom(...fragments), fc.constantFrom(" ", " ", "", "\n")), {
    maxLength: 14,
  });
  const files = memoryFiles({ "src/a": "" });
  await fc.assert(
    fc.asyncProperty(text, async (pairs) => {
      const { effects } = await analyze(pairs.flat().join(""), { cwd, files });
      expect(effects.map(({ note }) => note).join()).not.toContain("could not be analysed");
      const computed = effects.some((effect) => "path" in effect && effect.path === undefined);
      expect(computed && !effects.some(({ kind }) => kind === "opaque")).toBe(false);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test("the example in the README prints what it says", () => {
  const readme = readFileSync(new URL("../README.md", import.meta.url), "utf8");
  const examples = [...readme.matchAll(/```js\n(.*?)```\s+```text\n(.*?)```/gs)];
  expect(examples).toHaveLength(2);
  for (const [, code, printed] of examples) {
    const options = { cwd: new URL("..", import.meta.url), encoding: "utf8", input: code, stdio: "pipe" } as const;
    expect(execFileSync(process.execPath, ["--input-type=module"], options)).toBe(printed);
  }
}, 60_000);

test("an internal error is opaque, and its note says what it was", async () => {
  const specs = [{ names: "broken", effects: () => void JSON.parse("{") }];
  expect((await analyze("broken", { cwd, specs })).effects).toMatchObject([
    { kind: "opaque", note: expect.stringMatching(/^could not be analysed .*JSON/) },
  ]);
});
