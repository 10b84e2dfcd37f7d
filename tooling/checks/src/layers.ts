// Which package may use which, and that no files import each other in a circle.
// `turbo boundaries` covers the rest: undeclared imports, and relative ones that leave.
import { globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseSync, Visitor } from "oxc-parser";
import { parseAllDocuments } from "yaml";
import { readWorkspace, SCOPE, type WorkspacePackage } from "./workspace.ts";

type Use = "types" | "values";

const LAYERS: Readonly<Record<string, Readonly<Record<string, Use>>>> = {
  "@piexis/shared": {},
  "@piexis/shell-analyzer": {},
  "@piexis/path-policy": {},
  "@piexis/classifier": {},
  "@piexis/grants": { "@piexis/shell-analyzer": "types" },
  "@piexis/core": {
    "@piexis/shell-analyzer": "values",
    "@piexis/path-policy": "values",
    "@piexis/classifier": "values",
    "@piexis/grants": "values",
  },
  "@piexis/commands": { "@piexis/core": "values" },
  // Below core, the apps take only plumbing: `updateFile` and `runGit`.
  "@piexis/worker-broker": { "@piexis/core": "values", "@piexis/grants": "values", "@piexis/path-policy": "values" },
  "@piexis/pi-extension": {
    "@piexis/classifier": "values",
    "@piexis/commands": "values",
    "@piexis/core": "values",
    "@piexis/grants": "values",
    "@piexis/worker-broker": "values",
  },
  "@piexis/cli": { "@piexis/commands": "values", "@piexis/core": "values", "@piexis/grants": "values" },
};

/** Every package may use the shared one. */
const useOf = (user: string, used: string): Use | undefined =>
  used === "@piexis/shared" ? "values" : LAYERS[user]?.[used];

/** Any package may develop with these, and none may ship with them. */
const TOOLING = new Set(["@piexis/testing", "@piexis/tsconfig"]);

const FIELDS = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"] as const;
type Dependencies<Entry> = Partial<Record<(typeof FIELDS)[number], Record<string, Entry>>>;

const entriesOf = <Entry>(holder: Dependencies<Entry>) =>
  FIELDS.flatMap((field) => Object.entries(holder[field] ?? {}).map(([name, entry]) => ({ field, name, entry })));

/** Pi installs a Git package with npm, which rejects both protocols. */
const protocolFaults = ({ folder, manifest }: WorkspacePackage): string[] =>
  entriesOf<string>(manifest)
    .filter(({ entry }) => /^(?:workspace|catalog):/.test(entry))
    .map(({ name, entry }) => `${join(folder, "package.json")}: ${name} needs a plain range, not "${entry}"`);

function dependencyFaults({ folder, manifest }: WorkspacePackage): string[] {
  if (!(manifest.name in LAYERS)) return [`${folder}/package.json: ${manifest.name} has no layer`];
  return entriesOf<string>(manifest)
    .filter(({ name }) => name.startsWith(SCOPE) && useOf(manifest.name, name) === undefined)
    .filter(({ field, name }) => !(field === "devDependencies" && TOOLING.has(name)))
    .map(({ field, name }) => `${folder}/package.json: ${name} may not be in ${field}`);
}

/** `import { type A }` counts as values, because it still loads the module. */
function importsOf(file: string): { specifier: string; use: Use }[] {
  const found: { specifier: string; use: Use }[] = [];
  const add = (specifier: unknown, kind?: string | null) => {
    if (typeof specifier === "string") found.push({ specifier, use: kind === "type" ? "types" : "values" });
  };
  new Visitor({
    ImportDeclaration: ({ source, importKind }) => add(source.value, importKind),
    ExportAllDeclaration: ({ source, exportKind }) => add(source.value, exportKind),
    ExportNamedDeclaration: ({ source, exportKind }) => add(source?.value, exportKind),
    ImportExpression: ({ source }) => add("value" in source ? source.value : undefined),
    TSImportType: ({ source }) => add(source.value, "type"),
  }).visit(parseSync(file, readFileSync(file, "utf8")).program);
  return found;
}

const sourcesOf = (root: string, { folder }: WorkspacePackage) =>
  globSync(`${folder}/src/**/*.ts`, { cwd: root })
    .filter((file) => !/\.test(?:-d)?\.ts$/.test(file))
    .toSorted();

/** Type-only and dynamic imports count: a reader has to follow them too. */
function circleFaults(root: string, files: readonly string[]): string[] {
  const unvisited = new Set(files);
  function visit(file: string, trail: readonly string[]): string[] {
    if (trail.includes(file))
      return [`a circle of imports: ${[...trail.slice(trail.indexOf(file)), file].join(" -> ")}`];
    if (!unvisited.delete(file)) return [];
    const relative = importsOf(join(root, file)).flatMap(({ specifier }) =>
      specifier.startsWith(".") ? specifier : [],
    );
    return [...new Set(relative)].flatMap((specifier) => visit(join(dirname(file), specifier), [...trail, file]));
  }
  return files.flatMap((file) => visit(file, []));
}

function importFaults(root: string, one: WorkspacePackage): string[] {
  const { manifest } = one;
  return sourcesOf(root, one).flatMap((file) =>
    importsOf(join(root, file)).flatMap(({ specifier, use }) => {
      const name = specifier.split("/", 2).join("/");
      if (!name.startsWith(SCOPE) || name === manifest.name) return [];
      // The analyzer is handed its disk.
      if (manifest.name === "@piexis/shell-analyzer" && specifier === "@piexis/shared/disk")
        return [`${file}: may not import ${specifier}`];
      const allowed = useOf(manifest.name, name);
      if (allowed === undefined) return [`${file}: may not import ${name}`];
      return allowed === "types" && use === "values" ? [`${file}: may only \`import type\` from ${name}`] : [];
    }),
  );
}

interface Lockfile {
  readonly importers?: Record<string, Dependencies<{ version: string }>>;
  readonly packages?: Record<string, unknown>;
}

/** A range that no longer matches its sibling's version would be fetched from the registry. */
function lockfileFaults(root: string): string[] {
  return parseAllDocuments(readFileSync(join(root, "pnpm-lock.yaml"), "utf8")).flatMap((document) => {
    const { importers = {}, packages = {} } = document.toJS() as Lockfile;
    const unlinked = Object.entries(importers).flatMap(([folder, importer]) =>
      entriesOf(importer)
        .filter(({ name, entry }) => name.startsWith(SCOPE) && !entry.version.startsWith("link:"))
        .map(({ name }) => `${name} in ${folder}`),
    );
    const fetched = Object.keys(packages).filter((id) => id.startsWith(SCOPE));
    return [...unlinked, ...fetched].map((what) => `pnpm-lock.yaml: ${what} is not a link`);
  });
}

/** One line for each fault in the repository at `root`. */
export function layerFaults(root: string): string[] {
  const { all } = readWorkspace(root);
  // A private package with a layer is shipped inside the apps that bundle it.
  const shipped = all.filter(({ manifest }) => !manifest.private || manifest.name in LAYERS);
  return [
    ...all.flatMap(protocolFaults),
    ...shipped.flatMap((one) => [...dependencyFaults(one), ...importFaults(root, one)]),
    ...all.flatMap((one) => circleFaults(root, sourcesOf(root, one))),
    ...lockfileFaults(root),
  ];
}
