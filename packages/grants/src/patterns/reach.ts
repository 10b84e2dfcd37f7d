import { globTest, type Selection } from "@piexis/shared";
import { hasGlob } from "./path-pattern.ts";

/** Whether every name that `segment` stands for is one that `filter` matches. */
function covers(filter: string, segment: string, { ignoreCase }: Selection): boolean {
  const name = filter.replace(/^\*\*\//, "");
  if (name === "" || name.includes("/") || segment === "**") return false;
  if (!hasGlob(segment)) return globTest(name, { ignoreCase })(segment);
  return name === segment || name === "*";
}

/** Whether no name can match both. Two globs are told apart only by their endings. */
function isDisjoint(filter: string, name: string): boolean {
  const last = filter.slice(filter.lastIndexOf("/") + 1);
  if (last === "" || /\{[^}]*\//.test(filter)) return false;
  if (!hasGlob(name)) return !globTest(last, { ignoreCase: true })(name);
  const [a = "", b = ""] = [last, name].map((glob) => glob.replace(/^.*[*?\]}]/s, "").toLowerCase());
  return !a.endsWith(b) && !b.endsWith(a);
}

/**
 * Whether a recursive tool might take something at `route`, the names or globs that lead down from its folder.
 * `false` only where its own filters plainly rule that out.
 */
export function mayReach(selection: Selection, route: readonly string[], endsInFile: boolean): boolean {
  const { hidden, include = [], includeWins, excludeFiles = [], excludeFolders = [], maxDepth = Infinity } = selection;
  const last = route.at(-1) ?? "";
  const folders = endsInFile ? route.slice(0, -1) : route;
  const depth = route.filter((segment) => segment !== "**").length + (last === "**" ? 1 : 0);
  const overridden = includeWins === true && include.length > 0;

  if (depth > maxDepth) return false;
  if (hidden === false && !overridden && route.some((segment) => segment.startsWith("."))) return false;
  if (excludeFolders.some((filter) => folders.some((folder) => covers(filter, folder, selection)))) return false;
  if (!endsInFile) return true;
  if (excludeFiles.some((filter) => covers(filter, last, selection))) return false;
  return include.length === 0 || !include.every((filter) => isDisjoint(filter, last));
}

/** What is left of a glob once these folders have been entered, or `undefined` if it matches nothing below them. */
export function descend(glob: readonly string[], folders: readonly string[]): readonly string[] | undefined {
  // Braces that span folders cannot be taken apart, so anything might match.
  if (/\{[^}]*\//.test(glob.join("/"))) return ["**"];
  for (const [depth, folder] of folders.entries()) {
    const segment = glob[depth];
    if (segment === undefined) return undefined;
    if (segment === "**") return ["**", ...glob.slice(depth + 1).slice(-1)];
    if (!globTest(segment)(folder)) return undefined;
  }
  return glob.slice(folders.length);
}
