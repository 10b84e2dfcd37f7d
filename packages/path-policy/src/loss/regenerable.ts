import { below, childOf, lazy, nameOf, parentOf, stepsTo, words } from "@piexis/shared";
import { hasEntry, readStart } from "@piexis/shared/disk";
import type { GitIndex } from "../git/index-file.ts";
import type { IgnoreRules } from "../git/ignore-rules.ts";

/** Only a tool makes a folder of such a name. */
const TOOL_FOLDERS = `
  node_modules bower_components jspm_packages .pnpm-store .next .nuxt .svelte-kit .astro .turbo .parcel-cache .vite
  .docusaurus .nyc_output .sass-cache .angular
  __pycache__ __pypackages__ .pytest_cache .mypy_cache .ruff_cache .hypothesis .pytype .pyre .tox .nox .eggs htmlcov
  .dart_tool DerivedData CMakeFiles .zig-cache zig-cache zig-out .stack-work dist-newstyle elm-stuff .elixir_ls
  .bloop .metals .jekyll-cache .phpunit.cache`;

/** People use these names too, so they count only where Git ignores them. */
const BUILD_FOLDERS = `
  build builds _build .build dist out .output target obj coverage .coverage cache .cache generated __generated__
  storybook-static playwright-report blob-report test-results TestResults _site .gradle .kotlin .cxx .nx .expo
  .serverless cdk.out .aws-sam .swc .rollup.cache .wireit .direnv`;
const FURTHER_IGNORED_FOLDERS = `
  bin lib esm cjs gen pkg site public vendor deps _deps Pods Carthage venv .venv logs log Debug Release .vs .swiftpm
  .terraform .terragrunt-cache wheels sdist classes cover tsc-out`;
const BUILD_FOLDER_FORMS = /^(?:cmake-build-.+|bazel-.+|(?:build|dist)[-_].+|.+\.dSYM)$/;

const TOOL_FILE = /\.(?:py[co]|tsbuildinfo)$|^(?:\.DS_Store|Thumbs\.db|\.eslintcache|\.stylelintcache)$/;
const IGNORED_FILE =
  /\.(?:[oad]|so|dylib|dll|exe|pdb|lo|la|rlib|class|jar|war|beam|hi|elc|wasm|node|whl|gem|nupkg|vsix|gcda|gcno|profraw|prof|lcov|aux|toc|cache|pid|d\.ts|(?:[cm]?js|ts|css)\.map|min\.(?:js|css)|log(?:\.\d+)?)$|^(?:\.?coverage(?:\.\w+)?|cover\.out|lcov\.info|junit\.xml|CMakeCache\.txt|compile_commands\.json|package-lock\.json|Cargo\.lock)$/;

/** ELF, then 64-bit Mach-O. */
const EXECUTABLE_MAGIC = ["7f454c46", "cffaedfe"];
/** A name that no rule means, to learn whether a folder ignores all that it holds. */
const ANY_NAME = "\u0001";

const toolFolders = lazy(() => new Set(words(TOOL_FOLDERS)));
const buildFolders = lazy(() => new Set(words(BUILD_FOLDERS)));
const furtherFolders = lazy(() => new Set(words(FURTHER_IGNORED_FOLDERS)));

/** What decides about the files of one checkout, or of a folder without Git. */
export interface Project {
  /** The names of this folder and of those above it say nothing. */
  readonly root: string;
  readonly git?: { readonly index: GitIndex; readonly ignoreRules: IgnoreRules };
}

/** Whether a folder of this name is most likely a tool's output, for where Git is not asked. */
export const isOutputName = (name: string): boolean => toolFolders().has(name) || buildFolders().has(name);

function isToolFolder(path: string): boolean {
  const name = nameOf(path);
  if (toolFolders().has(name) || name.endsWith(".egg-info")) return true;
  if (name === "target") return hasEntry(`${path}/CACHEDIR.TAG`);
  return /env/i.test(name) && hasEntry(`${path}/pyvenv.cfg`);
}

function isBuildName(name: string): boolean {
  return buildFolders().has(name) || furtherFolders().has(name) || BUILD_FOLDER_FORMS.test(name);
}

function holdsTracked({ root, git }: Project, path: string): boolean {
  const relative = below(root, path);
  return (git?.index.filesIn(relative) ?? git?.index.trackingOf(relative)) !== undefined;
}

/** Whether a tool would make this file or folder again: it is build output, a cache, a dependency or a log. */
export function isRegenerable(project: Project, path: string, isFolder: boolean): boolean {
  if (holdsTracked(project, path)) return false;
  const steps = stepsTo(project.root, path);
  const isFolderStep = (step: string) => isFolder || step !== path;
  if (steps.some((step) => nameOf(step) === ".git")) return false;
  if (!isFolder && TOOL_FILE.test(nameOf(path))) return true;
  if (steps.some((step) => isFolderStep(step) && isToolFolder(step) && !holdsTracked(project, step))) return true;

  const rules = project.git?.ignoreRules;
  const ignored = steps.find((step) => rules?.verdict(step, isFolderStep(step)) === "ignored");
  if (ignored === undefined) return false;
  // A rule such as `dist/*` speaks of the folder. One such as `*`, in a repository of dotfiles, says nothing.
  const parent = parentOf(ignored);
  if (rules?.verdict(childOf(parent, ANY_NAME), false) === "ignored") {
    return parent !== project.root && isBuildName(nameOf(parent));
  }
  if (isFolderStep(ignored)) return isBuildName(nameOf(ignored));
  return IGNORED_FILE.test(nameOf(path)) || EXECUTABLE_MAGIC.includes(readStart(path, 4)?.toString("hex") ?? "");
}

/** Whether a path that does not exist yet lies where a build would put its output. */
export function isFutureOutput(project: Project, path: string): boolean {
  const isOutput = (step: string) => buildFolders().has(nameOf(step)) && !holdsTracked(project, step);
  return isRegenerable(project, path, true) || stepsTo(project.root, path).some(isOutput);
}
