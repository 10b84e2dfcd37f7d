import { posix } from "node:path";
import { lazy, words } from "@piexis/shared";
import { operationsOf } from "../evaluator.ts";
import { physical } from "../files.ts";
import { libraryOf, type Table } from "../library.ts";
import type { Handler, Language } from "../machine.ts";
import type { Reader } from "../operations.ts";
import { DATA, join, known, NONE, onlyText, text, textsOf } from "../values.ts";
import { COMPUTING } from "./computing.ts";
import { addRoot, importModule } from "./imports.ts";
import { parsePython } from "./parse.ts";
import { SQLITE } from "./sqlite.ts";
import { SYSTEM } from "./system.ts";

/** Attributes of data that are data themselves. */
const ATTRIBUTES = `name stem suffix suffixes parts parent year month day hour minute second microsecond days seconds tzinfo
  st_size st_mtime st_ctime st_mode stdout stderr returncode output args errno strerror filename msg lineno end_lineno
  colno pos reason code scheme netloc hostname port path query fragment hex int major minor micro real imag numerator
  denominator fieldnames pattern tag text attrib body total used free num_addresses arg id attr module names value func
  targets origin`;

const addsRoot: Handler = (machine, { args }) => {
  const folders = textsOf(args.at(-1)) ?? (machine.unknown("looks for modules in a folder that is computed") && []);
  for (const folder of folders) addRoot(machine, folder || ".");
  return NONE;
};

/** These are outside the subset, but are followed to see what they are used for. */
const indirectly =
  (follow: Handler): Handler =>
  (machine, use) =>
    join(machine.unknown(`uses ${use.name}`), follow(machine, use));

const IMPORTS: Table = {
  "": {
    import: (machine, { args: [module, name, file] }) =>
      importModule(machine, onlyText(module) ?? "", onlyText(name), onlyText(file)),
  },
  sys: { path: { asData: () => DATA, isOnlyShown: true } },
  "sys.path": { "insert append": addsRoot },
  builtins: {
    __import__: indirectly((machine, { args: [name] }) => importModule(machine, onlyText(name)?.split(".")[0] ?? "")),
    getattr: indirectly((machine, { args: [object = [], name] }) => machine.member(object, onlyText(name) ?? "")),
  },
};

const python = lazy((): Language => {
  const library = libraryOf(COMPUTING, SYSTEM, SQLITE, IMPORTS);
  const attributes = new Set(words(ATTRIBUTES));
  return {
    library,
    keysAreAttributes: false,
    missing: [],
    global(_, name, file) {
      if (name === "__file__" && file !== undefined) return text(file);
      if (name === "__name__") return DATA;
      return library.has(`builtins.${name}`) ? known(`builtins.${name}`) : undefined;
    },
    attribute: (machine, of, name = "") =>
      of.kind !== "known" && of.kind !== "function" && attributes.has(name) ? machine.plain([of]) : undefined,
    parse: (source, { around }, file) => parsePython(source, file === around.file && !around.isImported),
    start(machine, source) {
      const { file, runtime } = machine.around;
      const first = file === undefined ? "." : posix.dirname(physical(machine, file));
      const searched = machine.around.variable("PYTHONPATH")?.split(":") ?? [];
      for (const folder of [first, ...searched, ...(runtime.isModule ? ["."] : [])]) addRoot(machine, folder || ".");
      machine.load(source, file);
      machine.finish();
    },
  };
});

export const read: Reader = (source, around) => operationsOf(python(), source, around);
