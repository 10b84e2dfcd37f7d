import { realpathSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { getDocsPath, getExamplesPath, getReadmePath, type Skill } from "@earendil-works/pi-coding-agent";
import { isWithin, perObject } from "@piexis/shared";

/** The whole checkout, or the `@piexis` folder into which this package and its libraries were installed. */
function installation(): string {
  const file = realpathSync(fileURLToPath(import.meta.url));
  const own = resolve(dirname(file), file.endsWith(".ts") ? "../.." : "..");
  const parent = basename(dirname(own));
  return resolve(own, parent === "apps" ? "../.." : parent === "@piexis" ? ".." : ".");
}

/** What no call may change: Piexis itself, unless that is what the user is working on, and what a resume restores. */
export function protectedPaths(workspace: string, sessionFile: string | undefined): string[] {
  const own = installation();
  return [...(isWithin(workspace, own) ? [] : [own]), ...(sessionFile ? [sessionFile] : [])];
}

/** A skill that is a single file may lie anywhere, even in the home folder, so it opens only itself. */
const placeOf = ({ filePath, baseDir }: Skill) => (basename(filePath) === "SKILL.md" ? baseDir : filePath);

/** What Pi itself tells the agent to read. */
export const referencePaths = perObject((skills: readonly Skill[]) => [
  getDocsPath(),
  getExamplesPath(),
  getReadmePath(),
  ...skills.map(placeOf),
]);
