import { spawnSync } from "node:child_process";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { effectsOf, memoryFiles } from "../../../../test/helpers.ts";
import { analyze } from "../../../index.ts";

const analysed = (line: string, tree: Record<string, string>) =>
  analyze(line, { cwd: "/project", home: "/home/dev", files: memoryFiles(tree) });

const name = fc.constantFrom("A", "B", "C");
const word = fc.constantFrom("x.c", "y.o", "d/z.c", "w");
const { value } = fc.letrec<{ value: string }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    word,
    name.map((one) => `$(${one})`),
    name.map((one) => `\${${one}:.c=.o}`),
    fc.tuple(tie("value"), tie("value")).map((pair) => pair.join(" ")),
    fc
      .tuple(
        fc.constantFrom(
          "patsubst %.c,o/%.o,",
          "subst .,-,",
          "filter %.c,",
          "filter-out %.o,",
          "addprefix p/,",
          "sort ",
          "dir ",
        ),
        tie("value"),
      )
      .map(([start, rest]) => `$(${start}${rest})`),
    fc.tuple(tie("value"), word, word).map((parts) => `$(if ${parts.join(",")})`),
    tie("value").map((list) => `$(foreach v,${list},$(v).d)`),
  ),
}));
const assignment = fc.tuple(name, fc.constantFrom("=", ":=", "?=", "+="), value).map((parts) => parts.join(" "));
const rule = fc
  .tuple(
    fc.constantFrom("one", "two", "%.t"),
    fc.subarray(["two", "a.t"]),
    value,
    fc.constantFrom("\n\t@", " ; ", "\n\n\t-"),
  )
  .map(
    ([target, needs, text, start]) => `${target}: ${target === "%.t" ? "" : needs.join(" ")}${start}echo $@ $< ${text}`,
  );
const branch = fc
  .tuple(fc.constantFrom("ifdef A", "ifeq ($(B),w)"), assignment, assignment)
  .map(([condition, yes, no]) => `${condition}\n${yes}\nelse\n${no}\nendif`);
const makefile = fc
  .array(
    fc.oneof(
      assignment,
      rule,
      branch,
      assignment.map((line) => `one: ${line.replace("+=", "=")}`),
    ),
    { maxLength: 6 },
  )
  .map((lines) => `all: one\n\techo $(A) / $(B) / $(C)\none:\ntwo:\n${lines.join("\n")}\n`);

const isGnuMake = spawnSync("make", ["--version"], { encoding: "utf8" }).stdout?.startsWith("GNU Make 4");

test.runIf(isGnuMake)("finds every command that make itself would run", async () => {
  let compared = 0;
  await fc.assert(
    fc.asyncProperty(makefile, async (text) => {
      const real = spawnSync("make", ["-nrsB", "-f", "-"], {
        input: text,
        encoding: "utf8",
        env: { PATH: process.env["PATH"] },
      });
      const { commands, effects } = await analysed("make", { Makefile: text });
      if (real.status !== 0 || effects.some(({ kind }) => kind === "opaque")) return;
      const expected = real.stdout.match(/^echo.*/gm)?.map((line) => line.trim().split(/\s+/).join(" ")) ?? [];
      compared += expected.length;
      expect(commands.map(({ argv }) => argv.join(" "))).toEqual(expect.arrayContaining(expected));
    }),
    { seed: 3, numRuns: 200 },
  );
  expect(compared).toBeGreaterThan(150);
});

const MARKS = "$(|)|${|}|$|\n|\t|\\\n|:|=|:=|%|#|;|,| |a|'|{{|}}|`|[|a:|(a)";
const KEYWORDS = "define a\n|endef\n|ifdef a\n|else\n|endif\n|include Makefile\n|call a|eval |shell ";
const fragment = fc.constantFrom(...`${MARKS}|${KEYWORDS}`.split("|"));

test.for([
  ["make", "Makefile"],
  ["just", "justfile"],
  ["task", "Taskfile.yml"],
  ["mise run a", "mise.toml"],
])("%s gives an answer for any file", async ([line = "", file = ""]) => {
  await fc.assert(
    fc.asyncProperty(fc.array(fragment, { maxLength: 30, size: "max" }), async (parts) => {
      const { effects } = await analysed(line, { [file]: parts.join("") });
      expect(effects.length).toBeGreaterThan(0);
    }),
    { seed: 3, numRuns: 200 },
  );
});

test("a Makefile that grows without end is opaque", async () => {
  const doubling = Array.from({ length: 40 }, (_, index) => `V${index + 1} = $(V${index})$(V${index})`);
  expect(await effectsOf("make", { Makefile: `V0 = x\n${doubling.join("\n")}\nall:\n\techo $(V40)\n` })).toContain(
    "opaque",
  );
  expect(await effectsOf("make", { Makefile: "A = $(A)\nall:\n\techo $(A)\n" })).toContain("opaque");
});

test.for(["\n", "\r\n"])("an ordinary Go Makefile only runs the project, with the line ending %j", async (ending) => {
  const Makefile = `GO ?= go
PKGS := $(shell $(GO) list ./... | grep -v /vendor/)
export VERSION := $(shell git describe --always 2>/dev/null || echo dev)
test: ## Runs the tests
	$(GO) test -ldflags '-X main.version=$(VERSION)' \\
		$(PKGS)
`.replaceAll("\n", ending);
  expect(await effectsOf("make test", { Makefile })).toEqual(["list .", "run"]);
});

test("what a command prints stays computed inside single quotes", async () => {
  expect(await effectsOf("make", { Makefile: "all:\n\trm -rf '$(shell cat where)'\n" })).toContain("delete ?");
});

test("a command in another target's variable runs while the Makefile is read", async () => {
  expect(await effectsOf("make", { Makefile: "all:\nother: A := $(shell rm x)\n" })).toContain("delete x");
});

test("a variable that only one branch sets may be empty", async () => {
  const recipe = "endif\nall:\n\trm -r $(OUT)/x\n";
  expect(await effectsOf("make", { Makefile: `ifdef CI\nOUT = a\n${recipe}` })).toContain("delete /x/**");
  expect(await effectsOf("make", { Makefile: `ifndef OUT\nOUT = a\n${recipe}` })).toEqual(["delete a/x/**", "run"]);
});

test("rules that a macro makes are followed", async () => {
  const Makefile = "define wipe\nwipe-$(1):\n\trm -r $(1)\nendef\n$(foreach d,a b,$(eval $(call wipe,$(d))))\n";
  expect(await effectsOf("make wipe-b", { Makefile })).toEqual(["delete b/**", "run"]);
});

test("the values of an included environment file stay out of the analysis", async () => {
  const tree = { ".env": "API_KEY=hunter2\n", Makefile: "include .env\nexport\nall:\n\techo $(API_KEY)\n" };
  const analysis = await analysed("make", tree);
  expect(JSON.stringify(analysis)).not.toContain("hunter2");
  expect(analysis.effects.map(({ kind }) => kind)).toContain("secret");
});

test("an unfamiliar program in a recipe comes from the Makefile", async () => {
  const tree = { Makefile: "check:\n\tfrobnicate\n" };
  expect(await effectsOf("make check", tree)).toEqual(["run", "unknown:in Makefile"]);
});

test("a Makefile that an earlier step replaces is held", async () => {
  expect(await effectsOf("cp other Makefile && make test", { Makefile: "test:\n\ttrue\n" })).toContain("unknown");
});
