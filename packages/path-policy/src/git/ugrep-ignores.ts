import { childOf, globTest, isWithin, memoise, nameOf, parentOf } from "@piexis/shared";
import { readSettings } from "@piexis/shared/disk";

/** A name at any depth. Whether a rule with a path holds depends on how the searched folder was spelled. */
const NAME_RULE = /^(?:\*\*\/)?([\w.*?@-]+)(\/?)$/;

type Test = (name: string, isFolder: boolean) => boolean;

function nameTest(rule: string): Test | undefined {
  const [, glob, slash] = NAME_RULE.exec(rule) ?? [];
  if (glob === undefined || glob.includes("**")) return undefined;
  const matches = globTest(glob);
  return (name, isFolder) => (isFolder || !slash) && matches(name);
}

/**
 * What `ugrep --ignore-files` is certain to skip below the folder `searched`. It reads no `.gitignore` above that, and
 * none of Git's other lists. A `!` rule is taken to bring back all that has its last name, wherever it stands.
 */
export function loadUgrepIgnores(searched: string) {
  const rulesIn = memoise((folder): { hides: Test[]; shows: Test[] } => {
    const outer = folder !== searched && isWithin(folder, searched) ? rulesIn(parentOf(folder)) : undefined;
    const lines = readSettings(childOf(folder, ".gitignore")).split(/ *\r?\n/);
    const hides = lines.flatMap((line) => nameTest(line) ?? []);
    const shows = lines
      .filter((line) => /^\s*[!^]/.test(line))
      .map((line) => nameTest(line.trim().slice(1).replace(/\/$/, "").replace(/.*\//, "")) ?? (() => true));
    return { hides: [...(outer?.hides ?? []), ...hides], shows: [...(outer?.shows ?? []), ...shows] };
  });
  return {
    enter: () => undefined,
    verdict(path: string, isFolder: boolean): "ignored" | undefined {
      const { hides, shows } = rulesIn(parentOf(path));
      const matches = (test: Test) => test(nameOf(path), isFolder);
      return hides.some(matches) && !shows.some(matches) ? "ignored" : undefined;
    },
  };
}
