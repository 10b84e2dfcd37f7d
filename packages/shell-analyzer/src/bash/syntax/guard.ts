import { lazy } from "@piexis/shared";
import { checkLimit } from "../../model/limits.ts";
import { forEachChild, type ParsedScript, type SyntaxNode } from "./tree.ts";

export const INVALID = "is not valid Bash";
const AMBIGUOUS = "has quoting that Bash may expand a second time";

const QUOTED = /'[^']*'|"(?:[^"\\$`]|\\[^\n])*"|\\[^\n]|(?<= )\{\}/g;
const SYNTAX =
  /[^\t\n -~]|[$`\\#(){}'"!]|<<|\[\[|\]\+?=|(?:^|[;&|\n])[ \t]*(?:if|for|while|until|case|select|function|coproc|time|let)\b/;

/** Whether text has no expansion, substitution, heredoc, comment or compound command. It asks no parser. */
export function isPlain(text: string): boolean {
  return !SYNTAX.test(text.replace(QUOTED, "_"));
}

const MAX_USUAL = 8 * 1024;
const VARIABLE = String.raw`\$(?:[\w?]|\{[A-Za-z_]\w*\})`;
/** One of the programs whose output is most often quoted, with bare words. No keyword can be among them. */
const OUTPUT = String.raw`\$\((?:basename|cat|date|dirname|git|pwd|which)(?: [\w%+,./:=@~-]+)*\)`;
/** How agents write a commit message. Nothing in it expands, and no line of it could be taken for its end. */
const MESSAGE = String.raw`\$\(cat <<'(\w+)'\n(?:(?![ \t]*\1)[^\\\r\n]*\n)*\1\n *\)`;
const USUAL_STRING = String.raw`"(?:[^"\\$\x60]|\\[^\n]|${VARIABLE}|${OUTPUT}|${MESSAGE})*"`;
const usualQuotes = lazy(() => new RegExp(`${USUAL_STRING}|${QUOTED.source}`, "g"));

/** Plain text that the second parser may refuse: a subscript, a declaration, or a redirection before the program. */
const DISPUTED =
  /\w\[|\b(?:declare|export|local|nameref|readonly|typeset)(?![\w./-])|(?:^|[;|\n]|&(?!>))[ \t]*\d*&?[<>]/;

/** Whether text is plain but for expansions in double quotes, and of a form that the second parser always accepts. */
export function hasOnlyUsualStrings(text: string): boolean {
  if (text.length > MAX_USUAL) return false;
  const rest = text.replace(usualQuotes(), "_");
  return !SYNTAX.test(rest) && !DISPUTED.test(rest);
}

/** Bash expands some quoted text inside `${...}`, arithmetic and subscripts, where every parser sees mere text. */
const EXPANDS = /[$`]|[<>]\(/;
const SIMPLE_PARAMETER = /^\$(?:\w+|[#?$!])$/;

/** Why the tree cannot be trusted to show every command, if it cannot. */
export function guard(script: ParsedScript, posix: boolean): string | undefined {
  let fault: string | undefined;
  const visit = (node: SyntaxNode, inside: boolean, depth: number): void => {
    fault ??=
      faultOf(node, inside) ??
      (posix && differsInSh(node) ? "has Bash syntax that sh would run in another way" : undefined);
    const nested = node.type === "Script" || node.type === "CompoundList" || node.type === "ParameterExpansion";
    if (nested) checkLimit("nesting", depth);
    forEachChild(node, (part) => visit(part, inside || reparses(node, part), nested ? depth + 1 : depth));
  };
  visit(script, false, 0);
  return fault;
}

/** To a plain `sh`, `((a))` is the command `a`, `[[ a || b ]]` is two commands, and `a &>f b` is two as well. */
function differsInSh(node: SyntaxNode): boolean {
  if (node.type === "Command") {
    const both = node.redirects.find(({ operator }) => operator.startsWith("&"));
    return both !== undefined && (node.args.at(-1)?.pos ?? 0) > both.pos;
  }
  if (node.type === "TestLogical" || node.type === "TestBinary")
    return (
      /^(?:\|\||>|<)$/.test(node.operator) ||
      (node.type === "TestBinary" && /[|;&]/.test(node.right.text.replace(QUOTED, "")))
    );
  if (node.type === "ArithmeticExpansion") return node.text.startsWith("$[");
  return node.type === "ArithmeticCommand" || (node.type === "AnsiCQuoted" && node.text.includes("\\'"));
}

/** The parser is slow to refuse thousands of open substitutions, so they are counted first. */
export function checkNesting(text: string): void {
  if (text.length < 4096) return;
  let depth = 0;
  for (const [mark] of text.matchAll(/\$[({]|[)}]/g)) {
    depth = mark.startsWith("$") ? depth + 1 : Math.max(depth - 1, 0);
    checkLimit("nesting", depth / 4);
  }
}

/** The parser needs hundreds of bytes for each word, so text that is far past a limit never reaches it. */
export function checkSize(text: string): void {
  if (text.length < 100_000) return;
  const bare = withoutHeredocs(text).replace(QUOTED, "_");
  checkLimit("commands", (bare.match(/[;&|\n]+/g)?.length ?? 0) / 5);
  checkLimit("commands", (bare.match(/[$<>]\(|`/g)?.length ?? 0) / 2);
  checkLimit("dollars", bare.match(/\$/g)?.length ?? 0);
  checkLimit("words", bare.match(/\S+/g)?.length ?? 0);
}

const HEREDOC = /(?<!<)<<-?[ \t]*(?:'([^']+)'|"([^"]+)"|(\\?)([\w.-]+))/g;

/** A heredoc may hold any number of lines and words, so only its expansions are kept. This serves only for counting. */
function withoutHeredocs(text: string): string {
  if (!text.includes("<<")) return text;
  const lines = text.split("\n");
  const lastAt = new Map(lines.map((line, at) => [line.trim(), at]));
  const kept: string[] = [];
  let open: { end: string; expands: boolean }[] = [];
  for (const [at, line] of lines.entries()) {
    const heredoc = open.at(-1);
    if (heredoc) {
      const expansions = heredoc.expands && line.replaceAll(/\\./g, "").match(/\$\(?|`/g);
      if (expansions) kept.push(expansions.join(""));
      if (line.trim() === heredoc.end) open.pop();
      continue;
    }
    kept.push(`${line}\n`);
    if (!line.includes("<<")) continue;
    const ends = Array.from(line.matchAll(HEREDOC), ([, single, double, escaped, bare]) => ({
      end: single ?? double ?? bare ?? "",
      expands: escaped === "",
    }));
    open = ends.filter(({ end }) => (lastAt.get(end) ?? 0) > at).reverse();
  }
  return kept.join("");
}

function reparses(node: SyntaxNode, part: SyntaxNode): boolean {
  if (node.type === "Assignment") return part === node.index;
  if (node.type === "ArithmeticFor") return part !== node.body;
  return node.type === "ParameterExpansion" || node.type.startsWith("Arithmetic");
}

function faultOf(node: SyntaxNode, inside: boolean): string | undefined {
  switch (node.type) {
    case "Script":
      return node.errors?.length ? INVALID : undefined;
    case "Unknown":
      return INVALID;
    case "CommandExpansion":
    case "ProcessSubstitution":
    case "ArithmeticCommandExpansion":
      return node.script ? undefined : INVALID;
    case "FileDescriptorVariable":
      return node.name.includes("[") ? AMBIGUOUS : undefined;
    case "Word":
      if (/^\{\w+\[/.test(node.text)) return AMBIGUOUS;
      return inside && !node.parts && EXPANDS.test(node.value) ? AMBIGUOUS : undefined;
    case "ArithmeticWord":
      return !node.parts && EXPANDS.test(node.value) && !SIMPLE_PARAMETER.test(node.value) ? AMBIGUOUS : undefined;
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return inside && EXPANDS.test(node.value) ? AMBIGUOUS : undefined;
    default:
      return undefined;
  }
}
