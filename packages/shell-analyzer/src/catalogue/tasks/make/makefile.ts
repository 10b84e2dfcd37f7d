import { posix } from "node:path";
import { isCredentialName } from "../../../programs/vocabulary.ts";
import type { Call } from "../../../spec.ts";
import { runRecipe, unread } from "../recipe.ts";
import { constant, escape, Expander, isComputed, type Scope, TooComplex, type Variable } from "./expander.ts";
import { stemOf, withStem } from "./functions.ts";
import { type Assignment, findOutside, parseMakefile, type Statement } from "./syntax.ts";

export interface Rule {
  readonly file: string;
  readonly target: string;
  readonly prerequisites: readonly string[];
  readonly recipe: readonly string[];
  readonly stem?: string;
  /** Set if text from the command line went into it. */
  readonly altered: boolean;
}

const BUILT_IN = { CC: "cc", CXX: "g++", CPP: "cc -E", AR: "ar", AS: "as", LD: "ld", RM: "rm -f", SHELL: "/bin/sh" };
const GLOBAL: Scope = new Map();
const MAX_FILES = 256;
const ENVIRONMENT_FILE = /[./]env(rc)?(\.[^/]*)?$|secret[^/]*$/;

/** The variables and rules of a Makefile and all that it includes. Reading judges each `$(shell ...)` that make would run. */
export class Makefile {
  readonly variables = new Map<string, Variable>();
  readonly rules = new Map<string, Rule[]>();
  readonly patterns: Rule[] = [];
  readonly targetVariables: {
    readonly target: string;
    readonly assignment: Assignment;
    readonly conditional: boolean;
  }[] = [];
  /** `*` stands for all of them. */
  readonly exported = new Set<string>();
  /** Variables from an environment file, whose values are not kept. */
  readonly concealed = new Set<string>();
  /** Make first brings these up to date, missing ones included. */
  readonly files: string[] = [];
  /** More than one if the first rule is in a conditional. */
  readonly firstTargets: string[] = [];
  readonly expander: Expander;
  readonly #call: Call;
  readonly #cwd: string;
  readonly #commands = new Set<string>();
  /** Variables that only a conditional has set, so that `?=` may still apply. */
  readonly #maybeUnset = new Set<string>();
  #file = "";
  #settled = false;

  constructor(call: Call, cwd: string, given: Readonly<Record<string, Variable>>) {
    this.#call = call;
    this.#cwd = cwd;
    for (const [name, value] of Object.entries({ ...BUILT_IN, CURDIR: cwd, PWD: cwd })) {
      if (!call.variable(name)) this.variables.set(name, constant(value));
    }
    for (const [name, variable] of Object.entries(given)) this.variables.set(name, variable);
    this.expander = new Expander({
      call,
      cwd,
      variables: this.variables,
      run: (body, altered) => {
        if (!this.#commands.has(body)) runRecipe(call, { file: this.#file, body, cwd, altered });
        this.#commands.add(body);
      },
      evaluate: (text) => this.#take(parseMakefile(text), true),
    });
  }

  /** `false` if there is no such file to read. */
  read(name: string, conditional = false): boolean {
    const file = posix.resolve(this.#cwd, name);
    if (this.files.push(name) > MAX_FILES) throw new TooComplex();
    const text = this.#call.disk.readText(file);
    if (text === undefined) return false;
    if (this.#file !== "" && !ENVIRONMENT_FILE.test(file)) this.#call.script(file, "", { cwd: this.#cwd });
    const outer = this.#file || file;
    this.#file = file;
    this.variables.set("MAKEFILE_LIST", constant(this.files.join(" ")));
    this.#take(parseMakefile(text), conditional);
    this.#file = outer;
    return true;
  }

  /** The variable that an assignment leaves. In a conditional, the earlier values stay possible. */
  assigned(
    { operator, value, override }: Assignment,
    name: string,
    scope: Scope,
    conditional: boolean,
  ): Variable | undefined {
    const { expander } = this;
    const old = scope.get(name) ?? this.variables.get(name);
    const simple = operator === ":=" || operator === "!=" || (operator === "+=" && old?.simple === true);
    expander.altered = false;
    const expanded = simple ? expander.expand(value, scope) : [value];
    const values = operator === "!=" ? expanded.map((command) => expander.shell(command)) : expanded;
    if (old?.fixed && !override) return old;
    if (operator === "?=" && this.#call.variable(name)) return old;
    if (operator === "?=" && old && !this.#maybeUnset.has(name)) return old;

    let texts = simple ? values.map(escape) : values;
    const before = old?.texts ?? [""];
    // Optional flags would double the ways each time, so they are added up: none, the first, the first two, and so on.
    if (operator === "+=")
      texts = (conditional ? before.slice(-1) : before).flatMap((a) => texts.map((b) => `${a} ${b}`.trim()));
    if (conditional || operator === "?=") texts = [...(old?.texts ?? (operator === "+=" ? [""] : [])), ...texts];
    if (conditional && !old) this.#maybeUnset.add(name);
    else if (!conditional) this.#maybeUnset.delete(name);
    const origin = expander.altered || old?.origin === "caller" ? "caller" : "file";
    return { texts: [...new Set(texts)], simple, origin };
  }

  /** Recipes end up in reasons, reviews and logs, so a credential stands in them by its name alone. */
  #concealed(name: string, variable: Variable): Variable {
    if (!ENVIRONMENT_FILE.test(this.#file) || variable.fixed) return variable;
    if (!isCredentialName(name) && variable.texts.every((text) => /^[\w./-]{0,15}$/.test(text))) return variable;
    this.expander.expand(variable.texts.join(" "), GLOBAL);
    this.concealed.add(name);
    return constant(this.expander.environment(name));
  }

  #take(statements: readonly Statement[], inBranch: boolean): void {
    for (const statement of statements) {
      this.expander.altered = false;
      this.#statement(statement, inBranch || statement.conditional);
    }
  }

  #statement(statement: Statement, conditional: boolean): void {
    const words = (text: string) => this.expander.words(text, GLOBAL);
    switch (statement.kind) {
      case "assignment":
        for (const name of words(statement.name)) {
          const variable = this.assigned(statement, name, GLOBAL, conditional);
          if (variable) this.variables.set(name, this.#concealed(name, variable));
          if (statement.exported) this.exported.add(name);
        }
        return;
      case "target-variable":
        for (const target of words(statement.targets)) this.targetVariables.push({ ...statement, target, conditional });
        return;
      case "export":
        for (const name of statement.names.trim() === "" ? ["*"] : words(statement.names)) this.exported.add(name);
        return;
      case "include":
        return words(statement.names).forEach((name) => this.#include(name, conditional));
      case "condition":
        return void words(statement.text);
      case "expression":
        for (const text of this.expander.expand(statement.text, GLOBAL)) {
          if (text !== statement.text && text.includes(":")) this.#take(parseMakefile(escape(text)), conditional);
          else if (text.trim() !== "") unread(this.#call, this.#file, "has a Makefile line that cannot be read");
        }
        return;
      case "rule":
        return this.#rule(words(statement.targets), statement, conditional);
    }
  }

  #include(name: string, conditional: boolean): void {
    if (isComputed(name)) return unread(this.#call, this.#file, "includes a computed Makefile");
    if (this.expander.altered) this.#call.unknown("includes a Makefile that the command line names");
    for (const file of /[*?[]/.test(name) ? this.expander.glob(name) : [name]) {
      // A guard such as `ifndef` ends a cycle, and both of its ways are taken here.
      if (this.files.includes(file) || this.read(file, conditional)) continue;
      if (this.#call.disk.kind(posix.resolve(this.#cwd, file)))
        this.#call.unknown("includes a Makefile that cannot be read");
    }
  }

  #rule(
    targets: readonly string[],
    { prerequisites: text, recipe }: Statement & { kind: "rule" },
    conditional: boolean,
  ): void {
    const colon = findOutside(text, ":");
    const [pattern] = colon < 0 ? [] : this.expander.words(text.slice(0, colon), GLOBAL);
    const listed = this.expander.words(text.slice(colon + 1).replace("|", " "), GLOBAL);
    const shared = { file: this.#file, recipe, altered: this.expander.altered };
    for (const written of targets) {
      const target = written.replace(/^\.\/(?=.)/, "");
      const [, from, to] =
        recipe.length > 0 && listed.length === 0 ? (/^(\.[a-z]+)(\.[a-z]+)$/.exec(target) ?? []) : [];
      if (from && to) this.patterns.push({ ...shared, target: `%${to}`, prerequisites: [`%${from}`] });
      if (target.includes("%")) {
        this.patterns.push({ ...shared, target, prerequisites: listed });
        continue;
      }
      const stem = pattern === undefined ? undefined : stemOf(pattern, target);
      const rule =
        stem === undefined
          ? { prerequisites: listed }
          : { stem, prerequisites: listed.map((one) => withStem(one, stem)) };
      this.rules.set(target, [...(this.rules.get(target) ?? []), { ...shared, target, ...rule }]);
      if (this.#settled || /^\.[^/]*$/.test(target)) continue;
      this.firstTargets.push(target);
      this.#settled = !conditional;
    }
  }
}
