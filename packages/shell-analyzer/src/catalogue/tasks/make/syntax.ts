import { keepingLatest } from "../../shared.ts";

export interface Assignment {
  readonly kind: "assignment";
  readonly name: string;
  readonly operator: string;
  readonly value: string;
  readonly exported: boolean;
  readonly override: boolean;
}

export type Statement =
  | Assignment
  | { readonly kind: "rule"; readonly targets: string; readonly prerequisites: string; readonly recipe: string[] }
  | { readonly kind: "target-variable"; readonly targets: string; readonly assignment: Assignment }
  | { readonly kind: "include" | "export"; readonly names: string }
  /** `text` is the condition, which a last `else` lacks. */
  | { readonly kind: "if" | "else" | "endif"; readonly text: string }
  /** A line that is only expanded, such as `$(eval ...)`. What is left of a `directive` does not matter. */
  | { readonly kind: "directive" | "expression"; readonly text: string };

/** The index of the first of `characters` that stands outside every `$(...)`, or -1. */
export function findOutside(text: string, characters: string): number {
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at);
    if (character === "$") at = referenceEnd(text, at) - 1;
    else if (character === "\\" && text[at + 1] === "#") at++;
    else if (characters.includes(character)) return at;
  }
  return -1;
}

/** The index after the reference that starts with the `$` at `start`. */
export function referenceEnd(text: string, start: number): number {
  const open = text[start + 1];
  if (open !== "(" && open !== "{") return start + 2;
  const close = open === "(" ? ")" : "}";
  let depth = 0;
  for (let at = start + 1; at < text.length; at++) {
    if (text[at] === open) depth++;
    else if (text[at] === close && --depth === 0) return at + 1;
  }
  return text.length;
}

function withoutComment(line: string): string {
  const hash = findOutside(line, "#");
  return (hash < 0 ? line : line.slice(0, hash)).replaceAll("\\#", "#");
}

const MODIFIERS = /^((export|override|private|unexport)\s+)*/;

function assignment(modifiers: string, name: string, operator: string, value: string): Assignment {
  const [exported, override] = [/\bexport/.test(modifiers), modifiers.includes("override")];
  return { kind: "assignment", name: name.trim(), operator, value, exported, override };
}

export function parseAssignment(line: string): Assignment | undefined {
  const at = findOutside(line, ":=;");
  const colons = at < 0 ? undefined : /^:{0,3}=/.exec(line.slice(at, at + 4))?.[0];
  if (colons === undefined) return undefined;
  const start = colons === "=" && /[+?!]/.test(line.charAt(at - 1)) ? at - 1 : at;
  const modifiers = MODIFIERS.exec(line.slice(0, start))?.[0] ?? "";
  const operator = colons === "=" ? line.slice(start, at + 1) : ":=";
  return assignment(
    modifiers,
    line.slice(modifiers.length, start),
    operator,
    line.slice(at + colons.length).trimStart(),
  );
}

/** Lines with their continuations, each still holding its backslash and line break. */
function logicalLines(text: string): string[] {
  const lines: string[] = [];
  let continued = false;
  for (const line of text.split(/\r?\n/)) {
    lines.push(continued ? `${lines.pop()}\n${line}` : line);
    continued = line.endsWith("\\") && !/(^|[^\\])(\\\\)+$/.test(line.slice(-64));
  }
  return lines;
}

const joined = (line: string) => line.replace(/\\\n\s*/g, " ");

/** Takes the body of a `define` from the front of the remaining lines, which are in reverse. */
function takeDefinition(remaining: string[]): string {
  const body: string[] = [];
  let depth = 1;
  for (let line = remaining.pop(); line !== undefined; line = remaining.pop()) {
    if (/^ *define\s/.test(line)) depth++;
    if (/^ *endef\b/.test(line) && --depth === 0) break;
    body.push(joined(line));
  }
  return body.join("\n");
}

function parseRule(raw: string): Statement | undefined {
  const line = withoutComment(raw);
  const colon = findOutside(line, ":");
  if (colon < 0) return undefined;
  const targets = line.slice(0, colon).replace(/&$/, "");
  const rest = line.slice(colon + 1).replace(/^:/, "");
  const variable = parseAssignment(rest.trimStart());
  if (variable) return { kind: "target-variable", targets, assignment: variable };
  const semicolon = findOutside(rest, ";");
  if (semicolon < 0) return { kind: "rule", targets, prerequisites: rest, recipe: [] };
  // A `#` after the semicolon belongs to the shell.
  const recipe = [raw.slice(findOutside(raw, ";") + 1)];
  return { kind: "rule", targets, prerequisites: rest.slice(0, semicolon), recipe };
}

function parseStatement(raw: string, remaining: string[]): Statement {
  const line = withoutComment(raw);
  const define = /^((?:(?:export|override)\s+)*)define\s+([^\s=:+?!]+)\s*([:+?!]*=)?/.exec(line);
  if (define) {
    const [, modifiers = "", name = "", operator = "="] = define;
    return assignment(modifiers, name, operator.replace(/:+/, ":"), takeDefinition(remaining));
  }
  const variable = parseAssignment(line);
  if (variable) return variable;
  const [, directive, names = ""] = /^([-s]?include|export|unexport|undefine|vpath)(?:\s+([^]*)|$)/.exec(line) ?? [];
  if (directive === "export") return { kind: "export", names };
  if (directive === "undefine") return assignment("", names, "=", "");
  if (directive?.endsWith("include")) return { kind: "include", names };
  if (directive) return { kind: "directive", text: names };
  return parseRule(raw) ?? { kind: "expression", text: line };
}

function parseConditional(line: string): Statement | undefined {
  const [, branch, condition] = /^(else\s+)?(ifn?(?:eq|def)[\s(][^]*)/.exec(line) ?? [];
  if (condition !== undefined) return { kind: branch ? "else" : "if", text: withoutComment(condition) };
  return /^(else|endif)\s*(#|$)/.test(line)
    ? { kind: line.startsWith("else") ? "else" : "endif", text: "" }
    : undefined;
}

/** The statements of every branch of a Makefile, with nothing expanded. */
export const parseMakefile = keepingLatest((text): readonly Statement[] => {
  const remaining = logicalLines(text).reverse();
  const statements: Statement[] = [];
  let recipes: string[][] = [];
  let sameRule = false;
  let prefix = "\t";
  let depth = 0;
  for (let raw = remaining.pop(); raw !== undefined; raw = remaining.pop()) {
    if (recipes.length > 0 && raw.startsWith(prefix)) {
      for (const recipe of recipes) recipe.push(raw.slice(1).replaceAll(`\n${prefix}`, "\n"));
      sameRule = false;
      // In a branch, this may instead be an indented assignment after the rule has ended.
      const variable = depth > 0 && /^\s+\w+ +[:+?]?= /.test(raw) ? parseAssignment(joined(raw).trim()) : undefined;
      if (variable) statements.push({ kind: "if", text: "" }, variable, { kind: "endif", text: "" });
      continue;
    }
    const line = joined(raw).trimStart();
    if (line === "" || line.startsWith("#")) continue;
    const conditional = parseConditional(line);
    if (conditional) {
      statements.push(conditional);
      depth = Math.max(0, depth + Number(conditional.kind === "if") - Number(conditional.kind === "endif"));
    } else {
      const statement = parseStatement(line, remaining);
      statements.push(statement);
      if (statement.kind === "assignment" && statement.name === ".RECIPEPREFIX") prefix = statement.value[0] ?? "\t";
      // Two branches may each give a heading to the recipe that follows them.
      if (statement.kind === "rule") recipes = [...(sameRule ? recipes : []), statement.recipe];
      // A statement in a branch that is not taken does not end the rule above it.
      else if (depth === 0) recipes = [];
      sameRule = statement.kind === "rule" && depth > 0;
    }
  }
  return statements;
});
