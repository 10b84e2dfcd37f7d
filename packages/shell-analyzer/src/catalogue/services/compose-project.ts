/** What the files of a Compose project say, as far as it bears on this machine. */
import { posix } from "node:path";
import { parseEnv } from "node:util";
import { asText, type Fields, fieldsOf, isFields } from "@piexis/shared";
import { filesIn } from "../../projects/folders.ts";
import type { Call, Word } from "../../specs/spec.ts";
import { nearest } from "../shared.ts";
import { readYaml } from "../tasks/documents.ts";

export interface Mount {
  /** A path on this machine, or `undefined` for a volume. */
  readonly source: string | undefined;
  readonly target: string;
}

export interface Service {
  /** Every definition that goes into it, the weakest first, each with the folder of its relative paths. */
  readonly layers: readonly { readonly fields: Fields; readonly folder: string }[];
}

export interface Project {
  readonly folder: string;
  readonly files: readonly string[];
  readonly documents: readonly Fields[];
  readonly services: ReadonlyMap<string, Service>;
  /** Fills in `${NAME}`. What cannot be known keeps a `$`. */
  readonly fill: (text: unknown) => string;
}

const USUAL_FILES = ["compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml"];
const OVERRIDES = USUAL_FILES.map((name) => name.replace(".", ".override."));
const TEMPLATES = [".env*", "*.env", "env.*"];
const MAX_FILES = 32;

export const listOf = (value: unknown): readonly unknown[] =>
  value === undefined || value === null ? [] : [value].flat();

const valuesIn = (call: Call, file: string) => parseEnv(call.disk.readText(file) ?? "");

/** The values of one of Compose's own options, even where the subcommand has another of that name. */
const valuesOf = (call: Call, ...spellings: string[]): Word[] =>
  call.options.flatMap(({ name, values }) => (spellings.includes(name) ? values : []));

/** A variable as Compose sees it. One that is computed is `$`. */
export function variablesOf(call: Call, folder: string): (name: string) => string | undefined {
  const given = valuesOf(call, "--env-file").flatMap((word) => call.resolve(word) ?? []);
  // Unasked, an earlier step can only have copied `.env` from its template.
  const usual = call.disk.changed(`${folder}/.env`) ? filesIn(call.disk, folder, TEMPLATES) : [`${folder}/.env`];
  const files = given.length > 0 ? given : usual;
  const values: Record<string, string | undefined> = Object.assign({}, ...files.map((file) => valuesIn(call, file)));
  return (name) => {
    const word = call.variable(name) ?? call.inherited(name);
    if (name === "PWD" && !call.hasChanged(name)) return call.cwd;
    return word ? (word.literal ? word.text : "$") : values[name];
  };
}

function topFiles(call: Call): (string | undefined)[] {
  const named = valuesOf(call, "-f", "--file");
  if (named.length > 0) return named.map((word) => call.resolve(word));
  const main = nearest(call, ...USUAL_FILES);
  if (main === undefined) return [undefined];
  const beside = [...USUAL_FILES, ...OVERRIDES].map((name) => posix.join(main, "..", name));
  const [, ...others] = beside.filter((path) => call.disk.kind(path) !== undefined);
  // Which of several usual files wins differs between versions.
  return others.length > 1 || others.some((path) => !path.includes(".override.")) ? [undefined] : [main, ...others];
}

/** `undefined` if a file is missing, computed, changed by an earlier step, or not plain YAML. */
export function readProject(call: Call): Project | undefined {
  const tops = topFiles(call);
  if (tops[0] === undefined) return undefined;
  const folder = posix.dirname(tops[0]);
  const variable = variablesOf(call, folder);
  const fill = (text: unknown) =>
    String(asText(text) ?? (isFields(text) || text === undefined ? "" : JSON.stringify(text))).replace(
      /\$\$|\$\{(\w+)(?:(:?[-?])([^{}$]*))?\}|\$(\w+)/g,
      (_, braced?: string, operator?: string, fallback = "", bare?: string) => {
        const name = braced ?? bare;
        return name === undefined ? "$" : variable(name) || (operator?.endsWith("-") ? fallback : "");
      },
    );
  const files: string[] = [];
  const documents: Fields[] = [];
  const services = new Map<string, Service>();
  let isWhole = true;

  function open(file: string | undefined): Fields {
    const isPlain = file !== undefined && files.push(file) <= MAX_FILES && !call.disk.changed(file);
    // These tags take away what an earlier file has said.
    const document = isPlain && !/!(?:reset|override)\b/.test(call.disk.readText(file) ?? "") && readYaml(call, file);
    isWhole &&= Boolean(document);
    return document || {};
  }

  function layersOf(document: Fields, name: string, base: string): Service["layers"] {
    const fields = fieldsOf(fieldsOf(document["services"])[name]);
    const own = [{ fields, folder: base }];
    const { extends: parent } = fields;
    if (parent === undefined) return own;
    const { file, service = parent } = fieldsOf(parent);
    const path = file === undefined ? files[0] : posix.resolve(base, fill(file));
    const other = open(path);
    if (!isWhole) return own;
    const above = file === undefined ? base : posix.dirname(path ?? base);
    return [...layersOf(file === undefined ? document : other, fill(service), above), ...own];
  }

  function take(file: string | undefined, base: string): void {
    const document = open(file);
    documents.push(document);
    for (const included of listOf(document["include"])) {
      const path = posix.resolve(base, fill(isFields(included) ? included["path"] : included));
      isWhole &&= !isFields(included) || Object.keys(included).length === 1;
      if (isWhole) take(path, posix.dirname(path));
    }
    for (const name of Object.keys(fieldsOf(document["services"])))
      services.set(name, { layers: [...(services.get(name)?.layers ?? []), ...layersOf(document, name, base)] });
  }

  for (const file of tops) take(file, folder);
  return isWhole ? { folder, files: [...new Set(files)], documents, services, fill } : undefined;
}

/** The value that the strongest definition gives. */
export const settingOf = ({ layers }: Service, key: string): unknown =>
  layers.findLast(({ fields }) => fields[key] !== undefined)?.fields[key];

export function mountsOf({ fill }: Project, { layers }: Service): Mount[] {
  const mounts = layers.flatMap(({ fields, folder }) =>
    [...listOf(fields["volumes"]), ...listOf(fields["tmpfs"]).map((path) => `tmpfs:${fill(path)}`)].map((entry) => {
      const [first = "", second] = isFields(entry)
        ? [fill(entry["source"]), fill(entry["target"])]
        : fill(entry).split(":");
      const isBind = isFields(entry) ? entry["type"] === "bind" : second !== undefined && /^[./~]|\$|^$/.test(first);
      // Nothing in the home folder, or at a place that is not known, is the project's.
      const source = /^~|\$|^$/.test(first) ? "/" : posix.resolve(folder, first);
      return { source: isBind ? source : undefined, target: posix.resolve("/", second ?? first) };
    }),
  );
  return [...new Map(mounts.map((mount) => [mount.target, mount])).values()];
}

export const environmentFilesOf = ({ fill }: Project, { layers }: Service): string[] =>
  layers.flatMap(({ fields, folder }) =>
    listOf(fields["env_file"]).map((entry) => posix.resolve(folder, fill(isFields(entry) ? entry["path"] : entry))),
  );

export function environmentOf(call: Call, project: Project, service: Service): Record<string, string> {
  const variable = variablesOf(call, project.folder);
  const fromFiles = environmentFilesOf(project, service).flatMap((file) => Object.entries(valuesIn(call, file)));
  const listed = service.layers.flatMap(({ fields: { environment } }): unknown[][] =>
    isFields(environment)
      ? Object.entries(environment)
      : listOf(environment).map((entry) => /^([^=]*)(?:=(.*))?/s.exec(asText(entry) ?? "")?.slice(1) ?? []),
  );
  const own = listed.map(([name, value]) => [
    name,
    (value ?? undefined) === undefined ? variable(String(name)) : project.fill(value),
  ]);
  return Object.fromEntries([...fromFiles, ...own].map(([name, value = ""]) => [name, value]));
}

/** The folder that a service's image is built from, and its Dockerfile. */
export function buildOf({ fill }: Project, { layers }: Service): { context: string; file: string } | undefined {
  const builds = layers.flatMap(({ fields: { build }, folder }) =>
    build === undefined ? [] : [{ folder, fields: isFields(build) ? build : { context: build } }],
  );
  const named = builds.findLast(({ fields }) => "context" in fields) ?? builds[0];
  if (!named) return undefined;
  const written = fill(named.fields["context"]);
  const context = /[:$~]/.test(written) ? "/" : posix.resolve(named.folder, written);
  const file = builds.findLast(({ fields }) => "dockerfile" in fields)?.fields["dockerfile"] ?? "Dockerfile";
  return { context, file: posix.resolve(context, fill(file)) };
}
