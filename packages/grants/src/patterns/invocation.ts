import { basename, dirname, resolve } from "node:path";
import { perObject } from "@piexis/shared";
import type { Command, Via } from "@piexis/shell-analyzer";
import { readsOneCredential, type Subject } from "../model.ts";
import { isOption } from "./command-pattern.ts";

/** A command or one of its `via` steps, in the one shape that patterns are matched against. */
export interface Invocation extends Pick<Command, "words" | "environment" | "literal" | "computed" | "traits"> {
  /** The program's file, if it was given by a path outside the system's folders. */
  readonly file: string | undefined;
}

const SYSTEM_FOLDERS = ["/bin", "/sbin", "/usr/bin", "/usr/sbin", "/usr/local/bin", "/opt/homebrew/bin"];

function programFile(program: string, cwd: string | undefined): string | undefined {
  if (!program.includes("/") || SYSTEM_FOLDERS.includes(dirname(program))) return undefined;
  return cwd === undefined ? program : resolve(cwd, program);
}

export function invocationOf(command: Command): Invocation {
  return { ...command, file: programFile(command.argv[0] ?? "", command.cwd) };
}

export function invocationOfVia(via: Via): Invocation {
  const [program = "", ...args] = via.words;
  const name = basename(program);
  const runsItself = via.kind === "script" && basename(via.file) === name;
  const file = programFile(runsItself ? via.file : program, undefined);
  return { ...via, words: [name, ...args], file, environment: [], literal: via.computed.length === 0 };
}

export const isInScript = (command: Command): boolean => command.via.some(({ kind }) => kind === "script");

/** What the caller typed to bring this command about: the outermost script, or else the command itself. */
export function originOf(command: Command): Invocation {
  const script = command.via.find(({ kind }) => kind === "script");
  return script ? invocationOfVia(script) : invocationOf(command);
}

/** What a script does is answered for as that script, so that editing it asks again. A credential has its own name. */
export const goesByScript = (subject: Subject): boolean =>
  subject.command !== undefined && isInScript(subject.command) && !readsOneCredential(subject);

export const typedCommand = ({ typed, command }: Subject): Command | undefined => typed ?? command;

/** With the global options that `words` leaves out. */
export const wordsAsTyped = ({ argv: [program = "", ...args] }: Command): string[] => [basename(program), ...args];

export const hasGlobalOption = perObject(({ argv, words }: Command): boolean =>
  argv.slice(1).some((word) => isOption(word) && !words.includes(word)),
);
