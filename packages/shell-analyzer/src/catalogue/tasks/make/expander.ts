import { posix } from "node:path";
import { globTest } from "@piexis/shared";
import type { Call } from "../../../specs/spec.ts";
import { COMPUTED, splice } from "../recipe.ts";
import { splitArguments, TEXT_FUNCTIONS, WORD_FUNCTIONS, wordsOf } from "./functions.ts";
import { findOutside, referenceEnd } from "./syntax.ts";

/** Conditionals are taken both ways, so a text has one value for each way. */
export type Values = readonly string[];

export interface Variable {
  /** Text that is expanded at each use. An expanded value is kept with its `$` doubled. */
  readonly texts: Values;
  /** Whether `+=` expands its text at once. `undefined` if that depends on a conditional. */
  readonly simple: boolean | undefined;
  /** `caller` is text from the command line that could name a program, and `argument` any other from there. */
  readonly origin: "file" | "argument" | "caller";
  /** Set if the command line decides it, whatever the file assigns. */
  readonly fixed?: boolean;
  /** Set if only some ways through the conditionals assign it, so that `?=` may still apply. */
  readonly maybeUnset?: boolean;
}

export type Scope = ReadonlyMap<string, Variable>;

export class TooComplex extends Error {}

export const MAX_WAYS = 64;
/** The name, which no Makefile can hold, of a variable that has more ways than that. */
export const TOO_MANY = "\0";
const MAX_DEPTH = 64;
const MAX_STEPS = 200_000;
const MAX_LENGTH = 1 << 20;

/** A computed value travels as one private-use character, which make's own functions take for a word. */
const FIRST_HOLE = 0xe000;
const HOLE = /[\ue000-\uf8ff]/;
export const UNKNOWN = String.fromCharCode(FIRST_HOLE);

export const isComputed = (text: string): boolean => HOLE.test(text);
export const escape = (value: string): string => value.split("$").join("$$");
export const constant = (value: string): Variable => ({ texts: [escape(value)], simple: true, origin: "file" });

function combine<T>(left: readonly T[], right: Values, join: (left: T, right: string) => T): T[] {
  if (left.length * right.length > MAX_WAYS) throw new TooComplex();
  return left.flatMap((one) => right.map((other) => join(one, other)));
}

const distinct = (values: Values) => (values.length > 1 ? [...new Set(values)] : values);

export interface Host {
  readonly call: Call;
  readonly cwd: string;
  readonly variables: Scope;
  /** Judges the command of a `$(shell ...)`. */
  run(command: string, altered: boolean): void;
  /** Reads the text of an `$(eval ...)`. */
  evaluate(text: string): void;
}

/** Expands make's references. Nothing runs: what a command would print becomes a computed value. */
export class Expander {
  /** Set once an expansion has used a variable whose origin is `caller`. Whoever asks resets it. */
  altered = false;
  readonly #host: Host;
  readonly #holes = [COMPUTED];
  #depth = 0;
  #steps = 0;

  constructor(host: Host) {
    this.#host = host;
  }

  expand(text: string, scope: Scope): Values {
    if (!text.includes("$")) return [text];
    if (++this.#depth > MAX_DEPTH) throw new TooComplex();
    let values: Values = [""];
    let from = 0;
    for (let at = text.indexOf("$"); at >= 0; at = text.indexOf("$", from)) {
      const before = text.slice(from, at);
      from = referenceEnd(text, at);
      const body = from - at > 2 ? text.slice(at + 2, from - 1) : text.slice(at + 1, from);
      const parts = body === "$" ? ["$"] : distinct(this.#reference(body, scope));
      values = combine(values, parts, (left, right) => left + before + right);
      if (++this.#steps > MAX_STEPS || values.some(({ length }) => length > MAX_LENGTH)) throw new TooComplex();
    }
    this.#depth--;
    return values.map((value) => value + text.slice(from));
  }

  /** Counts work that is done elsewhere towards the limit. */
  spend(steps: number): void {
    if ((this.#steps += steps) > MAX_STEPS) throw new TooComplex();
  }

  /** The words of every way together. */
  words(text: string, scope: Scope): string[] {
    return [...new Set(this.expand(text, scope).flatMap(wordsOf))];
  }

  /** Expanded text as shell text. */
  render(text: string): string {
    return isComputed(text)
      ? splice(text, HOLE, (hole) => this.#holes[hole.charCodeAt(0) - FIRST_HOLE] ?? COMPUTED)
      : text;
  }

  /** What a command prints. */
  shell(text: string): string {
    const { call, cwd } = this.#host;
    const command = this.render(text).trim();
    this.#host.run(command, this.altered);
    const bare = command.replace(/\s*2>\s*\/dev\/null/g, "");
    if (bare === "pwd") return cwd;
    if (bare === "go env GOPATH" && call.home !== undefined) return `${call.home}/go`;
    if (bare === "go env GOBIN" && call.home !== undefined) return `${call.home}/go/bin`;
    // The pattern that `go list` is given stands for at least the packages that it prints.
    const packages = /^go list (\.[\w./-]*)( *\| *e?grep [^|;&]*)*$/.exec(bare)?.[1];
    if (packages) return packages;
    const program = /^(?:which|command -v) ([\w.-]+)(?:$| *\|\|)/.exec(bare)?.[1];
    return program ?? this.#hole(/^\(|#/.test(command) ? `$( ${command}\n)` : `$(${command})`);
  }

  /** The value that the shell has for a variable. */
  environment(name: string): string {
    return /^[A-Za-z_]\w*$/.test(name) ? this.#hole(`\${${name}}`) : UNKNOWN;
  }

  #hole(shellText: string): string {
    const known = this.#holes.indexOf(shellText);
    if (this.#holes.length > 4096) throw new TooComplex();
    return String.fromCharCode(FIRST_HOLE + (known < 0 ? this.#holes.push(shellText) - 1 : known));
  }

  #variable(name: string, scope: Scope): Values {
    if (name === TOO_MANY) throw new TooComplex();
    if (isComputed(name)) return [UNKNOWN];
    const variable = scope.get(name) ?? this.#host.variables.get(name);
    if (variable?.origin === "caller") this.altered = true;
    if (variable) return variable.texts.flatMap((text) => this.expand(text, scope));
    const word = this.#host.call.variable(name);
    if (word) this.altered = true;
    if (word) return word.literal ? this.expand(word.text, scope) : [UNKNOWN];
    if (name === "HOME") return [this.#host.call.home ?? UNKNOWN];
    const inherited = this.#host.call.inherited(name);
    if (/^(PATH|USER|TMPDIR)$/.test(name) || inherited?.literal === false) return [this.environment(name)];
    return inherited ? this.expand(inherited.text, scope) : [""];
  }

  #reference(body: string, scope: Scope): Values {
    const [call, name] = /^([a-z-]+)\s+/.exec(body) ?? [];
    if (call && name) return this.#function(name, body.slice(call.length), scope);
    const colon = findOutside(body, ":");
    const equals = findOutside(body, "=");
    if (colon > 0 && equals > colon) {
      const [from, to] = [body.slice(colon + 1, equals), body.slice(equals + 1)];
      const stem = from.includes("%") ? "" : "%";
      return this.#function("patsubst", `${stem}${from},${stem}${to},$(${body.slice(0, colon)})`, scope);
    }
    return this.expand(body, scope).flatMap((variable) => this.#variable(variable, scope));
  }

  #arguments(text: string, arity: number, scope: Scope): Values[] {
    return splitArguments(text, arity).reduce<Values[]>(
      (ways, part) => combine(ways, this.expand(part, scope), (args, value) => [...args, value]),
      [[]],
    );
  }

  #function(name: string, text: string, scope: Scope): Values {
    const { cwd, call } = this.#host;
    const pure = Object.hasOwn(WORD_FUNCTIONS, name) ? WORD_FUNCTIONS[name] : undefined;
    const exact = Object.hasOwn(TEXT_FUNCTIONS, name) ? TEXT_FUNCTIONS[name] : undefined;
    const [arity, apply] = pure ?? exact ?? [];
    if (arity && apply) {
      return this.#arguments(text, arity, scope).map((args) =>
        exact && args.some(isComputed) ? UNKNOWN : apply(args, cwd),
      );
    }
    switch (name) {
      case "if": {
        const [condition = "", yes = "", no = ""] = splitArguments(text, 3);
        // A variable that looks unset may come from the environment, so only a known value decides.
        const holds = this.expand(condition, scope).every((value) => value.trim() !== "" && !isComputed(value));
        return [...this.expand(yes, scope), ...(holds ? [] : this.expand(no, scope))];
      }
      case "or":
        return this.#arguments(text, Infinity, scope).flatMap((args) => {
          const set = args.map((arg) => arg.trim()).filter(Boolean);
          return set.some(isComputed) ? set : [set[0] ?? ""];
        });
      case "and":
        return this.#arguments(text, Infinity, scope).flatMap((args) => ["", args.at(-1) ?? ""]);
      case "foreach":
        return this.#foreach(splitArguments(text, 3), scope);
      case "call":
        return this.#arguments(text, Infinity, scope).flatMap((args) => {
          const [callee = ""] = args;
          if (/^\s*(shell|eval|file|guile)\s*$/.test(callee)) throw new TooComplex();
          const numbered = args.map((value, index) => [String(index), constant(value)] as const);
          return this.#variable(
            callee.trim(),
            new Map([...[...scope].filter(([key]) => !/^\d/.test(key)), ...numbered]),
          );
        });
      case "shell":
        return this.expand(text, scope).map((command) => this.shell(command));
      case "wildcard":
        return this.expand(text, scope).map((patterns) =>
          wordsOf(patterns)
            .flatMap((one) => this.glob(one))
            .join(" "),
        );
      case "eval":
        for (const value of this.expand(text, scope)) this.#host.evaluate(value);
        return [""];
      case "info":
      case "warning":
      case "error":
        this.expand(text, scope);
        return [""];
      case "file":
      case "guile":
        this.expand(text, scope);
        call.opaque(`uses make's ${name} function`);
        return [UNKNOWN];
      default:
        this.expand(text, scope);
        return [UNKNOWN];
    }
  }

  #foreach([name = "", list = "", body = ""]: Values, scope: Scope): Values {
    return this.expand(list, scope).flatMap((items) => {
      const parts = wordsOf(items).map((item) => this.expand(body, new Map(scope).set(name.trim(), constant(item))));
      // Each round takes the same way through the conditionals, as it does in make.
      const ways = Math.max(1, ...parts.map(({ length }) => length));
      return Array.from({ length: ways }, (_, way) => parts.map((part) => part[way] ?? part[0]).join(" "));
    });
  }

  glob(pattern: string): string[] {
    if (isComputed(pattern)) return [UNKNOWN];
    const { call, cwd } = this.#host;
    const absolute = (path: string) => posix.resolve(cwd, path);
    let found = [""];
    for (const part of pattern.replace(/^~(?=\/)/, () => call.home ?? "~").split(/(?<=\/)/)) {
      const name = part.replace(/\/$/, "");
      const matches = /[*?[]/.test(name) ? globTest(name, { hidden: false, braces: false }) : undefined;
      found = found.flatMap((folder) => {
        if (!matches) return [folder + part];
        const entries = call.disk.list(absolute(folder)) ?? [];
        return entries.filter((entry) => matches(entry)).map((entry) => folder + entry + part.slice(name.length));
      });
      this.spend(found.length);
    }
    return found.filter((path) => call.disk.kind(absolute(path)) !== undefined).sort();
  }
}
