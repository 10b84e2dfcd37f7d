/** Tells the project's own Compose services from any other use of Docker. */
import { posix } from "node:path";
import { asText, fieldsOf, isFields, isLoopback, isWithin, nameOf, namesLiveStage } from "@piexis/shared";
import { filesIn } from "../../projects/folders.ts";
import type { Call, Word } from "../../specs/spec.ts";
import { field, readManifest } from "../ecosystems/manifests.ts";
import { nearest } from "../shared.ts";
import { followInside, noticeLoss, startCommand } from "./compose-command.ts";
import {
  buildOf,
  environmentFilesOf,
  environmentOf,
  listOf,
  mountsOf,
  type Project,
  readProject,
  type Service,
  settingOf,
  variablesOf,
} from "./compose-project.ts";

/** The options that neither drop data, nor reach further than the files say. */
const PLAIN_OPTIONS =
  /^(?:-[dfitTquwe]|--(?:file|env-file|profile|ansi|progress|detach|build|no-build|wait|wait-timeout|no-deps|no-recreate|force-recreate|no-start|no-color|no-log-prefix|quiet(?:-pull|-build)?|pull|no-cache|parallel|timeout|timestamps|abort-on-container-exit|exit-code-from|rm|no-TTY|no-tty|service-ports|build-arg))$/;
/** What gives a container more of this machine than its mounts, or runs a program on it. */
const REACHES_HOST =
  "privileged cap_add devices pid security_opt volumes_from use_api_socket provider post_start pre_stop".split(" ");
/** The same for a build, and what sends its layers elsewhere. */
const BUILD_REACHES_OUT = "ssh additional_contexts privileged entitlements cache_to".split(" ");
const PODMAN_SETTINGS =
  "CONTAINER_HOST CONTAINER_CONNECTION CONTAINERS_CONF CONTAINERS_CONF_OVERRIDE PODMAN_CONNECTIONS_CONF".split(" ");
/** Images that open this machine's services to the internet. */
const TUNNEL = /ngrok|cloudflared|tunnel|tailscale|zrok|\bfrpc\b/i;

/** Podman works on this machine, or in a virtual one on it, unless it knows a connection to another. */
function knowsOnlyLocalPodman(call: Call, setting: (name: string) => Word | undefined): boolean {
  if (PODMAN_SETTINGS.some(setting) || call.hasChanged("XDG_CONFIG_HOME")) return false;
  const folders = [`${setting("XDG_CONFIG_HOME")?.text || `${call.home}/.config`}/containers`, "/etc/containers"];
  const names = ["podman-connections.json", "containers.conf", "containers.conf.d/*"];
  return folders.every(
    (folder) =>
      !call.disk.changed(folder) &&
      filesIn(call.disk, folder, names).every((file) => {
        const text = call.disk.changed(file) ? undefined : call.disk.readText(file);
        const addresses = text?.replace(/^\s*#.*/gm, "").match(/(?:ssh|tcp):\/\/[^\s"']*/g) ?? [];
        return text !== undefined && addresses.every((address) => isLoopback(URL.parse(address)?.hostname));
      }),
  );
}

/** Whether the engine that Docker would talk to listens on a socket of this machine. */
function hasLocalEngine(call: Call): boolean {
  const { home, program } = call;
  const setting = (name: string) => call.variable(name) ?? call.inherited(name);
  // Podman may hand the work to Docker's Compose, so Docker's settings count for it too.
  const isKnown = program.startsWith("podman") ? knowsOnlyLocalPodman(call, setting) : program.startsWith("docker");
  if (!isKnown || home === undefined || setting("BUILDX_BUILDER")) return false;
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

/** The named services and those that they need, or with no name all that could start. */
function servicesFor({ services }: Project, names: readonly string[], hasProfiles: boolean): Service[] | undefined {
  const usual = [...services].flatMap(([name, service]) =>
    hasProfiles || !settingOf(service, "profiles") ? name : [],
  );
  const wanted = new Set(names.length > 0 ? names : usual);
  for (const name of wanted)
    for (const { fields } of services.get(name)?.layers ?? [])
      for (const needs of [fields["depends_on"], fields["links"]])
        for (const other of isFields(needs) ? Object.keys(needs) : listOf(needs))
          wanted.add(String(other).replace(/:.*/, ""));
  const found = [...wanted].flatMap((name) => services.get(name) ?? []);
  return found.length === wanted.size ? found : undefined;
}

const rootOf = (call: Call, { folder }: Project) => posix.dirname(nearest(call, ".git") ?? `${folder}/.git`);

function staysInProject(call: Call, project: Project, service: Service): boolean {
  const root = call.disk.physical(rootOf(call, project));
  const isInside = (path: string | undefined) =>
    path === undefined || /^\/etc\/(?:localtime|timezone)$/.test(path) || isWithin(call.disk.physical(path), root);
  const files = environmentFilesOf(project, service);
  const stages = Object.entries(environmentOf(call, project, service)).filter(([name]) => /(?:^|_)ENV$/.test(name));
  return (
    !REACHES_HOST.some((key) => settingOf(service, key)) &&
    !TUNNEL.test(project.fill(settingOf(service, "image"))) &&
    !service.layers.some(({ fields }) => BUILD_REACHES_OUT.some((key) => key in fieldsOf(fields["build"]))) &&
    [...mountsOf(project, service).map(({ source }) => source), buildOf(project, service)?.context, ...files].every(
      isInside,
    ) &&
    ![...files.map(nameOf), ...stages.map(([, stage]) => stage)].some((name) => namesLiveStage(name))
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
    ...project.files.map((file) => posix.relative(rootOf(call, project), file)),
    ...project.documents.map(({ name }) => project.fill(name)),
    ...["COMPOSE_PROJECT_NAME", "COMPOSE_PROFILES"].map((name) => variable(name) ?? ""),
    ...call.values("--profile").map(({ text }) => text),
  ];
  if (isRedirected || labels.some((label) => namesLiveStage(label))) return undefined;
  const services = servicesFor(
    project,
    names.map(({ text }) => text),
    call.has("--profile") || Boolean(variable("COMPOSE_PROFILES")),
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
  const verb = call.subcommands.at(-1) ?? "";
  if (/^(?:up|start|restart)$/.test(verb)) for (const service of own.services) noticeLoss(call, own.project, service);
  const builds = /^(?:up|build|create)$/.test(verb);
  const dockerfiles = builds ? dockerfilesOf(call, own.project, own.services) : [];
  goesByFiles(call, [...own.project.files, ...dockerfiles], call.operands, note);
  return true;
}

/** `exec` and `run`. Says whether all that the command does is to the project's own files. */
export function runsInOwnService(call: Call, note: string): boolean {
  const [name, ...given] = call.operands;
  const own = name && ownProject(call, [name]);
  const [service, ...needed] = own?.services ?? [];
  if (!name || !own || !service) return false;
  const { project } = own;
  const isRun = call.subcommands.at(-1) === "run";
  for (const other of isRun ? needed : []) noticeLoss(call, project, other);
  if (!followInside(call, project, service, isRun ? startCommand(project, service, given) : given)) return false;
  goesByFiles(call, [...project.files, ...(isRun ? dockerfilesOf(call, project, own.services) : [])], [name], note);
  return true;
}
