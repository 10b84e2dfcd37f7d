import { NUMBER } from "../model/content.ts";
import { computedValue, knownText, type Value } from "../model/word.ts";
import type { Step } from "./step.ts";
import {
  type ArithmeticExpression,
  type ArithmeticWord,
  forEachChild,
  type ParsedScript,
  type SyntaxNode,
  type WordPart,
} from "./syntax/tree.ts";
import { assign, isName, isNumber, lookUp, NOT_A_NUMBER } from "./variables.ts";

/** The expansions that arithmetic may hold. */
export interface Expander {
  parts(step: Step, parts: readonly WordPart[]): Value;
  substitution(
    step: Step,
    node: {
      readonly script: ParsedScript | undefined;
      readonly text: string;
      readonly pos: number;
      readonly end: number;
    },
  ): Value;
}

const ASSIGNS = /^(?:[-+*/%&|^]|<<|>>)?=$/;

/** Follows an expression for what it runs and assigns. Its result is only ever a token. */
export function arithmetic(step: Step, expression: ArithmeticExpression | undefined, expander: Expander): void {
  const visit = (node: ArithmeticExpression): void => {
    switch (node.type) {
      case "ArithmeticBinary":
        if (node.operator !== "=") visit(node.left);
        visit(node.right);
        if (ASSIGNS.test(node.operator)) store(node.left);
        return;
      case "ArithmeticUnary":
        visit(node.operand);
        if (node.operator === "++" || node.operator === "--") store(node.operand);
        return;
      case "ArithmeticTernary":
        return [node.test, node.consequent, node.alternate].forEach(visit);
      case "ArithmeticGroup":
        return visit(node.expression);
      case "ArithmeticCommandExpansion":
        return requireNumber(step, expander.substitution(step, node));
      case "ArithmeticWord":
        return requireNumber(step, operand(step, node, expander));
    }
  };
  // An assignment behind `&&`, `||` or `?` may not happen, and the old value would then stay.
  const conditional = expression !== undefined && branches(expression);
  const store = (target: ArithmeticExpression): void => {
    if (target.type !== "ArithmeticWord" || !isName(target.value)) {
      visit(target);
      return step.opaque(NOT_A_NUMBER);
    }
    if (conditional) visit(target);
    assign(step, target.value, computedValue(NUMBER));
  };
  if (expression) visit(expression);
}

function branches(node: SyntaxNode): boolean {
  let found =
    node.type === "ArithmeticTernary" || (node.type === "ArithmeticBinary" && /^(?:&&|\|\|)$/.test(node.operator));
  forEachChild(node, (part) => void (found ||= branches(part)));
  return found;
}

function operand(step: Step, node: ArithmeticWord, expander: Expander): Value {
  if (node.parts) return expander.parts(step, node.parts);
  return node.value.startsWith("$") ? (lookUp(step, node.value.slice(1)) ?? []) : [{ text: node.value }];
}

/** Holds the command unless the value is a number, or simple arithmetic over variables that hold numbers. */
export function requireNumber(step: Step, value: Value): void {
  if (isNumber(step, value)) return;
  const text = knownText(value);
  const simple = text !== undefined && /^[\w\s+*/%()-]*$/.test(text) && !/\+\+|--/.test(text);
  const holdsNumber = (name: string): boolean => {
    const { env } = step.run;
    const held = lookUp(step, name);
    if (!held || isNumber(step, held)) return true;
    return env !== undefined && !step.state.variables.has(name) && /^[a-z]/.test(name) && env[name] === undefined;
  };
  if (!simple || !(text.match(/\b[A-Za-z_]\w*/g) ?? []).every(holdsNumber)) step.opaque(NOT_A_NUMBER);
}
