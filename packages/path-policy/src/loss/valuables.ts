import { below, childOf, nameOf, parentOf } from "@piexis/shared";
import { readStart } from "@piexis/shared/disk";
import { repositoryAt } from "../git/repository.ts";
import { mayBeCredential, secrecyOf } from "../places/credentials.ts";
import type { Project } from "./projects.ts";
import { searchFolders } from "./shallow-first.ts";

/** Dependencies can run to millions of files. What lies deeper than the first this many is taken for output. */
const MAX_SEARCHED_ENTRIES = 500_000;
const MAX_COMPARED_BYTES = 16 * 1024 * 1024;

/** A folder that came with a dependency, or that a build fills with samples and copies. */
const SHIPPED =
  /(?:^|\/)(?:(?:node_modules|bower_components|jspm_packages|\.pnpm-store|vendor|_?deps|Pods|Carthage|checkouts|\.terraform|\.tox|\.nox|\.eggs|__pypackages__|\.?venv|\.direnv)\/[^/]|(?:(?:site|dist)-packages|\.next\/standalone|\.expo|tests?|test-classes|test-results|testdata|fixtures)(?:\/|$))/;
/** Tools keep databases of their own here, and name folders after the project's routes. */
const CACHE = /(?:^|\/)(?:\.|[^/]*cache|DerivedData|dist-newstyle|node_modules)/i;

const KEY_PAIR = /-keypair\.json$/;
const DATABASE = /^(?!build\.db$|.*(?:cache|thumbs)).*\.(?:db|sqlite3?|duckdb|mdb|rdb)$/i;
const USERS_FILES = /(?:^|\/)(?:uploads?|backups?|attachments)(?:\/|$)/i;
const COMPILED = /\.(?:[cm]?[jt]sx?|css|map|wasm|woff2?|class|[oad]|py)$|^index\.html$|manifest\.json$/;

/** Whether a file is of a kind that compilers, bundlers and site generators write. */
export const looksCompiled = (name: string): boolean => COMPILED.test(name);

/** Whether a build would have copied it from a file of the project. */
function isCopy({ root, git }: Project, output: string, file: string): boolean {
  const name = nameOf(file);
  const bytes = readStart(file, MAX_COMPARED_BYTES);
  if (bytes === undefined || bytes.length === MAX_COMPARED_BYTES) return false;
  const folders = [root, parentOf(output), ...(git?.index.foldersWith(name) ?? []).map((one) => childOf(root, one))];
  return folders.some((folder) => readStart(childOf(folder, name), MAX_COMPARED_BYTES)?.equals(bytes));
}

/** Gives the test for the files of one folder at or below `output`: whether no tool would make this one again. */
export function valuablesIn(project: Project, output: string, folder: string): (name: string) => boolean {
  const relative = below(parentOf(output), folder);
  if (SHIPPED.test(relative)) return () => false;
  const isCache = CACHE.test(relative);
  const isUsers = !isCache && USERS_FILES.test(relative);

  function isValuable(name: string): boolean {
    if ((isUsers && !looksCompiled(name)) || (!isCache && DATABASE.test(name)) || KEY_PAIR.test(name)) return true;
    // This one only says where the real state is kept.
    if (relative === ".terraform" && name === "terraform.tfstate") return false;
    return mayBeCredential(name) && secrecyOf(project.layout, childOf(folder, name), false)?.credential !== undefined;
  }
  return (name) => isValuable(name) && !isCopy(project, output, childOf(folder, name));
}

/** The folders at or below `top`, which lies in `output`, that are a checkout or hold a valuable file. */
export async function foldersWithWork(project: Project, output: string, top: string): Promise<string[]> {
  const found: string[] = [];
  await searchFolders([top], MAX_SEARCHED_ENTRIES, (folder, entries) => {
    const isValuable = valuablesIn(project, output, folder);
    const isCheckout = entries.some(({ name }) => name === ".git") && repositoryAt(folder) !== undefined;
    if (isCheckout || entries.some((entry) => entry.isFile() && isValuable(entry.name))) found.push(folder);
    return !isCheckout;
  });
  return found;
}
