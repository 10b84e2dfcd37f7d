import { type Fields, fieldsOf, isFields } from "@piexis/shared";
import { field, readManifest, stringsOf } from "../catalogue/ecosystems/manifests.ts";
import { reader } from "../catalogue/tasks/documents.ts";
import type { Call } from "../specs/spec.ts";
import {
  cargoRequirements,
  composerRequirements,
  dartRequirements,
  gemRequirements,
  goRequirements,
  mixRequirements,
  nodeRequirements,
  pythonName,
  pythonRequirements,
  type Requirement,
} from "./requirements.ts";

/** How a package manager keeps its lists. */
export interface Manager {
  /** The names of the files that say what a project depends on. */
  readonly manifests: readonly string[];
  /** The globs of the other projects that are installed with the one in this folder. */
  readonly members?: (call: Call, folder: string) => string[];
  /** Left out where we do not read the lock file. */
  readonly lock?: Lock;
}

export interface Lock {
  /** In the order in which the manager prefers them. */
  readonly files: readonly string[];
  /** Finds each package's name and version. Parsing megabytes of YAML or TOML would take seconds. */
  readonly entries: readonly RegExp[];
  readonly spelling?: (name: string) => string;
  /** `undefined` if the manifest is not understood. */
  readonly requirements: (call: Call, manifest: string) => Requirement[] | undefined;
  /** Commands that install the lock file or fail, whatever the manifest says. */
  readonly frozen?: RegExp;
  /** Set if the ranges are npm's own, so that a version outside one is certainly not the locked one. */
  readonly exact?: true;
}

const fromData = (read: (manifest: Fields) => Requirement[]) => (call: Call, file: string) => {
  const manifest = /\.(?:json|yaml|toml)$|Pipfile$/.test(file) ? readManifest(call, file) : undefined;
  return isFields(manifest) ? read(manifest) : undefined;
};

const JSON_KEYED = /[/"]((?:@[\w.-]+\/)?[\w.-]+)":\s*\{[^{}]*?"version":\s*"=*([^"]+)"/g;
const TOML_PACKAGE = /^name = "([^"]+)"\r?\nversion = "([^"]+)"/gm;
const YARN_ENTRY = /^"?(@?[^@\s"]+)@.*\r?\n +version:? "?([^\s"]+)/gm;
const PNPM_PACKAGE = /^ {2}'?\/?(@?[^@\s']+)[@/](\d[^\s(':_]*)/gm;
const PNPM_IMPORTED = /^ +'?([^\s':]+)'?:\r?\n +specifier: .*\r?\n +version: (\d[^\s(]*)/gm;

const node = (files: readonly string[], ...entries: RegExp[]): Manager => ({
  manifests: ["package.json", "pnpm-workspace.yaml"],
  members(call, folder) {
    const declared = field(readManifest(call, `${folder}/package.json`), "workspaces");
    const listed = field(readManifest(call, `${folder}/pnpm-workspace.yaml`), "packages");
    return stringsOf(listed ?? fieldsOf(declared)["packages"] ?? declared);
  },
  lock: {
    files,
    entries,
    requirements: fromData(nodeRequirements),
    frozen:
      /^(?:p?npm|bun) (?:ci|clean-install|install-ci-test)\b|^(?!npm).* --(?:frozen-lockfile|immutable)(?:=true)?(?: |$)/,
    exact: true,
  },
});

export const PYTHON_MANIFESTS = ["pyproject.toml", "setup.py", "setup.cfg"];

const python = (file: string, frozen?: RegExp): Manager => ({
  manifests: PYTHON_MANIFESTS,
  members: (call, folder) =>
    stringsOf(field(readManifest(call, `${folder}/pyproject.toml`), "tool", "uv", "workspace", "members")),
  lock: {
    files: [file],
    entries: [TOML_PACKAGE],
    spelling: pythonName,
    requirements: fromData(pythonRequirements),
    ...(frozen && { frozen }),
  },
});

const unread = (...manifests: string[]): Manager => ({ manifests });

/** By the names of their programs. */
export const MANAGERS: Readonly<Record<string, Manager>> = {
  "npm lerna": node(["npm-shrinkwrap.json", "package-lock.json"], JSON_KEYED),
  pnpm: node(["pnpm-lock.yaml"], PNPM_PACKAGE, PNPM_IMPORTED),
  "yarn yarnpkg": node(["yarn.lock"], YARN_ENTRY),
  bun: node(["bun.lock", "bun.lockb"], /\["(@?[^@"]+)@([^"]+)"/g),
  uv: python("uv.lock", /^uv .* --(?:locked|frozen|check)(?: |$)/),
  poetry: python("poetry.lock"),
  pdm: python("pdm.lock", /^pdm sync\b/),
  pipenv: {
    manifests: ["Pipfile"],
    lock: {
      files: ["Pipfile.lock"],
      entries: [JSON_KEYED],
      spelling: pythonName,
      requirements: fromData(pythonRequirements),
      frozen: /^pipenv sync\b| --(?:deploy|ignore-pipfile)(?: |$)/,
    },
  },
  "bundle bundler": {
    manifests: ["Gemfile", "gems.rb", "*.gemspec"],
    lock: {
      files: ["Gemfile.lock", "gems.locked"],
      entries: [/^ {4}([\w.-]+) \(([^)-]+)/gm],
      requirements: reader(gemRequirements),
      frozen: / --(?:frozen|deployment)(?: |$)/,
    },
  },
  composer: {
    manifests: ["composer.json"],
    lock: {
      files: ["composer.lock"],
      entries: [/"name":\s*"([^"]+)",\s*"version":\s*"([^"]+)"/g],
      requirements: fromData(composerRequirements),
    },
  },
  cargo: {
    manifests: ["Cargo.toml"],
    members: (call, folder) => stringsOf(field(readManifest(call, `${folder}/Cargo.toml`), "workspace", "members")),
    lock: {
      files: ["Cargo.lock"],
      entries: [TOML_PACKAGE],
      requirements: fromData(cargoRequirements),
      frozen: / --(?:locked|frozen)(?: |$)/,
    },
  },
  go: {
    manifests: ["go.mod"],
    lock: { files: ["go.sum"], entries: [/^(\S+) (v[^\s/]+)/gm], requirements: reader(goRequirements) },
  },
  mix: {
    manifests: ["mix.exs"],
    members: () => ["apps/*"],
    lock: {
      files: ["mix.lock"],
      entries: [/^ *"(\w+)": \{:\w+, [^,]+, "([^"]+)"/gm],
      requirements: reader(mixRequirements),
      frozen: / --check-locked(?: |$)/,
    },
  },
  "dart flutter melos": {
    manifests: ["pubspec.yaml", "pubspec_overrides.yaml"],
    lock: {
      files: ["pubspec.lock"],
      entries: [/^ {2}(\w+):\r?\n(?: {4}.*\r?\n)*? {4}version: "([^"]+)"/gm],
      requirements: fromData(dartRequirements),
      frozen: / --enforce-lockfile(?: |$)/,
    },
  },
  "hatch rye pixi maturin": unread(...PYTHON_MANIFESTS, "hatch.toml", "pixi.toml", "Cargo.toml"),
  deno: unread("deno.json", "deno.jsonc", "package.json"),
  "rebar3 gleam": unread("rebar.config", "gleam.toml"),
  carton: unread("cpanfile"),
  "swift pod tuist": unread("Package.swift", "Podfile", "Project.swift"),
  dotnet: {
    ...unread(
      "*.{sln,slnx,csproj,fsproj,vbproj}",
      "Directory.*.props",
      "{nuget.config,NuGet.Config,dotnet-tools.json}",
    ),
    members: () => ["*", "*/*", ".config"],
  },
  "lein clojure clj": unread("project.clj", "deps.edn"),
  "bazel bazelisk": unread("MODULE.bazel", "WORKSPACE", "WORKSPACE.bazel"),
  mise: unread("mise.toml", ".mise.toml", ".tool-versions"),
  helm: unread("Chart.yaml"),
  "pre-commit prek": unread(".pre-commit-config.yaml"),
  devbox: unread("devbox.json"),
};
