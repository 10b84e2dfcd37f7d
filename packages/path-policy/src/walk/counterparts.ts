import { resolve } from "node:path";
import { childOf } from "@piexis/shared";
import { visitSelected } from "./selected.ts";
import type { Location, Selection } from "../types.ts";
import { gather, type View } from "../view.ts";

export function counterparts(view: View, source: Location, destination: string, selection: Selection) {
  const result: { paths: string[]; problem?: string } = { paths: [] };
  const base = resolve(destination);
  const isFolder = source.kind === "directory";
  return gather(result, source, () =>
    visitSelected(view, source, selection, {
      takesMatchedFolders: true,
      visit: ({ prefix }) => ({ file: (name) => result.paths.push(isFolder ? childOf(base, prefix + name) : base) }),
    }),
  );
}
