/** A small monorepo, for the examples of the package managers and task runners. */
export const WORKSPACE_FILES = {
  "package.json": `{
    "workspaces": ["packages/*"],
    "scripts": { "test": "vitest run", "clean": "rm -rf dist", "prebuild": "rm -rf out", "build": "tsc", "prepare": "husky" },
    "devDependencies": { "typescript": "*", "vitest": "*", "house-tool": "*" }
  }`,
  "packages/web/package.json": `{ "name": "@shop/web", "scripts": { "clean": "rm -rf build", "build": "tsc" } }`,
  "packages/api/package.json": `{ "name": "@shop/api", "scripts": { "build": "tsc", "ship": "npm publish" } }`,
  "turbo.json": `{ "tasks": { "build": {}, "check": { "dependsOn": ["^ship"] } } }`,
};
