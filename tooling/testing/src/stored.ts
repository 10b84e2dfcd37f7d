import { hash } from "node:crypto";
import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Machine, writeTree } from "./fixture.ts";

/**
 * Files that a release wrote on a machine from `createFixture`. What differs between two such machines is a placeholder:
 * `{{root}}`, `{{head}}` for the commit, `{{stamp PATH}}` for a file's version, and `{{digest INDEX LENGTH}}`.
 */
interface Stored {
  /** The lines of each file, by its path from the machine's root. */
  readonly files: Readonly<Record<string, readonly string[]>>;
  /** The very text that the release hashed, for each digest that depends on a path. */
  readonly digests: readonly string[];
}

/** The files of `stored/NAME.json`, by absolute path, as the release would have written them on this machine. */
export function* storedFiles({ root, git }: Machine, name: string): Generator<[path: string, text: string]> {
  const file = join(import.meta.dirname, `../stored/${name}.json`);
  const { files, digests } = JSON.parse(readFileSync(file, "utf8")) as Stored;
  const fill = (text: string): string =>
    text
      .replaceAll("{{root}}", root)
      .replaceAll("{{head}}", () => git("rev-parse", "HEAD").trim())
      .replace(/\{\{digest (\d+) (\d+)\}\}/g, (_, index: string, length: string) =>
        hash("sha256", fill(digests[Number(index)] ?? "")).slice(0, Number(length)),
      )
      .replace(/\{\{stamp (.+?)\}\}/g, (_, path: string) => {
        const { ino, size, mtimeNs, ctimeNs } = lstatSync(join(root, path), { bigint: true });
        return `${ino}:${size}:${mtimeNs}:${ctimeNs}`;
      });
  // The project's files come first, since the others may hold their stamps.
  const paths = Object.keys(files).toSorted((a, b) => Number(b.startsWith("work")) - Number(a.startsWith("work")));
  for (const path of paths) yield [join(root, fill(path)), fill(files[path]?.join("\n") ?? "")];
}

/** Puts those files on the machine. */
export function restoreStored(machine: Machine, name: string): void {
  for (const [path, text] of storedFiles(machine, name)) writeTree("/", { [path]: text });
}
