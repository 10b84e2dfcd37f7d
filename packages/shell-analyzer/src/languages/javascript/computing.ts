/** The part of JavaScript's library that touches nothing outside the program. */
import {
  add,
  allOf,
  appends,
  chooses,
  chosenBy,
  COMPUTES,
  CONVERTS,
  COUNTS,
  entriesOf,
  FACT,
  firstArgument,
  forEach,
  heldBy,
  joinText,
  keysOf,
  listOf,
  PRINTS,
  pure,
  rearranges,
  slice,
  type Table,
  template,
  TESTS,
  TRANSFORMS,
  valuesOf,
} from "../library.ts";
import type { Handler, Machine, Use } from "../machine.ts";
import {
  DATA,
  isNone,
  join,
  known,
  madeFrom,
  mapAtoms,
  NONE,
  NUMBER,
  positional,
  PRIMITIVE,
  text,
  type Value,
} from "../values.ts";
import { noteStore } from "./prototypes.ts";

const SETTLES = known("globalThis.Promise.resolve");

/** Calls a function once the program has gone on, with these arguments and any data after them. */
export const callLater = (machine: Machine, callback: Value, ...args: readonly Value[]): Value =>
  callback.every(isNone)
    ? []
    : machine.later(callback.map(({ key }) => key).join(), () =>
        machine.call(callback, { ...positional(...args, DATA), isOpen: true }),
      );

/** The second argument is a position, or for a `Map` a key. */
const eachOf = (machine: Machine, { self, args: [callback = DATA] }: Use) =>
  forEach(
    machine,
    () => machine.elements(self),
    callback,
    self.every((atom) => atom.kind === "container" || (atom.kind === "data" && atom.type !== "any")) ? NUMBER : DATA,
    self,
  );

/** What a list gives where its lists are spread one level. */
const flattened = (machine: Machine, value: Value) =>
  mapAtoms(value, (atom) => (atom.kind === "container" && atom.shape === "list" ? heldBy(machine, [atom]) : [atom]));

function sorts(machine: Machine, { self, args: [compare] }: Use): Value {
  const elements = machine.elements(self);
  machine.show(
    compare ? forEach(machine, () => elements, compare, elements) : elements.filter(({ kind }) => kind !== "container"),
  );
  return elements;
}

const reduces: Handler = (machine, { self, args: [callback = DATA, first] }) => {
  const total = machine.memory.cell(first ?? machine.elements(self));
  machine.repeat(() =>
    machine.memory.set(total, machine.call(callback, positional(total.value, machine.elements(self), NUMBER, self))),
  );
  return total.value;
};

const plus: Handler = (machine, use) => {
  const [left = [], right = []] = use.args;
  // With text on one side, a number on the other is spelt out.
  const isText = [left, right].some((side) => side.every(({ kind }) => kind === "text"));
  return isText ? template(machine, use) : add(machine, use);
};

/** A replacer is called at once. */
const replaces: Handler = (machine, { self, args: [pattern = [], replacement = []] }) => {
  const functions = replacement.filter(({ kind }) => kind === "function");
  let made: Value = [];
  if (functions.length > 0)
    machine.repeat(() => (made = machine.call(functions, { ...positional(machine.plain(self)), isOpen: true })));
  return machine.show([...self, ...pattern, ...replacement.filter((atom) => !functions.includes(atom)), ...made]);
};

/** Its second argument is a function whose results are kept, so data will not do. */
const withCallback =
  (first: (machine: Machine, value: Value) => Value): Handler =>
  (machine, { args: [value = [], callback] }) => {
    const given = first(machine, value);
    return callback && !callback.every(isNone)
      ? machine.plain([...given, ...forEach(machine, () => given, callback, DATA, DATA)])
      : given;
  };

const ofObject =
  (take: typeof keysOf): Handler =>
  (machine, { args: [object = []] }) =>
    take(machine, object);

export const COMPUTING: Table = {
  "": {
    "+": plus,
    "??": chooses((_, { args: [left = [], right = []] }) =>
      join(
        left.filter((atom) => !isNone(atom)),
        right,
      ),
    ),
    // It gives an object, whatever the function returns.
    new: chooses((_, { args: [made = []] }) =>
      mapAtoms(made, (atom) => (/^(?:text|constant|names)$/.test(atom.kind) ? DATA : [atom])),
    ),
    count: COUNTS,
    compare: TESTS,
    template,
    "assert assert/strict": PRINTS,
    throw: (machine, use) => machine.print(machine.plain(allOf(use))),
  },
  globalThis: {
    "String encodeURIComponent decodeURIComponent encodeURI decodeURI atob btoa isNaN isFinite BigInt": COMPUTES,
    "Number parseInt parseFloat": COUNTS,
    Boolean: TESTS,
    // It checks the syntax. What it gives is outside the subset.
    Function: (machine, use) => machine.show(allOf(use)) && known("compiled code"),
    "Date RegExp URL URLSearchParams TextEncoder TextDecoder Uint8Array structuredClone": CONVERTS,
    "Array Map Set Error TypeError RangeError SyntaxError": TRANSFORMS,
    "NaN Infinity": FACT,
    "setTimeout setInterval": (machine, { args: [callback = DATA, , ...rest] }) =>
      callLater(machine, callback, ...rest) && NUMBER,
    "setImmediate queueMicrotask": (machine, { args: [callback = DATA, ...rest] }) =>
      callLater(machine, callback, join(...rest, NONE), ...rest.slice(1)) && NUMBER,
    "clearTimeout clearInterval": TESTS,
    Promise: (machine, { args: [start = DATA] }) => machine.call(start, positional(SETTLES, SETTLES)) && DATA,
  },
  "globalThis.Promise": { "resolve all allSettled race": TRANSFORMS },
  "globalThis.JSON": {
    parse: pure(withCallback((machine, source) => madeFrom(machine.show(source), "any"))),
    stringify: CONVERTS,
  },
  "globalThis.Object": {
    "keys getOwnPropertyNames": (machine, { args: [object = []] }) =>
      mapAtoms(object, (atom) => (atom.kind === "foreign" || atom.kind === "known" ? DATA : keysOf(machine, [atom]))),
    values: ofObject(valuesOf),
    entries: ofObject(entriesOf),
    hasOwn: TESTS,
    freeze: firstArgument,
    "fromEntries assign"(machine, use) {
      noteStore(machine);
      return machine.plain(allOf(use));
    },
    groupBy: withCallback((machine, list) => machine.plain(list)),
  },
  "globalThis.Array": { isArray: TESTS, from: withCallback((machine, list) => machine.plain(list)), of: TRANSFORMS },
  "globalThis.Number": {
    "isInteger isFinite isNaN isSafeInteger parseFloat parseInt": COUNTS,
    "MAX_SAFE_INTEGER MIN_SAFE_INTEGER MAX_VALUE EPSILON": FACT,
  },
  "globalThis.String": { "fromCharCode fromCodePoint": COMPUTES },
  "globalThis.Math": {
    "abs ceil floor round trunc sign min max pow sqrt cbrt exp log log2 log10 sin cos tan atan atan2 hypot random":
      COUNTS,
    "PI E": FACT,
  },
  "globalThis.Date": { "now parse UTC": COUNTS },
  "globalThis.Intl": { "DateTimeFormat NumberFormat RelativeTimeFormat Collator Segmenter": CONVERTS },
  "globalThis.Buffer buffer.Buffer": { "from concat alloc": CONVERTS, "byteLength compare isBuffer": COMPUTES },
  "globalThis.performance perf_hooks.performance": { now: COUNTS },
  "globalThis.console": { "log error warn info debug dir table assert time timeEnd group groupEnd": PRINTS },
  "globalThis.crypto crypto": {
    "randomUUID randomInt getRandomValues": COMPUTES,
    "randomBytes createHash createHmac hash": CONVERTS,
  },
  util: { "inspect format isDeepStrictEqual": COMPUTES },
  querystring: { "parse stringify": CONVERTS },
  zlib: { "gzipSync gunzipSync deflateSync inflateSync brotliCompressSync": CONVERTS },
  "assert assert/strict": { "ok equal notEqual strictEqual notStrictEqual deepEqual deepStrictEqual match": PRINTS },
  any: {
    // oxlint-disable-next-line unicorn/no-thenable -- a table of names, which nothing awaits
    then: (machine, { self, args: [done = NONE, failed = NONE] }) =>
      join(callLater(machine, done, self), callLater(machine, failed, DATA), DATA),
    "catch finally": (machine, { self, args: [callback = NONE] }) => join(self, callLater(machine, callback, DATA)),
  },
  data: {
    [`trim trimStart trimEnd toLowerCase toUpperCase padStart padEnd repeat startsWith endsWith includes substring substr charAt
      normalize toString toFixed toPrecision toExponential toLocaleString toISOString toJSON toDateString toTimeString
      toUTCString toLocaleDateString toLocaleTimeString test has hasOwnProperty equals format compare decode isFile
      isDirectory isSymbolicLink`]: COMPUTES,
    [`indexOf lastIndexOf search charCodeAt codePointAt localeCompare getTime getFullYear getMonth getDate getDay getHours
      getMinutes getSeconds getTimezoneOffset getUTCFullYear getUTCMonth getUTCDate getUTCDay getUTCHours setDate setMonth
      setHours setFullYear setUTCDate readUInt8 readUInt16BE readUInt16LE readUInt32BE readUInt32LE`]: COUNTS,
    "split match matchAll exec update digest encode subarray resolvedOptions formatToParts segment getAll json text":
      CONVERTS,
    "get set add delete clear append keys values entries next flat fill": TRANSFORMS,
    "replace replaceAll": replaces,
    join: (machine, { self, args: [separator = text(",")] }) => joinText(machine, self, separator),
    slice: (machine, { self, args }) => slice(machine, self, args),
    at: (machine, { self }) => join(machine.elements(self), NONE),
    concat: (machine, use) =>
      mapAtoms(use.self, (atom) =>
        atom.kind === "container"
          ? machine.memory.bag(flattened(machine, [atom, ...use.args.flat()]))
          : machine.plain([atom, ...use.args.flat()]),
      ),
    push: appends,
    unshift: (machine, use) => rearranges(0)(machine, use) && NUMBER,
    "pop shift": rearranges(),
    splice: (machine, use) => listOf(machine, rearranges(2)(machine, use)),
    reverse: (machine, use) => rearranges()(machine, use) && use.self,
    sort: (machine, use) => sorts(machine, use) && rearranges()(machine, use) && use.self,
    "toSorted toReversed": (machine, use) => listOf(machine, sorts(machine, use)),
    "forEach some every": (machine, use) => eachOf(machine, use) && PRIMITIVE,
    "findIndex findLastIndex": (machine, use) => eachOf(machine, use) && NUMBER,
    map: (machine, use) => listOf(machine, eachOf(machine, use)),
    flatMap: (machine, use) => listOf(machine, flattened(machine, eachOf(machine, use))),
    filter: (machine, use) =>
      eachOf(machine, use) && listOf(machine, chosenBy(machine.elements(use.self), use.args[0] ?? [])),
    "find findLast": (machine, use) => eachOf(machine, use) && join(machine.elements(use.self), NONE),
    "reduce reduceRight": reduces,
  },
};
