import { keepingLatest } from "../shared.ts";
import { COMPUTED, quoteValue } from "./recipe.ts";

export interface JustRecipe {
  readonly name: string;
  readonly attributes: string;
  readonly parameters: readonly { name: string; variadic: boolean; exported: boolean; fallback: string | undefined }[];
  readonly dependencies: readonly { name: string; args: readonly string[] }[];
  readonly lines: readonly string[];
}

/** Expressions are kept as they were written. */
export interface Justfile {
  readonly settings: Map<string, string>;
  readonly variables: Map<string, string>;
  readonly exported: string[];
  readonly aliases: Map<string, string>;
  /** The path of each module, or an empty one if it is found by its name. */
  readonly modules: Map<string, string>;
  readonly imports: string[];
  readonly recipes: JustRecipe[];
  complete: boolean;
}

const TOKEN =
  /'''[^]*?'''|"""[^]*?"""|```[^]*?```|f?'[^']*'|f?"(?:[^"\\]|\\[^])*"|`[^`]*`|#[^\n]*|\w(?:[\w-]|::)*|:=|&&|\\\n|\S|\n/g;

const tokensOf = (text: string) => [...(text.match(TOKEN) ?? [])];

/** Takes one token, or a bracketed group with the name of its function. */
function takeTerm(tokens: string[]): string {
  const term: string[] = [];
  let depth = 0;
  do {
    const token = tokens.shift() ?? "";
    depth += Number(token === "(") - Number(token === ")");
    term.push(token);
  } while (tokens.length > 0 && (depth > 0 || (term.length === 1 && tokens[0] === "(" && /^\w/.test(term[0] ?? ""))));
  return term.join(" ");
}

function parseHeading(words: readonly string[], attributes: string, lines: readonly string[]): JustRecipe | undefined {
  const [name = "", ...tokens] = words[0] === "@" ? words.slice(1) : words;
  const parameters: JustRecipe["parameters"][number][] = [];
  while (tokens.length > 0 && tokens[0] !== ":") {
    let marks = "";
    while (/^[*+$]$/.test(tokens[0] ?? "")) marks += tokens.shift() ?? "";
    const parameter = tokens.shift() ?? "";
    const fallback = tokens[0] === "=" && tokens.shift() ? takeTerm(tokens) : undefined;
    parameters.push({ name: parameter, variadic: /[*+]/.test(marks), exported: marks.includes("$"), fallback });
  }
  if (tokens.shift() !== ":") return undefined;

  const dependencies: JustRecipe["dependencies"][number][] = [];
  for (let token = tokens.shift(); token !== undefined; token = tokens.shift()) {
    if (token === "&&") continue;
    const dependency = { name: token === "(" ? (tokens.shift() ?? "") : token, args: [] as string[] };
    while (token === "(" && tokens.length > 0 && tokens[0] !== ")") {
      let argument = takeTerm(tokens);
      while (/^[+/]$/.test(tokens[0] ?? "")) argument += ` ${takeTerm(tokens)} ${takeTerm(tokens)}`;
      dependency.args.push(argument);
    }
    if (token === "(") tokens.shift();
    dependencies.push(dependency);
  }
  return { name, attributes, parameters, dependencies, lines };
}

/** The tokens of the item that starts at `from`, which runs on while a bracket is open, and where it ends. */
function readItem(text: string, from: number): { tokens: string[]; end: number } {
  const tokens: string[] = [];
  let depth = 0;
  TOKEN.lastIndex = from;
  for (let token = TOKEN.exec(text)?.[0]; token !== undefined; token = TOKEN.exec(text)?.[0]) {
    if (token === "\n" && depth <= 0) return { tokens, end: TOKEN.lastIndex };
    depth += Number(/^[([{]$/.test(token)) - Number(/^[)\]}]$/.test(token));
    if (!/^(#|\\?\n)/.test(token)) tokens.push(token);
  }
  return { tokens, end: text.length };
}

/** `false` if the tokens are no declaration. */
function declare(file: Justfile, tokens: readonly string[]): boolean {
  const [keyword = "", name = "", ...rest] = tokens.filter((token, index) => index !== 1 || token !== "?");
  const value = rest.slice(1).join(" ");
  if (name === ":=") file.variables.set(keyword, rest.join(" "));
  else if (tokens.includes(":") && !tokens.includes(":=")) return false;
  else if (keyword === "set") file.settings.set(name, value || "true");
  else if (keyword === "alias") file.aliases.set(name, value);
  else if (keyword === "import") file.imports.push(name.slice(1, -1));
  else if (keyword === "mod") file.modules.set(name, rest[0]?.slice(1, -1) ?? "");
  else if (keyword === "export") {
    file.variables.set(name, value);
    file.exported.push(name);
  } else return keyword === "unexport";
  return true;
}

const BODY = /(?:[ \t][^\n]*(?:\n|$)|\n)*/y;

export const parseJustfile = keepingLatest((saved): Justfile => {
  const text = saved.replaceAll("\r\n", "\n");
  const tables = { settings: new Map(), variables: new Map(), aliases: new Map(), modules: new Map() };
  const file: Justfile = { ...tables, exported: [], imports: [], recipes: [], complete: true };
  let attributes = "";
  for (let at = 0; at < text.length;) {
    const { tokens, end } = readItem(text, at);
    at = end;
    if (tokens[0] === "[") attributes += tokens.join("");
    if (tokens.length === 0 || tokens[0] === "[") continue;
    if (!declare(file, tokens)) {
      BODY.lastIndex = at;
      const body = BODY.exec(text)?.[0] ?? "";
      at += body.length;
      const indent = /^[ \t]+(?=\S)/m.exec(body)?.[0] ?? "";
      const lines = body.split(/(?<!\\)\n/).map((line) => line.slice(indent.length));
      const recipe = parseHeading(tokens, attributes, lines.filter(Boolean));
      if (recipe) file.recipes.push(recipe);
      else file.complete = false;
    }
    attributes = "";
  }
  return file;
});

interface Bindings {
  readonly folder: string;
  readonly home: string | undefined;
  variable(name: string): string;
  environment(name: string): string | undefined;
}

function evaluateTerm(term: string, bindings: Bindings): string {
  if (/^'(?!'')[^']*'$|^''$|^"[^"\\]*"$/.test(term)) return term.slice(1, -1);
  if (/^f["'][^\\]*$/.test(term)) {
    return term.slice(2, -1).replace(/\{\{(.*?)\}\}/g, (_, code: string) => evaluate(code, bindings));
  }
  if (/^[\w-]+$/.test(term)) return bindings.variable(term);
  const [, name, inner = ""] = /^(\w*) ?\( ([^]*?) ?\)$/.exec(term) ?? [];
  if (name === "") return evaluate(inner, bindings);
  if (name === "quote") return quoteValue(evaluate(inner, bindings));
  if (name === "just_executable") return "just";
  if (/^(justfile|source)_dir(ectory)?$/.test(name ?? "")) return bindings.folder;
  if (/^home_dir(ectory)?$/.test(name ?? "")) return bindings.home ?? COMPUTED;
  const [, variable, fallback] = name?.startsWith("env") ? (/^["'](\w+)["'](?: , ([^]*))?$/.exec(inner) ?? []) : [];
  if (variable === undefined) return COMPUTED;
  const set = bindings.environment(variable) ?? (variable === "HOME" ? bindings.home : undefined);
  return set ?? (fallback === undefined ? COMPUTED : evaluate(fallback, bindings));
}

/** The value of an expression, with {@link COMPUTED} for each part that is only known when it runs. */
export function evaluate(expression: string, bindings: Bindings): string {
  const tokens = tokensOf(expression);
  if (tokens.length > 200 || tokens.some((token) => /^(if|&&|\|)$/.test(token))) return COMPUTED;
  let value = "";
  while (tokens.length > 0) {
    const term = takeTerm(tokens);
    if (term !== "+") value += term === "/" ? "/" : evaluateTerm(term, bindings);
  }
  return value.length > 65_536 ? COMPUTED : value;
}
