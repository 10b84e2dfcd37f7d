import { isBuiltin } from "node:module";
import { posix } from "node:path";
import { asText, attempt, fieldsOf, isFields } from "@piexis/shared";
import { physical, read } from "../files.ts";
import { once, relyOn } from "../library.ts";
import type { Machine } from "../machine.ts";
import { FOREIGN, known, text, type Value } from "../values.ts";

const ENDINGS = ["", ".js", ".json", ".node", ".ts", ".tsx", ".jsx", ".mjs", ".cjs", ".mts", ".cts"];
const PACKAGE = /^((?:@[\w.-]+\/)?\w[\w.-]*)((?:\/\w[\w.-]*)*)$/;
const SETTINGS = ["tsconfig.json", "jsconfig.json", "deno.json", "deno.jsonc"];
/** A key in one of those, with the `*` at which it stops being literal. */
const KEY = /"([^"*\n]*)(?:(\*)[^"\n]*)?"\s*:/g;
const SECTIONS = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];

/** The `module` of one file. `first` is what the variable `exports` goes on naming. */
export const moduleOf = (machine: Machine, file: string | undefined): Value =>
  once(machine, `module ${file}`, () => {
    const first = [machine.memory.container("object")];
    return [machine.memory.container("object", Object.entries({ exports: first, first }))];
  });

export function setExports(machine: Machine, [module]: Value, value: Value): void {
  const cell = module?.kind === "container" ? module.fields.get("exports") : undefined;
  if (cell) machine.write(cell, value);
}

function manifestAt({ around }: Machine, file: string | undefined) {
  return fieldsOf(attempt(() => JSON.parse((file && around.disk.readText(file)) ?? "")));
}

function loadFile(machine: Machine, written: string, names: readonly string[]): Value {
  const file = physical(machine, written);
  if (file.endsWith(".json")) return read(machine, text(file));
  const source = machine.around.sourceOf(file);
  if (source === undefined) {
    machine.record({ kind: "import", file, names });
    return FOREIGN;
  }
  if (!machine.notes.has(`module ${file}`)) {
    moduleOf(machine, file);
    machine.load(source, file);
  }
  return machine.member(moduleOf(machine, file), "exports");
}

/** Runtimes try the endings in different orders, so it is followed only if there is one that it could be. */
function loadPath(machine: Machine, path: string, names: readonly string[]): Value {
  const { disk } = machine.around;
  const isJson =
    path.endsWith(".json") && (disk.kind(path) === "file" || !ENDINGS.some((ending) => disk.kind(path + ending)));
  if (isJson || (disk.kind(path) === "file" && machine.around.runtime.host === "node"))
    return loadFile(machine, path, names);
  const typed = /\.[cm]?js$/.test(path) ? [path.replace(/js$/, "ts"), path.replace(/js$/, "tsx")] : [];
  const candidates = [...typed, ...[path, `${path}/index`].flatMap((base) => ENDINGS.map((ending) => base + ending))];
  const main = asText(manifestAt(machine, `${path}/package.json`)["main"]);
  if (main) candidates.push(...ENDINGS.map((ending) => posix.join(path, main) + ending));
  const found = [...new Set(candidates)].filter((one) => disk.kind(one) === "file");
  relyOn(machine, [...candidates.filter((one) => !found.includes(one)), `${path}/package.json`]);
  const values = found.map((file) => loadFile(machine, file, names));
  if (values.length === 1 && values[0]) return values[0];
  return values.length > 0 ? FOREIGN : machine.unknown(`loads ${posix.basename(path)}, which was not found`);
}

function loadPackage(machine: Machine, folder: string, specifier: string, names: readonly string[]): Value {
  const { disk, runtime } = machine.around;
  const [, name, rest = ""] = PACKAGE.exec(specifier) ?? [];
  if (name === undefined) return machine.unknown(`loads ${specifier}`);
  const installed = disk.findUp(folder, [
    `node_modules/${name}`,
    `node_modules/${name}.js`,
    `node_modules/${name}.json`,
  ]);
  if (installed !== undefined && disk.kind(installed) === "file") return loadFile(machine, installed, names);
  if (installed !== undefined && rest === "/package.json") return loadFile(machine, installed + rest, names);
  const manifest = manifestAt(machine, disk.findUp(folder, ["package.json"]));
  const isDeclared = SECTIONS.some((section) => isFields(manifest[section]) && Object.hasOwn(manifest[section], name));
  // Bun and Deno fetch a package that is missing.
  const isMissing = installed === undefined && (!isDeclared || runtime.host === "bun" || runtime.host === "deno");
  if (isMissing || manifest["name"] === name)
    return machine.unknown(`loads ${name}, which is not an installed dependency`);
  relyOn(machine, [`${installed ?? `${folder}/node_modules/${name}`}.js`]);
  machine.record({ kind: "import", file: installed ?? `${folder}/node_modules/${name}`, isPackage: true, names });
  return rest === "/package.json" ? machine.plain([]) : FOREIGN;
}

/** In the table, `stream` is an object and not that module. */
export const builtIn = ({ language }: Machine, name: string): Value =>
  known(language.library.has(name) && name !== "stream" ? name : `node:${name}`);

/** What `require` or `import` gives in the code of `file`. */
export function importModule(
  machine: Machine,
  file: string | undefined,
  specifier: string,
  taken: readonly string[],
): Value {
  const { disk, runtime } = machine.around;
  const folder = file === undefined ? physical(machine, machine.around.cwd) : posix.dirname(physical(machine, file));
  const names = [specifier, ...taken];
  // To `import`, a path is an address.
  if (/[%?#\\\s]/.test(specifier)) return machine.unknown(`loads ${specifier}`);
  if (/^\.{0,2}\/|^\.{1,2}$/.test(specifier)) return loadPath(machine, posix.resolve(folder, specifier), names);

  const redirects = (name: string) => {
    const settings = disk.findUp(folder, [name]);
    const keys = settings === undefined ? [] : [...(disk.readText(settings) ?? '"*":').matchAll(KEY)];
    return keys.some(([, start = "", star]) => (star ? specifier.startsWith(start) : specifier === start));
  };
  const settings = runtime.host === "node" ? undefined : SETTINGS.find(redirects);
  if (settings) return machine.unknown(`loads ${specifier}, which ${settings} may redirect`);
  return isBuiltin(specifier)
    ? builtIn(machine, specifier.replace(/^node:/, ""))
    : loadPackage(machine, folder, specifier, names);
}
