import { isAbsolute, resolve } from "node:path";
import { isNormal, isWithin, lazy, stepsTo } from "@piexis/shared";
import { causeOf, createResolver, localFiles } from "@piexis/shared/disk";
import { findRepository, worktreesOf } from "../git/repository.ts";
import type { LocateOptions, Location, Place } from "../types.ts";
import { secrecyOf } from "./credentials.ts";
import { IGNORED_SECRET, type IgnoredSecrets } from "./ignored-secrets.ts";
import type { Layout } from "./layout.ts";
import type { Protection } from "./protection.ts";

const LOOSEST_FIRST: readonly Place[] = ["scratch", "workspace", "reference", "outside"];

export function createLocator(layout: Layout, protection: () => Protection, secrets: () => IgnoredSecrets) {
  const { roots, scratch, home } = layout;
  const resolveOnDisk = createResolver(layout.workspace);
  const worktrees = lazy(() => {
    const repository = findRepository(layout.workspace);
    const others = repository?.root === layout.workspace ? worktreesOf(repository) : [];
    return others.filter((root) => !isWithin(home, root));
  });

  /** For a real path. */
  function placeOf(path: string): Place {
    const holds = (folder: string) => isWithin(path, folder);
    if (roots.some(holds)) return "workspace";
    if (scratch.some((temp) => holds(temp) && !(holds(home) && isWithin(home, temp)))) return "scratch";
    return layout.referencePlaces().labelOf(path) || worktrees().some(holds) ? "reference" : "outside";
  }

  /** The written path, with a symlinked spelling of the workspace, scratch or home folder made real. */
  function respell(written: string, keepLink: boolean): string {
    if (roots.some((root) => isWithin(written, root))) return written;
    const steps = stepsTo("/", written).slice(0, keepLink ? -1 : undefined);
    for (const step of steps.reverse()) {
      const real = localFiles.realPath(step);
      if (real && [...roots, ...scratch, home].includes(real)) return real + written.slice(step.length);
    }
    return written;
  }

  function judge(location: Location, path: string, unshown = false): void {
    const place = placeOf(path);
    if (LOOSEST_FIRST.indexOf(place) > LOOSEST_FIRST.indexOf(location.place)) location.place = place;

    const isFolder = location.kind === "directory";
    // Most calls list or run in a folder of the project, and need not pay for a look at the known places.
    const isSettled = location.credential !== undefined || (unshown && isFolder && place === "workspace");
    const secrecy = isSettled ? undefined : secrecyOf(layout, path, isFolder);
    if (secrecy?.credential) delete location.template;
    Object.assign(location, secrecy);

    const vital = location.vital ?? layout.vitalOf(path);
    if (vital) location.vital = vital;
  }

  function locate(path: string, how?: LocateOptions): Location {
    const written = isNormal(path) ? path : resolve(layout.workspace, path);
    const keepLink = how?.keepLink === true && !/\/\.{0,2}$/.test(path);
    const location: Location = { written, resolved: written, kind: "missing", place: "scratch" };
    try {
      // The kernel takes `link/..` to the parent of the link's target, so that must not be collapsed as text.
      const physical = isAbsolute(path) && path.includes("/..") ? path.replace(/\/+$/, "") : written;
      Object.assign(location, resolveOnDisk(physical, keepLink));
    } catch (error) {
      location.place = "outside";
      location.problem = `the path cannot be resolved: ${causeOf(error)}`;
    }
    for (const name of written === location.resolved ? [written] : [location.resolved, respell(written, keepLink)]) {
      judge(location, name, how?.unshown);
      if (how?.forRead) continue;
      const [label, skill] = [protection().labelOf(name), protection().skillKindOf(name)];
      if (label) location.protected ??= label;
      if (skill === "file" || (skill && location.kind !== "file" && !location.skill)) location.skill = skill;
    }
    const isUnsettled = location.kind === "file" && !location.credential && !how?.unshown;
    if (isUnsettled && secrets().has(location.resolved, how?.forRead === true)) {
      location.credential = IGNORED_SECRET;
      delete location.template;
    }
    if (scratch.includes(location.resolved)) location.scratchRoot = true;
    return location;
  }

  return { locate, placeOf };
}
export type Locator = ReturnType<typeof createLocator>;
