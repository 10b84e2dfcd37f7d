import { asList, asText, type Fields, fieldsOf } from "@piexis/shared";

/** One thing that a manifest asks for. */
export interface Requirement {
  readonly name: string;
  /** The versions that would do, in npm's notation. */
  readonly range?: string | undefined;
  /** Addresses, revisions and the like, which a lock file that covers it repeats. */
  readonly marks?: readonly string[];
  /** Set if a lock file may rightly leave it out, as for another platform. */
  readonly optional?: boolean;
  /** Set if it only says which version to take, should the package be needed. */
  readonly overrides?: true;
}

const entriesOf = (table: unknown) => Object.entries(fieldsOf(table));
const valuesOf = (table: unknown) => Object.values(fieldsOf(table));
const textsOf = (list: unknown) => asList(list).filter((entry) => typeof entry === "string");

/** The constraints of other ecosystems, near enough. `~>1.2` and `~=1.2` mean any later `1.x`. */
const toRange = (constraint: string): string =>
  constraint
    .replace(/!= *[^\s,]+|@\w+/g, "")
    .replace(/(?<=\d\.\d+\.\d+)\.[\w.]+|(?<=\d)\.?(?:a|b|rc|dev|post)\d+/g, "")
    .replace(/~[>=] *(\d+)(\.\d+)?(?![.\d])/g, ">=$1$2 $1.x")
    .replace(/~[>=]/g, "~")
    .replace(/={2,}/g, "=")
    .replace(/\|+| or /g, "||")
    .replace(/,| and |^any$/g, " ");

/** The parts of an address that every manager keeps when it writes it down. */
const marksOf = (address: string): string[] =>
  address
    .replace(/^(?:git\+|github:|file:|\.\/)+|\.git(?=$|[#@])|\/$/g, "")
    .split(/[#@]/)
    .filter(Boolean);

const SOURCE_KEY = /^(?:git|hosted|url|file|rev|ref|branch|tag|registry|source|index)$/;

/** Wherever a table says that packages come from. */
function sourcesIn(value: unknown, key = ""): string[] {
  if (typeof value === "string") return SOURCE_KEY.test(key) ? marksOf(value) : [];
  return [...asList(value).entries(), ...entriesOf(value)].flatMap(([name, inner]) => sourcesIn(inner, `${name}`));
}

const fromSources = (...tables: unknown[]): Requirement => ({ name: "", marks: sourcesIn(tables), optional: true });

/** `name = "1.2"` or `name = { version = "1.2", git = "..." }`, as Cargo, Poetry, Pipenv and Dart have it. */
const fromTable = (table: unknown): Requirement[] =>
  entriesOf(table).flatMap(([name, entry]) =>
    [entry].flat().map((one) => {
      const { version = one, package: renamed, markers, python, platform, workspace } = fieldsOf(one);
      return {
        name: asText(renamed) ?? name,
        range: toRange(asText(version) ?? "*"),
        marks: sourcesIn(one),
        optional: (markers ?? python ?? platform ?? workspace) !== undefined,
      };
    }),
  );

function fromNode(name: string, spec: string): Requirement[] {
  if (/^(?:workspace|link|portal):/.test(spec)) return [];
  // A tag such as `latest` is met by whatever is locked. A catalog is checked where it is defined.
  if (/^(?:[a-z]*$|catalog:)/.test(spec)) return [{ name, range: "*" }];
  return [/[:/]/.test(spec) ? { name, marks: marksOf(spec) } : { name, range: spec }];
}

/** Overrides and catalogs. Their keys may name a parent and a version too: `a>b@1`, `a/@scope/b`. */
const fromOverrides = (table: unknown, parent = ""): Requirement[] =>
  entriesOf(table).flatMap(([key, spec]) => {
    const name = key === "." ? parent : (/(?:^|[>/])((?:@[\w.-]+\/)?[\w.-]+)(?:@[^/]*)?$/.exec(key)?.[1] ?? key);
    if (typeof spec !== "string") return fromOverrides(spec, name);
    return /^[$-]/.test(spec)
      ? []
      : fromNode(name, spec).map((one) => ({ ...one, optional: true, overrides: true as const }));
  });

/** Of `package.json` or `pnpm-workspace.yaml`. */
export function nodeRequirements(manifest: Fields): Requirement[] {
  const { dependencies, devDependencies, optionalDependencies, peerDependencies, pnpm, workspaces } = manifest;
  const listed = (table: unknown) => entriesOf(table).flatMap(([name, spec]) => fromNode(name, asText(spec) ?? ":"));
  const overrides = [manifest, fieldsOf(pnpm), fieldsOf(workspaces)].flatMap((one) =>
    ["overrides", "resolutions", "catalog", "catalogs"].map((key) => one[key]),
  );
  const isWanted = ({ name }: Requirement) => !fieldsOf(fieldsOf(manifest["peerDependenciesMeta"])[name])["optional"];
  return [
    ...[dependencies, devDependencies].flatMap(listed),
    ...[...listed(optionalDependencies), ...listed(peerDependencies).filter(isWanted)].map((one) => ({
      ...one,
      optional: true,
    })),
    ...overrides.flatMap((table) => fromOverrides(table)),
  ];
}

export const pythonName = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, "-");

/** `requests[socks]>=2; python_version < "3.11"`, or `name @ address`. */
function fromPep508(line: string): Requirement {
  const [, name = "", rest = "", marker] = /^\s*(\w[\w.-]*)?\s*(?:\[[^\]]*\])?([^;]*)(;.*)?/s.exec(line) ?? [];
  const constraint = rest.replace(/[()]/g, "").trim();
  const optional = marker !== undefined;
  if (name === "" || constraint.startsWith("@")) return { name, optional, marks: marksOf(constraint.slice(1).trim()) };
  return { name, optional, range: toRange(constraint) };
}

/** No lock file lists what builds the project itself, so any but these leaves the manifest uncovered. */
const BUILD_BACKEND =
  /^(?:hatchling|hatch-vcs|setuptools(?:-scm)?|wheel|poetry-core|uv-build|pdm-backend|flit-core|maturin)$/;

/** Of `pyproject.toml` or a `Pipfile`. */
export function pythonRequirements(manifest: Fields): Requirement[] {
  const project = fieldsOf(manifest["project"]);
  const tool = (name: string) => fieldsOf(fieldsOf(manifest["tool"])[name]);
  const [uv, poetry, pdm] = [tool("uv"), tool("poetry"), tool("pdm")];
  const groups = [project["optional-dependencies"], manifest["dependency-groups"], pdm["dev-dependencies"]];
  const lines = [project["dependencies"], uv["dev-dependencies"], ...groups.flatMap(valuesOf)];
  const tables = [poetry, ...valuesOf(poetry["group"])].map((group) => fieldsOf(group)["dependencies"]);
  const besides = [fieldsOf(manifest["build-system"])["requires"], uv["override-dependencies"]];
  return [
    ...lines.flatMap(textsOf).map(fromPep508),
    ...[...tables, poetry["dev-dependencies"], manifest["packages"], manifest["dev-packages"]].flatMap(fromTable),
    ...besides
      .flatMap(textsOf)
      .map((line) => ({ ...fromPep508(line), optional: true }))
      .filter(({ name, marks }) => marks ?? !BUILD_BACKEND.test(pythonName(name))),
    fromSources(uv["sources"], uv["index"], poetry["source"], pdm["source"], manifest["source"]),
    fromSources([uv["index-url"], uv["extra-index-url"], uv["find-links"]].flat().map((url) => ({ url }))),
  ]
    .map((one) => ({ ...one, name: pythonName(one.name) }))
    .filter(({ name }) => name !== "python" && name !== pythonName(asText(project["name"]) ?? "python"));
}

export function cargoRequirements(manifest: Fields): Requirement[] {
  const listed = (owner: unknown) =>
    entriesOf(owner).flatMap(([key, table]) =>
      /^(?:(?:dev|build)[-_])?dependencies$/.test(key) ? fromTable(table) : [],
    );
  const shared = [...listed(manifest["workspace"]), ...valuesOf(manifest["patch"]).flatMap(fromTable)];
  const own = [manifest, ...valuesOf(manifest["target"])].flatMap(listed);
  // A bare version means `^`.
  return [...own, ...shared.map((one) => ({ ...one, optional: true }))].map((one) => ({
    ...one,
    range: one.range?.replace(/^\d/, "^$&"),
  }));
}

export function composerRequirements(manifest: Fields): Requirement[] {
  // A name with no vendor is PHP itself, or one of its extensions.
  const listed = [manifest["require"], manifest["require-dev"]]
    .flatMap(entriesOf)
    .filter(([name]) => name.includes("/"));
  return [
    ...listed.map(([name, spec]) => ({ name: name.toLowerCase(), range: toRange(String(spec).replaceAll("~", "~>")) })),
    fromSources(manifest["repositories"]),
  ];
}

const GEMFILE_FRAME = /^(?:#|$|end\b|(?:ruby|git_source|(?:group|platforms?) .* do)\b)/;

/** A Gemfile is a program. `undefined` if it does more than list gems. */
export function gemRequirements(text: string): Requirement[] | undefined {
  const found: Requirement[] = [];
  for (const line of text
    .replace(/,\s*\n/g, ", ")
    .split("\n")
    .map((one) => one.replace(/\s#.*/, "").trim())) {
    if (GEMFILE_FRAME.test(line)) continue;
    const [, kind, name = "", rest = ""] = /^(gem|source)[ (]+["']([^"']+)["']([^;]*)$/.exec(line) ?? [];
    if (kind === undefined) return undefined;
    const quoted = (pattern: RegExp) => [...rest.matchAll(pattern)].map(([, value = ""]) => value);
    const sources = quoted(/\b(?:git(?:hub)?|path|source|ref|branch|tag)\b[:=> ]+["']([^"']+)/g);
    const range = toRange(quoted(/, *["']([~<>=!\d][^"']*)/g).join(" "));
    if (kind === "source") found.push(fromSources({ url: name }));
    else
      found.push({ name, range, marks: sources.flatMap(marksOf), optional: /\b(?:if|unless|platforms?)\b/.test(rest) });
  }
  return found;
}

/** What a module is replaced by takes its place. */
export function goRequirements(text: string): Requirement[] {
  const replaced = new Set([...text.matchAll(/(\S+)(?: v\S+)? +=>/g)].map(([, name]) => name));
  return [...text.matchAll(/(?:^\s*(?:require )?|(=>) +)([\w-]+\.\S+) (v\S+)(?! +=>)(?!\S)/gm)]
    .filter(([, arrow, name]) => arrow ?? !replaced.has(name))
    .map(([, , name = "", version]) => ({ name, marks: [`${name} ${version}`] }));
}

export const dartRequirements = (manifest: Fields): Requirement[] =>
  ["dependencies", "dev_dependencies", "dependency_overrides"].flatMap((key) => fromTable(manifest[key]));

/** `{:plug, "~> 1.0", only: :test}`. Other tuples look the same, so none is taken to be missing for certain. */
export const mixRequirements = (text: string): Requirement[] =>
  [...text.matchAll(/\{\s*:(\w+),\s*(?:"([^"]*)"|(?=git))([^{}]*)\}/g)].map(
    ([, name = "", range = "*", rest = ""]) => ({
      name,
      range: toRange(range),
      marks: [...rest.matchAll(/"([^"]+)"/g)].flatMap(([, address = ""]) => marksOf(address)),
      optional: true,
    }),
  );
