import { type Call, defineCommand, NUMBER, type Spec, withoutIds } from "../../specs/spec.ts";
import { passLines } from "../files/operands.ts";
import { editInPlace } from "./sed.ts";

/** A program that only reads its operands, whatever its options. `options` are the ones that take a value. */
const reader = (names: string, options: string, example: string): Spec => ({
  names,
  options,
  abbreviations: true,
  otherOptions: "inert",
  operands: "read",
  examples: { [`${example} a.txt`]: ["read a.txt"] },
});

/** Passes lines on, if the program has no file and none of the options that change them. */
function filterLines(call: Call, ...changing: string[]): void {
  if (call.operands.length === 0 && !call.has(...changing)) passLines(call);
}

export const head = defineCommand({
  names: "head tail ghead gtail",
  options: "-n|--lines= -c|--bytes= -# -v|--verbose -s|--sleep-interval= --pid=",
  abbreviations: true,
  otherOptions: "inert",
  operands: "read",
  effects(call) {
    filterLines(call, "-c", "-v");
    const counts = [...call.values("-n"), ...call.values("-#")];
    const lines = counts[0]?.text ?? "10";
    if (counts.length > 1 || !call.options.every(({ name }) => /^-[n#vq]$/.test(name))) return;
    if (/^\d+$/.test(lines)) call.shows(call.operands, Number(lines));
    else if (lines === "+1" && call.program.endsWith("tail")) call.shows(call.operands);
  },
  examples: {
    "head -20 a.txt": ["read a.txt"],
    "tail -n +2 a.txt b.txt": ["read a.txt", "read b.txt"],
    "head -c 10": [],
    "tail -f a.log": ["read a.log"],
  },
});

export const wc = defineCommand({
  names: "wc gwc",
  options: "-l|--lines -c|--bytes -m|--chars -w|--words -L|--max-line-length --total= --files0-from=read!",
  abbreviations: true,
  operands: "read",
  effects(call) {
    if (call.operands.length === 0) call.prints(NUMBER);
  },
  examples: { "wc -l a.txt": ["read a.txt"], 'head -n "$(wc -l < a.txt)" b.txt': ["read a.txt", "read b.txt"] },
});

export const sort = defineCommand({
  names: "sort gsort",
  options: `-b|--ignore-leading-blanks -d|--dictionary-order -f|--ignore-case -g|--general-numeric-sort
    -i|--ignore-nonprinting -M|--month-sort -h|--human-numeric-sort
    -n|--numeric-sort -R|--random-sort -r|--reverse -V|--version-sort -c -C --check[=] -m|--merge -s|--stable -u|--unique
    -z|--zero-terminated -k|--key= -t|--field-separator= -S|--buffer-size= --sort= --parallel= -o|--output=replace
    -T|--temporary-directory=create --random-source=read --files0-from=read! --compress-program=!`,
  abbreviations: true,
  operands: "read",
  effects: (call) => filterLines(call, "-o"),
  examples: {
    "sort -t, -k2,2nr a.txt": ["read a.txt"],
    "sort --out=b.txt a.txt": ["write:replace b.txt", "read a.txt"],
    "sort --compress-program=x a.txt": ["unknown", "read a.txt"],
  },
});

/** The first operand is the input, and the second the output. */
function inputThenOutput(call: Call): void {
  const [input, ...outputs] = call.operands;
  if (input) call.read(input);
  // A computed word may turn out to be two.
  if (input?.content?.kind === "names") call.write(input, "replace");
  for (const output of outputs) call.write(output, "replace");
}

export const uniq = defineCommand({
  names: "uniq guniq",
  traits: ["writes-as-it-reads"],
  options: `-c|--count -d|--repeated -D --all-repeated[=] --group[=] -i|--ignore-case -u|--unique -z|--zero-terminated
    -f|--skip-fields= -s|--skip-chars= -w|--check-chars=`,
  abbreviations: true,
  effects(call) {
    inputThenOutput(call);
    filterLines(call, "-c");
  },
  examples: { "uniq -c a.txt": ["read a.txt"], "uniq a.txt b.txt": ["read a.txt", "write:replace b.txt"] },
});

export const xxd = defineCommand({
  names: "xxd",
  traits: ["writes-as-it-reads"],
  options: "-a -b -C -d -E -e -i -p|-ps|-plain -r|-revert -u -c|-cols= -g= -l|-len= -o= -s|-seek= -n|-name=",
  effects: inputThenOutput,
  examples: { "xxd -ps -l 64 -c16 a.txt": ["read a.txt"], "xxd -r a.hex a.bin": ["read a.hex", "write:replace a.bin"] },
});

export const shuf = defineCommand({
  names: "shuf gshuf",
  options: "-n|--head-count= -i|--input-range= -e|--echo -r|--repeat -z -o|--output=replace --random-source=read",
  abbreviations: true,
  effects(call) {
    if (call.has("-i")) call.prints(NUMBER);
    else if (!call.has("-e")) for (const file of call.operands) call.read(file);
  },
  examples: { "shuf -n 1 a.txt": ["read a.txt"], "shuf -e a b": [] },
});

export const cut = defineCommand({
  ...reader(
    "cut gcut",
    "-b|--bytes= -c|--characters= -d|--delimiter= -f|--fields= --output-delimiter=",
    "cut -d / -f 1",
  ),
  effects(call) {
    if (call.operands.length === 0 && call.stdin.kind === "token" && !call.has("--output-delimiter"))
      call.prints(withoutIds(call.stdin));
    const takesFirst = call.options.length === 2 && call.value("-d")?.text === ":" && call.value("-f")?.text === "1";
    if (call.operands.length === 0 && call.stdin.kind === "numbered" && takesFirst) call.prints(NUMBER);
  },
});

export const tr = defineCommand({
  names: "tr gtr",
  options: "-d|--delete",
  otherOptions: "inert",
  operands: "text",
  effects(call) {
    const [from, to] = call.operands.map(({ text }) => text);
    if (call.stdin.kind === "nothing" && to !== undefined) call.prints(call.stdin);
    else if (call.stdin.kind === "numbered") return;
    else if (call.has("-d") && call.stdin.kind === "token") call.prints(withoutIds(call.stdin));
    else if (call.options.length === 0 && from === "\\n" && (to === "\\0" || to === " ")) passLines(call);
  },
  examples: { "tr -d / < a.txt": ["read a.txt"], "tr a-z A-Z": [] },
});

export const numbers = defineCommand({
  names: "seq gseq expr factor numfmt",
  otherOptions: "inert",
  operands: "text",
  effects(call) {
    const allowed = call.program === "expr" ? /^(?:\d+|[+*/%])$/ : /^\d+$/;
    const numeric = call.words.every((word) => word.content?.kind === "token" || allowed.test(word.text));
    if (numeric && call.words.length > 0) call.prints(NUMBER);
  },
  examples: { "seq 1 3": [], "expr 1 + 2": [], 'for n in $(seq 2); do head -n "$n" a.txt; done': ["read a.txt"] },
});

export const base64 = defineCommand({
  names: "base64 base32 gbase64",
  // `-i` names the input on BSD, and is a switch on GNU. Either way the next word is read.
  options: "-d|-D|--decode -i|--ignore-garbage -w|--wrap= -b|--break= --input=read -o|--output=replace",
  abbreviations: true,
  operands: "read",
  examples: { "base64 -w0 a.txt": ["read a.txt"], "base64 -i a.txt -o b.txt": ["read a.txt", "write:replace b.txt"] },
});

export const iconv = defineCommand({
  names: "iconv",
  options: "-f|--from-code= -t|--to-code= -c -s|--silent -l|--list -o|--output=replace",
  abbreviations: true,
  operands: "read",
  examples: {
    "iconv -f latin1 -t utf-8 a.txt": ["read a.txt"],
    "iconv -o b.txt a.txt": ["write:replace b.txt", "read a.txt"],
  },
});

export const pagers = defineCommand({
  names: "less more zless",
  traits: ["pager"],
  options: "-R -r -N -n -S -F -X -i -I -E -e -s -M -m -f -x= -# -o|-O|--log-file=replace",
  effects(call) {
    for (const word of call.operands) {
      if (!word.text.startsWith("+")) call.read(word);
      else if (!/^\+(?:\d+|[GF])$/.test(word.text)) call.unknown("runs a pager command", word);
    }
    if (!call.words.some(({ text }) => /^(?:\+|-[sS\d])/.test(text))) call.shows(call.operands);
  },
  examples: { "less -R +20 a.txt": ["read a.txt"], "less '+!date' a.txt": ["unknown", "read a.txt"] },
});

export const strings = defineCommand({
  names: "strings",
  options: "-a|--all -d -f -o -w -n|--bytes= -t|--radix= -e|--encoding= -#",
  operands: "read",
  effects(call) {
    if (call.words.some(({ text }) => text.startsWith("@"))) call.unknown("takes its arguments from a file");
  },
  examples: { "strings -n 8 a.txt": ["read a.txt"] },
});

export const sd = defineCommand({
  names: "sd",
  options: "-p|--preview -F|-s|--fixed-strings|--string-mode -A|--across -n|--max-replacements= -f|--flags=",
  effects(call) {
    for (const file of call.operands.slice(2)) {
      if (call.has("-p")) call.read(file);
      else editInPlace(call, file, undefined);
    }
  },
  examples: { "sd old new a.txt": ["read a.txt", "write:edit a.txt"], "sd -p old new a.txt": ["read a.txt"] },
});

export const lineEndings = defineCommand({
  names: "dos2unix unix2dos mac2unix",
  options: "-k|--keepdate -q|--quiet -f|--force -v -b -r -i|--info[=]",
  effects(call) {
    for (const file of call.operands) call.use(file, call.has("-i") ? "list" : "edit");
  },
  examples: { "dos2unix a.txt": ["write:edit a.txt"], "dos2unix -i a.txt": ["list a.txt"] },
});

export const readers: readonly Spec[] = [
  {
    ...reader("nl gnl", "-b|--body-numbering= -d= -f= -h= -i= -l= -n= -s= -v= -w=", "nl -ba -w 3"),
    effects: (call) => call.shows(call.operands),
  },
  reader("tac gtac", "-s|--separator=", "tac"),
  reader("rev tsort col", "", "rev"),
  reader("paste", "-d|--delimiters=", "paste -sd ,"),
  reader("join", "-a= -e= -j= -o= -t= -v= -1= -2=", "join -t , -"),
  reader("comm", "-1 -2 -3 --output-delimiter=", "comm -12 -"),
  reader("column", "-s|--separator= -c= -o|--output-separator= -N|--table-columns=", "column -t -s ,"),
  reader("fold fmt", "-w|--width=", "fold -w 80"),
  reader("pr", "-h|--header= -l|--length= -w|--width= -o|--indent= -#", "pr -t -w 80"),
  reader("expand unexpand", "-t|--tabs=", "expand -t 2"),
  reader("od god", "-A|--address-radix= -j|--skip-bytes= -N|--read-bytes= -t|--format= -w|--width[=]", "od -An -t x1"),
  reader("hexdump hd", "-e|--format= -f|--format-file=read -n|--length= -s|--skip=", "hexdump -C -n 16"),
  { ...reader("bc", "-e|--expression= -f|--file=read", "bc -l"), examples: { "echo 1+2 | bc -l": [] } },
];
