import { resolve } from "node:path";
import { childOf, nameOf, parentOf } from "@piexis/shared";
import { gather, type Context } from "../context.ts";
import { chosenByGit } from "../git/sets.ts";
import type { Location, Selection } from "../types.ts";
import { plainFinder } from "./plain.ts";
import { createWalk, type Visitor } from "./walk.ts";

/** Visits what a selection takes from a target: the file itself, or files below the folder, as the disk or Git has them. */
export async function visitSelected(
  context: Context,
  target: Location,
  selection: Selection,
  visitor: Visitor,
  choose = chosenByGit,
): Promise<void> {
  const top = target.resolved;
  const isFolder = target.kind === "directory";
  const chosen = selection.git && new Set(await choose(context, top, selection.git, selection));
  const takesAll = chosen ? chosen.has(`${top}/`) : target.kind !== "missing";

  if (!isFolder && (takesAll || chosen?.has(top))) {
    const visit = await visitor.visit({ path: parentOf(top), prefix: "", whole: true }, () => true);
    visit.file(nameOf(top), target.kind === "link");
  } else if (takesAll || chosen?.size) {
    const walk = createWalk(context, top, selection, visitor);
    await (takesAll ? walk.all() : walk.only([...(chosen ?? [])].filter((path) => path !== top)));
  }
}

export function counterparts(context: Context, source: Location, destination: string, selection: Selection) {
  const result: { paths: string[]; problem?: string } = { paths: [] };
  const base = resolve(destination);
  const isFolder = source.kind === "directory";
  return gather(result, source, () =>
    visitSelected(context, source, selection, {
      takesMatchedFolders: true,
      visit: ({ prefix }) => ({
        file: (name) => result.paths.push(isFolder ? childOf(base, prefix + name) : base),
      }),
    }),
  );
}

/** The selected files below a folder that have, on the way from it, a name which passes this test. */
export function filesBehind(context: Context, top: Location, selection: Selection, telltale: RegExp) {
  const result: { paths: string[]; problem?: string } = { paths: [] };
  const wants = (name: string) => telltale.test(name);
  const interest = { name: String(telltale), untracked: false, wants, maxDepth: selection.maxDepth };
  const plainFilesIn = plainFinder(context, top.resolved, interest);
  return gather(result, top, () =>
    visitSelected(context, top, selection, {
      takesMatchedFolders: true,
      skips: async ({ path }) => (await plainFilesIn(path)) !== undefined,
      visit: ({ prefix }) => ({
        wants: wants(prefix) ? undefined : wants,
        file: (name) => result.paths.push(childOf(top.resolved, prefix + name)),
      }),
    }),
  );
}
