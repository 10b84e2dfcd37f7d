/** The part of Python's library that touches nothing outside the program. */
import { joinPath } from "../files.ts";
import {
  add,
  allOf,
  appends,
  COMPUTES,
  CONVERTS,
  entriesOf,
  FACT,
  fold,
  forEach,
  isEnvironment,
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
  viewOf,
} from "../library.ts";
import type { Handler, Machine } from "../machine.ts";
import {
  constant,
  DATA,
  isNone,
  join,
  known,
  mapAtoms,
  NONE,
  NUMBER,
  onlyText,
  PRIMITIVE,
  text,
  textsOf,
  type Value,
} from "../values.ts";
import { joinAsPath } from "./paths.ts";

const MAX_RANGE = 10;

const isContainer = (value: Value) => value.some(({ kind }) => kind === "container");

/** The environment gives only its names when it is iterated. */
const elementsOf = (machine: Machine, value: Value = []) =>
  mapAtoms(value, (atom) => (isEnvironment(atom) ? DATA : machine.elements([atom])));

/** For what iterates only when it is itself iterated. */
const lazyElements = (machine: Machine, value: Value = []) =>
  mapAtoms(value, (atom) => (atom.kind === "function" ? machine.plain([atom]) : elementsOf(machine, [atom])));

/** The elements of its argument, after any `key` has seen them. */
const ordered = (machine: Machine, elements: Value, key: Value | undefined) => {
  if (key && !key.every(isNone)) machine.show(forEach(machine, () => elements, key));
  return elements;
};

const plus: Handler = (machine, use) => {
  const [left = [], right = []] = use.args;
  if (!isContainer(left) && !isContainer(right)) return add(machine, use);
  const [first, second] = [machine.items(left), machine.items(right)];
  return first && second
    ? machine.memory.list([...first, ...second])
    : machine.memory.bag(machine.elements([...left, ...right]));
};

const addsTo: Handler = (machine, use) => {
  const [left = [], right = []] = use.args;
  const lists = left.filter(({ kind }) => kind === "container" || kind === "data");
  const texts = left.filter((atom) => !lists.includes(atom));
  if (lists.length > 0) machine.store(lists, 0, machine.elements(right));
  const isData = lists.some(({ kind }) => kind === "data");
  return join(
    lists,
    isData ? machine.show(right) : [],
    texts.length > 0 ? add(machine, { ...use, args: [texts, right] }) : [],
  );
};

/** A function that is called as it is iterated. */
const lazily = (machine: Machine, callback: Value, elements: readonly Value[]) =>
  machine.later(callback, () =>
    machine.call(callback, { args: elements.map((one) => join(one, machine.plain(one))), named: new Map() }),
  );

const format: Handler = (machine, use) => {
  // A field such as `{0.__class__}` reaches whatever attributes do.
  const isPlain = textsOf(use.self)?.every((pattern) => !/\{[^{}:!]*[.[]/.test(pattern));
  return isPlain
    ? machine.show(allOf(use))
    : machine.unknown("formats with attributes, or with a pattern that is computed", allOf(use));
};

/** With one argument it may be `Path.replace`, which moves a file. */
const replace: Handler = (machine, use) => {
  const mayMove = use.isOpen || use.named.has("target") || use.named.has("**") || use.args.length === 1;
  return mayMove ? machine.unknown("may move a file that is computed", allOf(use)) : machine.show(allOf(use));
};

const splitText: Handler = (machine, use) =>
  use.args.length + use.named.size === 0 && /^[ -~]+$/.test(onlyText(use.self) ?? "")
    ? fold(machine, [use.self], (whole = "") =>
        machine.memory.list((whole.match(/\S+/g) ?? []).map((word) => text(word))),
      )
    : machine.plain(allOf(use));

/** A short range is spelt out, since its numbers may go into the names of files. */
const range: Handler = (machine, use) => {
  const bounds = use.args.map(([one, ...others]) =>
    one?.kind === "constant" && others.length === 0 && typeof one.value === "number" ? one.value : NaN,
  );
  const [from = NaN, to = NaN] = bounds.length === 1 ? [0, ...bounds] : bounds;
  return bounds.length < 3 && to > from && to - from <= MAX_RANGE
    ? machine.memory.bag(Array.from({ length: to - from }, (_, at) => constant(from + at)).flat())
    : machine.show(allOf(use));
};

/** Like `TRANSFORMS`, but runs a generator at once. */
const CONSUMES = pure((machine, use) =>
  machine.plain(
    mapAtoms(allOf(use), (atom) => (atom.kind === "function" && atom.isGenerator ? machine.elements([atom]) : [atom])),
  ),
);

const TEXT_METHODS = `capitalize casefold center count decode encode endswith expandtabs find hex index isalnum isalpha isascii
  isdecimal isdigit isidentifier islower isnumeric isprintable isspace istitle isupper ljust lower lstrip partition
  removeprefix removesuffix rfind rindex rjust rpartition rsplit rstrip splitlines startswith strip swapcase title
  translate upper zfill`;

export const COMPUTING: Table = {
  "": {
    "+": plus,
    "+=": addsTo,
    "/": (machine, { args }) =>
      args.flat().some((atom) => "isPath" in atom && atom.isPath)
        ? joinPath(machine, args, joinAsPath, true)
        : machine.show(args.flat()),
    "%": COMPUTES,
    combine: TRANSFORMS,
    compare: TESTS,
    in: (machine, { args: [, within = []] }) =>
      elementsOf(
        machine,
        within.filter(({ kind }) => kind !== "container"),
      ) && PRIMITIVE,
    template,
    raise: PRINTS,
    slice: (machine, { args: [list = [], ...bounds] }) => slice(machine, list, bounds),
    del: (machine, use) => rearranges()(machine, { ...use, self: use.args[0] ?? [] }),
    // A class could open files if it were called.
    class: { asData: () => [], isOnlyShown: true },
  },
  class: { "__name__ __module__ __qualname__": FACT },
  builtins: {
    "abs ascii bin chr complex divmod float format hash hex id int oct ord pow repr round any all compile bytes bytearray":
      COMPUTES,
    range: pure(range),
    "len bool callable isinstance issubclass hasattr dir": TESTS,
    [`slice object Exception BaseException ArithmeticError AssertionError AttributeError EOFError FileExistsError
      FileNotFoundError ImportError IndexError IOError IsADirectoryError KeyboardInterrupt KeyError LookupError
      ModuleNotFoundError NameError NotADirectoryError NotImplementedError OSError OverflowError PermissionError
      RuntimeError StopIteration SyntaxError SystemExit TypeError UnicodeDecodeError UnicodeEncodeError UnicodeError
      ValueError ZeroDivisionError BrokenPipeError`]: TRANSFORMS,
    str: pure((machine, use) =>
      use.args.length === 1
        ? mapAtoms(allOf(use), (atom) =>
            atom.kind === "names"
              ? joinPath(machine, [[atom]], joinAsPath)
              : fold(machine, [[atom]], (one = "") => text(one)),
          )
        : machine.show(allOf(use)),
    ),
    type: (machine, { args, named }) =>
      args.length === 1 && named.size === 0 ? known("class") : machine.unknown("makes a class", ...args),
    "list tuple": pure((machine, { args: [from = []] }) => {
      const items = machine.items(from);
      return items ? machine.memory.list(items) : machine.memory.bag(elementsOf(machine, from));
    }),
    "set frozenset": pure((machine, { args: [from] }) => machine.memory.bag(elementsOf(machine, from))),
    sorted: pure((machine, { args: [from], named }) =>
      listOf(machine, ordered(machine, elementsOf(machine, from), named.get("key"))),
    ),
    "min max": pure((machine, { args, named }) =>
      join(
        ordered(machine, args.length === 1 ? elementsOf(machine, args[0]) : join(...args), named.get("key")),
        named.get("default") ?? [],
      ),
    ),
    next: pure((machine, { args: [from, fallback = []] }) => join(elementsOf(machine, from), fallback)),
    "dict sum": CONSUMES,
    // Outside the subset. They are listed since a variable of the same name may leave them in reach.
    [`eval exec globals locals vars setattr delattr breakpoint help memoryview super property classmethod staticmethod
      license credits copyright aiter anext`]: {},
    "iter reversed": pure((machine, { args: [from = [], ...rest] }) =>
      rest.length > 0 ? machine.plain([from, ...rest].flat()) : viewOf(machine, from, lazyElements(machine, from)),
    ),
    enumerate: pure((machine, { args: [from], named }) => {
      const source = from ?? named.get("iterable") ?? [];
      return viewOf(machine, source, machine.memory.list([NUMBER, lazyElements(machine, source)]));
    }),
    zip: pure((machine, { args, isOpen }) =>
      isOpen
        ? machine.plain(args.flat())
        : viewOf(machine, args.flat(), machine.memory.list(args.map((from) => lazyElements(machine, from)))),
    ),
    map: pure((machine, { args: [callback = [], ...lists] }) =>
      lazily(
        machine,
        callback,
        lists.map((from) => machine.plain(from)),
      ),
    ),
    filter: pure((machine, { args: [test = [], from = []] }) => {
      const elements = machine.plain(from);
      if (!test.every(isNone)) lazily(machine, test, [elements]);
      return elements;
    }),
  },
  "builtins.str": { [`${TEXT_METHODS} split join maketrans`]: COMPUTES },
  "builtins.bytes": { fromhex: COMPUTES },
  "builtins.int": { from_bytes: COMPUTES },
  "builtins.dict": { fromkeys: TRANSFORMS },
  text: { format, split: splitText },
  data: {
    [`${TEXT_METHODS} bit_length bit_count is_integer to_bytes isoformat strftime timestamp total_seconds weekday isoweekday
      isocalendar astimezone date time utcoffset digest hexdigest quantize group groups groupdict span start end ratio
      quick_ratio get_opcodes get_matching_blocks getvalue issubset issuperset isdisjoint geturl as_posix
      check_returncode`]: COMPUTES,
    [`split match search fullmatch findall finditer sub subn expand most_common elements total union intersection difference
      symmetric_difference find findtext iter itertext`]: TRANSFORMS,
    replace,
    join: (machine, { self, args: [list = []] }) => joinText(machine, list, self),
    keys: (machine, { self }) => keysOf(machine, self),
    values: (machine, { self }) => valuesOf(machine, self),
    items: (machine, { self }) => entriesOf(machine, self),
    get: (machine, { self, args: [key = DATA, fallback = NONE], named }) =>
      join(machine.index(self, key), fallback, ...named.values()),
    // `Path.copy` takes a target.
    copy: (machine, use) =>
      use.args.length + use.named.size > 0
        ? machine.unknown("may copy a file that is computed", allOf(use))
        : machine.plain(use.self),
    "append appendleft add": appends,
    extend: (machine, use) => appends(machine, { ...use, args: [elementsOf(machine, use.args[0])] }),
    "update subtract": (machine, use) =>
      appends(machine, { ...use, args: [machine.plain([...use.args, ...use.named.values()].flat())] }),
    "insert setdefault": (machine, use) => machine.plain(use.args[0] ?? []) && rearranges(1)(machine, use),
    pop: rearranges(1),
    "popleft remove discard clear reverse": rearranges(),
    popitem: TRANSFORMS,
    sort: (machine, use) => ordered(machine, rearranges()(machine, use), use.named.get("key")) && NONE,
  },
  json: { "loads load": CONVERTS, dumps: CONVERTS, JSONDecodeError: TRANSFORMS },
  "json.decoder": { JSONDecodeError: TRANSFORMS },
  tomllib: { "load loads TOMLDecodeError": TRANSFORMS },
  yaml: { "safe_load safe_load_all safe_dump YAMLError": TRANSFORMS, __version__: FACT },
  ast: {
    "parse dump literal_eval walk unparse get_docstring": TRANSFORMS,
    "FunctionDef AsyncFunctionDef ClassDef Import ImportFrom Call Name Assign": FACT,
  },
  "xml.etree.ElementTree": { "fromstring tostring ParseError": TRANSFORMS },
  csv: { "reader DictReader": TRANSFORMS },
  re: {
    "compile match search fullmatch findall finditer sub subn split escape error": TRANSFORMS,
    "A I M S X ASCII IGNORECASE MULTILINE DOTALL VERBOSE": FACT,
  },
  string: {
    "ascii_letters ascii_lowercase ascii_uppercase digits hexdigits printable punctuation whitespace": FACT,
    capwords: COMPUTES,
  },
  textwrap: { "dedent fill indent shorten wrap": CONVERTS },
  difflib: { "unified_diff ndiff context_diff get_close_matches SequenceMatcher": TRANSFORMS },
  fnmatch: { "fnmatch fnmatchcase translate": COMPUTES, filter: TRANSFORMS },
  shlex: { "quote split join": COMPUTES },
  html: { "escape unescape": COMPUTES },
  unicodedata: { "name lookup category normalize east_asian_width": COMPUTES },
  "urllib.parse": {
    "quote quote_plus unquote unquote_plus urlencode urljoin urlparse urlsplit urlunparse parse_qs parse_qsl": CONVERTS,
  },
  base64: {
    "b64encode b64decode urlsafe_b64encode urlsafe_b64decode b32encode b32decode b16encode b16decode": COMPUTES,
  },
  binascii: { "hexlify unhexlify crc32": COMPUTES },
  "zlib gzip": { "compress decompress crc32": COMPUTES },
  struct: { "pack unpack unpack_from calcsize": COMPUTES },
  hashlib: { "md5 sha1 sha224 sha256 sha384 sha512 sha3_256 blake2b blake2s": COMPUTES },
  hmac: { "new digest compare_digest": TRANSFORMS },
  bisect: { "bisect bisect_left bisect_right": COMPUTES },
  warnings: { "filterwarnings simplefilter": COMPUTES },
  socket: { gethostname: COMPUTES },
  site: { "getsitepackages getusersitepackages": COMPUTES },
  uuid: { "uuid4 uuid5 UUID": COMPUTES, "NAMESPACE_DNS NAMESPACE_URL": FACT },
  secrets: { "token_hex token_urlsafe token_bytes randbelow choice": TRANSFORMS },
  random: { "random randint randrange uniform gauss choice choices sample seed shuffle": TRANSFORMS },
  math: {
    [`sqrt floor ceil trunc log log2 log10 exp pow sin cos tan asin acos atan atan2 hypot radians degrees gcd lcm factorial comb
      perm isqrt fabs fsum prod isclose isnan isinf isfinite`]: COMPUTES,
    "pi e tau inf nan": FACT,
  },
  statistics: { "mean fmean median mode stdev pstdev variance quantiles": CONSUMES },
  decimal: { Decimal: COMPUTES, "ROUND_HALF_UP ROUND_HALF_EVEN ROUND_DOWN ROUND_UP": FACT },
  fractions: { Fraction: COMPUTES },
  ipaddress: { "ip_address ip_network": COMPUTES },
  time: { "time time_ns monotonic perf_counter sleep strftime strptime gmtime localtime mktime ctime": COMPUTES },
  datetime: { "datetime date time timedelta timezone": COMPUTES, UTC: FACT },
  "datetime.datetime datetime.date": {
    "now utcnow today fromtimestamp utcfromtimestamp fromisoformat strptime combine": COMPUTES,
  },
  "datetime.timezone": { utc: FACT },
  zoneinfo: { ZoneInfo: COMPUTES },
  calendar: { "isleap monthrange month timegm": COMPUTES },
  collections: { "Counter defaultdict OrderedDict deque": CONSUMES },
  itertools: {
    "chain islice groupby product permutations combinations zip_longest accumulate count repeat pairwise batched takewhile dropwhile":
      TRANSFORMS,
  },
  "itertools.chain": { from_iterable: TRANSFORMS },
  functools: { reduce: TRANSFORMS },
  operator: { "add mul": TRANSFORMS, itemgetter: (machine, use) => machine.show(allOf(use)) && known("combine") },
  heapq: { "nlargest nsmallest": TRANSFORMS },
  copy: { "copy deepcopy": TRANSFORMS },
  io: { "StringIO BytesIO": TRANSFORMS },
  typing: { "Any Dict List Optional Set Tuple Union Iterable Iterator Callable Sequence Mapping": FACT },
  __future__: { annotations: FACT },
  platform: { "python_version python_implementation system machine release platform": COMPUTES },
};
