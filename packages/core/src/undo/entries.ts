import { join } from "node:path";
import { fieldsOf, printable, showPath } from "@piexis/shared";
import { readJson, type Stored, writeWhole } from "./contents.ts";
import { namesIn } from "./folders.ts";

/** A saved file. Git has its bytes, so only the commit is kept. */
export interface Committed {
  readonly repository: string;
  readonly commit: string;
}

/** What stood at a path. `uncovered` says why there is no copy of it. */
type Version = Stored | Committed | { readonly emptyFolder: true } | { readonly uncovered: string };

/** What a change can cost, the least first. The store keeps the later ones longer. */
export const LOSSES = [
  /** What the agent had made. */
  "own",
  /** An earlier state of a database or the like. */
  "data",
  /** Some of the user's lines, by an ordinary edit. */
  "lines",
  /** The user's work. */
  "work",
] as const;
export type Loss = (typeof LOSSES)[number];

/** What a call did to one file. */
export interface Change {
  readonly path: string;
  /** Absent if the call created it. */
  readonly before?: Version;
  /** Its stamp before the call, if that is known. */
  readonly found?: string;
  /** Its stamp after the call. Absent if it was gone. */
  readonly left?: string;
  readonly lost?: Loss;
}

/** Files that undo can put back: those of one call, or a choice among those of several. */
export interface UndoEntry {
  readonly id: string;
  readonly time: string;
  readonly workspace: string;
  /** The call, in a few words. */
  readonly cause: string;
  /** The tag of the session that made the call. An undo has none. */
  readonly session?: string;
  /** The user's request that the call served, and its first words. */
  readonly request?: { readonly number: number; readonly text: string };
  readonly files: readonly Change[];
  /** What the user should know before they restore it. */
  readonly notes: readonly string[];
}

/** A file's name as the user would type it, made printable. */
export const nameIn = (workspace: string, path: string): string => printable(showPath(path, { workspace, home: "/" }));

export const hasLost = ({ files }: UndoEntry, loss: Loss): boolean => files.some(({ lost }) => lost === loss);

export const pathOfEntry = (store: string, id: string): string => join(store, `${id}.json`);

export const writeEntry = (store: string, entry: UndoEntry): void =>
  writeWhole(store, pathOfEntry(store, entry.id), JSON.stringify({ version: 2, ...entry }));

/** Version 1 is a folder with this manifest. Each file's bytes are named after its place in the list. */
interface Manifest extends Pick<UndoEntry, "time" | "workspace" | "cause"> {
  readonly files: readonly ({ readonly path: string } & ({ readonly mode: number } | { readonly link: string }))[];
  readonly committed: readonly (Committed & { readonly paths: readonly string[] })[];
}

function fromManifest(id: string, { time, workspace, cause, files, committed }: Manifest): UndoEntry {
  const copied = files.map((file, index): Change => {
    const before = "link" in file ? { link: file.link } : { content: `${id}/${index}`, mode: file.mode };
    return { path: file.path, before, lost: "work" };
  });
  const saved = committed.flatMap(({ repository, commit, paths }) =>
    paths.map((path) => ({ path: join(repository, path), before: { repository, commit } })),
  );
  return { id, time, workspace, cause, files: [...copied, ...saved], notes: [] };
}

/** `undefined` if it is damaged, or from a newer release. */
function readEntry(store: string, id: string): UndoEntry | undefined {
  const found = readJson(pathOfEntry(store, id)) ?? readJson(join(store, id, "manifest.json"));
  const { version, files, committed, notes } = fieldsOf(found);
  if (!Array.isArray(files)) return undefined;
  if (version === 1 && Array.isArray(committed)) return fromManifest(id, found as Manifest);
  return version === 2 && Array.isArray(notes) ? (found as UndoEntry) : undefined;
}

/** The newest first. */
export const entryIds = (store: string): string[] =>
  namesIn(store, "")
    .flatMap((name) => /^[a-z\d]+(?=(?:\.json)?$)/.exec(name) ?? [])
    .toSorted()
    .toReversed();

export const readEntries = (store: string, ids = entryIds(store)): UndoEntry[] =>
  ids.flatMap((id) => readEntry(store, id) ?? []);
