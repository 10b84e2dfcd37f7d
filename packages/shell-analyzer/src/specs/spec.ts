/**
 * All that a spec may use. The catalogue imports this file and no other part of the engine: a {@link Spec} describes a
 * program, and the verbs of a {@link Call} say what one use of it does.
 */
import type { Role, Shorthand } from "@piexis/shared";
import type { Content } from "../model/content.ts";
import type { Disk } from "../model/disk.ts";
import type { Action, Command, Effect, Selection, Target, Trait, WriteMode } from "../model/effect.ts";
import type { Word } from "../model/word.ts";

export type { Content, Disk, Effect, Role, Selection, Shorthand, Target, Word, WriteMode };
export type { Arrival, GitChange, GitSet, ProcessSelection, Push, Revision, Rewrite } from "../model/effect.ts";
export { isPlain } from "../bash/syntax/guard.ts";
export { blur, cutAtBlanks, ENTRIES, ENTRY, NOTHING, NUMBER, textContent, TOKEN, UNKNOWN } from "../model/content.ts";
export { processIds, withoutIds } from "../model/content.ts";
export { contentOf, joinWords, makeWord, mayBeOption, type ShellWord, valueOf } from "../model/word.ts";

/** A word, or literal text that a spec supplies itself. */
export type WordLike = Word | string;

/** How a program or one of its subcommands reads its arguments, and what it then does. */
export interface Behaviour {
  /**
   * The known options, apart by white space, with the spellings of one option joined by `|`. A suffix says what it takes:
   *
   * - none: a switch, `-r|-R|--recursive`
   * - `=`: one value of plain text, `-e|--regexp=`; `==`: two values, `--arg==`
   * - `=role`: one value with a {@link Role}, `-o|--output=replace`
   * - `[=]` or `[=role]`: a value only if it is attached, `--color[=]`
   * - `!` at the very end: known, and makes the program do what we cannot follow, `--pre=!`. It adds `unknown`
   *
   * `-#` stands for a number as an option, as in `head -5`. A subcommand also knows the options of the levels above it,
   * unless they are `leading`.
   */
  readonly options?: string;
  /** Options that count only before the subcommand, in the same notation. */
  readonly leading?: string;
  /** `gnu` (the default) clusters short options. In `single-dash`, `-name` is one option, and `--name` the same one. */
  readonly style?: "gnu" | "single-dash";
  /** A long option may be cut to any unique start, as with `getopt_long` and Git. Subcommands inherit it. */
  readonly abbreviations?: boolean;
  /** Options end at the first operand, as they do for a wrapper or an interpreter. */
  readonly stopsAtOperand?: boolean;
  /**
   * What an option that is not listed means. Subcommands inherit it.
   *
   * - `unknown` (the default) adds `unknown`
   * - `checked` is for tools that run the project's code anyway, or are held anyway, once every option that writes,
   *   deletes or runs something else is listed. Its value is checked as a path. One that is named like `--upload`,
   *   `--tunnel` or `--show-token` still adds `unknown`
   * - `inert` is for programs that no argument can make do anything, such as `echo`. Only here may a computed word
   *   stand where an option could, without adding `opaque`
   */
  readonly otherOptions?: "unknown" | "checked" | "inert";
  /** The role of every operand. Without it and without `effects`, operands are `checked`. */
  readonly operands?: Role;
  readonly does?: Shorthand;
  /** The `note` of the effect that `does` gives. */
  readonly note?: string;
  /** What the program prints. `lines` is some of the lines of its input, unchanged. */
  readonly prints?: "token" | "label" | "lines";
  /** What kind of program it is. A subcommand does not inherit them. */
  readonly traits?: readonly Trait[];
  /** Options, apart by spaces, that give it a prompt from which commands can be run. */
  readonly promptsWith?: string;
  /** Runs before the subcommand is chosen, with the options seen so far. `false` says that it has dealt with the call. */
  readonly before?: (call: Call) => false | void;
  /** Runs after the roles and `does` have given their effects, and only for the last subcommand chosen. */
  readonly effects?: (call: Call) => void;
  /**
   * Keys are names joined by `|`, the usual one first. A bare {@link Shorthand} inherits `otherOptions`. An operand that
   * names no subcommand goes to this level's own `does` and `effects`, and with neither it adds `unknown`.
   */
  readonly subcommands?: Readonly<Record<string, Behaviour | Shorthand>>;
}

/** A program, as data. */
export interface Spec extends Behaviour {
  /** Names of the program, apart by white space. One may end in `-*` or `.*`. */
  readonly names: string;
  /** Nothing else is known of it, so it is treated as a program that has no spec. */
  readonly onlyTraits?: true;
  /** Variables that may be set for this program, beyond those that are harmless to all. A name may end in `*`. */
  readonly environment?: string;
  /** `--help` and `--version`, as the last word with only subcommands before it, do nothing else. Default `true`. */
  readonly help?: boolean;
  /** Command lines, run in `/project` with the home folder `/home/dev`, and their effects as `showAction` prints them. */
  readonly examples?: Readonly<Record<string, readonly string[]>>;
  /** The disk for the examples: paths relative to `/project`, and their contents. */
  readonly exampleFiles?: Readonly<Record<string, string>>;
}

export interface ParsedOption {
  /** The first spelling that the spec lists. */
  readonly name: string;
  readonly values: readonly Word[];
}

/** How a wrapper or task runner starts something. */
export interface Launch {
  /** `null` is a folder that we cannot know. */
  readonly cwd?: WordLike | null;
  /** Variables to add to the environment. */
  readonly environment?: Readonly<Record<string, WordLike>>;
  /** Variables to take out of the environment. */
  readonly unset?: readonly string[] | "all";
  /** The default is the input of the wrapper. */
  readonly stdin?: Content;
}

export interface Container extends Launch {
  readonly file: string;
  /** The variables that the file gives it. They are never shown. */
  readonly variables: Readonly<Record<string, string>>;
}

/** An interpreter whose language is read. */
export interface Runtime {
  readonly language: "python" | "javascript";
  /** Who finds JavaScript's modules. A `loader`, such as tsx, goes by the project's settings. */
  readonly host?: "node" | "bun" | "deno" | "loader";
  /** It prints the value of inline code. */
  readonly prints?: boolean;
  /** The file is run as a module, so imports are looked for in the working directory. */
  readonly isModule?: boolean;
  /** Why it may do more than its code says. Finishes "The code ...". */
  readonly doubt?: string | undefined;
}

/** One use of a program, as its spec sees it. Each verb adds effects. */
export interface Call {
  /** The base name that the program was called by. */
  readonly program: string;
  /** The subcommands chosen so far, by their usual names. */
  readonly subcommands: readonly string[];
  /** Every word after the last subcommand, unparsed. */
  readonly words: readonly Word[];
  readonly operands: readonly Word[];
  /** How many operands stood before `--`, if there was one. */
  readonly dashes: number | undefined;
  /** In the order given. */
  readonly options: readonly ParsedOption[];
  readonly cwd: string | undefined;
  readonly home: string | undefined;
  readonly stdin: Content;
  /** Whether its standard output goes to `/dev/null`. */
  readonly discardsOutput: boolean;
  readonly disk: Disk;
  /** Set if it is the shell's own `grep`, which is or may be ugrep. */
  readonly grep: "ugrep" | "either" | undefined;
  /** Whether its environment holds the variables of an environment file. */
  readonly hasLoaded: boolean;
  /** What the commands that it has started so far print. */
  readonly printed: Content | undefined;

  /** Whether any of these options was given. Any listed spelling names an option. */
  has(...options: string[]): boolean;
  /** The last value given. */
  value(option: string): Word | undefined;
  values(option: string): readonly Word[];
  /** A variable that the text put into the environment. */
  variable(name: string): Word | undefined;
  /** Whether the text has set, unset or redeclared a variable. */
  hasChanged(name: string): boolean;
  /** A variable that the shell inherited and the text has left alone. A credential's value is computed. */
  inherited(name: string): Word | undefined;
  /** Whether a variable is named like a credential, or comes from an environment file. */
  isSecretVariable(name: string): boolean;
  /** The absolute path that a word names. Adds no effect. */
  resolve(word: WordLike): Target;
  /** A word made of a part of another, from `start` to `end` of its text: the `x` of `of=x` or `@x`. */
  slice(word: Word, start: number, end?: number): Word;
  /** A word whose value is only known by its content, such as what `xargs` appends. */
  computed(content: Content): Word;
  /** Changes the folder against which later paths of this command resolve. */
  chdir(folder: WordLike): void;

  /** Gives the effects of a role. */
  use(word: WordLike, role: Role): void;
  /** Marks a password or token, so that it can be masked. Use `slice` for a part of a word. Adds no effect. */
  secret(word: WordLike): void;
  list(word: WordLike, recursive?: Selection): void;
  /** Lists a path as `du` and `ls -l` do: a symlink is not followed, unless the word ends in `/`. */
  describe(word: WordLike, recursive?: Selection): void;
  read(word: WordLike, recursive?: Selection): void;
  /** Puts a file's variables into the environment of this command and of what it starts. */
  load(word: WordLike, overrides?: boolean): void;
  write(word: WordLike, mode: WriteMode, recursive?: Selection): void;
  delete(word: WordLike, recursive?: Selection): void;
  /** Creates a folder, so that a later `cd` into it does not fail. `parents` makes the missing ones above it too. */
  makeFolder(word: WordLike, parents?: boolean): void;
  /** Creates a worktree of the checkout at `root`. Later steps find in it what that checkout holds. */
  checkOut(word: WordLike, root: Target): void;
  /** `to` is the final path, or with `into` the folder that receives it. Later steps see the result of all three. */
  copy(from: WordLike, to: WordLike, how?: { into?: boolean; recursive?: Selection; mode?: WriteMode }): void;
  /** `vacates` says that the command fails unless it has moved the file. */
  move(from: WordLike, to: WordLike, how?: { into?: boolean; mode?: WriteMode; vacates?: boolean }): void;
  link(target: WordLike, at: WordLike, how: { into?: boolean; symbolic: boolean; mode: WriteMode }): void;
  /** Writes known content, such as a download or the input of `tee`, so that later steps know what the file holds. */
  save(word: WordLike, mode: WriteMode, content: Content): void;

  /** Any other effect. `at` is the word that causes it. */
  emit(action: Action, at?: Word): void;
  does(shorthand: Shorthand, note?: string): void;
  /** Adds `unknown`. If `at` was written in a script, that script is its origin. */
  unknown(note: string, at?: Word): void;
  opaque(note: string, at?: Word): void;
  /** Says what the command prints. The default is `unknown`, or `download` if its input was one. */
  prints(content: Content): void;

  /**
   * Says that it prints shell text which only selects tools, and sets the variables that it has loaded. `false` unless
   * that text goes straight to `eval` or `source`, and so is never shown.
   */
  activates(): boolean;

  /** Says that it prints these files, or with none its input, as they are: all of each, or at most so many `lines`. */
  shows(files: readonly Word[], lines?: number): void;

  /** Starts another command, as a wrapper does. What that prints, this command prints. */
  exec(words: readonly WordLike[], launch?: Launch): void;
  /** A command, or with one word shell text, that runs on another machine. Only its secrets count, not its effects. */
  elsewhere(command: readonly Word[] | Word): void;
  /** Starts a command in a container that `file` defines, and keeps those of its effects for which `keep` gives one. */
  contained(
    words: readonly WordLike[],
    container: Container,
    keep: (effect: Effect) => Effect | undefined,
  ): readonly Command[];
  /** Runs text in a new shell, as `bash -c` does. Computed text is `opaque`. `args` start at `$0`. */
  shell(code: WordLike, launch?: Launch & { args?: readonly Word[] }): void;
  /** Follows a task that `file` defines as the shell text `body`, and adds `run`. `append` goes after the text. */
  script(file: string, body: string, launch?: Launch & { args?: readonly Word[]; append?: readonly Word[] }): void;
  /** Follows a shell script on the disk, as `bash file` does. One that cannot be read is taken as a {@link task}. */
  scriptFile(file: WordLike, args: readonly Word[], launch?: Launch): void;
  /** Hands a file to an interpreter. Unless a `runtime` lets all of its code be read, `args` are checked as paths. */
  interpret(file: WordLike, args: readonly Word[], runtime?: Runtime): void;
  /** Hands inline code, or with no word the standard input, to such an interpreter. */
  inline(code: Word | undefined, args: readonly Word[], runtime?: Runtime): void;
  /** A task whose body cannot be found or read: `unknown`, with its name. `args` are checked as paths. */
  task(name: WordLike, args: readonly Word[], definedIn?: string): void;
  /** A script that this manifest, which was read, does not define, and that nothing else can stand in for. */
  missing(name: WordLike, args: readonly Word[], manifest: string): void;
}

/** Types a spec. */
export const defineCommand = (spec: Spec): Spec => spec;
