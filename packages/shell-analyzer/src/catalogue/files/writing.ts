import { posix } from "node:path";
import { type Call, defineCommand, type Word } from "../../specs/spec.ts";

export const mkdir = defineCommand({
  names: "mkdir gmkdir",
  traits: ["makes-folders"],
  options: "-p|--parents -v|--verbose -m|--mode=",
  abbreviations: true,
  operands: "create",
  examples: { "mkdir -p -m 700 a/b c": ["write:create a/b", "write:create c"] },
});

export const mkfifo = defineCommand({
  names: "mkfifo",
  options: "-m|--mode=",
  operands: "create",
  examples: { "mkfifo -m 600 pipe": ["write:create pipe"] },
});

export const touch = defineCommand({
  names: "touch gtouch",
  options: "-a -m -f -c|--no-create -h|--no-dereference -d|--date= -t= -A= -r|--reference=list --time=",
  abbreviations: true,
  operands: "create",
  examples: { "touch -d yesterday a.txt": ["write:create a.txt"], "touch -r a b": ["list a", "write:create b"] },
});

export const truncate = defineCommand({
  names: "truncate gtruncate",
  options: "-s|--size= -c|--no-create -o|--io-blocks -r|--reference=list",
  abbreviations: true,
  effects(call) {
    const grows = /^[+>]/.test(call.value("-s")?.prefix ?? "") && !call.has("-r");
    for (const file of call.operands) call.write(file, grows ? "append" : "replace");
  },
  examples: { "truncate -s 0 a.log": ["write:replace a.log"], "truncate -s +1K a.log": ["write:append a.log"] },
});

export const dd = defineCommand({
  names: "dd gdd",
  traits: ["writes-as-it-reads"],
  effects(call) {
    for (const word of call.operands) {
      if (word.prefix.startsWith("if=")) call.read(ddPath(call, word));
      else if (word.prefix.startsWith("of=")) call.write(ddPath(call, word), "replace");
      else if (!word.prefix.includes("=") && !word.literal) call.opaque("has a computed operand", word);
    }
  },
  examples: {
    "dd if=a.txt of=b.txt bs=1M": ["read a.txt", "write:replace b.txt"],
    "dd if=a.txt bs=1 count=4": ["read a.txt"],
    "dd if=a.txt of=~/b.txt": ["read a.txt", "write:replace /home/dev/b.txt"],
  },
});

/** Bash expands the tilde of an argument that looks like an assignment. */
function ddPath(call: Call, word: Word): Word | string {
  const path = call.slice(word, 3);
  return path.literal && path.text.startsWith("~/") && call.home ? call.home + path.text.slice(1) : path;
}

function saveInput(call: Call): void {
  // On macOS, an option after the first file is one more file.
  const first = call.words.findIndex((word) => word === call.operands[0]);
  const appends = call.has("-a") && call.words.slice(0, first).some(({ text }) => /^-[ip]*a|^--a/.test(text));
  for (const file of call.operands) call.save(file, appends ? "append" : "replace", call.stdin);
}

export const sponge = defineCommand({
  names: "sponge",
  options: "-a",
  effects: saveInput,
  examples: { "sponge a.txt": ["write:replace a.txt"] },
});

export const tee = defineCommand({
  names: "tee gtee",
  traits: ["writes-as-it-reads"],
  options: "-a|--append -i|--ignore-interrupts -p --output-error[=]",
  abbreviations: true,
  effects(call) {
    call.shows([]);
    saveInput(call);
    call.prints(call.stdin);
  },
  examples: {
    "tee out.log": ["write:replace out.log"],
    "tee -a a.log b.log": ["write:append a.log", "write:append b.log"],
    "tee a.log -a": ["write:replace a.log"],
    "tee -- -a": ["write:replace -a"],
    "tee /dev/stderr": [],
  },
});

function writePieces(call: Call, prefix: Word | undefined, fallback: string): void {
  if (prefix && !prefix.literal) return call.opaque("writes files with computed names", prefix);
  const pieces = `${prefix?.text ?? fallback}*`;
  const name = posix.basename(pieces).replaceAll(/[^\w.-]/g, "*");
  call.write(posix.dirname(pieces), "replace", { include: [name], maxDepth: 1 });
}

export const split = defineCommand({
  names: "split gsplit",
  options: `-a|--suffix-length= -b|--bytes= -C|--line-bytes= -l|--lines= -n|--number= -p= -t|--separator= -d -x -e -u -#
    --numeric-suffixes[=] --additional-suffix= --verbose --filter=!`,
  abbreviations: true,
  effects(call) {
    call.read(call.operands[0] ?? "-");
    writePieces(call, call.operands[1], "x");
  },
  examples: { "split -l 100 a.txt parts/a-": ["read a.txt", "write:replace parts/**"] },
});

export const csplit = defineCommand({
  names: "csplit gcsplit",
  options: "-f|--prefix= -n|--digits= -k|--keep-files -s|--quiet|--silent -z|--elide-empty-files --suppress-matched",
  abbreviations: true,
  effects(call) {
    call.read(call.operands[0] ?? "-");
    writePieces(call, call.value("-f"), "xx");
  },
  examples: { "csplit -f parts/a a.txt /^#/ '{*}'": ["read a.txt", "write:replace parts/**"] },
});
