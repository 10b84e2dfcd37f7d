import { posix } from "node:path";
import { lazy, words } from "@piexis/shared";
import { physical } from "../files.ts";
import { once, relyOn } from "../library.ts";
import type { Machine } from "../machine.ts";
import { FOREIGN, join, known, text, textsOf, type Value } from "../values.ts";

/** What the interpreter and the modules of the subset import, in any recent version. */
const loaded = lazy(
  () =>
    new Set(
      words(`abc annotationlib argparse array ast base64 binascii bisect bz2 calendar codecs codeop collections compression
  configparser contextlib contextvars copy copyreg csv dataclasses datetime decimal difflib dis email encodings enum fcntl
  fnmatch fractions functools genericpath getpass gettext glob grp gzip hashlib heapq hmac html http importlib inspect io
  ipaddress itertools json keyword linecache locale logging lzma math mimetypes msvcrt nt ntpath nturl2path numbers opcode
  operator org os pathlib pickle pkgutil platform plistlib posixpath pprint pwd py_compile pyexpat quopri random re reprlib secrets
  select selectors shlex shutil signal site sitecustomize socket sqlite3 sre_compile sre_constants sre_parse ssl stat statistics
  string stringprep struct subprocess sysconfig tempfile termios textwrap threading time token tokenize tomllib traceback
  types typing tzdata unicodedata urllib usercustomize uu uuid warnings weakref winreg xml yaml zipfile zlib zoneinfo __future__`),
    ),
);
const MODULE_FILE = /^(\w+)(?:\.pyc?|(?:\.[\w-]+)?\.(?:so|pyd))?$/;
/** Importing these opens a browser or a window, or runs a program. */
const ACTS = /^(?:antigravity|idlelib|turtledemo|test)\b|\b__main__\b/;

/** The folders in which imports are looked for first. */
const rootsOf = (machine: Machine) => textsOf(machine.notes.get("roots")) ?? [];

/** Adds such a folder. A file in it that is named like a module of the library would run in that one's place. */
export function addRoot(machine: Machine, folder: string): void {
  const { disk } = machine.around;
  const root = physical(machine, folder);
  machine.notes.set("roots", join(machine.notes.get("roots") ?? [], text(root)));
  const shadows = (name: string) => {
    const [, module = ""] = MODULE_FILE.exec(name) ?? [];
    if (!loaded().has(module) && !/^_[a-z]/.test(module)) return false;
    return name !== module || disk.list(`${root}/${name}`)?.some((file) => file.startsWith("__init__."));
  };
  const doubt = () => {
    if (disk.kind(root) === "file") return "loads modules from an archive";
    const name =
      disk.list(root)?.find(shadows) ?? (disk.changed(`${root}/json.py`) ? "a file that this call changes" : undefined);
    return name && `may load ${name} in place of a module of Python's own`;
  };
  machine.record({ kind: "check", doubt });
}

/** A module's file, if it is a part of the program, runs once and gives its variables. */
function load(machine: Machine, file: string, names: readonly string[]): Value {
  const source = machine.around.sourceOf(file);
  if (source === undefined) {
    machine.record({ kind: "import", file, names });
    return FOREIGN;
  }
  return once(machine, file, () => {
    machine.notes.set(file, FOREIGN);
    const variables = machine.load(source, file);
    return [
      machine.memory.container(
        "object",
        Array.from(variables, ([name, cell]) => [name, cell.value]),
      ),
    ];
  });
}

/** Loads the packages on the way to a module below one folder, and gives those that have a file, by depth. */
function loadBelow(
  machine: Machine,
  root: string,
  parts: readonly string[],
  names: readonly string[],
): Map<number, Value> {
  const { disk } = machine.around;
  const found = new Map<number, Value>();
  for (const depth of parts.keys()) {
    const base = posix.join(root, ...parts.slice(0, depth + 1));
    const files = [`${base}/__init__.py`, `${base}.py`];
    const isCompiled = (name: string) => name.startsWith(`${parts[depth]}.`) && /\.(?:pyc|so|pyd)$/.test(name);
    if (disk.list(posix.dirname(base))?.some(isCompiled) || disk.kind(`${base}/__init__.pyc`))
      machine.unknown("loads a compiled module");
    const file = files.find((one) => disk.kind(one) === "file");
    const hides = found
      .get(depth - 1)
      ?.some((atom) => atom.kind === "container" && atom.fields.has(parts[depth] ?? ""));
    if (file && hides) machine.unknown("has a module and a variable of the same name");
    if (file) found.set(depth, load(machine, file, names));
    relyOn(
      machine,
      files.filter((one) => one !== file),
    );
    if (disk.kind(base) !== "directory") break;
  }
  return found;
}

/** Gives `module`, or with `name` what `from module import name` gives in the code of `file`. */
export function importModule(machine: Machine, module: string, name?: string, file?: string): Value {
  const { library } = machine.language;
  const [top = ""] = module.split(".");
  const names = [module, ...(name ? [name] : [])];
  const dots = module.search(/[^.]|$/);
  if (top === "" && (file === undefined || dots === 0)) return machine.unknown("imports a module that is not known");
  const isOwn = loaded().has(top) || top === "sys" || top === "builtins";
  // The one package of the subset that Python does not ship.
  if (top === "yaml") machine.record({ kind: "import", names });
  if (isOwn && library.has(module)) return name ? machine.member(known(module), name) : known(module);

  const base = file === undefined ? undefined : posix.resolve(file, "../".repeat(dots));
  const parts = [
    ...(base ? [posix.basename(base)] : []),
    ...module.split(".").filter(Boolean),
    ...(name ? [name] : []),
  ];
  // A project that is installed in its own environment is found in `src`.
  const roots = base ? [posix.dirname(base)] : [...rootsOf(machine), physical(machine, "src")];
  const found = [...new Set(roots)]
    .map((root) => loadBelow(machine, root, parts, names))
    .filter(({ size }) => size > 0);
  if (ACTS.test(found.length > 0 ? names.join(".").replace(/^test\b/, "") : names.join(".")))
    machine.unknown(`imports ${module}, which acts by itself`);
  if (found.length === 0) machine.record({ kind: "import", names });
  const [modules] = found;
  const unread = name === undefined ? FOREIGN : machine.member(FOREIGN, name);
  if (!modules || found.length > 1) return unread;
  const parent = name === undefined ? undefined : modules.get(parts.length - 2);
  const own = modules.get(parts.length - 1);
  return own ?? (parent && name ? machine.member(parent, name) : unread);
}
