import { neverOption, UNKNOWN } from "../model/content.ts";
import { Paths } from "../specs/paths.ts";
import type { TestExpression } from "./syntax/tree.ts";
import { makeWord, type ShellWord } from "../model/word.ts";
import { requireNumber } from "./arithmetic.ts";
import { expandValue } from "./expand.ts";
import { type Flow, mayFail } from "./state.ts";
import { spanOf, type Step } from "./step.ts";

const FILE_TEST = /^-[bcdefghkprsuwxGLNOS]$/;
const SUBSCRIPT = "tests a variable whose subscript could run a command";

/** A test tells only yes or no, so a computed path, or what a symlink leads to, holds nothing by itself. */
function testFile(step: Step, word: ShellWord): void {
  const paths = new Paths(step);
  if (paths.resolve(word) !== undefined) paths.describe(word);
}

const isSimpleName = (word: ShellWord | undefined): boolean =>
  word?.literal === true && /^\w+(?:\[[\d@]+\])?$/.test(word.text);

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
export function testExpression(step: Step, node: TestExpression): void {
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
