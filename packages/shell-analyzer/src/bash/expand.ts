import { type Content, NOTHING, NUMBER, partlyRead, UNKNOWN } from "../model/content.ts";
import { computedValue, knownText, literalWord, makeWord, type ShellWord, type Value } from "../model/word.ts";
import { arithmetic, type Expander } from "./arithmetic.ts";
import { expandBraces } from "./braces.ts";
import { type Chunk, patternOf, toWords } from "./fields.ts";
import { expandParameter, type Operands } from "./parameters.ts";
import { outcomes, type State } from "./state.ts";
import { spanOf, type Step } from "./step.ts";
import type { HereDoc, ParsedScript, WordPart, Word as WordNode } from "./syntax/tree.ts";
import { lookUp } from "./variables.ts";

type Substitution = Parameters<Expander["substitution"]>[1];

interface Context {
  readonly step: Step;
  readonly chunks: Chunk[];
  /** The result is only tested for being empty. */
  readonly presenceOnly: boolean;
}

const ORDINARY = /^[^~*?[\\]*$/;
const TILDE = /^~([^/:]*)(?=[/:]|$)/;

export const expander: Expander = {
  parts: (step, parts) => chunksOf(step, parts, true),
  substitution,
};

/** The words that a command gets for one word of its text. */
export function expandWord(step: Step, node: WordNode, presenceOnly = false): ShellWord[] {
  const { frame, run } = step;
  const span = spanOf(frame, node);
  const { parts } = node;
  const only = parts?.length === 1 ? parts[0] : undefined;
  const inZsh = frame.shell === "zsh";
  if (parts ? only?.type === "SingleQuoted" : ORDINARY.test(node.text) && !(inZsh && /^=|\{/.test(node.text))) {
    run.budget.spend("expansion", node.text.length + 8);
    return [literalWord(node.value, span, frame.origin)];
  }
  if (only?.type === "ProcessSubstitution") {
    const stream = capture(step, only, only.operator === "<" ? frame.stdin : UNKNOWN);
    return [{ ...literalWord("/dev/fd/63", span, frame.origin), stream: only.operator === "<" ? stream : UNKNOWN }];
  }
  const braced = parts?.some((part) => part.type === "BraceExpansion") ? parts : undefined;
  // Zsh expands braces after parameters, which gives other words where one of those is a list.
  const isLate = inZsh && /\$\{?[@*]|\[[@*]\]|\$\(|`/.test(node.text);
  const variants = braced ? (isLate ? undefined : expandBraces(braced, run.budget)) : [partsOf(node)];
  if (!variants) {
    chunksOf(step, partsOf(node), false);
    step.opaque("has a brace expansion that makes new syntax", span);
    return [makeWord(computedValue(UNKNOWN, node.text), span, true)];
  }
  const tildes = /^\w+=/.test(node.text) ? "assignment" : "start";
  const words = variants.flatMap((variant) => {
    const made = toWords(step, chunksOf(step, variant, false, tildes, presenceOnly), span);
    return made.length === 0 && braced && inZsh ? [literalWord("", span)] : made;
  });
  run.budget.spend("words", words.length);
  return words;
}

/** A word that is neither split nor globbed, as in an assignment. */
export function expandValue(step: Step, node: WordNode, presenceOnly = false): Value {
  return toValue(step, chunksOf(step, partsOf(node), false, "assignment", presenceOnly));
}

/** A word as a pattern, as in `case`. `undefined` if it is computed. */
export function expandPattern(step: Step, node: WordNode): string | undefined {
  const chunks = chunksOf(step, partsOf(node), false, "start");
  return chunks.some((chunk) => chunk.content) ? undefined : patternOf(chunks);
}

export function expandHereDoc(step: Step, { body, delimiter, operator }: HereDoc): Value {
  const { origin } = step.frame;
  const unescaped = () => body.text.replace(/\\([$`\\])|\\\n/g, "$1");
  const value = body.parts
    ? toValue(step, chunksOf(step, body.parts, true))
    : [{ text: delimiter?.quoted ? body.text : unescaped(), origin }];
  const text = knownText(value);
  return operator === "<<-" && text !== undefined ? [{ text: text.replace(/^\t+/gm, "") }] : value;
}

function toValue(step: Step, chunks: readonly Chunk[]): Value {
  const pieces: Value[number][] = [];
  for (const { text, content, origin } of chunks) {
    const last = pieces.at(-1);
    if (last && !last.content && !content && last.origin === origin)
      pieces[pieces.length - 1] = { text: last.text + text, origin };
    else if (content ?? text) pieces.push({ text, content, origin });
  }
  return pieces.length > 0 ? pieces : [{ text: "", origin: step.frame.origin }];
}

function partsOf({ parts, text, value, pos, end }: WordNode): readonly WordPart[] {
  return parts ?? [{ type: "Literal", text, value, pos, end }];
}

function chunksOf(
  step: Step,
  parts: readonly WordPart[],
  quoted: boolean,
  tildes?: "start" | "assignment",
  presenceOnly = false,
): Chunk[] {
  const context: Context = { step, chunks: [], presenceOnly };
  for (const [index, part] of parts.entries()) {
    if (part.type !== "Literal" || quoted || !tildes || !part.text.includes("~")) addPart(context, part, quoted);
    else {
      const next = parts[index + 1];
      const open = next !== undefined && !(next.type === "Literal" && next.text.startsWith("/"));
      const sections = tildes === "assignment" ? part.text.split(/(?<=^\w+=|[^\\]:)(?=~)/) : [part.text];
      for (const [at, text] of sections.entries())
        addWithTilde(context, text, index === 0 || at > 0, open && at === sections.length - 1);
    }
  }
  return context.chunks;
}

/** `open` says that more of the word follows this text. */
function addWithTilde(context: Context, text: string, leads: boolean, open: boolean): void {
  const match = leads ? TILDE.exec(text) : null;
  if (!match || (open && match[0] === text) || match[0].includes("\\")) return addBare(context, text);
  const { step } = context;
  // What `~:` means depends on the shell, the kind of word and what follows.
  if (/^~[^/]*:/.test(text)) return addValue(context, computedValue(UNKNOWN, text), "quoted");
  const variable = { "": "HOME", "+": "PWD", "-": "OLDPWD" }[match[1] ?? ""];
  const own =
    match[1] === step.run.env?.["USER"] && step.run.home !== undefined ? [{ text: step.run.home }] : undefined;
  addValue(context, (variable ? lookUp(step, variable) : own) ?? computedValue(UNKNOWN, match[0]), "quoted");
  addBare(context, text.slice(match[0].length));
}

function addBare(context: Context, source: string): void {
  for (const [index, text] of source.split(/\\(.)/s).entries()) {
    const escaped = index % 2 === 1;
    if (text !== "" && !(escaped && text === "\n")) addText(context, text, escaped ? "quoted" : "bare");
  }
}

function addText({ step, chunks }: Context, text: string, quoting: Chunk["quoting"]): void {
  step.run.budget.spend("expansion", text.length + 8);
  chunks.push({ text, quoting, origin: step.frame.origin });
}

function addValue({ step, chunks }: Context, value: Value, quoting: Chunk["quoting"]): void {
  for (const { text, content, origin } of value) {
    step.run.budget.spend("expansion", text.length + 8);
    chunks.push({ text, content, origin, quoting });
  }
}

function addPart(context: Context, part: WordPart, quoted: boolean): void {
  const { step } = context;
  const quoting = quoted ? "quoted" : "expanded";
  switch (part.type) {
    case "Literal":
      return quoted ? addText(context, part.value, "quoted") : addBare(context, part.text);
    case "SingleQuoted":
      return addText(context, part.value, "quoted");
    case "AnsiCQuoted":
      return addText(context, part.value.split("\0", 1)[0] ?? "", "quoted");
    case "DoubleQuoted":
    case "LocaleString":
      // `"$@"` with no arguments is no word at all, while any other empty string is one.
      if (!/^"\$(?:@|\{@\}|\{\w+\[@\]\})"$/.test(part.text)) addText(context, "", "quoted");
      for (const inner of part.parts) addPart(context, inner, true);
      return;
    case "Glob":
    case "BraceExpansion":
      if (!part.parts) return addBare(context, part.text);
      addBare(context, part.text.slice(0, 1));
      for (const inner of part.parts) addPart(context, inner, quoted);
      return addBare(context, part.text.slice(-1));
    case "ExtendedGlob":
      chunksOf(step, part.parts ?? [], true);
      return addValue(context, computedValue(UNKNOWN, part.text), "expanded");
    case "SimpleExpansion":
      return addParameter(context, { text: part.text, parameter: part.text.slice(1).replaceAll("\\\n", "") }, quoted);
    case "ParameterExpansion":
      return addParameter(context, part, quoted);
    case "CommandExpansion":
      return addValue(context, substitution(step, part), quoting);
    case "ArithmeticExpansion":
      arithmetic(step, part.expression, expander);
      return addValue(context, computedValue(NUMBER, part.text), quoting);
    case "ProcessSubstitution":
      capture(step, part, UNKNOWN);
      return addValue(context, computedValue(UNKNOWN, part.text), "quoted");
  }
}

function addParameter(context: Context, part: Parameters<typeof expandParameter>[1], quoted: boolean): void {
  const { step, presenceOnly } = context;
  const operands: Operands = {
    value: (word) => {
      const value = toValue(step, chunksOf(step, partsOf(word), false, quoted ? undefined : "start", presenceOnly));
      // Quotes in an operand follow rules of their own, which differ inside and outside double quotes.
      const requoted = quoted
        ? /['\\]/.test(word.text)
        : /['"\\]/.test(word.text) && /[\s*?[]|^$/.test(knownText(value) ?? "x");
      return requoted ? computedValue(UNKNOWN, word.text) : value;
    },
    pattern: (word) => expandPattern(step, word),
  };
  const { values, many, endless } = expandParameter(step, part, operands, presenceOnly);
  for (const [index, value] of values.entries()) {
    if (index > 0) addText(context, " ", "break");
    if (quoted && !many && value.length === 0) addText(context, "", "quoted");
    const isWhole = !many && !(endless && index === values.length - 1);
    if (quoted || !isWhole || step.frame.shell !== "zsh")
      addValue(context, value, quoted && isWhole ? "quoted" : "expanded");
    else addUnsplit(context, value, part);
  }
}

/** Zsh neither splits nor globs a variable. It drops an empty one, and keeps the words of `$*` apart. */
function addUnsplit(
  context: Context,
  value: Value,
  { parameter, operation, text }: Parameters<typeof expandParameter>[1],
): void {
  const holdsWords = parameter === "*" || (operation?.type === "Default" && /\$\(|`|\$\{?[@*]|\[[@*]\]/.test(text));
  if (holdsWords && knownText(value) !== "") return addValue(context, computedValue(UNKNOWN, text), "expanded");
  for (const piece of value) addValue(context, [piece], piece.content || piece.text === "" ? "expanded" : "quoted");
}

function substitution(step: Step, node: Substitution): Value {
  if (node.text.startsWith("${")) step.opaque("runs a substitution inside the current shell", spanOf(step.frame, node));
  const content = capture(step, node, step.frame.stdin);
  if (content.kind === "nothing") return [];
  if (content.kind === "text") return [{ text: withoutFinalNewlines(content.text.replaceAll("\0", "")) }];
  const saved = content.kind === "file" ? step.run.disk.content(content.path) : undefined;
  return computedValue(saved?.kind === "download" ? saved : content, node.text);
}

function withoutFinalNewlines(text: string): string {
  let end = text.length;
  while (text[end - 1] === "\n") end -= 1;
  return text.slice(0, end);
}

function capture(step: Step, node: Substitution, stdin: Content): Content {
  const { frame, state, run } = step;
  const script: ParsedScript | undefined = node.script;
  if (!script) return NOTHING;
  if (frame.stdin.kind === "text") step.frame = { ...frame, stdin: partlyRead(frame.stdin) };
  // The positions in a script with escaped backticks point into its decoded text.
  const span = script.source === undefined ? frame.span : spanOf(frame, node);
  const options = state.options.filter((name) => name !== "errexit");
  const [isBeside, isFed] = [/^[<>]/.test(node.text), node.text.startsWith(">")];
  const begun: State = {
    ...state,
    options,
    input: isFed ? { kind: "pipe" } : state.input,
    output: { kind: "captured" },
  };
  const firstEffect = run.effects.length;
  const text = script.source ?? frame.text;
  const printed = run.walker.child({ ...frame, stdin, span, text, captured: true }, begun, (inner, start) => {
    const flow = run.walker.node(inner, start, script);
    // The folder of `$(mktemp -d)` outlives the shell that made it.
    const [end, ...others] = outcomes(flow);
    if (end && others.length === 0 && inner.exits.length === 0 && end.made !== state.made)
      step.state = { ...state, made: end.made };
    return flow;
  });
  if (isBeside) for (const effect of run.effects.slice(firstEffect)) (step.beside ??= new Set()).add(effect);
  return printed;
}
