import {
  blur,
  type Call,
  type Content,
  cutAtBlanks,
  defineCommand,
  ENTRY,
  joinWords,
  makeWord,
  NOTHING,
  type ShellWord,
  UNKNOWN,
  valueOf,
  type Word,
} from "../../specs/spec.ts";

/** With more items than this, they are not followed one by one. */
const MAX_ITEMS = 256;

/** The items of some input, one for each line or word. */
function itemsOf(call: Call, input: Content, lines: boolean): readonly ShellWord[] {
  if (input.kind === "nothing") return [];
  if (input.kind === "text" && !/["'\\]/.test(input.text)) {
    const items = input.text.split(lines ? /\n/ : /\s/).flatMap((item) => item.trimStart() || []);
    if (items.length <= MAX_ITEMS) return items.map((text) => call.computed({ kind: "text", text }));
  }
  if (input.kind === "entries" && lines && !call.has("-0", "-J", "-L", "-l", "-n")) return [call.computed(ENTRY)];
  return [{ ...call.computed(input.kind === "text" ? UNKNOWN : blur(input)), splits: !lines }];
}

/** The word with `item` wherever it has `mark`. */
function replacing(word: ShellWord, mark: string, item: ShellWord): Word {
  if (!word.text.includes(mark)) return word;
  const pieces = valueOf(word).flatMap((piece) =>
    piece.content
      ? [piece]
      : piece.text.split(mark).flatMap((text, index) => [...(index > 0 ? valueOf(item) : []), { ...piece, text }]),
  );
  return makeWord(pieces, word.span);
}

export const xargs = defineCommand({
  names: "xargs gxargs",
  traits: ["wrapper"],
  options: `-0|--null -a|--arg-file=read -d|--delimiter= -E= -e|--eof[=] -I= -J= -i|--replace[=] -L= -l|--max-lines[=] -n|--max-args=
    -P|--max-procs= -r|--no-run-if-empty -s|--max-chars= -R= -S= -t|--verbose -x|--exit -o|--open-tty -p|--interactive`,
  abbreviations: true,
  stopsAtOperand: true,
  effects(call) {
    const mark = call.value("-I") ?? call.value("-J") ?? call.value("-i");
    if (mark?.literal === false || mark?.text === "") return call.opaque("has a placeholder that is computed", mark);
    const placeholder = mark?.text ?? (call.has("-i") ? "{}" : undefined);
    const command = call.operands.length > 0 ? call.operands : [call.computed({ kind: "text", text: "echo" })];
    const input = placeholder !== undefined || call.has("-0", "-d") ? call.stdin : cutAtBlanks(call.stdin);
    const recut =
      call.has("-a") ||
      (call.has("-d") && !/^(?:\\n|\n)$/.test(call.value("-d")?.text ?? "")) ||
      (call.has("-0", "-d") && call.stdin.kind === "text");
    const items = itemsOf(call, recut && input.kind !== "download" ? UNKNOWN : input, placeholder !== undefined);
    const launch = { stdin: call.has("-a") ? call.stdin : NOTHING };
    const size = call.has("-n", "-L", "-l", "-s") ? Number(call.value("-n")?.text) : Infinity;

    if (placeholder !== undefined) {
      for (const item of items.length > 0 ? items : [call.computed(UNKNOWN)])
        call.exec(
          command.map((word) => replacing(word, placeholder, item)),
          launch,
        );
    } else if (items.length < 2) call.exec([...command, ...items], launch);
    else if (size >= 1) {
      for (let start = 0; start < items.length; start += size)
        call.exec([...command, ...items.slice(start, start + size)], launch);
    } else call.exec([...command, ...itemsOf(call, UNKNOWN, false)], launch);
  },
  examples: {
    "echo a b | xargs cat": ["read a", "read b"],
    "echo a | xargs -I{} cat {}.txt": ["read a.txt"],
    "find src | xargs cat": ["list src/**", "read src/**"],
    "find src -print0 | xargs -0 -I{} sh -c 'cat \"$1\"' _ {}": ["list src/**", "read src/**"],
    "cat list | xargs rm": ["read list", "delete ?", "opaque"],
    "cat list | xargs": ["read list"],
  },
});

export const watch = defineCommand({
  names: "watch",
  traits: ["wrapper"],
  options:
    "-n|--interval= -d|--differences[=] -t|--no-title -b|--beep -e|--errexit -g|--chgexit -c|--color -p|--precise -w|--no-wrap -x|--exec",
  stopsAtOperand: true,
  effects(call) {
    const [first] = call.operands;
    if (call.has("-x") || !first) call.exec(call.operands);
    else call.shell(joinWords(call.operands, first.span));
    call.prints(UNKNOWN);
  },
  examples: { "watch -n 1 'cat a | wc -l'": ["read a"] },
});

export const parallel = defineCommand({
  names: "parallel",
  traits: ["wrapper"],
  options: "-j|--jobs= -k|--keep-order -0|--null -u|--ungroup --line-buffer --tag --bar --will-cite --halt= --timeout=",
  stopsAtOperand: true,
  effects(call) {
    const [first] = call.operands;
    const marker = call.operands.findIndex((word) => word.text === ":::");
    const command = marker < 0 ? call.operands : call.operands.slice(0, marker);
    const items = marker < 0 ? itemsOf(call, call.stdin, true) : call.operands.slice(marker + 1);
    if (!first || command.length === 0) {
      for (const item of items) call.shell(item);
      return;
    }
    const code = joinWords(command, first.span);
    // Its other placeholders cut names apart or run Perl, and several lists multiply.
    if (/\{[^}]|["'\\]/.test(code.text) || [...command, ...items].some((word) => word.text.startsWith(":::")))
      call.opaque("fills in its command by rules that are not followed");
    const parameter = call.computed({ kind: "text", text: '"$1"' });
    const filled = code.text.includes("{}")
      ? replacing(code, "{}", parameter)
      : joinWords([code, parameter], first.span);
    for (const item of items.length > 0 ? items : [call.computed(UNKNOWN)])
      call.shell(filled, { args: [first, item], stdin: NOTHING });
  },
  examples: {
    "parallel cat ::: a b": ["read a", "read b"],
    "find src | parallel -j4 cat {}": ["list src/**", "read src/**"],
    "parallel ::: 'cat a'": ["read a"],
  },
});

/** Programs that run a command many times. */
