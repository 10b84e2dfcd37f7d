/** What the libraries of both languages do with paths, files and other programs. */
import { posix } from "node:path";
import type { Selection, WriteMode } from "../model/effect.ts";
import type { Machine } from "./machine.ts";
import type { Place, WriteOperation } from "./operations.ts";
import {
  type Atom,
  combinations,
  DATA,
  data,
  isNone,
  itemsOf,
  join,
  mapAtoms,
  MAX_TEXT,
  names,
  NONE,
  onlyText,
  PRIMITIVE,
  text,
  textsOf,
  type Value,
} from "./values.ts";

const INPUT = /^\/dev\/(?:stdin|fd\/0)$/;
const BELOW: Selection = { opensLinks: true };

/** A path as the kernel would be given it, from the working directory of the moment. */
const absolute = ({ cwd }: Machine, path: string): string => (path.startsWith("/") ? path : `${cwd}/${path}`);
/** The same without symlinks. */
export const physical = (machine: Machine, path: string): string =>
  machine.around.disk.physical(machine.around.disk.resolve("/", absolute(machine, path)));
const isSamePlace = (machine: Machine, a: string, b: string) =>
  !`${a}/${b}`.split("/").includes("..") && posix.resolve(machine.cwd, a) === posix.resolve(machine.cwd, b);

function placeOf(machine: Machine, atom: Atom): Place | undefined {
  if (atom.kind === "text") return { path: absolute(machine, atom.text) };
  if (atom.kind !== "names") return undefined;
  const { root, selection, isBare } = atom;
  const isWhole = !isBare || (selection.maxDepth === 1 && isSamePlace(machine, root, "."));
  return isWhole ? { path: absolute(machine, root), selection } : undefined;
}

/** The places that a value may name. One that cannot be worked out is outside the subset. */
function placesOf(machine: Machine, value: Value | undefined, verb: string): Place[] {
  // With no path at all the call fails, and so does one with an empty path.
  const atoms = value?.some((atom) => !isNone(atom)) ? value.filter((atom) => !isNone(atom)) : DATA;
  return atoms.flatMap((atom) => {
    const place = placeOf(machine, atom);
    if (place) return atom.kind === "text" && atom.text === "" ? [] : [place];
    const note = `${verb} a path that is computed`;
    if (verb === "removes") machine.record({ kind: "danger", note });
    machine.unknown(note, [atom]);
    return [];
  });
}

/** Marks that tell files apart. One of many files is only known to be the same if the same variable names it. */
const marks = new WeakMap<Value, string>();

function markOf(machine: Machine, file: Value): string {
  const path = onlyText(file);
  if (path !== undefined) return posix.resolve(machine.cwd, path);
  marks.set(file, marks.get(file) ?? `#${machine.memory.now++}`);
  return marks.get(file) ?? "";
}

/** The writes that have emptied each file and not yet been given its old text, by their machine. */
const emptied = new WeakMap<Machine, Map<string, readonly WriteOperation[]>>();

export function list(machine: Machine, path: Value | undefined): Value {
  for (const place of placesOf(machine, path, "lists")) machine.record({ kind: "list", place });
  return DATA;
}

/** The text of a file that is open. */
export function contents(machine: Machine, file: Value): Value {
  const mark = markOf(machine, file);
  const opened = emptied.get(machine)?.get(mark);
  for (const write of opened ?? []) write.emptiesInput = true;
  return opened ? DATA : data("any", [mark]);
}

export function read(machine: Machine, file: Value | undefined): Value {
  const isInput = (atom: Atom) => (atom.kind === "constant" ? atom.value === 0 : INPUT.test(onlyText([atom]) ?? ""));
  if (file?.every(isInput)) return DATA;
  for (const place of placesOf(machine, file, "reads")) machine.record({ kind: "read", place });
  return contents(machine, file ?? []);
}

export function open(machine: Machine, file: Value = DATA, mode: WriteMode): void {
  const writes = placesOf(machine, file, "writes").map((place): WriteOperation => ({ kind: "write", place, mode }));
  for (const write of writes) machine.record(write);
  if (mode === "replace") emptied.set(machine, (emptied.get(machine) ?? new Map()).set(markOf(machine, file), writes));
}

/** Writes to a file that is open. Putting back what was made of its own text is an edit. */
export function put(machine: Machine, file: Value, value: Value): Value {
  const mark = markOf(machine, file);
  const isOwnText = machine.print(value).some((atom) => atom.kind === "data" && atom.sources.includes(mark));
  const files = emptied.get(machine);
  for (const write of files?.get(mark) ?? []) if (isOwnText && !write.emptiesInput) write.mode = "edit";
  if (isOwnText) files?.delete(mark);
  return PRIMITIVE;
}

/** After this, reading the file gives its new text. */
export function close(machine: Machine, file: Value): Value {
  const mark = markOf(machine, file);
  if (emptied.get(machine)?.has(mark)) emptied.get(machine)?.set(mark, []);
  return NONE;
}

export function write(machine: Machine, file: Value = DATA, mode: WriteMode, value: Value = []): Value {
  open(machine, file, mode);
  put(machine, file, value);
  return close(machine, file);
}

export function remove(machine: Machine, path: Value | undefined, isTree: boolean): Value {
  for (const place of placesOf(machine, path, "removes")) machine.record({ kind: "delete", place, isTree });
  return NONE;
}

export function makeFolder(machine: Machine, path: Value | undefined): Value {
  for (const place of placesOf(machine, path, "creates")) machine.record({ kind: "folder", place });
  return NONE;
}

/** Makes a folder with a new name, as `mktemp -d` does, and gives a name that stands for it. */
export function makeFreshFolder(machine: Machine, prefix: Value): Value {
  const begins = onlyText(prefix);
  const path = `${begins}${String(machine.operations.length).padStart(6, "X")}`;
  if (begins === undefined || machine.around.disk.kind(physical(machine, path)))
    return machine.unknown("creates a path that is computed", prefix);
  return makeFolder(machine, text(path)) && text(path);
}

/** The folder that the first of these variables names, or else the usual one. */
export function tempFolder({ around }: Machine, variables: readonly string[]): Value {
  const name = variables.find((one) => around.isSet(one));
  const folder = name === undefined ? "/tmp" : around.variable(name);
  return folder?.startsWith("/") ? text(posix.resolve(folder)) : PRIMITIVE;
}

/** With `entersFolder`, a target that is a folder receives the file, as with `cp` and `mv`. */
export function transfer(
  machine: Machine,
  kind: "copy" | "move",
  source: Value | undefined,
  target: Value | undefined,
  entersFolder = false,
): Value {
  const targets = placesOf(machine, target, "writes");
  for (const from of placesOf(machine, source, kind === "copy" ? "reads" : "moves")) {
    for (const to of targets) {
      const isMade = machine.operations.some(
        (one) =>
          one.kind === "folder" && `${posix.normalize(one.place.path)}/`.startsWith(posix.normalize(`${to.path}/`)),
      );
      const isFolder = isMade || machine.around.disk.kind(posix.resolve(to.path)) === "directory";
      machine.spend(machine.operations.length >> 4);
      machine.record({ kind, from, to, into: entersFolder && isFolder });
    }
  }
  return DATA;
}

export function changeFolder(machine: Machine, folder: Value | undefined): Value {
  const path = onlyText(folder);
  // A path that was worked out for one folder must not be used in another.
  const hasNames = machine.operations.some((one) => one.kind === "list");
  if (path === undefined || !machine.memory.isCertain || machine.hasPending || hasNames)
    machine.unknown("changes its folder in a way that cannot be followed");
  if (path !== undefined) machine.cwd = absolute(machine, path);
  return NONE;
}

function listed(
  machine: Machine,
  root: string,
  selection: Selection,
  how: { isBare?: boolean; isPath?: boolean },
): Value {
  const { opensLinks: _opens, ...looked } = selection;
  const isFlat = selection.maxDepth === 1;
  machine.record({ kind: "list", place: { path: absolute(machine, root), ...(!isFlat && { selection: looked }) } });
  return names({ root, selection, ...how });
}

/** Any entry of a folder, or with `isDeep` any file below it. */
export function entries(
  machine: Machine,
  folder: Value,
  how: { isBare?: boolean; isPath?: boolean; isDeep?: boolean },
): Value {
  return mapAtoms(folder, (atom) => {
    if (atom.kind === "text")
      return listed(machine, atom.text || ".", how.isDeep ? BELOW : { ...BELOW, maxDepth: 1 }, how);
    // A walk that the code makes by itself goes through links.
    if (atom.kind === "names" && !atom.isBare) return listed(machine, atom.root, { ...BELOW, follow: true }, how);
    return isNone(atom) && folder.length > 1 ? entries(machine, text("."), how) : list(machine, [atom]);
  });
}

/** Any file that a pattern matches. The selection may be wider than the pattern. */
export function matches(machine: Machine, patterns: Value, how: { isPath?: boolean; hidden: boolean }): Value {
  return mapAtoms(patterns, (atom) => {
    if (atom.kind !== "text") return list(machine, DATA);
    const parts = atom.text.split("/");
    const first = parts.findIndex((part) => /[*?[{(]/.test(part));
    if (first < 0) return list(machine, [atom]) && text(atom.text, how.isPath);
    const rest = parts.slice(first);
    if (/\.\.|[{(\\]/.test(rest.join("/"))) return list(machine, DATA);
    const last = rest.at(-1) ?? "";
    const selection: Selection = {
      ...BELOW,
      ...(/^[\w.*?@ -]+$/.test(last) && !/^\*+$|^\.$/.test(last) && { include: [last] }),
      ...(!rest.includes("**") && { maxDepth: rest.length }),
      ...(rest.length > 1 && { follow: true }),
      ...(!how.hidden && !rest.some((part) => part.startsWith(".")) && { hidden: false }),
    };
    return listed(machine, first === 0 ? "." : parts.slice(0, first).join("/") || "/", selection, how);
  });
}

function joinTwo(
  machine: Machine,
  base: Atom,
  part: Atom,
  both: (a: string, b: string) => string,
  isPath: boolean,
): Value {
  if (base.kind === "text" && part.kind === "text")
    return base.text.length + part.text.length > MAX_TEXT ? DATA : text(both(base.text, part.text), isPath);
  if (part.kind === "names" && part.isBare) {
    const isFolder = base.kind === "text" && part.selection.maxDepth === 1;
    const isBelow = base.kind === "names" && !base.isBare && part.selection.maxDepth === undefined;
    const root = isFolder ? base.text : isBelow ? base.root : undefined;
    const follow = base.kind === "names" && base.selection.follow ? { follow: true } : {};
    if (root !== undefined && (root === part.root || isSamePlace(machine, root, part.root)))
      return names({ root, selection: { ...part.selection, ...follow }, isPath });
    // The name is from another folder, or from another level of a walk: it may be any entry of this one.
    if (base.kind === "text" && isSamePlace(machine, base.text, part.root))
      return names({ ...part, isBare: false, isPath });
    if (base.kind === "names" && !base.isBare && base.root === part.root)
      return names({ root: base.root, selection: { ...BELOW, follow: true, include: part.selection.include }, isPath });
  }
  return machine.show([base, part]);
}

/** Joins the parts of a path. `both` is how the language joins two. */
export function joinPath(
  machine: Machine,
  parts: readonly Value[],
  both: (a: string, b: string) => string,
  isPath = false,
): Value {
  const [first = text("."), ...rest] = parts.map((part) =>
    part.length > 1 ? part.filter((atom) => !isNone(atom)) : part,
  );
  const start = mapAtoms(first, (atom) => {
    if (atom.kind === "names") return names({ ...atom, isPath });
    return atom.kind === "text" ? text(both("", atom.text), isPath) : machine.show([atom]);
  });
  return rest.reduce((bases, part) => {
    machine.spend(bases.length * part.length);
    return join(bases.flatMap((base) => part.flatMap((atom) => joinTwo(machine, base, atom, both, isPath))));
  }, start);
}

export interface Launch {
  readonly cwd?: Value | undefined;
  /** It is given input of the code's own. */
  readonly input?: Value | undefined;
}

/** Starts shell text, or with `words` a program. Gives what it prints. */
export function start(
  machine: Machine,
  command: { shell: Value } | { words: readonly Value[] },
  { cwd, input }: Launch = {},
): Value {
  const lists = "words" in command ? command.words.map(textsOf) : [];
  const commands =
    "shell" in command
      ? textsOf(command.shell)
      : lists.every((one) => one !== undefined)
        ? combinations(lists)
        : undefined;
  const folders = cwd && !cwd.every(isNone) ? textsOf(cwd) : ["."];
  if (input) machine.print(input);
  if (!commands || !folders) {
    machine.record({ kind: "danger", note: "runs a command that is computed" });
    return machine.unknown(
      "runs a command that is computed",
      ...("shell" in command ? [command.shell] : command.words),
    );
  }
  const how = { isFed: input !== undefined, repeats: machine.repeats > 0 };
  for (const one of commands)
    for (const folder of folders)
      machine.record({ kind: "command", command: one, cwd: absolute(machine, folder), ...how });
  return DATA;
}

/** Starts a program with each list of words that a value may be. */
export function startList(machine: Machine, before: readonly Value[], lists: Value, launch: Launch): Value {
  for (const atom of lists)
    start(machine, { words: [...before, ...(itemsOf(atom) ?? [machine.show([atom])])] }, launch);
  return DATA;
}

/** What a request sends besides its address. */
export interface Sent {
  readonly method?: Value | undefined;
  readonly headers?: Value | undefined;
  readonly body?: Value | undefined;
}

/** The lines of an object of headers, if they are all spelt out. */
function headerLines(headers: Value): Value[] | undefined {
  const [record] = headers;
  if (headers.length > 1 || record?.kind !== "container" || record.others.value.length > 0) return undefined;
  const lines = [...record.fields].map(([name, { value }]) =>
    /^[\w-]+$/.test(name) ? textsOf(value)?.flatMap((one) => text(`${name}: ${one}`)) : undefined,
  );
  return lines.every((line) => line !== undefined) ? lines : undefined;
}

/** Asks an address, as `curl` does. A request that is not wholly spelt out is outside the subset. */
export function request(machine: Machine, address: Value = DATA, { method, headers, body }: Sent = {}): Value {
  const isPlain = textsOf(address)?.every((one) => /^https?:\/\/[\w.-]+(?::\d+)?(?:[/?][^\s{}[\]]*)?$/.test(one));
  const lines = headers ? headerLines(headers) : [];
  const isSpelt = lines && [method, body].every((value) => !value || textsOf(value));
  if (!isPlain || !isSpelt)
    machine.unknown("makes a request that cannot be followed", address, method ?? [], headers ?? [], body ?? []);
  const option = (name: string, value: Value | undefined) => (value ? [text(name), value] : []);
  const options = isSpelt
    ? [...option("-X", method), ...lines.flatMap((line) => option("-H", line)), ...option("--data-raw", body)]
    : option("-d", text(""));
  if (isPlain) start(machine, { words: [text("curl"), text("-L"), ...options, address] });
  return DATA;
}
