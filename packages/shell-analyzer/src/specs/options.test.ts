import * as fc from "fast-check";
import { expect, test } from "vitest";
import { UNKNOWN } from "../model/content.ts";
import { literalWord, makeWord, type ShellWord } from "../model/word.ts";
import { type Grammar, optionTable, parseOptions } from "./options.ts";

const span = { start: 0, end: 0 };
const tables = [
  optionTable("-r|--recursive -f|--force --format= -o|--output=replace --color[=] --arg== -name= -I= -#"),
];
const gnu: Grammar = { tables, style: "gnu", abbreviations: true, stopsAtOperand: false };

/** `$` stands for a computed part. */
function toWord(text: string): ShellWord {
  return text.endsWith("$")
    ? makeWord([{ text: text.slice(0, -1) }, { text: "$", content: UNKNOWN }], span)
    : literalWord(text, span);
}

function show(line: string, grammar: Partial<Grammar> = {}): string {
  const { options, operands, doubtful } = parseOptions(line.split(" ").map(toWord), { ...gnu, ...grammar });
  return [
    ...options.map(
      ({ name, option, values }) => `${option ? "" : "?"}${name}(${values.map(({ text }) => text).join()})`,
    ),
    ...operands.map((word) => `${doubtful.includes(word) ? "!" : ""}${word.text}`),
  ].join(" ");
}

test.for<[string, string, Partial<Grammar>?]>([
  ["-rf a", "-r() -f() a"],
  ["a --force b", "-f() a b"],
  ["a --force", "a --force", { stopsAtOperand: true }],
  ["-rofile a", "-r() -o(file) a"],
  ["-o -r", "-o(-r)"],
  ["--output=a=b --output c", "-o(a=b) -o(c)"],
  ["--output= a", "-o() a"],
  ["--color a --color=b", "--color() --color(b) a"],
  ["--arg a b c", "--arg(a,b) c"],
  ["--out a", "-o(a)"],
  ["--out a", "?--out() a", { abbreviations: false }],
  ["--for a", "?--for() a"],
  ["-15 a", "-#(15) a"],
  ["-xr", "?-x() -r()"],
  ["-Dout=a", "?-D(out=a)"],
  ["- -- -r", "- -r"],
  ["--name a -force -rf -Ib", "-name(a) -f() ?-rf() -I(b)", { style: "single-dash" }],
  ["$ a$ -$ --$ -r$", "!$ a$ !-$ !--$ !-r$"],
  ["-o$ --output=$ -o $ -- $", "-o($) -o($) -o($) $"],
])("%s is read as %s", ([line, expected, grammar]) => {
  expect(show(line, grammar)).toBe(expected);
});

test("a role that does not exist is refused", () => {
  expect(() => optionTable("-o=overwrite")).toThrow("-o=overwrite is not well formed");
});

test("no word is lost, and none that may be an option passes for an operand", async () => {
  const text = fc.string({
    unit: fc.constantFrom("-", "-", "r", "o", "x", "5", "=", "arg", "color", "$"),
    maxLength: 5,
  });
  const style = fc.constantFrom("gnu" as const, "single-dash" as const);
  await fc.assert(
    fc.property(fc.array(text, { maxLength: 6 }), style, (texts, chosen) => {
      const words = texts.map(toWord);
      const { options, operands, dashes, doubtful } = parseOptions(words, { ...gnu, style: chosen });
      const placed = new Set([...operands, ...options.flatMap(({ word, values }) => [word, ...values])]);
      expect(words.filter((word) => !placed.has(word)).map((word) => word.text)).toEqual(
        dashes === undefined ? [] : ["--"],
      );
      const suspects = operands.slice(0, dashes).filter((word) => /^-.|^\$$/.test(word.text));
      expect(suspects.filter((word) => !doubtful.includes(word))).toEqual([]);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
