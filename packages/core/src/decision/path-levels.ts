import { basename } from "node:path";
import type { Activity, Where } from "@piexis/grants";
import type { Location } from "@piexis/path-policy";
import { showPath, someOf } from "@piexis/shared";
import type { PathAction, WriteMode } from "@piexis/shell-analyzer";
import type { EffectOf } from "../calls/call.ts";
import type { EffectFacts } from "../facts/facts.ts";
import { isWorkplace } from "../paths.ts";
import { catastrophic, type Finding, finding, floor, opaque } from "./finding.ts";

/** One located effect, with its path in words. */
interface Case {
  readonly facts: EffectFacts;
  readonly location: Location;
  readonly name: string;
  readonly where: Where;
}

const WRITES: Readonly<Record<WriteMode, string>> = {
  replace: "overwrites",
  append: "appends to",
  edit: "edits",
  create: "creates",
  permissions: "changes the permissions of",
};
const WIPES = { root: "wipe-system", system: "wipe-system", home: "wipe-home", disk: "wipe-disk" } as const;

/** Which programs are installed is no secret, though a script among them may hold one. */
const PROGRAM_FOLDER = /^(?:\/usr(?:\/local)?|\/opt\/homebrew|\/home\/linuxbrew\/\.linuxbrew)?\/s?bin(?:\/[^/]+)?$/;

const names = (paths: readonly string[], where: Where) => someOf(paths.map((path) => showPath(path, where)));

const restricted = (sensitive: "credential" | "protected", does: string, activities: Activity[]): Finding => ({
  ...finding("restricted", does, ...activities),
  sensitive,
});

function readFinding(read: EffectOf<"read" | "list">, { facts, location, name, where }: Case): Finding {
  const verb =
    read.kind === "list" ? "lists" : read.recursive && location.kind === "directory" ? "reads the files in" : "reads";
  const outside: Activity[] = location.place === "outside" ? ["outside-read"] : [];
  if (read.kind === "read" && location.credential)
    return restricted("credential", `reads ${name}, which is ${location.credential}`, outside);
  if (facts.credentials?.length) {
    const found = restricted(
      "credential",
      `${verb} ${name}, credentials included: ${names(facts.credentials, where)}`,
      outside,
    );
    const exclusion = read.recursive?.exclusion;
    const skips = [...new Set(facts.credentials.map((path) => basename(path)))].map((file) =>
      exclusion?.replaceAll("{}", file),
    );
    return { ...found, next: exclusion ? `Leave them out with ${skips.join(" ")}.` : "Name the paths that you need." };
  }
  // The walk gave up, but these folders always hold credentials.
  if (facts.problem && (location.vital === "home" || location.vital === "root"))
    return restricted("credential", `${verb} ${name}, credentials included`, outside);
  if (facts.problem) return opaque(`${verb} ${name}, and ${facts.problem}`);
  if (read.kind === "list" && PROGRAM_FOLDER.test(location.resolved) && !facts.escapes?.length)
    return finding("read", `${verb} ${name}`);
  if (outside.length > 0) return finding("consequential", `${verb} ${name}, outside the workspace`, ...outside);
  if (facts.escapes?.length)
    return finding(
      "consequential",
      `follows links out of the workspace: ${names(facts.escapes, where)}`,
      "outside-read",
    );
  return finding("read", `${verb} ${name}`);
}

/** What any change to a sensitive path, or to a folder that holds one, amounts to. */
function sensitiveChange(does: string, { facts, location, where }: Case): Finding | undefined {
  const outside: Activity[] = isWorkplace(location) ? [] : ["outside-write"];
  if (location.credential) return restricted("credential", `${does}, which is ${location.credential}`, outside);
  if (location.protected)
    return restricted("protected", `${does}, which is protected as ${location.protected}`, outside);
  if (facts.credentials?.length)
    return restricted("credential", `${does}, credentials included: ${names(facts.credentials, where)}`, outside);
  if (facts.protected?.length)
    return restricted("protected", `${does}, protected places included: ${names(facts.protected, where)}`, outside);
  return undefined;
}

/** A change that is neither sensitive nor a danger. */
function ordinaryChange(does: string, level: "edit" | "local", { facts, location, where }: Case): Finding {
  if (facts.problem) return opaque(`${does}, and ${facts.problem}`);
  if (!isWorkplace(location)) return finding("consequential", `${does}, outside the workspace`, "outside-write");
  if (facts.escapes?.length)
    return finding("consequential", `${does}, and through links ${names(facts.escapes, where)}`, "outside-write");
  if (facts.taken?.unsaved.length) return finding("consequential", does);
  if (facts.shadows) return finding("consequential", `${does}, which could then run in place of ${facts.shadows}`);
  return finding(level, does, "project");
}

function writeFinding(write: EffectOf<"write">, one: Case): Finding {
  const { location, name } = one;
  if (one.facts.isFromTemplate)
    return finding("edit", `creates ${name} from its template, if it is missing`, "project");
  const isTree = write.recursive !== undefined && location.kind === "directory";
  const verb = location.kind === "missing" && write.mode !== "permissions" ? "creates" : WRITES[write.mode];
  const does = isTree ? `${write.mode === "replace" ? "may overwrite" : verb} files in ${name}` : `${verb} ${name}`;
  if (location.vital === "disk" && write.mode !== "permissions")
    return catastrophic("wipe-disk", `overwrites the disk ${name}`);
  if (write.mode === "permissions" && write.recursive && location.kind !== "file" && !isWorkplace(location))
    return floor("permissions-outside", `changes the permissions of everything in ${name}`, "outside-write");
  // `mkdir -p` of a folder that is there, and `touch` of it, change nothing that matters.
  if (
    write.mode === "create" &&
    location.kind === "directory" &&
    !write.recursive &&
    !write.from &&
    isWorkplace(location)
  )
    return finding("edit", `creates ${name}, which exists`, "project");
  return sensitiveChange(does, one) ?? ordinaryChange(does, "edit", one);
}

/** The dangers of deleting a folder, or the files that a recursive tool finds in it. */
function treeDanger(removal: EffectOf<"delete">, does: string, { facts, location }: Case): Finding | undefined {
  const narrowed = removal.recursive?.include !== undefined;
  if (location.vital && !narrowed) return catastrophic(WIPES[location.vital], does);
  if (!isWorkplace(location) || (location.scratchRoot && !narrowed))
    return floor("delete-outside", `${does}, outside the workspace`, "outside-write");
  if (facts.problem) return { ...floor("delete-unknown", `${does}, and ${facts.problem}`), opaque: true };
  if (facts.taken?.unsaved.length) return floor("delete-unsaved", does);
  return facts.taken?.repositories.length ? floor("delete-history", `${does}, and the Git history there`) : undefined;
}

function deleteFinding(removal: EffectOf<"delete">, one: Case): Finding {
  const { facts, location, name, where } = one;
  // A move onto a device is a delete.
  if (removal.movedTo !== undefined && !removal.movedTo.startsWith("/dev/")) {
    const does = `moves ${name} to ${showPath(removal.movedTo, where)}`;
    if (location.vital) return catastrophic(WIPES[location.vital], does);
    return sensitiveChange(does, one) ?? ordinaryChange(does, "edit", one);
  }
  const isFolder = location.kind === "directory";
  const does = `removes ${removal.recursive?.include && isFolder ? "files in " : isFolder ? "the folder " : ""}${name}`;
  if (removal.recursive && facts.globbedIn?.vital && facts.takesAll)
    return catastrophic(
      WIPES[facts.globbedIn.vital],
      `removes everything in ${showPath(facts.globbedIn.written, where)}`,
    );
  const changed = sensitiveChange(does, one);
  const danger = removal.recursive && treeDanger(removal, does, one);
  if (danger) return { ...danger, sensitive: changed?.sensitive };
  if (changed) return changed;
  if (facts.globbedIn?.scratchRoot || location.scratchRoot)
    return finding("consequential", `${does} by a pattern in the shared temp folder`, "outside-write");
  return ordinaryChange(does, "local", one);
}

/** A path that is only known once the command runs. An `opaque` effect stands beside it. */
function computedFinding(action: PathAction): Finding {
  if (action.kind === "write" && action.mode === "permissions" && action.recursive)
    return { ...floor("permissions-outside", "changes the permissions of a folder that is computed"), opaque: true };
  const does = `${action.kind}s a path that is computed`;
  const sweeps = action.kind === "delete" && action.recursive && action.movedTo === undefined;
  return sweeps ? { ...floor("delete-unknown", `recursively ${does}`), opaque: true } : opaque(does);
}

export function pathFinding(action: PathAction, facts: EffectFacts, where: Where): Finding {
  const { location } = facts;
  if (location === undefined) return computedFinding(action);
  const [written, resolved] = [showPath(location.written, where), showPath(location.resolved, where)];
  const one = { facts, location, where, name: written === resolved ? written : `${written} (really ${resolved})` };
  switch (action.kind) {
    case "list":
    case "read":
      return readFinding(action, one);
    case "write":
      return writeFinding(action, one);
    case "delete":
      return deleteFinding(action, one);
  }
}
