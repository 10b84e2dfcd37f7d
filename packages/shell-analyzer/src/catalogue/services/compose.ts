/** Tells the project's own Compose services from any other use of Docker. */
import { posix } from "node:path";
import { asText, fieldsOf, isFields, isLoopback, isWithin, nameOf } from "@piexis/shared";
import type { Call, Effect, Word, WordLike } from "../../specs/spec.ts";
import { field, readManifest } from "../ecosystems/manifests.ts";
import { nearest } from "../shared.ts";
import {
  buildOf,
  environmentFilesOf,
  environmentOf,
  listOf,
  type Mount,
  mountsOf,
  type Project,
  readProject,
  type Service,
  settingOf,
  variablesOf,
} from "./compose-project.ts";

const LIVE = /(?:^|[^a-z])(?:prod(?:uction)?|prd|preprod|stag(?:e|ing)|stg|live|uat|deploy|release)(?:$|[^a-z])/i;
/** The options that neither drop data, nor reach further than the files say. */
const PLAIN_OPTIONS =
  /^(?:-[dfitTquwe]|--(?:file|env-file|profile|ansi|progress|detach|build|no-build|wait|wait-timeout|no-deps|no-recreate|force-recreate|no-start|no-color|no-log-prefix|quiet(?:-pull|-build)?|pull|no-cache|parallel|timeout|timestamps|abort-on-container-exit|exit-code-from|rm|no-TTY|no-tty|service-ports|build-arg))$/;
/** What gives a container more of this machine than its mounts, or runs a program on it. */
const REACHES_HOST =
  "privileged cap_add devices pid security_opt volumes_from use_api_socket provider post_start pre_stop".split(" ");
const DATABASE_CLIENT = /sql|^(?:pg_?\w+|maria|mongo|redis|valkey|clickhouse|cockroach|(?:create|drop)(?:db|user))/;

/** Whether the engine that Docker would talk to listens on a socket of this machine. */
function hasLocalEngine(call: Call): boolean {
  const { home, program } = call;
  const setting = (name: string) => call.variable(name) ?? call.inherited(name);
  if (!program.startsWith("docker") || home === undefined || setting("BUILDX_BUILDER")) return false;
  const [host, folder, chosen] = ["DOCKER_HOST", "DOCKER_CONFIG", "DOCKER_CONTEXT"].map(setting);
  if (host && !host.text.startsWith("unix://")) return false;
  const settings = folder?.text ?? `${home}/.docker`;
  if (folder?.literal === false || call.hasChanged("DOCKER_CONFIG") || call.disk.changed(`${settings}/config.json`))
    return false;
  const context = chosen?.text ?? asText(field(readManifest(call, `${settings}/config.json`), "currentContext"));
  if (!context || context === "default") return true;
  const id = process.getBuiltinModule("node:crypto").hash("sha256", context);
  const meta = readManifest(call, `${settings}/contexts/meta/${id}/meta.json`);
  return asText(field(meta, "Endpoints", "docker", "Host"))?.startsWith("unix://") === true;
}

/** The named services and those that they need, or with no name all. */
function servicesFor({ services }: Project, names: readonly string[]): Service[] | undefined {
  const wanted = new Set(names.length > 0 ? names : services.keys());
  for (const name of wanted)
    for (const { fields } of services.get(name)?.layers ?? [])
      for (const needs of [fields["depends_on"], fields["links"]])
        for (const other of isFields(needs) ? Object.keys(needs) : listOf(needs))
          wanted.add(String(other).replace(/:.*/, ""));
  const found = [...wanted].flatMap((name) => services.get(name) ?? []);
  return found.length === wanted.size ? found : undefined;
}

function staysInProject(call: Call, project: Project, service: Service): boolean {
  const root = call.disk.physical(posix.dirname(nearest(call, ".git") ?? project.files[0] ?? "/"));
  const isInside = (path: string | undefined) =>
    path === undefined || /^\/etc\/(?:localtime|timezone)$/.test(path) || isWithin(call.disk.physical(path), root);
  const files = environmentFilesOf(project, service);
  const stages = Object.entries(environmentOf(call, project, service)).filter(([name]) => /(?:^|_)ENV$/.test(name));
  return (
    !REACHES_HOST.some((key) => settingOf(service, key)) &&
    !service.layers.some(({ fields }) =>
      ["ssh", "additional_contexts"].some((key) => key in fieldsOf(fields["build"])),
    ) &&
    [...mountsOf(project, service).map(({ source }) => source), buildOf(project, service)?.context, ...files].every(
      isInside,
    ) &&
    ![...files.map(nameOf), ...stages.map(([, stage]) => stage)].some((name) => LIVE.test(name))
  );
}

/** Whether a volume, secret or config is backed by something other than the project's files or Docker's own storage. */
const borrows = ({ documents, fill }: Project): boolean =>
  documents
    .flatMap((document) => ["volumes", "secrets", "configs"].flatMap((key) => Object.values(fieldsOf(document[key]))))
    .map(fieldsOf)
    .some(({ driver_opts: options, file }) => options !== undefined || /^[/~]|\.\.|\$/.test(fill(file)));

/** The project, if this command acts only on its own services for development, on this machine. */
function ownProject(call: Call, names: readonly Word[]): { project: Project; services: Service[] } | undefined {
  const isPlain = call.options.every(
    ({ name, values }) => PLAIN_OPTIONS.test(name) && values.every((one) => one.literal),
  );
  const project = isPlain && names.every(({ literal }) => literal) && hasLocalEngine(call) && readProject(call);
  if (!project || borrows(project)) return undefined;
  const variable = variablesOf(call, project.folder);
  const isRedirected =
    ["COMPOSE_FILE", "COMPOSE_ENV_FILES", "COMPOSE_REMOVE_ORPHANS"].some(variable) ||
    call.hasChanged("COMPOSE_PROJECT_NAME") ||
    variable("DOCKER_HOST")?.startsWith("unix://") === false;
  const labels = [
    ...project.files.map((file) => posix.relative(call.cwd ?? "/", file)),
    ...project.documents.map(({ name }) => project.fill(name)),
    ...["COMPOSE_PROJECT_NAME", "COMPOSE_PROFILES"].map((name) => variable(name) ?? ""),
    ...call.values("--profile").map(({ text }) => text),
  ];
  if (isRedirected || labels.some((label) => LIVE.test(label))) return undefined;
  const services = servicesFor(
    project,
    names.map(({ text }) => text),
  );
  return services?.every((service) => staysInProject(call, project, service)) ? { project, services } : undefined;
}

/** Leaves it to the files: they are `run` if they are the project's. `given` are the services that were named. */
function goesByFiles(call: Call, files: readonly string[], given: readonly Word[], note: string): void {
  for (const file of files) {
    const origin = call.disk.changed(file) ? {} : { origin: { kind: "file", file } as const };
    call.emit({
      kind: "unknown",
      note: `${note}, as ${nameOf(file)} says`,
      given: given.map(({ text }) => text),
      ...origin,
    });
  }
}

const dockerfilesOf = (call: Call, project: Project, services: readonly Service[]): string[] =>
  services.flatMap((service) => buildOf(project, service)?.file ?? []).filter((file) => call.disk.kind(file));

/** `up`, `build`, `stop` and their kin. Says whether they act on the project's own services. */
export function controlsOwnServices(call: Call, note: string): boolean {
  const own = ownProject(call, call.operands);
  if (!own) return false;
  const builds = /^(?:up|build|create)$/.test(call.subcommands.at(-1) ?? "");
  const dockerfiles = builds ? dockerfilesOf(call, own.project, own.services) : [];
  goesByFiles(call, [...own.project.files, ...dockerfiles], call.operands, note);
  return true;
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

/** Whether a path on this machine is, with all below it if `whole`, what the container has at the matching place. */
function isShared(mounts: readonly Mount[], { source, target }: Mount, path: string | undefined, whole: boolean) {
  if (source === undefined || path === undefined || !isWithin(path, source)) return false;
  const inside = rebase(path, source, target);
  const below = whole ? mounts.filter((mount) => isWithin(mount.target, inside)) : [];
  return [mountAt(mounts, inside), ...below].every(
    (mount) => mount && mount.source === rebase(mount.target, target, source),
  );
}

/** What `run` starts: the entry point, then the given command or else the service's own. */
function commandOfRun(project: Project, service: Service, given: readonly Word[]): readonly WordLike[] {
  const wordsOf = (key: string) => {
    const setting = settingOf(service, key);
    return Array.isArray(setting)
      ? setting.map(project.fill)
      : setting
        ? ["sh", "-c", `${project.fill(setting)} "$@"`, "sh"]
        : [];
  };
  return [...wordsOf("entrypoint"), ...(given.length > 0 ? given : wordsOf("command"))];
}

/** `exec` and `run`. Says whether all that the command does is to the project's own files. */
export function runsInOwnService(call: Call, note: string): boolean {
  const [name, ...given] = call.operands;
  const own = name && ownProject(call, [name]);
  const [service] = own?.services ?? [];
  const settings = call.values("--env").map((word) => /^(\w+)=(.*)/s.exec(word.text)?.slice(1));
  if (!name || !own || !service || settings.includes(undefined)) return false;
  const { project } = own;
  const mounts = mountsOf(project, service);
  const folder = workingFolder(call, project, service);
  const home = folder === undefined ? undefined : mountAt(mounts, folder);
  // With nothing mounted, the image holds a copy of the code, which may be run.
  const copy = mounts.every(({ source }) => source === undefined) ? buildOf(project, service)?.context : undefined;
  const cwd = folder !== undefined && home?.source !== undefined ? rebase(folder, home.target, home.source) : copy;
  const isRun = call.subcommands.at(-1) === "run";
  const command = isRun ? commandOfRun(project, service, given) : given;
  const texts = command.map((word) => (typeof word === "string" ? word : word.text));
  if (cwd === undefined || command.length === 0 || /[^\w./@+-]/.test(cwd)) return false;

  const prefix = home && new RegExp(String.raw`(?<![\w./-])${home.target.replaceAll(".", "[.]")}(?![\w.-])`, "g");
  const onHost = (word: WordLike): WordLike => {
    const text = typeof word === "string" ? word : word.literal ? word.text : "";
    return prefix && home.source && text.includes(home.target) ? text.replace(prefix, () => home.source ?? "") : word;
  };
  let isUnderstood = !texts.some((text) => /(?:^|[\s/])\.\.(?:$|[\s/;])/.test(text));

  function keep(effect: Effect): Effect | undefined {
    const path = "repository" in effect ? effect.repository : "path" in effect ? effect.path : undefined;
    const reaches = (whole: boolean) => home !== undefined && isShared(mounts, home, path, whole);
    switch (effect.kind) {
      case "unknown":
      case "send":
      case "remote":
      case "bypass":
        return effect;
      case "run":
      case "install":
      case "load":
        if (path !== undefined && isWithin(path, home?.source ?? cwd ?? "/")) return effect;
        break;
      case "list":
      case "read":
      case "write":
      case "delete":
      case "git": {
        const changes = effect.kind !== "list" && effect.kind !== "read";
        const volumesOnly = mounts.every((mount) => mount === home || mount.source === undefined);
        const whole = "recursive" in effect && effect.recursive !== undefined && (changes || !volumesOnly);
        isUnderstood &&= reaches(whole);
        if (home?.source !== undefined && path !== undefined && isWithin(path, home.source)) return effect;
        // What lies above the mount takes the project with it.
        const takesHome =
          effect.kind === "delete" && whole && path !== undefined && home?.source && isWithin(home.target, path);
        return takesHome ? { ...effect, path: home.source } : undefined;
      }
      case "fetch":
        if (effect.source === "registry" || (effect.source === "web" && isLoopback(effect.host))) return effect;
        break;
      case "process":
      case "privilege":
      case "secret":
      case "opaque":
        break;
    }
    isUnderstood = false;
    return undefined;
  }

  const [file = project.folder] = project.files;
  const environment = Object.fromEntries(settings.flatMap((pair) => (pair ? [pair] : [])));
  const container = { file, cwd, environment, variables: environmentOf(call, project, service) };
  const started = call.contained(command.map(onHost), container, keep);
  if (!isUnderstood || started.some(({ words: [program = ""] }) => DATABASE_CLIENT.test(program))) return false;
  goesByFiles(call, [...project.files, ...(isRun ? dockerfilesOf(call, project, own.services) : [])], [name], note);
  return true;
}
