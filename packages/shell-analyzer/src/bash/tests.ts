import { neverOption, UNKNOWN } from "../model/content.ts";
import { literalWord, makeWord, type ShellWord } from "../model/word.ts";
import { Paths } from "../specs/paths.ts";
import { requireNumber } from "./arithmetic.ts";
import { expandValue } from "./expand.ts";
import { type Flow, mayFail } from "./state.ts";
import { spanOf, type Step } from "./step.ts";
import type { TestExpression } from "./syntax/tree.ts";

const FILE_TEST = /^-[bcdefghkprsuwxGLNOS]$/;
const SUBSCRIPT = "tests a variable whose subscript could run a command";

/** A test tells only yes or no, so a computed path, or what a symlink leads to, holds nothing by itself. */
function testFile(step: Step, word: ShellWord): void {
  const paths = new Paths(step);
  if (paths.resolve(word) !== undefined) paths.describe(word);
}

const isSimpleName = (word: ShellWord | undefined): boolean =>
  word?.literal === true && /^\w+(?:\[[\d@]+\])?$/.test(word.text);

/** Notes on the side where a file was found missing that it was, so that a write there replaces nothing. */
function afterFileTest(step: Step, operator: string, file: ShellWord, negated: boolean): Flow {
  const { state } = step;
  const path = /^-[ef]$/.test(operator) ? new Paths(step).resolve(file) : undefined;
  if (path === undefined || step.run.disk.kind(path) !== "file") return mayFail(state);
  const missing = { ...state, absent: [...state.absent, path] };
  return negated ? { ok: [missing], fail: [state] } : { ok: [state], fail: [missing] };
}

/** `[[ ... ]]` as a command. */
export function testCommand(step: Step, expression: TestExpression): Flow {
  const test = expression.type === "TestNot" ? expression.operand : expression;
  testExpression(step, expression);
  if (test.type !== "TestUnary" || !/^[\w./-]+$/.test(test.operand.text)) return mayFail(step.state);
  return afterFileTest(step, test.operator, literalWord(test.operand.text, step.command.span), test !== expression);
}

/** `test` and `[`. */
export function testBuiltin(step: Step, args: readonly ShellWord[]): Flow {
  const words = step.command.name === "[" ? args.slice(0, -1) : args;
  for (const [index, word] of words.entries()) {
    const next = words[index + 1];
    const anything = !word.literal && !neverOption(word.content ?? UNKNOWN);
    const mayAskForVariable = word.text === "-v" || word.text === "-R" || (anything && word.prefix === "");
    const mayHoldSubscript = next !== undefined && (!next.literal || next.text.includes("[")) && !isSimpleName(next);
    if ((anything && word.splits) || (mayAskForVariable && mayHoldSubscript)) step.opaque(SUBSCRIPT, word.span);
    if (next && FILE_TEST.test(word.text)) testFile(step, next);
  }
  const result = words.every((word) => word.literal) ? compare(words.map((word) => word.text)) : undefined;
  const [operator, file, ...more] = words[0]?.text === "!" ? words.slice(1) : words;
  if (operator && file && more.length === 0 && result === undefined)
    return afterFileTest(step, operator.text, file, words[0] !== operator);
  return result === undefined
    ? mayFail(step.state)
    : { ok: result ? [step.state] : [], fail: result ? [] : [step.state] };
}

function compare([first, second, third, ...rest]: readonly string[]): boolean | undefined {
  if (second === undefined || rest.length > 0) return undefined;
  if (third === undefined) return first === "-n" || first === "-z" ? (second === "") === (first === "-z") : undefined;
  return second === "=" || second === "!=" ? (first === third) === (second === "=") : undefined;
}

/** `[[ ... ]]`. */
function testExpression(step: Step, node: TestExpression): void {
  switch (node.type) {
    case "TestUnary": {
      const word = makeWord(
        expandValue(step, node.operand, /^-[nz]$/.test(node.operator)),
        spanOf(step.frame, node.operand),
      );
      if (/^-[vR]$/.test(node.operator) && !isSimpleName(word)) step.opaque(SUBSCRIPT, word.span);
      if (FILE_TEST.test(node.operator)) testFile(step, word);
      return;
    }
    case "TestBinary":
      for (const operand of [node.left, node.right]) {
        const value = expandValue(step, operand);
        if (/^-(?:eq|ne|lt|le|gt|ge)$/.test(node.operator)) requireNumber(step, value);
      }
      return;
    case "TestLogical":
      return node.operands.forEach((operand) => testExpression(step, operand));
    case "TestNot":
      return testExpression(step, node.operand);
    case "TestGroup":
      return testExpression(step, node.expression);
  }
}
