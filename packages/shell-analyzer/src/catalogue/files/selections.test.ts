import { expect, test } from "vitest";
import { memoryFiles } from "../../../test/helpers.ts";
import { analyze } from "../../analyze.ts";
import type { Selection } from "../../specs/spec.ts";

const files = memoryFiles({ "src/a.ts": "" });

/** What the last effect takes, without the fields that say nothing. */
async function taken(command: string): Promise<Selection> {
  const effect = (await analyze(command, { cwd: "/project", files })).effects.at(-1);
  if (!effect || !("recursive" in effect) || !effect.recursive) throw new Error(`${command} is not recursive.`);
  const { exclusion: _exclusion, follow, ignoreCase, ...rest } = effect.recursive;
  const said = Object.entries(rest).filter(([, value]) => !Array.isArray(value) || value.length > 0);
  return { ...Object.fromEntries(said), follow: follow || undefined, ignoreCase: ignoreCase || undefined };
}

const SKIPS = { hidden: false, ignored: false };

test.for<[string, Selection]>([
  ["find . -name '*.pyc' -delete", { include: ["*.pyc"] }],
  ["find . -maxdepth 1 -iname '*.LOG' -delete", { include: ["*.LOG"], ignoreCase: true, maxDepth: 1 }],
  ["find . -name '*.a' -o -name '*.b' -delete", { include: ["*.b"], excludeFiles: ["*.a"] }],
  ["find . \\( -name '*.a' -o -name '*.b' \\) -delete", { include: ["*.a", "*.b"] }],
  ["find . -delete -name '*.pyc'", {}],
  ["find . -name '*.pyc' , -delete", {}],
  ["find . \\( -name '*.a' -o -empty \\) -delete", {}],
  ["find . -type d -empty -delete", { excludeFiles: ["*"] }],
  ["find . -path ./src -prune -o -exec cat {} +", { excludeFiles: ["src/**"], opensLinks: true }],
  ["find . -path ./src -prune -o -delete", {}],
  ["find . ! -path './src/*' -exec cat {} +", { excludeFiles: ["src/**"], opensLinks: true }],
  ["find src -path '*/src/*' -delete", {}],
  ["find . -type d -name cache -exec tar cf - {} +", { include: expect.arrayContaining(["**/cache/**"]) }],
  ["find src -name src -exec rm -rf {} +", {}],
  ["find . -maxdepth 1 ! -name keep -exec rm -rf {} +", {}],
  ["find -L . -type f -exec cat {} +", { follow: true }],
  ["fd -e log -t f -x rm", { ...SKIPS, include: ["*.log"], ignoreCase: true }],
  ["fd -x grep -e log", { ...SKIPS, ignoreCase: true, opensLinks: true }],
  ["grep -r x --include='*.ts' --exclude=a.ts", { include: ["*.ts"], excludeFiles: ["a.ts"] }],
  ["grep -r x --exclude=.env --include='*.ts'", {}],
  ["grep -R x --exclude-dir=dist/ --exclude-dir=a/b", { excludeFolders: ["dist"], follow: true }],
  ["rg x", SKIPS],
  ["rg -u x", { hidden: false, ignored: true }],
  ["rg -uu x", { hidden: true, ignored: true }],
  ["rg x -g '!.env' -g '*'", { ...SKIPS, include: ["*"], includeWins: true }],
  ["rg x -g 'src/a/*.ts' src", { ...SKIPS, include: ["a/*.ts"], includeWins: true }],
  ["rg x -g '!a/b' src", SKIPS],
  ["rg x -t go", { hidden: true, ignored: false, include: ["*.go"], excludeFolders: [".*"] }],
  ["rg x -t sh", { hidden: true, ignored: false, excludeFolders: [".*"] }],
  ["tar cf - . --exclude=.env", {}],
])("%s", async ([command, selection]) => {
  expect(await taken(command)).toEqual(selection);
});
