import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

/** Saves the first `js` block of a package's README as a program in `folder`, and gives its path. */
export function saveReadmeExample(packageFolder: string, folder: string): string {
  const [code] = blocksIn(join(packageFolder, "README.md"), "js");
  if (code === undefined) throw new Error(`The README in ${packageFolder} has no example.`);
  const require = createRequire(join(packageFolder, "package.json"));
  const file = join(folder, "example.mjs");
  writeFileSync(
    file,
    code.replace(/(?<=from ")@piexis\/[^"]+/g, (name) => require.resolve(name)),
  );
  return file;
}

/** The code blocks of a Markdown file, in order. `language` is a pattern, such as `[jt]s`. */
export function blocksIn(file: string, language: string): string[] {
  const blocks = readFileSync(file, "utf8").matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\`$`, "gms"));
  return Array.from(blocks, ([, code = ""]) => code);
}

/** What an example's comments say that it prints. */
export const promisedBy = (code: string): string =>
  Array.from(code.matchAll(/^console\.log.*; \/\/ (.*)$/gm), ([, line]) => `${line}\n`).join("");
