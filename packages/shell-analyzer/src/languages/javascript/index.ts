import { isBuiltin } from "node:module";
import { posix } from "node:path";
import { lazy } from "@piexis/shared";
import { operationsOf } from "../evaluator.ts";
import { physical } from "../files.ts";
import { chooses, FACT, libraryOf, property, type Table } from "../library.ts";
import type { Handler, Language, Machine } from "../machine.ts";
import type { Reader } from "../operations.ts";
import { DATA, join, known, mapAtoms, NONE, onlyText, text, textsOf, type Value } from "../values.ts";
import { COMPUTING } from "./computing.ts";
import { builtIn, importModule, moduleOf, setExports } from "./imports.ts";
import { parseJavaScript } from "./parse.ts";
import { attribute, stores } from "./prototypes.ts";
import { SYSTEM } from "./system.ts";

/** Whether some runtime may have a global of this name. A `var` leaves such a one in reach. */
const mayBeGlobal = (name: string) =>
  name in globalThis || /^(?:[A-Z][a-z]|on[a-z]+$|(?:self|window|prompt|alert|confirm)$)/.test(name);

const requires: Handler = (machine, { self, args: [specifiers, ...taken] }) => {
  const words = taken.flatMap((name) => textsOf(name) ?? []);
  const found = textsOf(specifiers)?.map((specifier) => importModule(machine, onlyText(self), specifier, words));
  return found ? join(...found) : machine.unknown("loads a module whose name is computed", specifiers ?? []);
};

const ofFile = (change: (file: string) => string) =>
  property((machine, self) => {
    const file = onlyText(self);
    return file === undefined ? DATA : text(change(physical(machine, file)));
  });

const IMPORTS: Table = {
  "": {
    "require import": requires,
    // A module that has no default export is its own.
    default: chooses((_, { args: [module = []] }) =>
      mapAtoms(module, (atom) =>
        join([atom], atom.kind === "container" ? join(atom.fields.get("default")?.value ?? [], atom.others.value) : []),
      ),
    ),
  },
  // `module`, of which only `exports` is harmless.
  self: {
    exports: {
      get: (machine, self) => machine.member(self, "exports"),
      set: setExports,
    },
  },
  require: { main: {}, resolve: (machine, { args }) => machine.show(args.flat()) },
  meta: {
    "dirname dir": ofFile((path) => posix.dirname(path)),
    "filename path": ofFile((file) => file),
    url: ofFile((file) => `file://${file}`),
    main: FACT,
  },
  module: {
    createRequire: (machine, { args: [address] }) => {
      const file = /^(?:file:\/\/)?(\/[\w./@+-]*\w)$/.exec(onlyText(address) ?? "")?.[1];
      return file ? known("require", text(file)) : machine.unknown("loads modules from a folder that is computed");
    },
  },
};

function globalOf(machine: Machine, name: string, file: string | undefined): Value | undefined {
  const self = file === undefined ? NONE : text(file);
  switch (name) {
    case "undefined":
      return NONE;
    case "require":
    case "import":
      return known(name, self);
    case "import.meta":
      return known("meta", self);
    case "module":
      return known("self", moduleOf(machine, file));
    case "exports":
    case "module exports":
      return machine.member(moduleOf(machine, file), "first");
    case "__dirname":
      return file === undefined && machine.around.runtime.host === "node"
        ? text(".")
        : machine.member(known("meta", self), "dirname");
    case "__filename":
      return machine.member(known("meta", self), "filename");
    default:
      if (mayBeGlobal(name)) return known(`globalThis.${name}`);
      // Inline code has Node's modules as variables.
      return file === undefined && isBuiltin(name) ? builtIn(machine, name) : undefined;
  }
}

/** Bun runs what its settings name before any program. */
function checkSettings({ around: { disk, cwd, ...around } }: Machine): string | undefined {
  const folders = [around.variable("HOME"), around.variable("XDG_CONFIG_HOME")].filter(Boolean);
  const files = [
    disk.findUp(cwd, ["bunfig.toml"]) ?? `${cwd}/bunfig.toml`,
    ...folders.map((folder) => `${folder}/.bunfig.toml`),
  ];
  const acts = (file: string) => {
    const settings = disk.readText(file)?.replace(/^\[(?:test|install)[\w.]*\].*(?:\n(?!\s*\[).*)*/gm, "");
    return settings === undefined ? disk.changed(file) : /^\s*[^#\s]/m.test(settings);
  };
  return files.some(acts) ? "may first load what bunfig.toml names" : undefined;
}

const javascript = lazy((): Language => {
  const library = libraryOf(COMPUTING, SYSTEM, IMPORTS);
  return {
    library,
    keysAreAttributes: true,
    missing: NONE,
    attribute,
    stores,
    global: globalOf,
    parse(source, { around }, file) {
      const isTyped = file === undefined ? around.runtime.host !== "node" : /\.[cm]?tsx?$/.test(file);
      return parseJavaScript(
        source,
        isTyped ? "typescript" : /\.[cm]?js$/.test(file ?? "") ? "javascript" : "either",
        file === undefined && around.runtime.prints === true,
      );
    },
    start(machine, source) {
      const { file, runtime } = machine.around;
      if (runtime.host === "bun") machine.record({ kind: "check", doubt: () => checkSettings(machine) });
      moduleOf(machine, file);
      machine.load(source, file);
      machine.finish();
    },
  };
});

export const read: Reader = (source, around) => operationsOf(javascript(), source, around);
