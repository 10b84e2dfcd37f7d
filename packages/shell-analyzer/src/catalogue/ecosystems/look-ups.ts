import { posix } from "node:path";
import { stepsTo, words } from "@piexis/shared";
import type { Call } from "../../specs/spec.ts";

const NODE = ".npmrc .yarnrc .yarnrc.yml bunfig.toml .bunfig.toml pnpm-workspace.yaml deno.json";
const PYTHON = "pip.conf .venv/pip.conf .pip/pip.conf .config/pip/pip.conf uv.toml pyproject.toml Pipfile .condarc";

/** The files, in a project, above it or in the home folder, that can name another registry for a program. */
const SETTINGS: readonly (readonly [programs: RegExp, files: string])[] = [
  [/^(?:npm|pnpm|yarn|bun|deno)/, NODE],
  [/^(?:cargo|cross|rustup)$/, ".cargo/config.toml .cargo/config"],
  [/^go$/, ".config/go/env"],
  [/^(?:gem|bundler?)$/, ".gemrc Gemfile .bundle/config"],
  [/^composer$/, "composer.json"],
  [/^dotnet$/, "nuget.config NuGet.config NuGet.Config"],
  [/^(?:dart|flutter|fvm)$/, "pubspec.yaml"],
  [/^(?:mix|pod)$/, "mix.exs Podfile"],
  [/^brew$/, ".homebrew/brew.env"],
  [/^mise$/, "mise.toml .mise.toml mise.local.toml"],
  [/^(?:pip|python|uv|poetry|pdm|pixi|rye|hatch|conda|mamba|micromamba)/, PYTHON],
];

/** Options that choose what is printed, and never whom to ask. */
const ONLY_SELECTS =
  /^(?:--?(?:json|parseable|long|(?:no-)?color|no-ansi|quiet|silent|verbose|depth|limit|searchlimit|all|pre|prerelease|remote|exact|format|outdated|uptodate|omit|include|prod(?:uction)?|dev|no-dev|audit-level|severity|recursive|filter|workspaces?|prefix|direct|strict|minor-only|major-only|versions?|details|root-deps-only|no-cache-dir|disable-pip-version-check|mod|[aelmoqruvwDP]))$/;
/** An address, a repository or a local package, and not a name in the registry. */
const NAMES_SOURCE = /:|^[./~]|\.(?:tgz|tar(?:\.gz)?|git)$/;
const GO_HOSTS = /^(?:github\.com|(?:google\.)?golang\.org|gopkg\.in|go\.uber\.org|(?:sigs\.)?k8s\.io|gitlab\.com)\//;

function isName({ program }: Call, text: string): boolean {
  if (NAMES_SOURCE.test(text)) return false;
  // Go's proxy turns to the host that a module's name begins with, and npm takes `user/name` for a repository.
  if (program === "go") return text === "all" || GO_HOSTS.test(text);
  return program === "composer" || /^(?:@[\w.-]+\/)?[^/]*$/.test(text);
}

/** Asks about packages. That stays within the project's own registry unless the command could name another. */
export function queryRegistry(call: Call): void {
  const { cwd, home, disk, program, options, operands } = call;
  const files = SETTINGS.find(([programs]) => programs.test(program))?.[1];
  const isUsual = ({ name, values }: Call["options"][number]) =>
    ONLY_SELECTS.test(name) ||
    (name === "-f" && program === "go") ||
    (name === "--registry" && program === "cargo" && values[0]?.text === "crates-io");
  const isPlain = options.every(isUsual) && operands.every(({ literal, text }) => literal && isName(call, text));
  const folders = cwd === undefined ? [] : [...stepsTo("/", cwd), ...(home === undefined ? [] : [home])];
  const paths = folders.flatMap((folder) => words(files ?? "").map((file) => posix.join(folder, file)));
  if (!isPlain || paths.length === 0 || paths.some((path) => disk.changed(path)))
    return call.does("query-service", "queries a package registry that may not be the project's");
  call.emit({ kind: "fetch", source: "registry", host: undefined, settings: paths.filter((path) => disk.kind(path)) });
}
