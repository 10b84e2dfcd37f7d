import { memoise, OPTION_NOTATION, ROLES } from "@piexis/shared";
import { neverOption, UNKNOWN } from "../model/content.ts";
import { isManyNames, mayBeOption, type ShellWord, sliceWord } from "../model/word.ts";
import type { Behaviour, ParsedOption, Role } from "./spec.ts";

/** One option of a spec. */
interface Option {
  readonly name: string;
  readonly spellings: readonly string[];
  readonly takes: 0 | 1 | 2 | "attached";
  readonly role: Role;
  /** It makes the program do what we cannot follow. */
  readonly unfollowable: boolean;
}

export type OptionTable = ReadonlyMap<string, Option>;

export interface GivenOption extends ParsedOption {
  readonly values: readonly ShellWord[];
  /** `undefined` if the spec does not list it. */
  readonly option: Option | undefined;
  readonly word: ShellWord;
}

/** How one level of a program reads its words. */
export interface Grammar {
  /** Nearest level first. */
  readonly tables: readonly OptionTable[];
  readonly style: Behaviour["style"];
  readonly abbreviations: boolean;
  readonly stopsAtOperand: boolean;
}

export interface Parsed {
  readonly options: readonly GivenOption[];
  readonly operands: readonly ShellWord[];
  readonly dashes: number | undefined;
  /** Computed words that could be options. */
  readonly doubtful: readonly ShellWord[];
}

const NOTATION = new RegExp(`^${OPTION_NOTATION}$`);

/** Reads the notation of `Behaviour.options`. It throws on one that is not well formed. */
export const optionTable = (notation = ""): OptionTable => compile(notation);

const compile = memoise((notation) => {
  const table = new Map<string, Option>();
  for (const entry of notation.match(/\S+/g) ?? []) {
    const [, names, equals = "", required, attached, optional, bang] = NOTATION.exec(entry) ?? [];
    const role = ROLES.find((name) => name === (required ?? optional ?? "text"));
    if (!names || !role) throw new TypeError(`The option ${entry} is not well formed.`);
    const spellings = names.split("|");
    const takes = attached ? "attached" : equals === "==" ? 2 : equals === "=" ? 1 : 0;
    const option: Option = { name: spellings[0] ?? names, spellings, takes, role, unfollowable: bang === "!" };
    for (const spelling of spellings) table.set(spelling, option);
  }
  return table;
});

export function findOption(tables: readonly OptionTable[], spelling: string): Option | undefined {
  for (const table of tables) {
    const option = table.get(spelling);
    if (option) return option;
  }
  return undefined;
}

/** Splits words into options and operands. It gives no meaning to either. */
export function parseOptions(words: readonly ShellWord[], grammar: Grammar): Parsed {
  const options: GivenOption[] = [];
  const operands: ShellWord[] = [];
  const doubtful: ShellWord[] = [];
  const spilled: ShellWord[] = [];
  let dashes: number | undefined;
  let next = 0;

  for (let word = words[next++]; word; word = words[next++]) {
    if (word.literal && word.text === "--") {
      dashes = operands.length;
      break;
    }
    const found = word.prefix.startsWith("-") && word.text !== "-" ? readOptions(word, grammar) : undefined;
    if (!found) {
      if (mayBeOption(word) || (word.prefix.startsWith("-") && word.text !== "-")) doubtful.push(word);
      operands.push(word);
      if (grammar.stopsAtOperand) break;
      continue;
    }
    for (const given of found) {
      const takes = given.option?.takes ?? 0;
      const wanted = takes === "attached" ? 0 : Math.max(takes - given.values.length, 0);
      const values = wanted > 0 ? [...given.values, ...words.slice(next, next + wanted)] : given.values;
      next += wanted;
      options.push(wanted > 0 ? { ...given, values } : given);
      for (const value of values) {
        if (value.splits && !neverOption(value.content ?? UNKNOWN)) doubtful.push(value);
        if (isManyNames(value)) spilled.push(value);
      }
    }
  }
  for (const word of words.slice(next)) operands.push(word);
  // A list of names fills the place where it stands, such as the pattern of `grep`, and the places after it too.
  const [only] = operands;
  if (!grammar.stopsAtOperand && only && operands.length === 1 && isManyNames(only)) operands.push(only);
  for (const word of spilled) (grammar.stopsAtOperand ? doubtful : operands).push(word);
  return { options, operands, dashes, doubtful };
}

/** The options in one word that starts with a dash. `undefined` if the part that names them is computed. */
function readOptions(word: ShellWord, grammar: Grammar): GivenOption[] | undefined {
  const { tables, style } = grammar;
  const number = word.literal ? /^-\d+$/.test(word.text) : word.prefix === "-" && word.content?.kind === "token";
  const counted = number && !findOption(tables, word.text) ? findOption(tables, "-#") : undefined;
  if (counted) return [{ name: counted.name, option: counted, values: [sliceWord(word, 1)], word }];

  const equals = word.prefix.indexOf("=");
  const name = equals < 0 ? word.prefix : word.prefix.slice(0, equals);
  const whole = equals >= 0 || word.literal;
  const long = name.startsWith("--") || style === "single-dash";
  const option = whole && (long || name.length > 2) ? findLong(name, grammar) : undefined;
  if (option || (long && whole && !takesAttached(name, grammar))) {
    return [{ name: option?.name ?? name, option, values: equals < 0 ? [] : [sliceWord(word, equals + 1)], word }];
  }
  return name.startsWith("--") ? undefined : readCluster(word, tables);
}

/** Even with single-dash names, some programs take `-Ipath`. */
function takesAttached(name: string, { tables }: Grammar): boolean {
  return /^-[A-Z]./.test(name) && Boolean(findOption(tables, name.slice(0, 2))?.takes);
}

function findLong(name: string, { tables, style, abbreviations }: Grammar): Option | undefined {
  const other = name.startsWith("--") ? name.slice(1) : `-${name}`;
  const exact = findOption(tables, name) ?? (style === "single-dash" ? findOption(tables, other) : undefined);
  if (exact || !abbreviations || !/^--./.test(name)) return exact;
  const spellings = tables.flatMap((table) => [...table.keys()]).filter((spelling) => spelling.startsWith(name));
  const candidates = new Set(spellings.map((spelling) => findOption(tables, spelling)));
  return candidates.size === 1 ? [...candidates][0] : undefined;
}

function readCluster(word: ShellWord, tables: readonly OptionTable[]): GivenOption[] | undefined {
  const found: GivenOption[] = [];
  const { prefix } = word;
  if (/^-[A-Za-z]{256}/.test(prefix)) return undefined;
  for (let at = 1; at < prefix.length; at += 1) {
    const name = `-${prefix.charAt(at)}`;
    const option = findOption(tables, name) ?? (/\d/.test(name) ? findOption(tables, "-#") : undefined);
    // After a letter that we do not know, anything but more letters is taken for its value.
    const takesRest = option ? option.takes !== 0 : !/^[A-Za-z]{0,32}$/.test(word.text.slice(at + 1));
    const values = takesRest && at + 1 < word.text.length ? [sliceWord(word, at + 1)] : [];
    found.push({ name: option?.name ?? name, option, values, word });
    if (takesRest) return option || word.literal ? found : undefined;
  }
  return word.literal ? found : undefined;
}
