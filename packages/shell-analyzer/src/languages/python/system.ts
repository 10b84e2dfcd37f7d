/** The part of Python's library that reaches files, the environment and other programs. */
import { posix } from "node:path";
import type { WriteMode } from "../../model/effect.ts";
import {
  changeFolder,
  close,
  contents,
  entries,
  joinPath,
  list,
  makeFolder,
  makeFreshFolder,
  matches,
  open,
  physical,
  put,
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
  environment,
  ENVIRONMENT,
  FACT,
  fold,
  getsVariable,
  parameters,
  PRINTS,
  property,
  pure,
  type Table,
} from "../library.ts";
import type { Handler, Machine, Use } from "../machine.ts";
import {
  DATA,
  isFalse,
  isNone,
  known,
  mapAtoms,
  names,
  NONE,
  PRIMITIVE,
  text,
  textsOf,
  type Value,
} from "../values.ts";
import { absoluteName, baseName, folderName, joinAsPath, joinAsText, withHome } from "./paths.ts";

const MAX_PARENTS = 8;
const MODES: Readonly<Record<string, WriteMode>> = { w: "replace", a: "append", x: "create", "+": "replace" };

function openFile(machine: Machine, file: Value = DATA, modes: Value = text("r")): Value {
  const letters = textsOf(modes)?.join("") ?? (machine.unknown("opens a file in a mode that is computed") && "r");
  const writes = Object.entries(MODES).filter(([letter]) => letters.includes(letter));
  const reads = writes.length === 0 || /[r+]/.test(letters);
  if (reads) read(machine, file);
  for (const [, mode] of writes) open(machine, file, mode);
  return known(reads ? "reader" : "writer", file);
}

/** Writes to a file object. One that passes for data was opened before, with its effect. */
const writeTo = (machine: Machine, target: Value | undefined, value: Value) =>
  mapAtoms(target ?? NONE, (atom) => {
    if (atom.kind === "known" && atom.self && /^(?:reader|writer)$/.test(atom.name))
      return put(machine, atom.self, value);
    return machine.print([...value, atom]);
  });

const prints =
  (where: string, position = Infinity): Handler =>
  (machine, { args, named }) => {
    const shown = [
      ...args.filter((_, at) => at !== position),
      ...[...named].flatMap(([name, value]) => (name === where ? [] : [value])),
    ];
    // A function among the options may be called on any part.
    const called = shown.flat().filter((atom) => atom.kind === "function" && !atom.isGenerator);
    return writeTo(machine, named.get(where) ?? args[position], [
      ...shown.flat(),
      ...(position < Infinity ? machine.plain(called) : []),
    ]);
  };

/** A function whose first argument is a path, and which takes only these others. */
const onPath =
  (act: (machine: Machine, path: Value | undefined) => Value, others = ""): Handler =>
  (machine, use) =>
    act(machine, parameters(machine, use, `path ${others}`).path);

const onTwo =
  (kind: "copy" | "move", entersFolder = false, others = ""): Handler =>
  (machine, use) => {
    const { src, dst } = parameters(machine, use, `src dst ${others}`);
    return transfer(machine, kind, src, dst, entersFolder);
  };

/** A function from one path to another. */
const rewrites =
  (change: (path: string, machine: Machine) => string | undefined, isPath = false) =>
  (machine: Machine, path: Value = DATA) =>
    mapAtoms(path, (atom) =>
      fold(machine, [[atom]], (one = "") => {
        const changed = change(one, machine);
        return changed === undefined ? DATA : text(changed, isPath);
      }),
    );

const ofSelf =
  (act: (machine: Machine, self: Value, given: Partial<Record<string, Value>>) => Value, list = "*"): Handler =>
  (machine, use) =>
    act(machine, use.self, parameters(machine, use, list));

const pathMatches = (start: string): Handler =>
  ofSelf((machine, self, { pattern = DATA }) => {
    const isPlain = textsOf(self)?.every((folder) => !/[*?[{(]/.test(folder));
    return isPlain
      ? matches(
          machine,
          fold(machine, [self, pattern], (folder, rest) => text(`${folder}/${start}${rest}`)),
          { isPath: true, hidden: true },
        )
      : list(machine, DATA);
  }, "pattern");

const parentOf = rewrites((path) => posix.dirname(path), true);
const lastPart = (path: string) => (path === "." ? "" : baseName(path));

function walk(machine: Machine, top: Value = DATA): Value {
  const { memory } = machine;
  const files = entries(machine, top, { isBare: true, isDeep: true });
  const folders = mapAtoms(files, (atom) => (atom.kind === "names" ? names({ ...atom, isBare: false }) : [atom]));
  // The walk enters whatever the list of folders names, so that list may only be pruned.
  return memory.bag(memory.list([folders, known("folders"), memory.bag(files)]));
}

const RUN_OPTIONS =
  "args * shell cwd input stdin stdout stderr capture_output text universal_newlines encoding errors check timeout";

const runs: Handler = (machine, use) => {
  const { args = DATA, shell = NONE, cwd, input, stdin } = parameters(machine, use, RUN_OPTIONS);
  const launch = { cwd, input: input ?? stdin };
  if (shell.some((atom) => !isFalse(atom))) start(machine, { shell: args }, launch);
  const lists = args.filter(({ kind }) => kind !== "text");
  const programs = args.filter(({ kind }) => kind === "text");
  const mayBeDirect = shell.some((atom) => atom.kind !== "constant" || isFalse(atom));
  if (mayBeDirect && programs.length > 0) start(machine, { words: [programs] }, launch);
  return mayBeDirect ? startList(machine, [], lists, launch) : DATA;
};

const inShell: Handler = (machine, use) =>
  start(machine, { shell: parameters(machine, use, "cmd").cmd ?? DATA }) && known("stream");
const writes: Handler = (machine, use: Use) => put(machine, use.self, use.args.flat());
const fileText = (machine: Machine, { self }: Use) => contents(machine, self);

const ofArguments =
  (act: (machine: Machine, given: Partial<Record<string, Value>>) => Value, list: string): Handler =>
  (machine, use) =>
    act(machine, parameters(machine, use, list));

const opens = ofArguments(
  (machine, { file, mode }) => openFile(machine, file, mode),
  "file mode buffering encoding errors newline",
);
const entriesIn = (machine: Machine, folder: Value) => known("entry", entries(machine, folder, { isBare: true }));

const tempRoot = (machine: Machine) => tempFolder(machine, ["TMPDIR", "TEMP", "TMP"]);
const makesScratch = ofArguments(
  (machine, { prefix = text("tmp") }) =>
    makeFreshFolder(
      machine,
      fold(machine, [tempRoot(machine), prefix], (folder = "", begins = "") => text(joinAsText(folder, begins))),
    ),
  "* prefix",
);

export const SYSTEM: Table = {
  "": {
    with: (machine, { args: [value = []] }) =>
      machine.show(value.filter(({ kind }) => kind !== "known")) &&
      mapAtoms(value, (atom) => (atom.kind === "known" && atom.name === "scratch" ? (atom.self ?? []) : [atom])),
    close: (machine, { args: [value = []] }) =>
      mapAtoms(value, (atom) => {
        if (atom.kind !== "known" || !atom.self) return [];
        return atom.name === "scratch" ? remove(machine, atom.self, true) : close(machine, atom.self);
      }),
    reader: { asData: contents },
    "writer stream": { asData: () => DATA },
    folders: { asData: () => DATA, isOnlyShown: true },
  },
  "reader writer": {
    "read readline readlines": fileText,
    "write writelines": writes,
    close: (machine, { self }) => close(machine, self),
    "flush seek tell": () => PRIMITIVE,
    name: FACT,
  },
  // A file that is open for both has its effect already. One that is open for appending has not.
  reader: { truncate: () => PRIMITIVE },
  writer: { truncate: (machine, { self }) => write(machine, self, "replace") },
  stream: {
    "read readline readlines close flush isatty getcode": () => DATA,
    "write writelines reconfigure": PRINTS,
    "encoding status": FACT,
    buffer: property(() => known("stream")),
  },
  entry: {
    name: property((_, self) => self),
    path: property((_, self) =>
      mapAtoms(self, (atom) => (atom.kind === "names" ? names({ ...atom, isBare: false }) : [atom])),
    ),
    "is_file is_dir is_symlink stat": () => DATA,
  },
  folders: { "remove sort clear": COMPUTES },
  builtins: {
    print: { call: prints("file"), asData: () => [] },
    "input exit quit": PRINTS,
    open: opens,
  },
  "io gzip": { open: opens },
  tempfile: {
    gettempdir: tempRoot,
    mkdtemp: makesScratch,
    TemporaryDirectory: (machine, use) => known("scratch", makesScratch(machine, use)),
  },
  py_compile: {
    compile: ofArguments(
      (machine, { file = DATA }) =>
        textsOf(file)
          ? start(machine, { words: [text("python3"), text("-m"), text("py_compile"), file] })
          : machine.unknown("compiles a file that is computed", file),
      "file * doraise",
    ),
    PyCompileError: FACT,
  },
  logging: {
    basicConfig: ofArguments((machine, { level = [] }) => machine.show(level), "* level"),
    "debug info warning error": PRINTS,
    "DEBUG INFO WARNING ERROR": FACT,
  },
  traceback: { "print_exc format_exc": ofArguments(() => PRIMITIVE, "limit") },
  pprint: { "pprint pp": prints("stream", 1), pformat: COMPUTES },
  json: { dump: prints("fp", 1) },
  csv: {
    "writer DictWriter": (machine, { args: [file = [], ...rest], named }) =>
      writeTo(machine, file, [...rest, ...named.values()].flat()) && known("rows", file),
  },
  rows: { "writerow writerows writeheader": (machine, { self, args }) => writeTo(machine, self, args.flat()) },
  sys: {
    "stdin stdout stderr": property(() => known("stream")),
    argv: property((machine) => argumentsAfter(machine, DATA)),
    "version version_info platform executable prefix base_prefix maxsize byteorder float_info": FACT,
    "getsizeof getdefaultencoding getrecursionlimit": COMPUTES,
    exit: PRINTS,
  },
  os: {
    environ: ENVIRONMENT,
    getenv: getsVariable,
    getcwd: (machine) => text(physical(machine, ".")),
    "getpid getuid cpu_count urandom": COMPUTES,
    "name linesep pathsep R_OK W_OK X_OK": FACT,
    sep: property(() => text("/")),
    chdir: onPath(changeFolder),
    listdir: onPath((machine, path = text(".")) => machine.memory.bag(entries(machine, path, { isBare: true }))),
    scandir: onPath((machine, path = text(".")) => machine.memory.bag(entriesIn(machine, path))),
    walk: onPath(walk, "topdown"),
    "stat lstat readlink access": onPath(list, "mode"),
    "remove unlink rmdir": onPath((machine, path) => remove(machine, path, false)),
    truncate: onPath((machine, path) => write(machine, path, "replace"), "length"),
    "mkdir makedirs": onPath(makeFolder, "mode exist_ok"),
    "rename replace": onTwo("move"),
    "system popen": inShell,
  },
  "os.environ": { get: getsVariable, keys: () => DATA, "items values copy": (machine) => environment(machine) },
  "os.path": {
    join: (machine, { args }) => joinPath(machine, args, joinAsText),
    dirname: onPath(rewrites(folderName)),
    basename: onPath(rewrites(baseName)),
    abspath: onPath(rewrites((path, machine) => absoluteName(machine, path))),
    realpath: onPath(rewrites((path, machine) => physical(machine, path))),
    expanduser: onPath(rewrites((path, machine) => withHome(machine, path))),
    "splitext split relpath normpath isabs commonpath commonprefix": COMPUTES,
    "exists lexists isfile isdir islink getsize getmtime getctime": onPath(list),
  },
  glob: {
    "glob iglob"(machine, use) {
      const { pathname = DATA } = parameters(machine, use, "pathname * recursive");
      return machine.memory.bag(matches(machine, pathname, { hidden: false }));
    },
  },
  shutil: {
    rmtree: onPath((machine, path) => remove(machine, path, true), "ignore_errors"),
    "copy copy2": onTwo("copy", true),
    copyfile: onTwo("copy"),
    copytree: onTwo("copy", false, "* dirs_exist_ok"),
    move: onTwo("move", true),
    "which disk_usage get_terminal_size": COMPUTES,
  },
  subprocess: {
    "run call check_call check_output": runs,
    Popen: (machine, use) => runs(machine, use) && machine.unknown("talks to a program that it starts"),
    "getoutput getstatusoutput": (machine, use) => inShell(machine, use) && DATA,
    "PIPE STDOUT DEVNULL CalledProcessError TimeoutExpired": FACT,
  },
  "urllib.request": {
    urlopen(machine, use) {
      const { url, data } = parameters(machine, use, "url data timeout");
      return request(machine, url, { body: data?.every(isNone) ? undefined : data }) && known("stream");
    },
  },
  "xml.etree.ElementTree": { parse: onPath((machine, path) => read(machine, path)) },
  "importlib.metadata": { "version PackageNotFoundError": COMPUTES },
  pathlib: { Path: pure((machine, { args }) => joinPath(machine, args, joinAsPath, true)) },
  // For a dotted name it would import the package.
  "importlib.util": {
    find_spec: onPath((machine, name) =>
      textsOf(name)?.every((one) => /^\w+$/.test(one)) ? DATA : machine.unknown("looks for a module inside a package"),
    ),
  },
  "pathlib.Path": {
    cwd: (machine) => text(physical(machine, "."), true),
    home: (machine) => rewrites((path) => withHome(machine, path), true)(machine, text("~")),
  },
  Path: {
    "read_text read_bytes": ofSelf(read, "encoding errors newline"),
    "write_text write_bytes": ofSelf(
      (machine, self, { data }) => write(machine, self, "replace", data),
      "data encoding errors newline",
    ),
    open: ofSelf((machine, self, { mode }) => openFile(machine, self, mode), "mode buffering encoding errors newline"),
    "exists is_file is_dir is_symlink stat lstat": ofSelf(list),
    "unlink rmdir": ofSelf((machine, self) => remove(machine, self, false), "missing_ok"),
    mkdir: ofSelf(makeFolder, "mode parents exist_ok"),
    touch: ofSelf((machine, self) => write(machine, self, "create"), "mode exist_ok"),
    "rename replace": ofSelf((machine, self, { target }) => transfer(machine, "move", self, target), "target"),
    iterdir: ofSelf((machine, self) => machine.memory.bag(entries(machine, self, { isPath: true }))),
    glob: (machine, use) => machine.memory.bag(pathMatches("")(machine, use)),
    rglob: (machine, use) => machine.memory.bag(pathMatches("**/")(machine, use)),
    joinpath: (machine, { self, args }) => joinPath(machine, [self, ...args], joinAsPath, true),
    resolve: ofSelf(
      rewrites((path, machine) => physical(machine, path), true),
      "strict",
    ),
    absolute: ofSelf(rewrites((path, machine) => joinAsPath(physical(machine, "."), path), true)),
    expanduser: ofSelf(rewrites((path, machine) => withHome(machine, path), true)),
    with_name: ofSelf(
      (machine, self, { name = DATA }) => joinPath(machine, [parentOf(machine, self), name], joinAsPath, true),
      "name",
    ),
    with_suffix: ofSelf(
      (machine, self, { suffix = DATA }) =>
        fold(machine, [self, suffix], (path = "", ending = "") =>
          /\.$|(?:^|\/)\.\./.test(path)
            ? DATA
            : text(path.slice(0, path.length - posix.extname(path).length) + ending, true),
        ),
      "suffix",
    ),
    "relative_to is_relative_to is_absolute": COMPUTES,
    parent: property(parentOf),
    parents: property((machine, self) => {
      let folder = self;
      return machine.memory.list(Array.from({ length: MAX_PARENTS }, () => (folder = parentOf(machine, folder))));
    }),
    name: property(rewrites(lastPart)),
  },
};
