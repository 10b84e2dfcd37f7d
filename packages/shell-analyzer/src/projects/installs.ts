import { posix } from "node:path";
import { nameOf, parentOf, someOf, words } from "@piexis/shared";
import coerce from "semver/functions/coerce.js";
import satisfies from "semver/functions/satisfies.js";
import validRange from "semver/ranges/valid.js";
import { foldersMatching } from "../catalogue/ecosystems/javascript/packages.ts";
import { field, readManifest } from "../catalogue/ecosystems/manifests.ts";
import type { Action } from "../model/effect.ts";
import type { Call } from "../specs/spec.ts";
import { filesIn, foldersUp } from "./folders.ts";
import { type Lock, type Manager, MANAGERS, PYTHON_MANIFESTS } from "./managers.ts";
import type { Requirement } from "./requirements.ts";

type Install = Extract<Action, { kind: "install" }>;

const MAX_LOCK_BYTES = 64 * 1024 * 1024;

/** Says what an install that names no package goes by. What its lock file lacks is new to the project. */
export function compareWithLock(call: Call, args: readonly string[], install: Install): Install {
  if (install.path === undefined) return install;
  if (/^pip[\d.]*$/.test(call.program) || call.subcommands[0] === "pip")
    return { ...install, uncovered: pipLists(call) };
  const manager = Object.entries(MANAGERS).find(([programs]) => words(programs).includes(call.program))?.[1] ?? ANY;
  const chosen = call.value("--project") ?? call.value("--manifest-path") ?? call.value("--gemfile");
  const start = (chosen && call.resolve(chosen)) ?? install.path;
  const folders = projectFolders(call, manager, call.disk.kind(start) === "file" ? parentOf(start) : start);
  const manifests = folders.flatMap((folder) => filesIn(call.disk, folder, manager.manifests));
  const { lock } = manager;
  const [lockFile] = lock && folders[0] ? filesIn(call.disk, folders[0], lock.files) : [];
  if (!lock || lockFile === undefined) return { ...install, uncovered: manifests };
  const line = [call.program, ...call.subcommands, ...args].join(" ");
  if (lock.frozen?.test(line) && !/ --no-(?:frozen|immutable)| false\b/.test(line)) return { ...install, lockFile };
  const { lacking, uncovered } = coverage(call, lock, lockFile, manifests);
  if (lacking.length === 0) return { ...install, lockFile, uncovered };
  const note = `installs ${someOf(lacking)}, which ${nameOf(lockFile)} lacks`;
  return { ...install, scope: "new", packages: lacking, note };
}

/** For a program that the user has described. */
const ANY: Manager = { manifests: Object.values(MANAGERS).flatMap(({ manifests }) => manifests) };

/** The projects that are installed together, with the one that has the lock file first. */
function projectFolders(call: Call, { manifests, members, lock }: Manager, from: string): string[] {
  const { disk, home } = call;
  const [own, ...above] = foldersUp(disk, from, home).filter((folder) => filesIn(disk, folder, manifests).length > 0);
  if (own === undefined) return [];
  const withMembers = (root: string) => [
    ...new Set([root, ...foldersMatching(disk, root, members?.(call, root) ?? [])]),
  ];
  const isLocked = (folder: string) => filesIn(disk, folder, lock?.files ?? []).length > 0;
  const roots = isLocked(own) ? above.filter(isLocked) : above;
  return roots.map(withMembers).find((folders) => folders.includes(own)) ?? withMembers(own);
}

/** pip has no lock file. It installs what its lists, those that they include, and the projects in them say. */
function pipLists(call: Call): string[] {
  const given = [
    ...call.operands,
    ...["--requirement", "--constraint", "--editable"].flatMap((one) => call.values(one)),
  ];
  const paths = new Set(given.flatMap(({ text }) => call.resolve(text.replace(/\[.*\]$/, "")) ?? []));
  if (call.has("--group")) paths.add(call.cwd ?? "/");
  for (const path of paths) {
    const lines = call.disk
      .readText(path)
      ?.matchAll(/^(?:(?:-[rc]|--requirement|--constraint)[ =]*(\S+)|(?:-e +)?(\.[^\s[]*))/gm);
    for (const [, list, project = ""] of lines ?? [])
      paths.add(list ? posix.resolve(path, "..", list) : (call.resolve(project) ?? path));
  }
  return [...paths].flatMap((path) =>
    call.disk.kind(path) === "file" ? path : filesIn(call.disk, path, PYTHON_MANIFESTS),
  );
}

function versionsIn(text: string, { entries, spelling = String }: Lock): Map<string, string[]> {
  const versions = new Map<string, string[]>();
  for (const [, written = "", version = ""] of entries.flatMap((pattern) => [...text.matchAll(pattern)])) {
    const name = spelling(written);
    versions.set(name, [...(versions.get(name) ?? []), version]);
  }
  return versions;
}

/** The packages that a lock file certainly lacks, and the manifests of which that cannot be said either way. */
function coverage(call: Call, lock: Lock, lockFile: string, manifests: readonly string[]) {
  const text = call.disk.readText(lockFile, MAX_LOCK_BYTES) ?? "";
  const versions = versionsIn(text, lock);
  const wanted = new Map(manifests.map((file) => [file, lock.requirements(call, file)]));
  const siblings = new Set(manifests.map((file) => file.endsWith(".json") && field(readManifest(call, file), "name")));
  const overridden = new Set(
    [...wanted.values()].flatMap((all = []) => all.flatMap((one) => (one.overrides ? one.name : []))),
  );

  const fits = (version: string, range: string) =>
    range.trim() === "*" ||
    satisfies(coerce(version, { includePrerelease: true }) ?? "", range, { includePrerelease: true, loose: true });
  const isCovered = ({ name, range, marks = [], overrides }: Requirement) => {
    const locked = versions.get(name);
    if (!locked && overrides) return true;
    if (!marks.every((mark) => text.includes(mark))) return false;
    if (range === undefined) return text.includes(name);
    return locked?.some((version) => fits(version, range) || (!overrides && overridden.has(name))) === true;
  };
  const isMentioned = (name: string) => new RegExp(`(?<![\\w-])${name.replace(/\W/g, ".")}(?![\\w-])`, "i").test(text);
  const isLacking = ({ name, range = "", optional }: Requirement) =>
    !optional &&
    (versions.has(name) ? lock.exact === true && range !== "" && validRange(range) !== null : !isMentioned(name));

  const lacking = new Set<string>();
  const uncovered: string[] = [];
  for (const [file, requirements] of wanted) {
    const open = requirements?.filter((one) => !siblings.has(one.name) && !isCovered(one));
    if (open?.length === 0 && !call.disk.changed(file)) continue;
    // What a lock file lists but does not resolve is as good as that file's word.
    const isListed =
      open?.length &&
      open.every(({ name, range }) => text.includes(`"${name}": "${range}"`) || text.includes(`"${name}":"${range}"`));
    uncovered.push(isListed && !call.disk.changed(file) && !open.some(isLacking) ? lockFile : file);
    // An empty lock file is as good as none, and one that does not name a folder may rightly leave that project out.
    const isLocked = versions.size > 0 && text.includes(posix.relative(parentOf(lockFile), parentOf(file)));
    for (const one of isLocked ? (open ?? []) : []) if (isLacking(one)) lacking.add(one.name);
  }
  return { lacking: [...lacking], uncovered };
}
