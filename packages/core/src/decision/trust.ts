import { basename, dirname } from "node:path";
import { memoise } from "@piexis/shared";
import type { Command, Origin } from "@piexis/shell-analyzer";
import type { CallEffect } from "../calls/call.ts";

/** Words for what reaches beyond development. */
const WARNING =
  /^(?:(?:re|un)?deploy(?:s|ment)?|(?:un)?publish|release|push|migrat(?:e|ions?)|(?:re)?seed|reset|drop(?:db)?|prod|production|staging|destroy|delete|erase|flush|teardown|purge|wipe|nuke|truncate|rollback|upload|provision|promote|ship)$/;
const DEVELOPMENT =
  /^(?:tests?|specs?|unit|e2e|integration|build|compile|assemble|bundle|lint|linter|format|fmt|prettier|eslint|clippy|vet|check|checks|typecheck|types?|tsc|verify|validate|cover|coverage|bench|benchmark|docs?|generate|gen|codegen|analy[sz]e)$/;
const EVERYDAY = /^(?:dev|develop|start|serve|watch|tests?|build)$/;
/** A script that the project's own `build` goes on to, where the word only says how to optimise. */
const BUILD_FLAVOUR = /^build[:-](?:prod|production|release)(?::(?:html|css|js|verify))?$/;
/** A program's default task, or its install. */
const ROUTINE = /^\w+(?: -\S+)*(?: (?:install|ci|i)(?: -\S+)*)?$/;

/** How the names of development tools end: `shoplint`, `gofmt`, `typedoc`. */
const DEVELOPMENT_TOOL =
  /(?:lint(?:er)?|fmt|format(?:ter)?|check(?:er)?|(?<!la)test(?:s|er)?|spec|unit|cov(?:erage)?|gen(?:erator)?|docs?|build(?:er)?|compiler?|bundler?|tsc|prettier|validat(?:e|or)|analy[sz]er?)$/;
/** These count only against a dependency, whose words we know less about than a project's own. */
const CHANGES_STATE =
  /^(?:fresh|refresh|init|create|setup|prepare|sync|load|restore|import|install|updates?|upgrade|apply|exec|send|login|clean|clear|prune|remove|rm|rimraf|del|trash|kill)$/;
const FORCEFUL =
  /^(?:-y|--(?:force(?!-(?:exit|colou?r))|overwrite|yes|confirm|hard|replace|clear(?!-cache)|clean|fresh|prune|remove|empty|run|execute|apply|global|remote|tunnel|share|record)(?:[-=].*)?)$/;
const SWITCH = /^(?:-[qv]+|--(?:verbose|quiet|silent|debug|strict|fix|write|check|ci|no-[\w-]+)?)$/;
const LOOKS_LIKE_PATH = /[/*.]/;
const ASKS_FOR_HELP = /^(?:(?:\w[\w:-]* )*--help|help(?: \w[\w:-]*)*|-[hvV]|(?:--)?version)$/;

const MAX_REMEMBERED = 500;
const MAX_REMEMBERED_LENGTH = 100;

const splitWords = (text: string): readonly string[] =>
  text
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .split(/[^a-z\d]+/i)
    .map((word) => word.toLowerCase());
/** The same few names of programs and scripts come again and again. */
const usualWords = memoise(splitWords, MAX_REMEMBERED);

function findWord(kind: RegExp, ...texts: readonly string[]): string | undefined {
  for (const text of texts)
    for (const word of (text.length > MAX_REMEMBERED_LENGTH ? splitWords : usualWords)(text))
      if (kind.test(word)) return word;
  return undefined;
}

/** A word in a request's address or body that counts against it. */
export function warningInRequest({ argv, input }: Command): string | undefined {
  const texts = [
    ...argv.slice(1).map((word) => word.replace(/^--[\w-]+/, "")),
    input.kind === "text" ? (input.text ?? "") : "",
  ];
  const decoded = (text: string) =>
    text.replace(/%([\da-f]{2})/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
  return findWord(WARNING, ...texts.map(decoded));
}

/** The script that starts a command, if it is there to run, test or build the project. */
export function everydayScriptOf({ via }: Command): string | undefined {
  const script = via.findLast((link) => link.kind === "script");
  const names = script?.words.slice(0, 3).map((word) => basename(word)) ?? [];
  return findWord(EVERYDAY, ...names) && script?.file;
}

/** What unread code is called and asked to do: by its command, and by those that started a script on the way to it. */
function wordsFor(origin: Origin, { argv, words, environment, via }: Command): readonly string[] {
  const [asked = [], ...inner] = via.flatMap((link) => (link.kind === "script" ? [link.words] : []));
  const above = [...asked, ...inner.flat().filter((word) => !BUILD_FLAVOUR.test(word))];
  switch (origin.kind) {
    case "dependency":
    case "file":
      // `target/release` says how a program was built.
      return [...("builtFrom" in origin ? argv.with(0, basename(origin.file)) : argv), ...above];
    case "task":
      return [origin.name, ...argv, ...above];
    case "revision":
      return words.map((word) => basename(word));
    case "setting":
      return environment
        .filter((one) => one.startsWith(`${origin.name}=`))
        .map((one) => one.replace(/^(\w+)=\/.*/s, "$1"));
  }
}

/** Why a use of an unfamiliar dependency does not plainly test, build, lint, format, generate or ask for help. */
function doubtAbout({ words: [program = "", ...args] }: Command, paths: readonly string[]): string | undefined {
  if (ASKS_FOR_HELP.test(args.join(" "))) return undefined;
  const isPath = (word: string) => paths.includes(word) || LOOKS_LIKE_PATH.test(word);
  // A word that follows an option may be its value, as in `-d build`.
  const mayBeValue = (at: number) => /^-[^=]+$/.test(args[at - 1] ?? "") && !SWITCH.test(args[at - 1] ?? "");
  const operands = args.filter((word, at) => !word.startsWith("-") && !mayBeValue(at));
  const [first = ""] = operands;
  // What follows `test` chooses among the tests, and `--run` turns their watching off.
  const weighed = first === "test" ? args.filter((word) => word.startsWith("-") && word !== "--run") : args;
  const forceful = weighed.find((word) => FORCEFUL.test(word)) ?? /(?:^| )(-f)(?: -|$)/.exec(args.join(" "))?.[1];
  const names = weighed.filter((word) => !word.startsWith("-") && !isPath(word));
  const against = forceful ?? findWord(CHANGES_STATE, program, ...names);
  if (against) return `, and "${against.split("=")[0]}" counts against it`;
  const bySubcommand = !LOOKS_LIKE_PATH.test(first) && findWord(DEVELOPMENT, first);
  const isPlain =
    bySubcommand || (operands.slice(first === "run" ? 1 : 0).every(isPath) && findWord(DEVELOPMENT_TOOL, program));
  return isPlain ? undefined : ", and does not plainly test, build, lint, format or generate";
}

/**
 * Decides by its names whether code that was not read can be the project's own. A name never clears a call that a
 * file defines: an `unknown` that keeps its origin is `run` only if the facts then say that the file is the project's.
 */
export function weighNames(effect: CallEffect): CallEffect[] {
  if (effect.kind !== "run" && effect.kind !== "unknown") return [effect];
  const { command, span, given, note = "runs the project's program" } = effect;
  const origin = effect.kind === "unknown" ? effect.origin : undefined;
  const words = given ?? (origin && command ? wordsFor(origin, command) : []);
  const held = (why = ""): CallEffect[] => [{ kind: "unknown", note: note + why, command, span }];
  // The folders above the working directory are not the command's choice of words.
  const cwd = command?.cwd;
  if (origin === undefined && words.length === 0) return [effect];
  const warning = findWord(WARNING, ...words.map((word) => (cwd ? word.replace(cwd, "") : word)));
  if (warning) return held(`, and the word "${warning}" counts against it`);
  switch (origin?.kind) {
    case undefined:
      return [effect];
    case "file": {
      // It may be there by the time that the command runs, so its name must still be that of ordinary work.
      const { missing, file } = origin;
      if (missing === undefined) return [effect];
      const isTask = basename(file) !== missing;
      if (findWord(DEVELOPMENT, missing))
        return isTask ? [{ kind: "run", path: dirname(file), command, span }] : [effect];
      return isTask && findWord(EVERYDAY, missing) ? [effect] : held();
    }
    case "dependency": {
      const doubt = command && doubtAbout(command, origin.paths);
      if (doubt === undefined) return [effect];
      // What a script asks of a dependency is as much the project's own as that script is. So is `npm test -- cart`.
      const script = command?.via.findLast((link) => link.kind === "script");
      const isUsual = findWord(
        DEVELOPMENT,
        ...(script?.words.slice(1, 3) ?? []).filter((word) => !command?.argv.includes(word)),
      );
      const file = origin.writtenIn ?? (isUsual && script?.file);
      return file ? [{ kind: "unknown", note, command, span, origin: { kind: "file", file } }] : held(doubt);
    }
    case "task":
      return findWord(DEVELOPMENT, origin.name) ? [{ kind: "run", path: origin.path, command, span }] : held();
    case "revision":
      return findWord(DEVELOPMENT, ...words) || ROUTINE.test(words.join(" ")) ? [] : held();
    case "setting":
      return [];
  }
}
