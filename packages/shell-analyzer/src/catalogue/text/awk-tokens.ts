import { Scanner } from "./scanner.ts";

export interface Token {
  /** A `value` is a number or a regular expression. */
  readonly kind: "string" | "name" | "value" | "mark";
  readonly text: string;
}

const BEFORE_OPERAND = new Set(["print", "printf", "return", "else", "do", "in", "case", "exit"]);
const CONDITIONS = new Set(["if", "while", "for"]);

/** Whether an operand has just ended, so that a slash divides and a line break ends the statement. */
export function endsOperand(token: Token | undefined): boolean {
  if (token?.kind === "name") return !BEFORE_OPERAND.has(token.text);
  return token !== undefined && (token.kind !== "mark" || [")", "]", "++", "--"].includes(token.text));
}

/** `ambiguous` is set if another awk could split the text differently. `undefined` if a string or pattern is left open. */
export function awkTokens(program: string): { tokens: readonly Token[]; ambiguous: boolean } | undefined {
  const scanner = new Scanner(program);
  const tokens: Token[] = [];
  const conditions: boolean[] = [];
  let afterCondition = false;
  while (!scanner.done) {
    if (scanner.take(/[ \t\r]+|\\\r?\n|#[^\n]*/y)) continue;
    const last = tokens.at(-1);
    if (
      scanner.peek() === "/" &&
      (afterCondition || ["++", "--", "length", "getline", "case"].includes(last?.text ?? ""))
    ) {
      scanner.ambiguous = true;
    }
    const token = nextToken(scanner, afterCondition || !endsOperand(last));
    if (!token) return undefined;
    if (token.kind === "mark" && token.text === "(")
      conditions.push(last?.kind === "name" && CONDITIONS.has(last.text));
    afterCondition = token.kind === "mark" && token.text === ")" && conditions.pop() === true;
    tokens.push(token);
  }
  return { tokens, ambiguous: scanner.ambiguous };
}

function nextToken(scanner: Scanner, wantsOperand: boolean): Token | undefined {
  const name = scanner.take(/[A-Za-z_]\w*/y);
  if (name) return { kind: "name", text: name };
  const number = scanner.take(/[\d.]+(?:[eE][+-]?\d+)?/y);
  if (number) {
    // Where `0xfsystem` or `1esystem` ends depends on the awk.
    if (/[A-Za-z]/.test(scanner.peek())) scanner.ambiguous = true;
    return { kind: "value", text: number };
  }
  const mark = scanner.take(/\|[|&]|&&|>>|[<>=!]=|\+\+|--/y) ?? scanner.next();
  if (mark !== '"' && !(mark === "/" && wantsOperand)) return { kind: "mark", text: mark };
  const text = mark === '"' ? scanner.until('"') : scanner.until("/", "escaping");
  return text === undefined ? undefined : { kind: mark === '"' ? "string" : "value", text };
}
