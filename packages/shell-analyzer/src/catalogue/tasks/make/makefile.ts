import { posix } from "node:path";
import { isCredentialName } from "@piexis/shared";
import type { Call } from "../../../specs/spec.ts";
import { enter, runRecipe, unread } from "../recipe.ts";
import { openConditional, waysOf } from "./branches.ts";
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

interface TargetVariable {
  readonly target: string;
  readonly assignment: Assignment;
  readonly uncertain: boolean;
  /** The result of a `:=`, which make works out where it stands. */
  readonly settled: Variable | undefined;
}

const BUILT_IN = {
  CC: "cc",
  CXX: "g++",
  CPP: "cc -E",
  AR: "ar",
  ARFLAGS: "rv",
  AS: "as",
  LD: "ld",
  RM: "rm -f",
  SHELL: "/bin/sh",
  OUTPUT_OPTION: "-o $@",
  "COMPILE.c": "$(CC) $(CFLAGS) $(CPPFLAGS) $(TARGET_ARCH) -c",
  "COMPILE.cc": "$(CXX) $(CXXFLAGS) $(CPPFLAGS) $(TARGET_ARCH) -c",
  "COMPILE.cpp": "$(COMPILE.cc)",
  "LINK.c": "$(CC) $(CFLAGS) $(CPPFLAGS) $(LDFLAGS) $(TARGET_ARCH)",
  "LINK.cc": "$(CXX) $(CXXFLAGS) $(CPPFLAGS) $(LDFLAGS) $(TARGET_ARCH)",
  "LINK.cpp": "$(LINK.cc)",
  "LINK.o": "$(CC) $(LDFLAGS) $(TARGET_ARCH)",
};
/** These change what make or any program runs, whether or not the Makefile mentions them. */
export const POWERFUL =
  /^(\.|SHELL$|MAKE|GNUMAKE|PATH$|LD|DYLD_|BASH|ENV$|HOME$|GIT_|NODE_OPTIONS$|PYTHON[A-Z]|PERL5|RUBYOPT$|RUSTC|GOFLAGS$|C(C|XX|PP)$|A[RS]$)/;
const GLOBAL: Scope = new Map();
const MAX_FILES = 256;
const MAX_TARGET_VARIABLES = 2000;
const MAX_NESTING = 64;
const ENVIRONMENT_FILE = /[./]env(rc)?(\.[^/]*)?$|secret[^/]*$/;

/** The variables and rules of a Makefile and all that it includes. Reading judges each `$(shell ...)` that make would run. */
export class Makefile {
  readonly variables = new Map<string, Variable>();
  readonly rules = new Map<string, Rule[]>();
  readonly patterns: Rule[] = [];
  readonly #targetVariables: TargetVariable[] = [];
  /** `*` stands for all of them. */
  readonly exported = new Set<string>();
  readonly assignedNames = new Set<string>();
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
  readonly #reading = new Set<string>();
  readonly #branches: ReturnType<typeof openConditional>[] = [];
  #file = "";
  #settled = false;

  constructor(call: Call, cwd: string, given: Readonly<Record<string, Variable>>) {
    this.#call = call;
    this.#cwd = cwd;
    for (const [name, value] of Object.entries({ ...BUILT_IN, CURDIR: escape(cwd), PWD: escape(cwd) })) {
      if (!call.variable(name)) this.variables.set(name, { texts: [value], simple: false, origin: "file" });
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
  read(name: string): boolean {
    const file = posix.resolve(this.#cwd, name);
    // A guard such as `ifndef` ends a cycle, and both of its ways are taken here.
    if (this.#reading.has(file)) return true;
    if (this.files.push(name) > MAX_FILES) throw new TooComplex();
    const text = this.#call.disk.readText(file);
    if (text === undefined) return false;
    if (this.#file === "" || !ENVIRONMENT_FILE.test(file)) enter(this.#call, file);
    const outer = this.#file || file;
    this.#file = file;
    this.variables.set("MAKEFILE_LIST", constant(this.files.join(" ")));
    this.#reading.add(file);
    this.#take(parseMakefile(text), false);
    this.#reading.delete(file);
    this.#file = outer;
    return true;
  }

  /** The variables of a target, over those of the target that needs it. */
  scopeFor(target: string, outer: Scope): Scope {
    const own = this.#targetVariables.filter((variable) => stemOf(variable.target, target) !== undefined);
    if (own.length === 0) return outer;
    const scope = new Map(outer);
    for (const { assignment, uncertain, settled } of own) {
      const variable = settled ?? this.#assigned(assignment, assignment.name, scope, uncertain);
      if (variable) scope.set(assignment.name, variable);
      if (assignment.exported) this.exported.add(assignment.name);
    }
    return scope;
  }

  #targetVariable(target: string, assignment: Assignment, conditional: boolean): void {
    const { name, operator } = assignment;
    // A `?=` is decided where it stands, perhaps before the variable has a value.
    const uncertain = conditional || operator === "?=";
    const immediate = operator === ":=" || operator === "!=";
    const settled = immediate ? this.#assigned(assignment, name, this.scopeFor(target, GLOBAL), uncertain) : undefined;
    if (this.#targetVariables.push({ target, assignment, uncertain, settled }) > MAX_TARGET_VARIABLES)
      throw new TooComplex();
  }

  /** The variable that an assignment leaves. If it may not happen, the earlier values stay possible. */
  #assigned(
    { operator, value, override }: Assignment,
    name: string,
    scope: Scope,
    conditional: boolean,
  ): Variable | undefined {
    const { expander } = this;
    const old = scope.get(name) ?? this.variables.get(name);
    const simple = operator === "+=" && old ? old.simple : operator === ":=" || operator === "!=";
    expander.altered = false;
    const expanded = simple === false ? [] : expander.expand(value, scope);
    const values = operator === "!=" ? expanded.map((command) => expander.shell(command)) : expanded;
    if (old?.fixed && !override) return old;
    if (operator === "?=" && (this.#call.variable(name) ?? this.#call.inherited(name))) return old;
    if (operator === "?=" && old && !old.maybeUnset && !conditional) return old;

    const given = [...values.map(escape), ...(simple ? [] : [value])];
    const before = old?.texts ?? [""];
    const texts = operator === "+=" ? before.flatMap((a) => given.map((b) => `${a} ${b}`.trim())) : given;
    const kept = conditional ? old?.texts : operator === "?=" ? old?.texts.filter(Boolean) : [];
    const origin = expander.altered || old?.origin === "caller" ? "caller" : "file";
    return {
      texts: waysOf([...(kept ?? []), ...texts]),
      simple: kept?.length && old?.simple !== simple ? undefined : simple,
      origin,
    };
  }

  /** Recipes end up in reasons, reviews and logs, so a credential stands in them by its name alone. */
  #concealed(name: string, variable: Variable): Variable {
    if (!ENVIRONMENT_FILE.test(this.#file) || variable.fixed) return variable;
    if (!isCredentialName(name) && variable.texts.every((text) => /^[\w./-]{0,15}$/.test(text))) return variable;
    this.expander.expand(variable.texts.join(" "), GLOBAL);
    this.concealed.add(name);
    return constant(this.expander.environment(name));
  }

  #take(statements: readonly Statement[], conditional: boolean): void {
    for (const statement of statements) {
      this.expander.altered = false;
      this.#statement(statement, conditional);
    }
  }

  #statement(statement: Statement, conditional: boolean): void {
    const inBranch = conditional || this.#branches.length > 0;
    const words = (text: string) => this.expander.words(text, GLOBAL);
    switch (statement.kind) {
      case "assignment":
        for (const name of words(statement.name)) {
          const variable = this.#assigned(statement, name, GLOBAL, conditional);
          if (variable) this.variables.set(name, this.#concealed(name, variable));
          this.assignedNames.add(name);
          if (statement.exported) this.exported.add(name);
        }
        return;
      case "target-variable":
        for (const target of words(statement.targets)) this.#targetVariable(target, statement.assignment, inBranch);
        return;
      case "export":
        for (const name of statement.names.trim() === "" ? ["*"] : words(statement.names)) this.exported.add(name);
        return;
      case "include":
        return words(statement.names).forEach((name) => this.#include(name));
      case "if":
        words(statement.text);
        // Each branch copies every variable, which is quick beside an expansion.
        this.expander.spend(this.variables.size / 8);
        if (this.#branches.push(openConditional(this.variables, statement.text)) > MAX_NESTING) throw new TooComplex();
        return;
      case "else":
        this.expander.spend(this.variables.size / 8);
        this.#branches.at(-1)?.next(statement.text === "");
        return void words(statement.text);
      case "endif":
        return this.#branches.pop()?.end();
      case "directive":
        return void words(statement.text);
      case "expression":
        for (const text of this.expander.expand(statement.text, GLOBAL)) {
          if (text !== statement.text && text.includes(":")) this.#take(parseMakefile(escape(text)), conditional);
          else if (text.trim() !== "") unread(this.#call, this.#file, "has a Makefile line that cannot be read");
        }
        return;
      case "rule":
        return this.#rule(words(statement.targets), statement, inBranch);
    }
  }

  #include(name: string): void {
    if (isComputed(name)) return unread(this.#call, this.#file, "includes a computed Makefile");
    if (this.expander.altered) this.#call.unknown("includes a Makefile that the command line names");
    for (const file of /[*?[]/.test(name) ? this.expander.glob(name) : [name]) {
      if (this.read(file)) continue;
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
