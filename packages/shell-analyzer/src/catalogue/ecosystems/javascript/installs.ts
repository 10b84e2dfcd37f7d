import type { Call, Word } from "../../../specs/spec.ts";
import { installsInto } from "../output.ts";
import { install } from "../registry.ts";
import { installedPackages, moduleFolders, ownPackage, selectMembers, workspaceOf } from "./packages.ts";
import { INSTALL_SCRIPTS, runHooks } from "./scripts.ts";

const isGlobal = (call: Call) => call.has("--global", "--location");

/** Core asks Git about each. */
const MAX_MANIFESTS = 16;

function installHere(call: Call, scope: "locked" | "new", packages: readonly Word[] = []): void {
  if (call.operands.length === 0) return install(call, scope, packages);
  const named = [...call.values("--workspace"), ...call.values("--filter")].map(({ text }) => text);
  const members = named.length > 0 ? selectMembers(call, named) : [];
  const owners = [...ownPackage(call), workspaceOf(call)?.root ?? [], ...members].flat().slice(0, MAX_MANIFESTS);
  const manifests = [...new Set(owners.map(({ file }) => file))];
  call.emit({ kind: "install", scope, path: call.cwd, packages: packages.map(({ text }) => text), manifests });
}

export function changeModules(call: Call): void {
  if (isGlobal(call) || call.has("--lockfile-only", "--package-lock-only", "--dry-run")) return;
  for (const folder of moduleFolders(call)) installsInto(call, folder);
}

/** `install` and `add` of every package manager. */
export function installPackages(call: Call): void {
  if (isGlobal(call)) return install(call, "global", call.operands);
  const locked = call.operands.length === 0 && !call.has("--registry", "--no-package-lock", "--no-lockfile");
  installHere(call, locked ? "locked" : "new", call.operands);
  changeModules(call);
  if (call.has("--ignore-scripts", "--lockfile-only", "--package-lock-only", "--dry-run")) return;
  runHooks(call, installedPackages(call), INSTALL_SCRIPTS);
}

/** Upgrades and links, which bring in what the lockfile does not name. */
export function changePackages(call: Call): void {
  install(call, isGlobal(call) ? "global" : "new", call.operands);
  changeModules(call);
}

/** Removing a dependency installs nothing that the lockfile lacks. */
export function removePackages(call: Call): void {
  if (isGlobal(call)) install(call, "global", call.operands);
  else installHere(call, call.has("--registry") ? "new" : "locked");
  changeModules(call);
}

export function pack(call: Call): void {
  call.does("run");
  if (!call.has("--ignore-scripts")) runHooks(call, ownPackage(call), ["prepack", "prepare", "postpack"]);
  for (const word of call.operands) {
    if (word.text.startsWith(".")) call.use(word, "code");
    else call.does("query-service", "downloads a package");
  }
}

/** `version` with an operand edits the manifest, commits and tags. */
export function bumpVersion(call: Call): void {
  if (call.operands.length === 0) return;
  runHooks(call, ownPackage(call), ["preversion", "version", "postversion"]);
  call.write("package.json", "edit");
  if (!call.has("--no-git-tag-version")) call.emit({ kind: "git", repository: call.cwd, operation: "commit" });
}
