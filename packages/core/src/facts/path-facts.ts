import { basename, dirname } from "node:path";
import type { Location } from "@piexis/path-policy";
import type { PathAction, Selection } from "@piexis/shell-analyzer";
import type { EffectOf } from "../calls/call.ts";
import { variablesIn } from "../masks/values.ts";
import { isWorkplace } from "../paths.ts";
import { changedBy } from "../state/ledger.ts";
import type { EffectFacts } from "./facts.ts";
import { isFromTemplate } from "./load-facts.ts";
import { findProgram, type Lookup, ONLY_WHERE, searchFolders } from "./lookup.ts";
import { lossOf } from "./loss.ts";
import { afterMove, landingPlaces, movedAwayBefore } from "./moves.ts";
import { actingAmong, leavesActingSkill } from "./skill-facts.ts";
import { isUnchanged } from "./stamp.ts";

const MAX_NEW_FILES_LOCATED = 200;

/** A template is ordinary while it is saved, or changed only by the agent's file tools. Else it may be filled in. */
async function mayBeFilledIn({ disk, ledger }: Lookup, file: Location): Promise<boolean> {
  if (file.kind === "missing") return false;
  if (changedBy(ledger, file.resolved) === "file-tool" && isUnchanged(ledger.own, file.resolved)) return false;
  return (await disk.saveState(file)) === "unsaved";
}

async function searchFacts(lookup: Lookup, location: Location, selection: Selection): Promise<EffectFacts> {
  const { credentials, templates, escapes, problem } = await lookup.disk.search(location, selection);
  const filledIn = await Promise.all(
    templates.map((path) => mayBeFilledIn(lookup, lookup.disk.locate(path, ONLY_WHERE))),
  );
  return { location, credentials: [...credentials, ...templates.filter((_, at) => filledIn[at])], escapes, problem };
}

/** A folder that is copied or moved into place writes the names that it holds, and no others. */
async function transplantFacts(
  lookup: Lookup,
  write: EffectOf<"write">,
  from: Location,
  to: Location,
): Promise<EffectFacts> {
  const isNew = to.kind === "missing" && lookup.earlier.arrivals(to.resolved).length === 0;
  if (!isWorkplace(to) || (isNew && to.place === "scratch")) return {};
  const { paths, problem } = await landingPlaces(lookup, write, from, to);
  // In a large new folder only names are looked at, and every protected name has a part that starts with a dot.
  const worthALook =
    isNew && !to.skill && paths.length > MAX_NEW_FILES_LOCATED
      ? paths.filter((path) => path.includes("/.", dirname(to.written).length))
      : paths;
  const written = worthALook.map((path) => lookup.disk.locate(path));
  const where = (test: (file: Location) => unknown) => written.filter(test).map(({ resolved }) => resolved);
  const isTaken = ({ kind, resolved }: Location) => kind === "file" || lookup.earlier.arrivals(resolved).length > 0;
  const only = new Set(write.mode === "replace" ? where(isTaken) : []);
  const loss = only.size === 0 ? {} : await lossOf(lookup, to, { selection: {}, replaces: true, only });
  return {
    taken: loss.taken,
    credentials: where((file) => file.credential),
    protected: [...new Set([...where((file) => file.protected), ...actingAmong(lookup, written)])],
    escapes: where((file) => !isWorkplace(file)),
    problem: problem ?? loss.problem,
  };
}

async function writeFacts(lookup: Lookup, write: EffectOf<"write">, location: Location): Promise<EffectFacts> {
  if (write.from === undefined) return overwriteFacts(lookup, write, location);
  const source = lookup.disk.locate(write.from, { keepLink: true });
  const facts = await (source.kind === "directory"
    ? transplantFacts(lookup, write, source, location)
    : overwriteFacts(lookup, write, location));
  return afterMove(lookup, write, source, location, facts);
}

async function overwriteFacts(lookup: Lookup, write: EffectOf<"write">, location: Location): Promise<EffectFacts> {
  const selection = location.kind === "directory" ? write.recursive : undefined;
  if (write.mode === "replace" && (selection || location.kind === "file" || location.kind === "missing"))
    return lossOf(lookup, location, {
      selection,
      replaces: !write.emptiesInput,
      isMovedAway: movedAwayBefore(lookup, write),
    });
  if (!selection || !isWorkplace(location)) return {};
  const { skills = [], ...found } = await lookup.disk.sensitive(location, selection);
  const acting = actingAmong(
    lookup,
    skills.map((path) => lookup.disk.locate(path)),
  );
  return { ...found, protected: [...new Set([...found.protected, ...acting])] };
}

async function deleteFacts(lookup: Lookup, removal: EffectOf<"delete">, location: Location): Promise<EffectFacts> {
  const isFolder = location.kind === "directory";
  lookup.earlier.movingTo = removal.movedTo;
  if (removal.movedTo !== undefined)
    return isFolder && location.place === "workspace"
      ? lookup.disk.sensitive(location, removal.flat ? (removal.recursive ?? {}) : {})
      : {};
  // Without the flag, only an empty folder can go.
  if (isFolder && !removal.recursive) return {};
  return lossOf(lookup, location, { selection: removal.recursive, isMovedAway: movedAwayBefore(lookup, removal) });
}

function shadowedProgram(lookup: Lookup, { written }: Location): string | undefined {
  return searchFolders(lookup).includes(dirname(written)) ? findProgram(lookup, basename(written), written) : undefined;
}

async function deeperFacts(lookup: Lookup, action: PathAction, found: Location): Promise<EffectFacts> {
  const filledIn = found.template && action.kind !== "list" && (await mayBeFilledIn(lookup, found));
  const location = filledIn ? { ...found, credential: "a template that may have been filled in" } : { ...found };
  if (action.kind === "write" && found.skill && !found.protected && (await leavesActingSkill(lookup, found)))
    location.protected = "an agent's skill that may then run commands or grant tools";
  switch (action.kind) {
    case "list":
      return { location, escapes: (await lookup.disk.search(location, action.recursive ?? {})).escapes };
    case "read": {
      // What a Git query prints need not be on the disk any more.
      const isSearch = location.kind === "directory" || (location.kind === "missing" && action.recursive?.git);
      return action.recursive && isSearch ? searchFacts(lookup, location, action.recursive) : { location };
    }
    case "write":
      if (await isFromTemplate(lookup, action, location)) return { location, isFromTemplate: true };
      return { ...(await writeFacts(lookup, action, location)), location, shadows: shadowedProgram(lookup, location) };
    case "delete": {
      const globbedIn = action.globbedIn === undefined ? undefined : lookup.disk.locate(action.globbedIn);
      return { ...(await deleteFacts(lookup, action, location)), location, globbedIn };
    }
  }
}

const LOCATING = {
  list: ONLY_WHERE,
  read: { forRead: true },
  write: {},
  delete: { keepLink: true },
};

/** Plain lists and reads, which are most effects, are answered without waiting. */
export function pathFacts(lookup: Lookup, action: PathAction): EffectFacts | Promise<EffectFacts> {
  if (action.path === undefined) return {};
  const how = action.kind === "list" && action.keepLink ? { ...LOCATING.list, keepLink: true } : LOCATING[action.kind];
  const location = lookup.disk.locate(action.path, how);
  // A glob has matched a file that cannot be named from here, and so only seems to be missing.
  if (location.kind === "missing" && location.resolved.includes("\uFFFD") && action.kind !== "list")
    return { location, problem: "its name is not valid UTF-8" };
  if (action.kind === "read" && location.credential && location.kind === "file" && location.place === "workspace")
    return { location, variables: variablesIn(location.resolved) };
  const isPlain =
    action.kind === "list"
      ? !(action.recursive?.follow && location.kind === "directory")
      : action.kind === "read" && !location.template && (!action.recursive || location.kind === "file");
  return isPlain || location.problem ? { location } : deeperFacts(lookup, action, location);
}
