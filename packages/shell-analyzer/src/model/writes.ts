import type { Write } from "@piexis/shared";
import type { Content } from "./content.ts";
import type { Command, PathAction } from "./effect.ts";

/** A write as the walk knows it. A redirection learns its contents only once its command has run. */
export interface WriteRecord {
  readonly action: Extract<PathAction, { kind: "write" }>;
  readonly path: string;
  readonly from: string | undefined;
  readonly contents: Content[];
  readonly command: Command;
}

export function writesOf({ action: { mode, recursive }, path, from, contents: all, command }: WriteRecord): Write[] {
  // A command that succeeds and one that fails often print the same.
  const contents = [
    ...new Map(all.map((content) => [content.kind === "text" ? content.text : content, content])).values(),
  ];
  if (from !== undefined) return [{ path, from }];
  const isEmpty = mode === "create" && !recursive && contents.every(({ kind }) => kind === "nothing");
  if (mode === "permissions" || isEmpty) return [];
  if (mode === "edit" && command.traits.includes("formatter")) return [{ path, edits: [] }];
  if (mode === "edit" || contents.length === 0) return [{ path, unpacks: recursive && mode !== "edit" }];
  return contents.map((content) => ({
    path,
    appends: mode === "append",
    text: content.kind === "text" ? content.text : content.kind === "nothing" ? "" : undefined,
    from: content.kind === "file" ? content.path : undefined,
  }));
}
