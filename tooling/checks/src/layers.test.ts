import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { createMachine, type Tree } from "@piexis/testing";
import { expect, onTestFinished, test } from "vitest";
import { layerFaults } from "./layers.ts";

const manifest = (folder: string, fields: object): Tree => ({
  [`${folder}/package.json`]: JSON.stringify({ name: `@piexis/${folder.split("/")[1]}`, ...fields }),
});
const root = (fields: object = {}): Tree => ({
  "package.json": JSON.stringify({ name: "root", private: true, workspaces: ["packages/*", "apps/*"], ...fields }),
});
const lockfile = (version: string, more = ""): Tree => ({
  "pnpm-lock.yaml": `---
importers: {}
---
importers:
  apps/cli:
    dependencies:
      "@piexis/core": { specifier: ^1.0.0, version: "${version}" }
${more}`,
});
const inGrants = (code: string): Tree => ({ "packages/grants/src/deep/a.ts": code });

const SOUND: Tree = {
  ...root(),
  ...manifest("packages/grants", { dependencies: { "@piexis/shell-analyzer": "^1.0.0" } }),
  ...manifest("apps/cli", { dependencies: { "@piexis/core": "^1.0.0" }, devDependencies: { "@piexis/testing": "*" } }),
  ...lockfile("link:../../packages/core"),
  ...inGrants(`import type { A } from "@piexis/shell-analyzer"; export type * from "@piexis/shell-analyzer";`),
  "apps/cli/src/a.ts": `import { a } from "@piexis/core"; // import "@piexis/classifier";`,
  "apps/cli/src/a.test.ts": `import { a } from "@piexis/testing";`,
};

function repository(change: Tree): string {
  const { project, write, remove } = createMachine();
  onTestFinished(remove);
  write({ ...SOUND, ...change });
  return project;
}

test("the command passes a sound repository and fails one with a fault", () => {
  const check = (cwd: string) =>
    spawnSync(process.execPath, [join(import.meta.dirname, "check-layers.ts")], { cwd, encoding: "utf8" });
  expect(check(repository({}))).toMatchObject({ status: 0, stderr: "" });
  expect(check(repository(lockfile("1.0.0")))).toMatchObject({ status: 1, stderr: expect.stringContaining("link") });
});

const TYPES_ONLY = "packages/grants/src/deep/a.ts: may only `import type` from @piexis/shell-analyzer";

test.for<[string, Tree, string]>([
  [
    "a dependency that skips a layer",
    manifest("apps/cli", { dependencies: { "@piexis/classifier": "^1.0.0" } }),
    "apps/cli/package.json: @piexis/classifier may not be in dependencies",
  ],
  [
    "a development dependency on a higher layer",
    manifest("packages/grants", { devDependencies: { "@piexis/core": "^1.0.0" } }),
    "packages/grants/package.json: @piexis/core may not be in devDependencies",
  ],
  [
    "tooling that would ship",
    manifest("apps/cli", { dependencies: { "@piexis/testing": "*" } }),
    "apps/cli/package.json: @piexis/testing may not be in dependencies",
  ],
  ["a package with no layer", manifest("apps/new", {}), "apps/new/package.json: @piexis/new has no layer"],
  [
    "test helpers in the source",
    { "apps/cli/src/a.ts": `import "@piexis/testing";` },
    "apps/cli/src/a.ts: may not import @piexis/testing",
  ],
  [
    "a type from a subpath of another layer",
    { "apps/cli/src/a.ts": `type A = import("@piexis/worker-broker/channel").A;` },
    "apps/cli/src/a.ts: may not import @piexis/worker-broker",
  ],
  ["a value in place of a type", inGrants(`import { analyze } from "@piexis/shell-analyzer";`), TYPES_ONLY],
  ["an inline type, which loads the module", inGrants(`import { type A } from "@piexis/shell-analyzer";`), TYPES_ONLY],
  ["a re-export", inGrants(`export { analyze } from "@piexis/shell-analyzer";`), TYPES_ONLY],
  ["a dynamic import", inGrants(`await import("@piexis/shell-analyzer");`), TYPES_ONLY],
  [
    "a circle that only a type and a dynamic import close",
    {
      "apps/cli/src/a.ts": `import "./deep/b.ts"; import "./d.ts";`,
      "apps/cli/src/deep/b.ts": `import type { C } from "../c.ts"; import "../d.ts";`,
      "apps/cli/src/c.ts": `await import("./a.ts");`,
      "apps/cli/src/d.ts": "",
    },
    "a circle of imports: apps/cli/src/a.ts -> apps/cli/src/deep/b.ts -> apps/cli/src/c.ts -> apps/cli/src/a.ts",
  ],
  [
    "a workspace: range",
    manifest("apps/cli", { dependencies: { "@piexis/core": "workspace:*" } }),
    'apps/cli/package.json: @piexis/core needs a plain range, not "workspace:*"',
  ],
  [
    "a catalog: range at the root",
    root({ devDependencies: { vitest: "catalog:" } }),
    'package.json: vitest needs a plain range, not "catalog:"',
  ],
  ["a sibling from the registry", lockfile("1.0.0"), "pnpm-lock.yaml: @piexis/core in apps/cli is not a link"],
  [
    "a sibling that another package fetches",
    lockfile("link:../../packages/core", `packages:\n  "@piexis/grants@1.0.0": {}\n`),
    "pnpm-lock.yaml: @piexis/grants@1.0.0 is not a link",
  ],
])("it refuses %s", ([, change, fault]) => {
  expect(layerFaults(repository(change))).toEqual([fault]);
});
