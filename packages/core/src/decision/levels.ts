import { isLoopback, namesLiveStage, showPath, someOf } from "@piexis/shared";
import type { CallEffect, EffectOf } from "../calls/call.ts";
import type { EffectFacts, Facts } from "../facts/facts.ts";
import { ENVIRONMENT_FILE } from "../paths.ts";
import { type Finding, finding, floor, opaque } from "./finding.ts";
import { gitFinding, pushFinding } from "./git-levels.ts";
import { pathFinding } from "./path-levels.ts";
import { processFinding, requestFinding } from "./process-levels.ts";

type Project = Pick<Facts, "where" | "projectTrusted">;

const runsProject = (does: string, { projectTrusted }: Project) =>
  projectTrusted
    ? finding("local", does, "project")
    : finding("consequential", `${does}, and the project is not trusted`, "unknown");

function runFinding({ note }: EffectOf<"run">, { location }: EffectFacts, project: Project): Finding {
  if (location === undefined) return opaque("runs code from a path that is computed");
  const name = showPath(location.resolved, project.where);
  if (location.credential)
    return { ...finding("restricted", `loads ${name}, which is ${location.credential}`), sensitive: "credential" };
  const place = location.place === "scratch" ? "in the temp folder" : "outside the workspace";
  if (location.place !== "workspace") return finding("consequential", `runs code from ${name}, ${place}`, "unknown");
  return runsProject(note ?? "runs the project's code", project);
}

function loadFinding({ toolchain }: EffectOf<"load">, facts: EffectFacts, project: Project): Finding {
  const { location, doubtfulList } = facts;
  if (location === undefined) return opaque("loads a file whose name is computed");
  const name = showPath(location.resolved, project.where);
  const held = (does: string): Finding =>
    location.credential
      ? { ...finding("restricted", does), sensitive: "credential" }
      : finding("consequential", does, "unknown");
  if (doubtfulList)
    return held(`loads ${name}, which is not as ${toolchain ? "it was installed" : "it was committed"}`);
  if (toolchain) return finding("read", `selects tool versions with ${name}`);
  if (facts.isExposed) return held(`gives the variables of ${name} to code that could show them`);
  if (location.place !== "workspace") return held(`loads ${name}, outside the workspace`);
  if (location.credential && location.credential !== ENVIRONMENT_FILE)
    return held(`loads ${name}, which is ${location.credential}`);
  if (namesLiveStage(`${name} ${showPath(location.written, project.where)}`))
    return held(`loads ${name}, which is not for development`);
  return runsProject(`loads ${name}`, project);
}

function installFinding(install: EffectOf<"install">, facts: EffectFacts, { where, projectTrusted }: Project): Finding {
  const held = (does: string) => finding("consequential", does, "network");
  const what = install.packages.length === 0 ? "packages" : someOf(install.packages);
  if (install.scope === "global") return held(install.note ?? `installs ${what} for the whole machine or user`);
  if (install.scope === "new") return held(install.note ?? `installs ${what}, new to the project`);
  if (facts.location?.place !== "workspace") return held("installs packages outside the workspace");
  if (facts.doubtfulList) {
    const { path, is } = facts.doubtfulList;
    const why = is === "changed" ? "this session changed" : "is not committed and asks for more than is locked";
    return held(`installs from ${showPath(path, where)}, which ${why}`);
  }
  if (!projectTrusted) return held("installs packages, and the project is not trusted");
  return finding("local", install.note ?? "installs the project's dependencies", "network");
}

function fetchFinding(
  { source, host, note }: EffectOf<"fetch">,
  { doubtfulList }: EffectFacts,
  project: Project,
): Finding {
  switch (source) {
    case "registry": {
      const doubt = doubtfulList
        ? `, after this session changed ${showPath(doubtfulList.path, project.where)}`
        : !project.projectTrusted && ", and the project is not trusted";
      return finding(doubt ? "consequential" : "local", `queries a package registry${doubt || ""}`, "network");
    }
    case "remote":
      return finding("local", note ?? "fetches from the project's remote", "network");
    case "forge":
      return finding("local", note ?? "queries the forge", "network");
    case "service":
    case "web":
      return finding(
        isLoopback(host) ? "local" : "consequential",
        note ?? `reads from ${host ?? "the network"}`,
        "network",
      );
  }
}

/** The level of one effect. */
export function findingOf(effect: CallEffect, facts: EffectFacts, project: Project): Finding {
  const { note } = effect;
  switch (effect.kind) {
    case "list":
    case "read":
    case "write":
    case "delete":
      return pathFinding(effect, facts, project.where);
    case "git":
      return gitFinding(effect, facts, project.where);
    case "run":
      return runFinding(effect, facts, project);
    case "load":
      return loadFinding(effect, facts, project);
    case "install":
      return installFinding(effect, facts, project);
    case "fetch":
      return fetchFinding(effect, facts, project);
    case "send":
      if (effect.database) return finding("consequential", `${note}, ${effect.host}`, "network");
      if (effect.port !== undefined) return requestFinding(effect, facts, project.projectTrusted);
      return effect.push
        ? pushFinding(effect.push, facts, effect.host ? ` to ${effect.host}` : "")
        : finding("consequential", note ?? `sends data to ${effect.host ?? "the network"}`, "network");
    case "remote":
      return finding("consequential", note ?? "changes a shared system", "network");
    case "process":
      return processFinding(effect, facts);
    case "privilege":
      return finding("restricted", note ?? "uses or changes privileges");
    case "bypass":
      return finding("consequential", note ?? "skips a safeguard");
    case "secret":
      return { ...finding("restricted", note ?? "prints a credential"), sensitive: "credential" };
    case "unknown":
      return facts.isProjects
        ? runsProject("runs the project's code", project)
        : finding("consequential", note ?? "does something that Piexis does not know", "unknown");
    case "opaque":
      return effect.cause === "download"
        ? { ...floor("run-download", note ?? "runs a download", "network"), opaque: true }
        : opaque(note ?? "cannot be read before it runs");
  }
}
