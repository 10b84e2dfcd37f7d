import { dirname, join } from "node:path";
import { attempt, below, count, isWithin, messageOf, printable, someOf } from "@piexis/shared";
import { causeOf, hasEntry, localFiles, stampOf } from "@piexis/shared/disk";
import type { Site } from "./checkpoint.ts";
import { describeUndo } from "./choose.ts";
import {
  draftIn,
  isSameVersion,
  isThere,
  keep,
  remove,
  type Stored,
  versionAt,
  writeWhole,
  writeWithContents,
} from "./contents.ts";
import { type Change, nameIn, type UndoEntry, writeEntry } from "./entries.ts";
import { CONTENTS, newId, pathOfOpen, storeIn, tagOf } from "./folders.ts";
import { checkOut } from "./git.ts";
import { pathOfKnown, readKnown } from "./known.ts";

const fs = process.getBuiltinModule("node:fs");

/** What is to be done to one path. */
interface Step {
  readonly path: string;
  /** What is to stand there. Absent if the file is to go. */
  readonly put?: { readonly from: string; readonly mode: number } | { readonly link: string } | "folder";
  /** The stamp of what stands there now. */
  readonly stamp: string | undefined;
  /** That is not as the call left it. */
  readonly isNewer: boolean;
}

interface Plan {
  readonly steps: Step[];
  /** What cannot be brought back, and why. */
  readonly missing: { readonly path: string; readonly why: string }[];
}

type Source = { readonly version: Stored; readonly from: string } | { readonly why: string };

/**
 * Where the bytes of each saved file are, once Git has written them below `staging`. A file that its commit lacks is left
 * out: a merge or switch brought it, so there was nothing to lose.
 */
async function fromGit(files: readonly Change[], staging: string, env: Site["env"]): Promise<Map<string, Source>> {
  const saved = files.flatMap(({ path, before }) => (before && "commit" in before ? { path, ...before } : []));
  const sources = new Map<string, Source>();
  for (const group of Map.groupBy(saved, ({ repository, commit }) => `${commit} ${repository}`).values()) {
    const [commit] = group;
    if (commit === undefined) continue;
    const folder = join(staging, String(sources.size));
    const paths = group.map(({ path }) => path);
    const left = await checkOut(env, commit, paths, folder).catch(messageOf);
    for (const path of paths) {
      const from = join(folder, below(commit.repository, path));
      const version = versionAt(from);
      if (typeof left === "string") sources.set(path, { why: left });
      else if (left.filtered.has(path)) sources.set(path, { why: "it is behind a Git filter, so use `git restore`" });
      else if (!left.lacking.has(path)) sources.set(path, version ? { version, from } : { why: "it was a submodule" });
    }
  }
  return sources;
}

function fromStore(store: string, version: Stored): Source {
  if ("link" in version) return { version, from: "" };
  const from = join(store, version.content);
  const found = versionAt(from);
  if (found === undefined || "link" in found) return { why: "its copy is gone" };
  const isDamaged = version.content.startsWith(CONTENTS) && found.content !== version.content;
  return isDamaged ? { why: "its copy is damaged" } : { version: { ...found, mode: version.mode }, from };
}

/** Works out what would change. The plan holds until `use` has returned. */
async function withPlan<T>(store: string, { files }: UndoEntry, env: Site["env"], use: (plan: Plan) => Promise<T> | T) {
  const staging = draftIn(store);
  try {
    const saved = await fromGit(files, staging, env);
    const plan: Plan = { steps: [], missing: [] };
    for (const { path, before, left } of files) {
      const stamp = stampOf(path);
      const step = { path, stamp, isNewer: stamp !== undefined && stamp !== left };
      if (before === undefined || "emptyFolder" in before) {
        if (before ? !hasEntry(path) : stamp) plan.steps.push(before ? { ...step, put: "folder" } : step);
        continue;
      }
      const source =
        "uncovered" in before
          ? { why: `there is no copy, as ${before.uncovered}` }
          : "commit" in before
            ? saved.get(path)
            : fromStore(store, before);
      if (source === undefined) continue;
      if ("why" in source) plan.missing.push({ path, why: source.why });
      else if (!isSameVersion(source.version, versionAt(path)))
        plan.steps.push({ ...step, put: "link" in source.version ? source.version : { ...source, ...source.version } });
    }
    return await use(plan);
  } finally {
    remove(staging);
  }
}

const MAX_SHOWN = 12;

function namesOf({ workspace }: UndoEntry, some: readonly { path: string }[], most?: number): string {
  const names = some.map(({ path }) => nameIn(workspace, path));
  return someOf(names, most);
}

const describeMissing = (entry: UndoEntry, { missing }: Plan, label: string) =>
  [...Map.groupBy(missing, ({ why }) => why)]
    .slice(0, MAX_SHOWN)
    .map(([why, some]) => `${label}: ${namesOf(entry, some)} (${printable(why)}).`);

const isFile = ({ put }: Step) => put !== "folder";

/** What restoring an entry would change, as printable lines. */
export function previewUndo(piexisHome: string, entry: UndoEntry, env: Site["env"] = process.env): Promise<string[]> {
  return withPlan(storeIn(piexisHome), entry, env, (plan) => {
    const files = plan.steps.filter(isFile);
    const line = (label: string, isMeant: (step: Step) => unknown) => {
      const some = files.filter(isMeant);
      return some.length > 0 ? `${label}: ${namesOf(entry, some, MAX_SHOWN)}` : [];
    };
    return [
      describeUndo(entry),
      line("Brings back", ({ put, stamp }) => put && !stamp),
      line("Replaces", ({ put, stamp }) => put && stamp),
      line("Removes", ({ put }) => !put),
      line("Changed since, so the newer version is kept as a copy", ({ isNewer }) => isNewer),
      describeMissing(entry, plan, "Cannot bring back"),
      entry.notes,
    ].flat();
  });
}

/** Refuses to write through a folder that has since become a link, or where one now stands in the way. */
function checkPlace({ path, put }: Step, leaving: ReadonlySet<string>): void {
  const statsOf = (place: string) => attempt(() => fs.lstatSync(place));
  if (put !== "folder" && statsOf(path)?.isDirectory()) {
    const inside = fs.readdirSync(path, { recursive: true, withFileTypes: true }).filter((one) => !one.isDirectory());
    if (inside.length === 0 || inside.some(({ parentPath, name }) => !leaving.has(join(parentPath, name))))
      throw new Error(`${path} is now a folder. Move it away first.`);
  }
  for (let folder = dirname(path); ; folder = dirname(folder)) {
    const stats = leaving.has(folder) ? undefined : statsOf(folder);
    if (stats === undefined) continue;
    if (stats.isDirectory() && localFiles.realPath(folder) === folder) return;
    throw new Error(`${folder} is no longer a plain folder. Move it away first.`);
  }
}

/** Copies all that the steps would replace or remove, as an entry of its own. */
async function displace(store: string, { id, workspace }: UndoEntry, steps: readonly Step[]) {
  const files = new Map<string, Change>();
  const entry = { id: newId(), time: new Date().toISOString(), workspace, cause: `undo ${id}`, notes: [] };
  const inTheWay = new Map(steps.flatMap((step) => (step.stamp ? [[step.path, step] as const] : [])));
  if (inTheWay.size === 0) return undefined;
  async function copy(path: string): Promise<void> {
    const { stamp, isNewer } = inTheWay.get(path) ?? {};
    files.set(path, { path, before: await keep(store, path), found: stamp, lost: isNewer ? "work" : "lines" });
  }
  for (const path of inTheWay.keys()) await copy(path);
  await writeWithContents(
    () => writeEntry(store, { ...entry, files: [...files.values()] }),
    () => [...files.values()].flatMap(({ path, before }) => (isThere(store, before) ? [] : path)),
    copy,
  );
  return { ...entry, files: [...files.values()] };
}

async function carryOut({ path, put, stamp }: Step, { id, workspace }: UndoEntry): Promise<void> {
  function requireUnchanged(): void {
    if (stampOf(path) !== stamp) throw new Error("It has just changed.");
  }
  if (put === "folder") return void fs.mkdirSync(path, { recursive: true });
  if (put === undefined) {
    requireUnchanged();
    fs.unlinkSync(path);
    const removeIfEmpty = (folder: string) => attempt(() => fs.rmdirSync(folder) ?? true);
    let folder = dirname(path);
    while (folder !== workspace && isWithin(folder, workspace) && removeIfEmpty(folder)) folder = dirname(folder);
    return;
  }
  fs.mkdirSync(dirname(path), { recursive: true });
  // A rename replaces a link or a read-only file itself, and never leaves half a file. A later try finds this name again.
  const draft = join(dirname(path), `.piexis-undo-${tagOf([id, path])}`);
  try {
    remove(draft);
    if ("link" in put) fs.symlinkSync(put.link, draft);
    else await fs.promises.copyFile(put.from, draft, fs.constants.COPYFILE_FICLONE);
    if ("mode" in put) fs.chmodSync(draft, put.mode);
    requireUnchanged();
    fs.renameSync(draft, path);
  } finally {
    remove(draft);
  }
}

/** Leaves word for the sessions that have worked on these files, whose picture of them is now wrong. */
function tellSessions(store: string, entry: UndoEntry, steps: readonly Step[], session: string | undefined): void {
  const { sessions } = readKnown(pathOfKnown(store, entry.workspace));
  const names = namesOf(entry, steps.filter(isFile), MAX_SHOWN);
  const text = `The user has used undo to put files back as they were earlier: ${names}. Read them again before you rely on them.`;
  for (const tag of new Set([...sessions, entry.session, session && tagOf(session)]))
    if (tag)
      attempt(() => writeWhole(store, pathOfOpen(store, { id: newId(), session: tag, key: "", kind: "news" }), text));
}

export interface Restored {
  /** How many files were put back or removed. */
  readonly restored: number;
  /** What stood in their places. */
  readonly displaced?: UndoEntry;
  /** Whether something could not be brought back. */
  readonly isPartial: boolean;
  /** What was done and what was not, as printable lines. */
  readonly lines: readonly string[];
}

const failWith =
  (message: string) =>
  (cause: unknown): never => {
    throw new Error(`${message} ${causeOf(cause)}`, { cause });
  };

/**
 * Puts the files of an entry back. What stands in their places is kept first, as `displaced`. Rejects with a plain
 * message, before it has changed anything, if a place is blocked or that cannot be done. `session` is told too.
 */
export function restoreUndo(
  piexisHome: string,
  entry: UndoEntry,
  { env = process.env, session }: { env?: Site["env"]; session?: string } = {},
): Promise<Restored> {
  const store = storeIn(piexisHome);
  return withPlan(store, entry, env, async (plan) => {
    const missing = describeMissing(entry, plan, "Not restored");
    const steps = plan.steps.toSorted((one, other) => Number(Boolean(one.put)) - Number(Boolean(other.put)));
    const leaving = new Set(steps.flatMap(({ path, put }) => (put ? [] : path)));
    for (const step of steps) checkPlace(step, leaving);
    const displaced = await displace(store, entry, steps).catch(
      failWith("Nothing was restored, since the newer work in its place could not be copied first:"),
    );
    const kept = displaced ? ` What stood there is kept as ${displaced.id}.` : "";
    const done: Step[] = [];
    try {
      for (const step of steps) {
        await carryOut(step, entry).catch(
          failWith(`${step.path} could not be restored. Its copy is kept, so try again.${kept} The cause:`),
        );
        done.push(step);
      }
    } finally {
      if (done.length > 0) tellSessions(store, entry, done, session);
    }
    const settled = displaced && {
      ...displaced,
      files: displaced.files.map((one) => ({ ...one, left: stampOf(one.path) })),
    };
    if (settled) attempt(() => writeEntry(store, settled));

    const restored = steps.filter(isFile).length;
    const isPartial = missing.length > 0;
    const none = isPartial ? "Nothing was restored." : "The files are already as they were.";
    const some = isPartial ? `Restored only ${count(restored, "file")}.` : `Restored ${count(restored, "file")}.`;
    return { restored, displaced: settled, isPartial, lines: [restored === 0 ? none : some, ...missing] };
  });
}
