import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

/** Saves the first `js` block of a package's README as a program in `folder`, and gives its path. */
export function saveReadmeExample(packageFolder: string, folder: string): string {
  const [, code] = /^```js\n([^]*?)^```/m.exec(readFileSync(join(packageFolder, "README.md"), "utf8")) ?? [];
  if (code === undefined) throw new Error(`The README in ${packageFolder} has no example.`);
  const require = createRequire(join(packageFolder, "package.json"));
  const file = join(folder, "example.mjs");
  writeFileSync(
    file,
    code.replace(/(?<=from ")@piexis\/[^"]+/g, (name) => require.resolve(name)),
  );
  return file;
}
