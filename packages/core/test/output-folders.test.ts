import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { writeTree } from "@piexis/testing";
import { describe, expect, test } from "vitest";
import { openGate } from "./harness.ts";

const viteInto = (folder: string) => ({ "vite.config.ts": `export default { build: { outDir: "${folder}" } };\n` });

describe("a build that empties its output folder", () => {
  test.for([
    ["vite build", viteInto("notes")],
    ["mkdocs build", { "mkdocs.yml": "site_dir: notes\n" }],
    ["playwright test", { "playwright.config.js": "module.exports = { outputDir: './notes' };\n" }],
    ["mdbook build", { "book.toml": '[build]\nbuild-dir = "notes"\n' }],
    ["typedoc", { "docs/draft.md": "unsaved\n" }],
    ["go mod vendor", { "vendor/example.com/lib/patched.go": "package lib\n" }],
  ] as const)("%s is denied if unsaved work is there", async ([command, files]) => {
    const { verdict } = await openGate({ mode: "auto", files });
    expect(await verdict(command)).toBe("deny");
  });

  test.for([
    ["ignored", { "dist/a.js": "" }],
    ["missing", viteInto("web")],
    ["ignored under any name", { ...viteInto("app/static"), "app/.gitignore": "static\n", "app/static/a.js": "" }],
  ] as const)("is allowed if the folder is %s", async ([, files]) => {
    const { verdict } = await openGate({ mode: "auto", files });
    expect(await verdict("vite build")).toBe("allow");
  });

  test("is allowed if all that is there is saved", async () => {
    const { verdict, git } = await openGate({ mode: "auto", files: { ...viteInto("web"), "web/a.js": "" } });
    expect(await verdict("vite build")).toBe("deny");
    git("add", "web");
    git("commit", "-qm", "Add the site");
    expect(await verdict("vite build")).toBe("allow");
  });
});

describe("a folder of dependencies that is a link to another checkout's", () => {
  async function linking(folder: string) {
    const opened = await openGate({ mode: "auto", files: { "app/package.json": "{}", "app/pyproject.toml": "" } });
    writeTree(opened.home, { [`other/${folder}/a`]: "" });
    opened.git("add", "app");
    opened.git("commit", "-qm", "Add an app");
    const verdict = (command: string) => opened.verdict(`cd app && ${command}`);
    const link = () => symlinkSync(join(opened.home, "other", folder), join(opened.project, "app", folder));
    return { verdict, link };
  }

  test.for([
    ["node_modules", "npm ci", "deny"],
    ["node_modules", "npm prune", "review"],
    ["node_modules", "pnpm install", "review"],
    ["node_modules", "yarn", "review"],
    ["node_modules", "bun install", "review"],
    ["node_modules", "npm ci --dry-run", "allow"],
    ["node_modules", "npm test", "allow"],
    [".venv", "uv sync", "review"],
    [".venv", "uv venv --clear", "deny"],
    [".venv", "uv pip install -e .", "review"],
    [".venv", "uv lock", "allow"],
  ] as const)("with %s, %s gets %s", async ([folder, command, expected]) => {
    const { verdict, link } = await linking(folder);
    expect(await verdict(command)).toBe("allow");
    link();
    expect(await verdict(command)).toBe(expected);
  });
});
