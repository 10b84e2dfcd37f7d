import type { Word } from "../../specs/spec.ts";

export type Expression =
  | { readonly kind: "and" | "or" | "sequence"; readonly parts: readonly Expression[] }
  | { readonly kind: "not"; readonly part: Expression }
  | Primary;

export interface Primary {
  readonly kind: "primary";
  readonly word: Word;
  readonly values: readonly Word[];
}

const TAKES_NOTHING =
  /^-(?:print0?|ls|delete|prune|quit|exit|true|false|empty|depth|d|xdev|mount|follow|noleaf|daystart|(?:no)?warn|(?:no)?ignore_readdir_race|readable|writable|executable|nouser|nogroup|xattr|acl)$/;
const TAKES_ONE =
  /^-(?:i?(?:name|path|wholename|regex|lname)|x?type|(?:max|min)depth|[acmB](?:time|min)|[acmB]?newer|newer[aBcm][aBcmt]|size|perm|user|group|[ug]id|links|inum|samefile|fstype|used|flags|regextype|context|xattrname|printf|fprint0?|fls)$/;
const MAX_NESTING = 64;

export const runsCommand = (primary: string): boolean => /^-(?:exec|ok)(?:dir)?$/.test(primary);

/** The expression of `find`, or the word at which we stopped understanding it. */
export function parseExpression(words: readonly Word[]): Expression | { kind: "unclear"; word: Word | undefined } {
  let at = 0;
  let unclear: { kind: "unclear"; word: Word | undefined } | undefined;
  const sees = (...texts: string[]) => texts.includes(words[at]?.text ?? "");
  const take = (...texts: string[]) => sees(...texts) && ++at > 0;
  const giveUp = (word: Word | undefined): Expression => {
    unclear ??= { kind: "unclear", word };
    return { kind: "and", parts: [] };
  };

  function joined(kind: "or" | "sequence", operators: string[], next: () => Expression): Expression {
    const first = next();
    const parts = [first];
    while (take(...operators)) parts.push(next());
    return parts.length === 1 ? first : { kind, parts };
  }

  function sequence(depth: number): Expression {
    return joined("sequence", [","], () => joined("or", ["-o", "-or"], () => conjunction(depth)));
  }

  function conjunction(depth: number): Expression {
    const parts: Expression[] = [];
    while (at < words.length && !sees(")", ",", "-o", "-or")) if (!take("-a", "-and")) parts.push(term(depth));
    return { kind: "and", parts };
  }

  function term(depth: number): Expression {
    const word = words[at++];
    if (!word?.literal || depth > MAX_NESTING) return giveUp(word);
    if (word.text === "!" || word.text === "-not") return { kind: "not", part: term(depth + 1) };
    if (word.text === "(") {
      const inner = sequence(depth + 1);
      return take(")") ? inner : giveUp(word);
    }
    if (runsCommand(word.text)) return command(word);
    // BSD's `-depth` may take a number.
    const numbered = word.text === "-depth" && /^[+-]?\d+$/.test(words[at]?.text ?? "");
    const count = word.text === "-fprintf" ? 2 : numbered || TAKES_ONE.test(word.text) ? 1 : 0;
    if (count === 0 && !TAKES_NOTHING.test(word.text)) return giveUp(word);
    at += count;
    return { kind: "primary", word, values: words.slice(at - count, at) };
  }

  function command(word: Word): Expression {
    const start = at;
    while (at < words.length && !sees(";") && !(sees("+") && words[at - 1]?.text === "{}")) at++;
    return { kind: "primary", word, values: words.slice(start, at++) };
  }

  const expression = sequence(0);
  if (at < words.length) giveUp(words[at]);
  return unclear ?? expression;
}

export function primariesOf(expression: Expression): readonly Primary[] {
  if (expression.kind === "primary") return [expression];
  return expression.kind === "not" ? primariesOf(expression.part) : expression.parts.flatMap(primariesOf);
}
