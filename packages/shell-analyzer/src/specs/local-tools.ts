import { posix } from "node:path";
import { attempt, fieldsOf } from "@piexis/shared";
import type { Disk } from "./spec.ts";

const SYSTEM_BIN =
  /^(?:\/usr(?:\/local)?|\/opt\/homebrew|\/home\/linuxbrew\/\.linuxbrew|\/run\/current-system\/sw)?\/s?bin$/;
const PYTHON_MANIFESTS = ["pyproject.toml", "requirements.txt", "requirements-dev.txt", "Pipfile"];

/** The system's folders, and where `go install` and `cargo install` put what the `PATH` would find anyway. */
export const isProgramFolder = (folder: string, home: string | undefined): boolean =>
  SYSTEM_BIN.test(folder) || (home !== undefined && [`${home}/go/bin`, `${home}/.cargo/bin`].includes(folder));

const HOME_TOOLCHAIN =
  /^\/(?:(?:go|\.(?:cargo|bun|deno|local|volta|ghcup|foundry|pub-cache))\/bin|\.dotnet(?:\/tools)?|\.(?:asdf|(?:py|rb|nod|go)env)\/(?:bin|shims)|\.local\/share\/(?:mise\/shims|fnm)|\.nvm\/versions\/node\/v[\d.]+\/bin)$/;
const SYSTEM_TOOLCHAIN = /^(?:\/usr\/local\/(?:go|cargo)|\/(?:opt\/homebrew|usr\/local)\/opt\/\w[\w.@-]*)\/bin$/;

/** A folder that installers tell their users to put on the `PATH`. */
export const isToolchainFolder = (folder: string, home: string | undefined): boolean =>
  SYSTEM_BIN.test(folder) ||
  SYSTEM_TOOLCHAIN.test(folder) ||
  (home !== undefined && folder.startsWith(home) && HOME_TOOLCHAIN.test(folder.slice(home.length)));

const CONDA = String.raw`(?:opt/)?(?:(?:mini|ana)conda|miniforge|mambaforge)3?`;
const BREW = String.raw`(?:opt/homebrew|usr/local|home/linuxbrew/\.linuxbrew)`;
const MANAGER_SCRIPT = new RegExp(
  String.raw`^(?:~/(?:(?:\.nvm|\.config/nvm)/(?:nvm\.sh|bash_completion)|\.(?:cargo|ghcup|deno|rye|local/bin)/env|\.asdf/asdf\.sh|\.sdkman/bin/sdkman-init\.sh|\.(?:rvm/scripts/rvm|gvm/scripts/gvm)|\.opam/opam-init/init\.z?sh|\.nix-profile/etc/profile\.d/nix\.sh)` +
    String.raw`|(?:~/${CONDA}|/opt/conda|/${CONDA}|/${BREW}/Caskroom/mini(?:conda|forge)/base)/(?:etc/profile\.d/(?:conda|mamba)\.sh|bin/activate)` +
    String.raw`|/${BREW}/(?:opt/nvm/nvm\.sh|opt/asdf/libexec/asdf\.sh|(?:opt/chruby/)?share/chruby/(?:chruby|auto)\.sh)|/usr/local/cargo/env)$`,
);
const MANAGER_PROGRAM = new RegExp(
  String.raw`^(?:~/(?:\.local/bin/(?:mise|micromamba)|\.((?:py|rb|nod|go)env|asdf|volta)/bin/\1|\.(?:local/share/)?fnm/fnm)|(?:~/${CONDA}|/opt/conda)/(?:conda)?bin/(?:conda|mamba))$`,
);

const withTilde = (path: string, home: string | undefined): string =>
  home !== undefined && path.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path;

/** A script by which a version manager puts itself and its tools on the `PATH`, where its installer leaves it. */
export const isManagerScript = (path: string, home: string | undefined): boolean =>
  MANAGER_SCRIPT.test(withTilde(path, home));

/** The same, for a version manager's own program. */
export const isManagerProgram = (path: string, home: string | undefined): boolean =>
  MANAGER_PROGRAM.test(withTilde(path, home));

/** A file that a project keeps only to start a catalogued tool. */
export const isLauncher = (path: string): boolean =>
  /(?:^|\/)(?:gradlew|mvnw|bin\/(?:rails|rspec|rubocop|standardrb|brakeman))$/.test(path);

/** The project whose installed tools are kept in this folder. */
export function projectOfTools(disk: Disk, folder: string): string | undefined {
  const [, project, holder = ""] = /^(.*)\/([^/]+)\/\.?bin$/.exec(folder) ?? [];
  if (project === undefined) return undefined;
  const known = folder.endsWith(".bin")
    ? holder === "node_modules"
    : /^(?:vendor|\.?venv)$/.test(holder) || disk.kind(`${project}/${holder}/pyvenv.cfg`) === "file";
  return known ? project || "/" : undefined;
}

/** The manifest that declares the package from which an installed tool comes. */
export function declaringManifest(disk: Disk, tool: string): string | undefined {
  const project = projectOfTools(disk, posix.dirname(tool));
  if (project === undefined || disk.kind(tool) !== "file" || disk.changed(tool)) return undefined;
  const name = posix.basename(tool);
  if (!tool.includes("/node_modules/.bin/")) {
    const mentions = (file: string) => (disk.readText(file) ?? "").split(/[^\w.-]+/).includes(name);
    return [...PYTHON_MANIFESTS, "composer.json"].map((file) => posix.join(project, file)).find(mentions);
  }
  const manifest = posix.join(project, "package.json");
  const declared = ["dependencies", "devDependencies", "optionalDependencies"].flatMap((field) =>
    keysOf(disk, manifest, field),
  );
  const provides = (dependency: string) =>
    posix.basename(dependency) === name ||
    keysOf(disk, posix.join(project, "node_modules", dependency, "package.json"), "bin").includes(name);
  return declared.some(provides) ? manifest : undefined;
}

/** Whether a program is an entry point of the project, or of another in its workspace, and so no dependency. */
export function isOwnProgram(disk: Disk, manifest: string, name: string, tool: string | undefined): boolean {
  if (tool?.includes("/node_modules/") && !disk.physical(tool).includes("/node_modules/")) return true;
  if (manifest.endsWith(".json")) return keysOf(disk, manifest, "bin").includes(name);
  const entryPoints = disk.readText(manifest)?.matchAll(/^["']?([\w.-]+)["']? *= *["'][\w.]+:[\w.]+["']/gm) ?? [];
  return [...entryPoints].some(([, entry]) => entry === name);
}

function keysOf(disk: Disk, file: string, field: string): string[] {
  const manifest = fieldsOf(attempt(() => JSON.parse(disk.readText(file) ?? "{}")));
  return Object.keys(fieldsOf(manifest[field]));
}
