import { below, childOf, lazy, nameOf, parentOf, stepsTo, words } from "@piexis/shared";
import { hasEntry, readStart } from "@piexis/shared/disk";
import { buildFolders, toolFolders } from "../places/output-folders.ts";
import type { Project } from "./projects.ts";
import { looksCompiled, valuablesIn } from "./valuables.ts";

/** These too count only where Git ignores them. */
const FURTHER_IGNORED_FOLDERS = `
  bin lib esm cjs gen pkg vendor deps _deps Pods Carthage venv .venv logs log Debug Release .vs .swiftpm
  .terraform .terragrunt-cache wheels sdist classes cover tsc-out`;
const BUILD_FOLDER_FORMS =
  /^(?:cmake-build-.+|bazel-(?:bin|out|testlogs|genfiles)|.+\.dSYM|(?:build|dist)(?:[-_](?:debug|release|dev|prod|production|tests?|esm?|cjs|umd|types|ssr|client|server|web|node|electron|wasm|android|ios|linux|macos|win\d*|x86|x64|64|arm\w*|clang|gcc|[at]san|cache|output|artifacts))+)$/i;
/** Such a name may be anyone's. The folder is output if a build has left its mark in it, or a site generator beside it. */
const DOUBTFUL_FOLDER = /^(?:public|site|(?:build|dist)[-_].+)$/;
const MARKS = `
  CMakeCache.txt build.ninja config.status CACHEDIR.TAG index.html ../hugo.toml ../hugo.yaml ../gatsby-config.js
  ../gatsby-config.ts ../mkdocs.yml`;

const TOOL_FILE = /\.(?:py[co]|tsbuildinfo)$|^(?:\.DS_Store|Thumbs\.db|\.eslintcache|\.stylelintcache)$/;
const IGNORED_FILE =
  /\.(?:[oad]|so|dylib|dll|exe|pdb|lo|la|rlib|class|jar|war|beam|hi|elc|wasm|node|whl|gem|nupkg|vsix|gcda|gcno|profraw|prof|lcov|aux|toc|cache|pid|d\.ts|(?:[cm]?js|ts|css)\.map|min\.(?:js|css)|log(?:\.\d+)?)$|^(?:\.?coverage(?:\.\w+)?|cover\.out|lcov\.info|junit\.xml|CMakeCache\.txt|compile_commands\.json|package-lock\.json|Cargo\.lock)$/;

/** ELF, then 64-bit Mach-O. */
const EXECUTABLE_MAGIC = ["7f454c46", "cffaedfe"];
/** A name that no rule means, to learn whether a folder ignores all that it holds. */
const ANY_NAME = "\u0001";

const furtherFolders = lazy(() => new Set(words(FURTHER_IGNORED_FOLDERS)));

function isToolFolder(path: string): boolean {
  const name = nameOf(path);
  if (toolFolders().has(name) || name.endsWith(".egg-info")) return true;
  if (name === "target") return hasEntry(`${path}/CACHEDIR.TAG`);
  return /env/i.test(name) && hasEntry(`${path}/pyvenv.cfg`);
}

function isBuildFolder(path: string): boolean {
  const name = nameOf(path);
  if (buildFolders().has(name) || furtherFolders().has(name) || BUILD_FOLDER_FORMS.test(name)) return true;
  return DOUBTFUL_FOLDER.test(name) && words(MARKS).some((mark) => hasEntry(`${path}/${mark}`));
}

function holdsTracked({ root, git }: Project, path: string): boolean {
  const relative = below(root, path);
  return (git?.index.filesIn(relative) ?? git?.index.trackingOf(relative)) !== undefined;
}

/** The topmost entry on the way to a path that is ignored. A rule such as `dist/*` speaks of the folder. */
function ignoredPart({ root, git }: Project, path: string, isFolder: boolean): string | undefined {
  const rules = git?.ignoreRules;
  const ignored = stepsTo(root, path).find((step) => rules?.verdict(step, isFolder || step !== path) === "ignored");
  if (ignored === undefined) return undefined;
  const parent = parentOf(ignored);
  if (rules?.verdict(childOf(parent, ANY_NAME), false) !== "ignored") return ignored;
  // A rule such as `*`, in a repository of dotfiles, says nothing.
  return parent === root ? undefined : parent;
}

/** The folder of build output, caches, dependencies or logs that this path is, or lies in. */
export const outputAround = (project: Project, path: string, isFolder: boolean): string | undefined =>
  outputGiven(project, path, isFolder, () => ignoredPart(project, path, isFolder));

function outputGiven(project: Project, path: string, isFolder: boolean, ignoredOf: () => string | undefined) {
  const folders = stepsTo(project.root, isFolder ? path : parentOf(path));
  if (holdsTracked(project, path) || folders.some((step) => nameOf(step) === ".git")) return undefined;
  const made = folders.find((step) => isToolFolder(step) && !holdsTracked(project, step));
  if (made !== undefined) return made;
  const ignored = ignoredOf();
  return ignored !== undefined && folders.includes(ignored) && isBuildFolder(ignored) ? ignored : undefined;
}

/** Whether a tool would make this file again. */
export function isRegenerable(project: Project, file: string): boolean {
  const name = nameOf(file);
  const ignoredOf = lazy(() => ignoredPart(project, file, false));
  const output = outputGiven(project, file, false, ignoredOf);
  if (output !== undefined) return !valuablesIn(project, output, parentOf(file))(name);
  if (holdsTracked(project, file) || file.includes("/.git/", project.root.length)) return false;
  if (TOOL_FILE.test(name)) return true;
  const ignored = ignoredOf();
  if (ignored === undefined) return false;
  if (ignored !== file && !DOUBTFUL_FOLDER.test(nameOf(ignored))) return false;
  if (ignored !== file && looksCompiled(name)) return true;
  return IGNORED_FILE.test(name) || EXECUTABLE_MAGIC.includes(readStart(file, 4)?.toString("hex") ?? "");
}

/** Whether a path that does not exist yet lies where a build would put its output. */
export function isFutureOutput(project: Project, path: string): boolean {
  const isOutput = (step: string) => buildFolders().has(nameOf(step)) && !holdsTracked(project, step);
  return outputAround(project, path, true) !== undefined || stepsTo(project.root, path).some(isOutput);
}
