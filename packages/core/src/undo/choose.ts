import { createPathPolicy } from "@piexis/path-policy";
import { count, isWithin, printable, someOf } from "@piexis/shared";
import { homeOf, realPath } from "@piexis/shared/disk";
import { entryWithoutResult } from "./after.ts";
import { readCheckpoint, type Site, siteOf } from "./checkpoint.ts";
import { isThere, recover } from "./contents.ts";
import { type Change, hasLost, LOSSES, nameIn, readEntries, type UndoEntry } from "./entries.ts";
import { isCheckpoint, openFiles, storeIn } from "./folders.ts";

type Env = Site["env"];

/** All that calls have changed, the newest first: in one workspace, or in all. */
async function historyOf(piexisHome: string, workspace: string | undefined, env: Env): Promise<UndoEntry[]> {
  const store = storeIn(piexisHome);
  const isMeant = (place: string) => workspace === undefined || place === workspace;
  recover(store);
  const entries = new Map<string, UndoEntry>();
  for (const file of openFiles(store).filter(isCheckpoint)) {
    const place = readCheckpoint(store, file)?.workspace;
    if (place === undefined || !isMeant(place)) continue;
    const paths = createPathPolicy({ workspace: place, env, home: homeOf(env), piexisHome });
    const entry = await entryWithoutResult(siteOf(piexisHome, env, paths), file).catch(() => undefined);
    if (entry) entries.set(entry.id, entry);
  }
  for (const entry of readEntries(store)) if (isMeant(entry.workspace)) entries.set(entry.id, entry);
  return [...entries.values()].toSorted((one, other) => (one.id < other.id ? 1 : -1));
}

/** What a call took, without the changes that cost nothing. If it took nothing: all that it changed. */
function takenBy(entry: UndoEntry): UndoEntry {
  const changed = entry.files.filter(({ before }) => before);
  const taken = changed.filter(({ left, lost }) => left === undefined || (lost !== undefined && lost !== "data"));
  if (taken.length === 0 || entry.session === undefined) return { ...entry, files: changed };
  function note(label: string, isMeant: (change: Change) => unknown): string[] {
    const names = changed.filter(isMeant).map(({ path }) => nameIn(entry.workspace, path));
    return names.length > 0 ? [`${label}: ${someOf(names)}`] : [];
  }
  const notes = [
    // A program may have it open, so it goes back only when it is asked for.
    ...note("Also changed, and restored only by --file", ({ lost }) => lost === "data"),
    ...note(
      "Committed files that it also changed stay as they are, unless you add --file or --request",
      ({ before, left }) => left && before && "commit" in before,
    ),
  ];
  return { ...entry, files: taken, notes: [...entry.notes, ...notes] };
}

/** A loss of the user's is listed even if it has no copy, or an older one would pass for the last. */
const isWorthListing = (store: string, { files }: UndoEntry) =>
  files.some(({ before, lost }) => lost === "work" || (before && !("uncovered" in before) && isThere(store, before)));

const listed = (piexisHome: string, history: readonly UndoEntry[]) =>
  history.map(takenBy).filter((entry) => isWorthListing(storeIn(piexisHome), entry));

/** What calls have taken, the newest first: in one workspace, or in all. */
export const listUndo = async (piexisHome: string, workspace?: string, env: Env = process.env): Promise<UndoEntry[]> =>
  listed(piexisHome, await historyOf(piexisHome, workspace, env));

/** The newest of the gravest losses. So only if no work of the user's was lost is it an edit, or the agent's own file. */
const lastOf = (entries: readonly UndoEntry[]) =>
  LOSSES.toReversed().flatMap((loss) => entries.find((one) => hasLost(one, loss)) ?? [])[0] ?? entries[0];

const MAX_OTHERS = 10;

/** Every loss of the user's work, and the newest few of the other entries. */
export function shortListOf(entries: readonly UndoEntry[]): UndoEntry[] {
  const others = new Set(entries.filter((entry) => !hasLost(entry, "work")).slice(0, MAX_OTHERS));
  const last = lastOf(entries);
  return entries.filter((entry) => hasLost(entry, "work") || others.has(entry) || entry === last);
}

/** One printable line: the id, the time, the call and its files. */
export function describeUndo({ id, time, cause, files, workspace }: UndoEntry): string {
  const lost = files.filter((file) => file.lost);
  const names = (lost.length > 0 ? lost : files).map(({ path }) => nameIn(workspace, path));
  const when = new Date(time).toLocaleString("sv-SE", { dateStyle: "short", timeStyle: "short" });
  return printable(`${id}  ${when}  ${cause}  (${count(names.length, "file")}: ${someOf(names)})`);
}

/** All that a session changed from the start of the request in which it made this call. */
function sinceRequestOf(call: UndoEntry, history: readonly UndoEntry[]): UndoEntry {
  const ofSession = history.filter(
    ({ session, workspace }) => session === call.session && workspace === call.workspace,
  );
  const isEarlier = ({ id, request }: UndoEntry) => id < call.id && request?.number !== call.request?.number;
  const end = ofSession.findIndex(isEarlier);
  const calls = ofSession.slice(0, end === -1 ? undefined : end).toReversed();
  const files = new Map<string, Change>();
  for (const change of calls.flatMap((one) => one.files)) {
    const first = files.get(change.path);
    // If someone changed the file between two calls, what stands there is not the agent's alone.
    const isUnbroken = first?.left === change.found || (change.before && "commit" in change.before);
    files.set(change.path, { ...(first ?? change), lost: undefined, left: first && !isUnbroken ? "" : change.left });
  }
  const text = call.request?.text;
  return {
    ...(calls[0] ?? call),
    cause: `all that the agent changed since ${text ? `you wrote "${text}"` : "that request began"}`,
    files: [...files.values()].filter(({ before, left }) => before ?? left !== undefined),
    notes: [...new Set(calls.flatMap(({ notes }) => notes))],
  };
}

const MAX_REQUESTS = 5;

/** For each of the newest requests in which files were changed: all that the agent changed since it began. */
export async function listRequests(piexisHome: string, workspace: string, env: Env = process.env) {
  const history = (await historyOf(piexisHome, workspace, env)).filter(({ session }) => session);
  const requests = Map.groupBy(history, ({ session, request }) => `${session} ${request?.number}`);
  return [...requests.values()]
    .slice(0, MAX_REQUESTS)
    .flatMap(([newest]) => (newest ? sinceRequestOf(newest, history) : []))
    .filter(({ files }) => files.length > 0);
}

/** What the user asks to have back. */
export interface UndoWish {
  /** The default is all of them. */
  readonly workspace?: string;
  /** A call, in any workspace. The default is `last`. */
  readonly id?: string;
  /** All that the agent changed since the request of that call began. With no call, since its newest request did. */
  readonly request?: boolean;
  /** Only the file at this absolute path, or those in this folder. */
  readonly file?: string;
}

/** Rejects with a plain message if there is no such thing. */
export async function chooseUndo(piexisHome: string, wish: UndoWish, env: Env = process.env): Promise<UndoEntry> {
  const id = wish.id === "last" ? undefined : wish.id;
  const history = await historyOf(piexisHome, id === undefined ? wish.workspace : undefined, env);
  const named = id === undefined ? undefined : history.find((entry) => entry.id === id);
  if (id !== undefined && named === undefined)
    throw new Error(`There is no copy "${id}", so there is nothing to undo.`);

  const places = wish.file === undefined ? ["/"] : [wish.file, realPath(wish.file)];
  const narrowed = (entry: UndoEntry) => ({
    ...entry,
    files: entry.files.filter(({ path }) => places.some((place) => isWithin(path, place))),
  });
  const call = named ?? history.find(({ session }) => session);
  const chosen = wish.request
    ? call?.session && narrowed(sinceRequestOf(call, history))
    : lastOf(listed(piexisHome, (named ? [named] : history).map(narrowed)));
  if (chosen && chosen.files.length > 0) return chosen;
  throw new Error(wish.file === undefined ? "There is nothing to undo." : `Undo has no copy of ${wish.file}.`);
}
