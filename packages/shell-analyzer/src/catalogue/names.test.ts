import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import type { Behaviour } from "../specs/spec.ts";
import { loadCatalogue, namesOf } from "./index.ts";

test("names.ts lists every program; `vitest run names.test -u` writes it again", async () => {
  const rows = Object.entries(await loadCatalogue()).map(([family, specs]) => {
    const lines = `${specs.flatMap(namesOf).sort().join(" ")} `.match(/\S.{0,112} /g) ?? [];
    return `  ${family}: \`\n${lines.map((line) => `    ${line.trimEnd()}`).join("\n")}\`,\n`;
  });
  const head =
    "/** The programs of each family, so that one is found with no family loaded. names.test.ts writes this file. */";
  const text = `${head}\nexport const NAMES: Readonly<Record<string, string>> = {\n${rows.join("")}};\n`;
  await expect(text).toMatchFileSnapshot("./names.ts");
});

test("commands-by-trait.ts lists what the specs say; the same command writes it again", async () => {
  const withTrait = (trait: string, names: readonly string[], { traits, subcommands = {} }: Behaviour): string[] => [
    ...(traits?.some((one) => one === trait) ? names : []),
    ...Object.entries(subcommands).flatMap(([key, inner]) => {
      const longer = names.flatMap((name) => key.split("|").map((word) => `${name} ${word}`));
      return typeof inner === "string" ? [] : withTrait(trait, longer, inner);
    }),
  ];
  const specs = Object.values(await loadCatalogue()).flat();
  const rows = ["interpreter", "wrapper", "runner"].map((trait) => {
    const names = specs.flatMap((spec) => withTrait(trait, namesOf(spec), spec)).sort();
    const lines = names.join(", ").match(/\S.{0,112}(?:,|$)/g) ?? [];
    return `  ${trait}: \`\n    ${lines.join("\n    ")}\`,\n`;
  });
  const head =
    "/** What the analyzer's specs say, for a rule's pattern, which is not analysed. Its names.test.ts writes this file. */";
  const text = `${head}\nexport const COMMANDS_BY_TRAIT = {\n${rows.join("")}};\n`;
  await expect(text).toMatchFileSnapshot("../../../shared/src/commands-by-trait.ts");
});

test.for([
  ["git commit -m x | head", ["git", "text"], "git"],
  ["stranger 'docker ps'", [], "unknown"],
  ["nice curl https://example.com", ["network", "shell"], "fetch"],
] as const)("a new process loads for %j only %j", ([command, families, kind]) => {
  const program = `
    import { registerHooks } from "node:module";
    const loaded = [];
    registerHooks({ load: (url, context, next) => (loaded.push(/catalogue\\/(\\w+)\\/index/.exec(url)?.[1]), next(url, context)) });
    const { analyze } = await import(${JSON.stringify(new URL("../index.ts", import.meta.url))});
    const { effects } = await analyze(process.argv[1], { cwd: "/project" });
    console.log(JSON.stringify({ families: loaded.filter(Boolean).sort(), kind: effects.at(-1).kind }));`;
  const printed = execFileSync(process.execPath, ["--input-type=module", "-e", program, command], { encoding: "utf8" });
  expect(JSON.parse(printed)).toEqual({ families, kind });
});
