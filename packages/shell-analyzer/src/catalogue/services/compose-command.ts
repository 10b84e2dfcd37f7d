/** Judges a command in a service's container by what it does to this machine, through the bind mounts. */
import { posix } from "node:path";
import { isLoopback, isWithin } from "@piexis/shared";
import type { Call, Effect, WordLike } from "../../specs/spec.ts";
import { textOf } from "../shared.ts";
import {
  buildOf,
  environmentOf,
  type Mount,
  mountsOf,
  type Project,
  type Service,
  settingOf,
} from "./compose-project.ts";

const DATABASE_CLIENT = /sql|^(?:pg_?\w+|maria|mongo|redis|valkey|clickhouse|cockroach|(?:create|drop)(?:db|user))/;

/** The part of this machine in which a container works. */
interface Site {
  readonly mounts: readonly Mount[];
  /** The folder that is mounted at or above the working directory. Without a `target`, the image has only a copy. */
  readonly source: string;
  readonly target: string | undefined;
  readonly cwd: string;
}

/** Where a command starts in its container. */
function workingFolder(call: Call, project: Project, service: Service): string | undefined {
  const set = call.value("--workdir")?.text ?? project.fill(settingOf(service, "working_dir"));
  const dockerfile = call.disk.readText(buildOf(project, service)?.file ?? "/") ?? "";
  const [only, ...others] = new Set(Array.from(dockerfile.matchAll(/^WORKDIR\s+(\S+)/gim), ([, path]) => path));
  const folder = set || (others.length === 0 ? only : undefined);
  return folder !== undefined && /^\/[\w./-]*$/.test(folder) ? posix.resolve(folder) : undefined;
}

const rebase = (path: string, from: string, to: string) => posix.join(to, posix.relative(from, path));

/** The mount through which a path of the container leads. */
const mountAt = (mounts: readonly Mount[], path: string) =>
  mounts.filter(({ target }) => isWithin(path, target)).toSorted((a, b) => b.target.length - a.target.length)[0];

function siteOf(call: Call, project: Project, service: Service): Site | undefined {
  const mounts = mountsOf(project, service);
  const folder = workingFolder(call, project, service);
  const { source, target } = (folder === undefined ? undefined : mountAt(mounts, folder)) ?? {};
  if (folder !== undefined && source !== undefined && target !== undefined)
    return { mounts, source, target, cwd: rebase(folder, target, source) };
  const copy = mounts.every((mount) => mount.source === undefined) ? buildOf(project, service)?.context : undefined;
  return copy === undefined ? undefined : { mounts, source: copy, target: undefined, cwd: copy };
}

/** Whether the container has this very file of the site at the matching place, and no other mount hides it. */
function isShared({ mounts, source, target }: Site, path: string, effect: Effect): boolean {
  if (target === undefined) return false;
  const inside = rebase(path, source, target);
  // A search may as well pass through a volume, such as the usual one for `node_modules`.
  const counts = (mount: Mount) => mount.source !== undefined || (effect.kind !== "list" && effect.kind !== "read");
  const goesBelow = "recursive" in effect && effect.recursive !== undefined;
  const below = goesBelow ? mounts.filter((mount) => isWithin(mount.target, inside) && counts(mount)) : [];
  return [mountAt(mounts, inside), ...below].every(
    (mount) => mount && mount.source === rebase(mount.target, target, source),
  );
}

/** An effect as this machine would feel it, if it would. It is `exact` if that is all that happens. */
function onHost(site: Site, effect: Effect): { felt?: Effect; exact: boolean } {
  const path = "repository" in effect ? effect.repository : "path" in effect ? effect.path : undefined;
  const isInSite = path !== undefined && isWithin(path, site.source);
  const onlyIf = (holds: boolean) => (holds ? { felt: effect, exact: true } : { exact: false });
  switch (effect.kind) {
    case "unknown":
    case "remote":
    case "bypass":
      return onlyIf(true);
    case "send":
      // The container's loopback is not this machine's.
      return { felt: effect, exact: !isLoopback(effect.host) };
    case "fetch":
      return onlyIf(effect.source === "registry" || (effect.source === "web" && isLoopback(effect.host)));
    case "run":
    case "install":
    case "load":
      return onlyIf(isInSite);
    case "list":
    case "read":
    case "write":
    case "delete":
    case "git": {
      if (site.target === undefined || path === undefined) return onlyIf(false);
      if (isInSite) return { felt: effect, exact: isShared(site, path, effect) };
      const takesSite = effect.kind === "delete" && effect.recursive && isWithin(site.target, path);
      return takesSite ? { felt: { ...effect, path: site.source }, exact: false } : onlyIf(false);
    }
    case "process":
    case "privilege":
    case "secret":
    case "opaque":
      return onlyIf(false);
  }
}

/** A word with this machine's path wherever it spells the container's, so that globs and `cd` find the files. */
function respelt({ source, target }: Site, word: WordLike): WordLike {
  if (target === undefined || (typeof word !== "string" && !word.literal) || !textOf(word).includes(target))
    return word;
  return textOf(word).replace(
    new RegExp(String.raw`(?<![\w./-])${target.replaceAll(".", "[.]")}(?![\w.-])`, "g"),
    () => source,
  );
}

/** What a new container starts: the entry point, then the given command or else the service's own. */
export function startCommand(project: Project, service: Service, given: readonly WordLike[] = []): WordLike[] {
  const wordsOf = (key: string): string[] => {
    const setting = settingOf(service, key);
    if (Array.isArray(setting)) return setting.map(project.fill);
    return setting ? ["sh", "-c", `${project.fill(setting).trim()} "$@"`, "sh"] : [];
  };
  return [...wordsOf("entrypoint"), ...(given.length > 0 ? given : wordsOf("command"))];
}

/** Adds those of a command's effects on this machine that are `wanted`. Says whether it has no others. */
export function followInside(
  call: Call,
  project: Project,
  service: Service,
  command: readonly WordLike[],
  wanted: (effect: Effect) => boolean = () => true,
): boolean {
  const site = siteOf(call, project, service);
  const settings = call.values("--env").map(({ text }) => /^(\w+)=(.*)/s.exec(text)?.slice(1));
  if (!site || command.length === 0 || /[^\w./@+-]/.test(site.cwd) || settings.includes(undefined)) return false;
  const container = {
    file: project.files[0] ?? project.folder,
    cwd: site.cwd,
    environment: Object.fromEntries(settings.filter((pair) => pair !== undefined)),
    variables: environmentOf(call, project, service),
  };
  // Above its mount, the container has other folders than this machine.
  let isExact = !command.some((word) => /(?:^|[\s/])\.\.(?:$|[\s/;])/.test(textOf(word)));
  const started = call.contained(
    command.map((word) => respelt(site, word)),
    container,
    (effect) => {
      const { felt, exact } = onHost(site, effect);
      isExact &&= exact;
      return felt && wanted(felt) ? felt : undefined;
    },
  );
  return isExact && !started.some(({ words: [program = ""] }) => DATABASE_CLIENT.test(program));
}

const sweeps = (effect: Effect): boolean =>
  effect.kind === "git" ? effect.operation === "discard" : effect.kind === "delete" && effect.recursive !== undefined;

/** A service's own command is the project's code, but what it would sweep from a mounted folder still counts. */
export function noticeLoss(call: Call, project: Project, service: Service): void {
  followInside(call, project, service, startCommand(project, service), sweeps);
}
