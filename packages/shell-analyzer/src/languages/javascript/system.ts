/** The part of the libraries of Node, Bun and Deno that reaches files, the environment and other programs. */
import { posix } from "node:path";
import { words } from "@piexis/shared";
import type { WriteMode } from "../../model/effect.ts";
import {
  changeFolder,
  entries,
  joinPath,
  list,
  makeFolder,
  makeFreshFolder,
  matches,
  physical,
  read,
  remove,
  request,
  start,
  startList,
  tempFolder,
  transfer,
  write,
} from "../files.ts";
import {
  argumentsAfter,
  COMPUTES,
  CONVERTS,
  environment,
  ENVIRONMENT,
  FACT,
  fold,
  getsVariable,
  PRINTS,
  property,
  type Table,
  TESTS,
} from "../library.ts";
import type { Handler, Machine, Use } from "../machine.ts";
import { constant, DATA, isFalse, isNone, join, known, NONE, onlyText, text, type Value } from "../values.ts";
import { callLater } from "./computing.ts";

type Options = Partial<Record<string, Value>>;

const FLAGS: Readonly<Record<string, WriteMode>> = { w: "replace", a: "append", wx: "create" };

/** The fields of an object of options. Text stands for an encoding, and any field that is not listed is outside the subset. */
function optionsOf(machine: Machine, { name }: Use, value: Value | undefined, allowed: string): Options {
  const options: Options = {};
  for (const atom of value ?? []) {
    if (atom.kind === "text" || atom.kind === "constant") continue;
    const isKnown = atom.kind === "container" && atom.others.value.length === 0;
    if (!isKnown) machine.unknown(`gives ${name} options that are computed`, [atom]);
    for (const [key, cell] of atom.kind === "container" ? atom.fields : []) {
      if (words(allowed).includes(key))
        options[key] = join(options[key] ?? (value?.length === 1 ? [] : NONE), cell.value);
      else machine.unknown(`gives ${name} ${key}`, cell.value);
    }
  }
  return options;
}

const maySet = (option: Value | undefined) => option?.some((atom) => !isFalse(atom)) === true;
const isSet = (option: Value | undefined) => option?.every((atom) => atom.kind === "constant" && atom.value) === true;

/** A function of a path and options. */
const onPath =
  (act: (machine: Machine, path: Value | undefined, options: Options) => Value, allowed = "encoding"): Handler =>
  (machine, use) =>
    act(machine, use.args[0], optionsOf(machine, use, use.args[1], allowed));

const onTwo =
  (kind: "copy" | "move"): Handler =>
  (machine, use) =>
    optionsOf(machine, use, use.args[2], "recursive force") && transfer(machine, kind, use.args[0], use.args[1]);

const writes =
  (usual: WriteMode): Handler =>
  (machine, use) => {
    const [file, value = [], options] = use.args;
    const { flag } = optionsOf(machine, use, options, "encoding flag");
    if (file?.every((atom) => atom.kind === "constant" && (atom.value === 1 || atom.value === 2)))
      return machine.print(value);
    return write(machine, file, flag ? (FLAGS[onlyText(flag) ?? ""] ?? "replace") : usual, value);
  };

const readFolder = onPath((machine, path = DATA, { recursive, withFileTypes }) => {
  const found = entries(machine, path, { isBare: true, isDeep: maySet(recursive) });
  return machine.memory.bag(
    join(maySet(withFileTypes) ? known("entry", found) : [], isSet(withFileTypes) ? [] : found),
  );
}, "encoding recursive withFileTypes");

const removes = onPath(
  (machine, path, { recursive }) => remove(machine, path, maySet(recursive)),
  "recursive force maxRetries",
);

const FILES: Readonly<Record<string, Handler>> = {
  readFile: onPath(read),
  writeFile: writes("replace"),
  appendFile: writes("append"),
  readdir: readFolder,
  glob: onPath((machine, patterns = DATA) => machine.memory.bag(matches(machine, patterns, { hidden: true }))),
  "exists stat lstat access realpath readlink": onPath(list, "encoding throwIfNoEntry bigint"),
  mkdir: onPath(makeFolder, "recursive"),
  mkdtemp: onPath((machine, prefix = DATA) => makeFreshFolder(machine, prefix)),
  truncate: (machine, { args: [path] }) => write(machine, path, "replace"),
  "rm rmdir unlink": removes,
  "copyFile cp": onTwo("copy"),
  rename: onTwo("move"),
};

/** A last argument that is a function gets an error and the result. */
const withCallback =
  (handler: Handler): Handler =>
  (machine, use) => {
    const last = use.args.at(-1) ?? [];
    if (!last.some(({ kind }) => kind === "function")) return handler(machine, use);
    return callLater(machine, last, DATA, handler(machine, { ...use, args: use.args.slice(0, -1) }), DATA);
  };

const eachForm = (suffix: string, wrap = (handler: Handler) => handler) =>
  Object.fromEntries(
    Object.entries(FILES).map(([names, handler]) => [
      words(names)
        .map((name) => name + suffix)
        .join(" "),
      wrap(handler),
    ]),
  );

const RUN_OPTIONS = "cwd input encoding stdio timeout maxBuffer";

const inShell: Handler = (machine, use) =>
  start(machine, { shell: use.args[0] ?? DATA }, optionsOf(machine, use, use.args[1], RUN_OPTIONS));

const directly: Handler = (machine, use) => {
  const [program = DATA, second = NONE, third] = use.args;
  const hasList = second.some(
    (atom) => atom.kind !== "constant" && !(atom.kind === "container" && atom.shape === "object"),
  );
  const options = optionsOf(machine, use, hasList ? third : [...second, ...(third ?? [])], RUN_OPTIONS);
  return hasList ? startList(machine, [program], second, options) : start(machine, { words: [program] }, options);
};

const ofPaths =
  (compute: (machine: Machine, ...paths: string[]) => string): Handler =>
  (machine, { args }) =>
    fold(
      machine,
      args.map((path) => path.filter((atom) => !isNone(atom))),
      (...paths) => text(compute(machine, ...paths)),
    );

const stream = property(() => known("stream"));
const listens: Handler = (machine, { args: [, callback = DATA] }) =>
  callLater(machine, callback, DATA) && known("stream");
const fromAddress = (address = "") =>
  /^file:\/\/\/[\w./@+-]*$/.test(address) ? text(posix.normalize(address.slice("file://".length))) : DATA;
const opens =
  (name: string): Handler =>
  (machine, use) =>
    optionsOf(machine, use, use.args[1], "encoding") && known(name, use.args[0] ?? DATA);

const fetches: Handler = (machine, use) => {
  const [address, given = NONE] = use.args;
  const { method, headers, body, ...others } = optionsOf(machine, use, given, "method headers body redirect");
  machine.show(Object.values(others).flatMap((value) => value ?? []));
  const isComputed = given.some((atom) => (atom.kind === "container" ? atom.others.value.length > 0 : !isNone(atom)));
  return request(machine, address, isComputed ? { body: DATA } : { method, headers, body });
};

export const SYSTEM: Table = {
  "": { stream: { asData: () => DATA, isOnlyShown: true }, entry: { asData: () => DATA } },
  stream: {
    "on once": listens,
    "setEncoding resume pause close": () => known("stream"),
    "read text json toArray": () => DATA,
    "write end": PRINTS,
    "isTTY columns": FACT,
    fd: property(() => constant(0)),
  },
  entry: { name: property((_, self) => self), "isFile isDirectory isSymbolicLink": TESTS },
  fs: {
    ...eachForm("Sync"),
    ...eachForm("", withCallback),
    promises: property(() => known("fs/promises")),
    createWriteStream: onPath(
      (machine, path, { flags }) => write(machine, path, FLAGS[onlyText(flags) ?? ""] ?? "replace") && known("stream"),
      "encoding flags",
    ),
    createReadStream: onPath((machine, path) => read(machine, path) && known("stream")),
  },
  "fs/promises": eachForm(""),
  child_process: {
    execSync: inShell,
    exec: withCallback(inShell),
    "execFileSync spawnSync": directly,
    execFile: withCallback(directly),
    spawn: (machine, use) => directly(machine, use) && machine.unknown("talks to a program that it starts"),
  },
  readline: {
    createInterface: (machine, use) =>
      machine.show(
        Object.values(optionsOf(machine, use, use.args[0], "input output crlfDelay terminal")).flatMap(
          (value) => value ?? [],
        ),
      ) && known("stream"),
  },
  "path path/posix": {
    // Joined at once, since `..` in a later part takes away from all before it.
    join: (machine, use) =>
      use.args.flat().some(({ kind }) => kind === "names")
        ? joinPath(machine, use.args, (base, part) => (base ? posix.join(base, part) : part))
        : ofPaths((_, ...parts) => posix.join(...parts))(machine, use),
    resolve: ofPaths((machine, ...parts) => posix.resolve(physical(machine, "."), ...parts)),
    dirname: ofPaths((_, path = "") => posix.dirname(path)),
    "basename extname relative normalize isAbsolute parse": COMPUTES,
    sep: property(() => text("/")),
  },
  url: {
    fileURLToPath: (machine, { args }) => fold(machine, args, fromAddress),
    "URL URLSearchParams pathToFileURL": CONVERTS,
  },
  os: {
    homedir: (machine) => environment(machine, "HOME"),
    tmpdir: (machine) => tempFolder(machine, ["TMPDIR", "TMP", "TEMP"]),
    "platform arch release type cpus totalmem freemem availableParallelism uptime loadavg hostname": COMPUTES,
    EOL: property(() => text("\n")),
  },
  "globalThis.process process globalThis.Bun": {
    env: ENVIRONMENT,
    "stdin stdout stderr": stream,
    "version versions platform arch pid execPath release revision": FACT,
  },
  "globalThis.process process": {
    argv: property((machine) => argumentsAfter(machine, DATA, ...(machine.around.file === undefined ? [] : [DATA]))),
    cwd: (machine) => text(physical(machine, ".")),
    chdir: onPath(changeFolder),
    exit: PRINTS,
    nextTick: (machine, { args: [callback = DATA, ...rest] }) => callLater(machine, callback, ...rest),
    exitCode: { ...FACT, set: (machine, _, value) => machine.show(value) },
    "memoryUsage uptime hrtime": COMPUTES,
  },
  globalThis: { fetch: fetches },
  "globalThis.Bun": {
    file: opens("file"),
    write: (machine, { args: [file, value] }) => write(machine, file, "replace", value),
    sleep: COMPUTES,
  },
  file: {
    "text json": (machine, { self }) => read(machine, self),
    exists: (machine, { self }) => list(machine, self),
    size: property(list),
  },
  "globalThis.Deno": {
    "readTextFile readTextFileSync": onPath(read),
    "writeTextFile writeTextFileSync": writes("replace"),
    "remove removeSync": removes,
    "version build": FACT,
    exit: PRINTS,
  },
  "globalThis.Deno.env": { get: getsVariable, toObject: (machine) => environment(machine) },
};
