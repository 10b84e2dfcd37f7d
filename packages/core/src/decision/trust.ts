import { basename } from "node:path";
import type { Command, Origin } from "@piexis/shell-analyzer";
import type { CallEffect } from "../calls/call.ts";

/** Words for what reaches beyond development. */
const WARNING =
  /^(?:(?:re|un)?deploy(?:s|ment)?|(?:un)?publish|release|push|migrat(?:e|ions?)|(?:re)?seed|reset|drop(?:db)?|prod|production|staging|destroy|delete|erase|flush|teardown|purge|wipe|nuke|truncate|rollback|upload|provision|promote|ship)$/;
const DEVELOPMENT =
  /^(?:tests?|specs?|unit|e2e|integration|build|compile|assemble|bundle|lint|linter|format|fmt|prettier|eslint|clippy|vet|check|checks|typecheck|types?|tsc|verify|validate|cover|coverage|bench|benchmark|docs?|generate|gen|codegen|analy[sz]e)$/;
/** A script that the project's own `build` goes on to, where the word only says how to optimise. */
const BUILD_FLAVOUR = /^build[:-](?:prod|production|release)(?::(?:html|css|js|verify))?$/;
/** A program's default task, or its install. */
const ROUTINE = /^\w+(?: -\S+)*(?: (?:install|ci|i)(?: -\S+)*)?$/;

const findWord = (kind: RegExp, ...texts: readonly string[]): string | undefined =>
  texts
    .flatMap((text) => text.replace(/([a-z])([A-Z])/g, "$1 $2").split(/[^a-z\d]+/i))
    .map((word) => word.toLowerCase())
    .find((word) => kind.test(word));

/** What unread code is called and asked to do: by its command, and by those that started a script on the way to it. */
function wordsFor(origin: Origin, { argv, words, environment, via }: Command): readonly string[] {
  const [asked = [], ...inner] = via.flatMap((link) => (link.kind === "script" ? [link.words] : []));
  const above = [...asked, ...inner.flat().filter((word) => !BUILD_FLAVOUR.test(word))];
  switch (origin.kind) {
    case "file":
      // `target/release` says how a program was built.
      return [...(origin.builtFrom ? argv.with(0, basename(origin.file)) : argv), ...above];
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
  const warning = findWord(WARNING, ...words.map((word) => (cwd ? word.replace(cwd, "") : word)));
  if (warning) return held(`, and the word "${warning}" counts against it`);
  switch (origin?.kind) {
    case undefined:
    case "file":
      return [effect];
    case "task":
      return findWord(DEVELOPMENT, origin.name) ? [{ kind: "run", path: origin.path, command, span }] : held();
    case "revision":
      return findWord(DEVELOPMENT, ...words) || ROUTINE.test(words.join(" ")) ? [] : held();
    case "setting":
      return [];
  }
}
