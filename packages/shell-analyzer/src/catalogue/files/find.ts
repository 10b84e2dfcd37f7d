import {
  type Call,
  defineCommand,
  mayBeOption,
  type Selection,
  type ShellWord,
  type Word,
  type WordLike,
} from "../../specs/spec.ts";
import { textOf } from "../shared.ts";
import { type Expression, parseExpression, type Primary, primariesOf, runsCommand } from "./find-expression.ts";
import { either, EVERYTHING, filesIn, NOTHING, pruned, type Reach, trace, treesIn } from "./find-reach.ts";
import { execOnFound } from "./found.ts";
import { orHere, printNames } from "./operands.ts";

function splitWords(words: readonly Word[]): { follow: boolean; roots: readonly WordLike[]; rest: readonly Word[] } {
  let start = 0;
  while (/^-(?:[HLPEXdsx]+|O\d|-)$/.test(words[start]?.text ?? "")) start++;
  let end = start;
  while (end < words.length && !/^(?:-.|[(!]$)/.test(words[end]?.prefix ?? "")) end++;
  const follow = words.slice(0, start).some(({ text }) => /[HL]/.test(text));
  // BSD's `-d` before the folders is `-depth` after them.
  const depthFirst = words.slice(0, start).filter(({ text }) => text.includes("d"));
  const rest = [...depthFirst.map((word) => ({ ...word, text: "-depth", prefix: "-depth" })), ...words.slice(end)];
  return { follow, roots: orHere(words.slice(start, end)), rest };
}

/** How far the walk goes, whatever the tests say. */
function walkOf(expression: Expression, roots: readonly string[], follow: boolean): Selection {
  const primaries = primariesOf(expression);
  const uses = (...names: string[]) => primaries.some(({ word }) => names.includes(word.text));
  const depth = primaries.findLast(({ word }) => word.text === "-maxdepth")?.values[0]?.text ?? "";
  return {
    follow: follow || uses("-follow"),
    maxDepth: /^\d+$/.test(depth) ? Number(depth) : undefined,
    excludeFiles: uses("-depth", "-d", "-delete", "-mindepth") ? [] : pruned(expression, roots),
    exclusion: "! -name {}",
  };
}

function findEffects(call: Call): void {
  const { follow, roots, rest } = splitWords(call.words);
  const loose = call.words.find((word: ShellWord) => word.splits && mayBeOption(word));
  const expression = loose ? { kind: "unclear" as const, word: loose } : parseExpression(rest);
  if (expression.kind === "unclear") return unclear(call, roots, rest, expression.word);

  const written = roots.map(textOf);
  const walk = walkOf(expression, written, follow);
  for (const root of roots) call[walk.follow ? "list" : "describe"](root, walk);

  const reached: [Primary, Reach][] = [];
  const { yes } = trace(expression, EVERYTHING, written, (primary, reach) => reached.push([primary, reach]));
  let printed: Reach | undefined;
  let otherOutputs = 0;
  for (const [{ word, values }, reach] of reached) {
    if (/^-print0?$/.test(word.text)) printed = either(printed ?? NOTHING, reach);
    else if (/^-f(?:print|ls)/.test(word.text) && values[0]) call.write(values[0], "replace");
    // `-delete` removes a folder only once it is empty.
    else if (word.text === "-delete") for (const root of roots) call.delete(root, filesIn(reach, walk));
    else if (runsCommand(word.text)) {
      const found = { roots, files: filesIn(reach, walk), trees: treesIn(reach, walk, written) };
      execOnFound(call, values, found, /\{\}/, word.text.endsWith("dir") ? null : undefined);
    }
    const speaks = runsCommand(word.text) && call.printed?.kind !== "nothing";
    if (speaks || word.text === "-printf" || word.text === "-ls") otherOutputs++;
  }
  if (otherOutputs === 0) printNames(call, roots, treesIn(printed ?? yes, walk, written));
  else if (printed || otherOutputs > 1) call.prints({ kind: "unknown" });
}

function unclear(call: Call, roots: readonly WordLike[], rest: readonly Word[], word: Word | undefined): void {
  if (word?.literal === false || rest.some(({ text }) => runsCommand(text))) {
    call.opaque("has an expression that we cannot read", word);
  } else call.unknown(`has an expression that we do not know${word ? `: ${word.text}` : ""}`, word);
  const deletes = rest.some(({ text }) => text === "-delete");
  for (const root of roots) call.list(root, {});
  const start = rest.findIndex(({ text }) => runsCommand(text));
  const command = rest.slice(
    start + 1,
    rest.findLastIndex(({ text }) => text === ";" || text === "+"),
  );
  if (start >= 0) execOnFound(call, command, { roots, files: {}, trees: {} }, /\{\}/);
  if (deletes) for (const root of roots) call.delete(root, {});
}

export const find = defineCommand({
  names: "find gfind bfs",
  traits: ["wrapper"],
  style: "single-dash",
  otherOptions: "inert",
  effects: findEffects,
  examples: {
    find: ["list **"],
    "find src docs -name '*.ts' -not -path '*/node_modules/*'": ["list src/**", "list docs/**"],
    "find . -name -delete": ["list **"],
    "find . -name '*.pyc' -delete": ["list **", "delete **"],
    "find src -type f -exec wc -l {} +": ["list src/**", "read src/**"],
    "find src -name '*.ts' -print0 | xargs -0 grep -n login": ["list src/**", "read src/**"],
    "find . -name __pycache__ -type d -exec rm -rf {} +": ["list **", "delete **"],
    "find src -type f -exec grep -l login {} + | xargs wc -l": ["list src/**", "read src/**"],
    "find src -type f -exec grep -q login {} ';' -print | xargs wc -l": ["list src/**", "read src/**"],
    "find src -exec echo /etc ';' -print | xargs wc -l": ["list src/**", "read ?", "opaque"],
    "find . -exec echo -delete ';'": ["list **"],
    "find . -fprint out.txt": ["list **", "write:replace out.txt"],
    "find . -frobnicate": ["list **", "unknown"],
  },
});
