import { posix } from "node:path";
import {
  type Call,
  type Content,
  contentOf,
  defineCommand,
  joinWords,
  mayBeOption,
  type ShellWord,
  textContent,
  UNKNOWN,
  valueOf,
  type Word,
} from "../../specs/spec.ts";
import { SOME_FOLDER } from "../../model/stand-in.ts";
import { allOf, selectedById, signal } from "../system/signals.ts";

function printedWords(words: readonly Word[], end: string): Content {
  const [first] = words;
  const content = first ? contentOf(valueOf(joinWords(words, first.span))) : textContent("");
  // They may no longer stand one to a line.
  if (content.kind === "entry" || content.kind === "entries") return UNKNOWN;
  return content.kind === "text" ? textContent(content.text + end) : content;
}

/** Printing what a glob has matched lists its folder. */
function listGlobbed(call: Call): void {
  const words: readonly ShellWord[] = call.words;
  for (const folder of new Set(words.flatMap((word) => word.globbedIn ?? []))) call.list(folder);
}

export const echo = defineCommand({
  names: "echo",
  traits: ["prints-arguments"],
  otherOptions: "inert",
  help: false,
  effects(call) {
    listGlobbed(call);
    const bare = call.words[0]?.text === "-n";
    const words = call.words.slice(bare ? 1 : 0);
    const content = printedWords(words, bare ? "" : "\n");
    // Shells differ on the other options, and on backslashes.
    const unsure = /^-[neE]*$/.test(words[0]?.text ?? "") || words.some((word) => word.prefix.includes("\\"));
    call.prints(unsure && content.kind !== "download" ? UNKNOWN : content);
  },
  examples: {
    "echo rm -rf /": [],
    "echo ~/*": ["list /home/dev"],
    'echo "$ANYTHING"': [],
    'cat "$(echo a.txt)"': ["read a.txt"],
    'echo "$GITHUB_TOKEN"': ["secret"],
  },
});

function formatted(format: string, args: readonly Word[]): Content {
  const download = args.find((word) => word.content?.kind === "download")?.content;
  if (download) return download;
  if (/^%s\\[n0]$/.test(format) && args.length === 1 && !args[0]?.literal) return printedWords(args, "");
  const slots = format.split("%s").length - 1;
  if (/%(?!s)|\\(?![nt])/.test(format) || args.some((word) => !word.literal) || format.length * args.length > 1e6)
    return UNKNOWN;
  const template = format.replaceAll("\\n", "\n").replaceAll("\\t", "\t");
  let [text, next] = ["", 0];
  do text += template.replaceAll("%s", () => args[next++]?.text ?? "");
  while (slots > 0 && next < args.length);
  return textContent(text);
}

export const printf = defineCommand({
  names: "printf",
  traits: ["prints-arguments"],
  otherOptions: "inert",
  help: false,
  effects(call) {
    const [format, ...args] = call.words[0]?.text === "--" ? call.words.slice(1) : call.words;
    if (!format) return;
    listGlobbed(call);
    // Both `-v` and `%n` assign, and a subscript in the name can run a command.
    const mayAssign = format.literal
      ? /%[-+ #\d.]*n/.test(format.text)
      : args.length > 0 || format.prefix === "" || format.prefix === "-";
    if (mayAssign) call.opaque("has a format that could assign to a variable", format);
    call.prints(
      format.literal ? formatted(format.text, args) : format.content?.kind === "download" ? format.content : UNKNOWN,
    );
  },
  examples: {
    "printf '%s\\n' a b": [],
    "printf '%s\\n' a b | xargs cat": ["read a", "read b"],
    'printf "$FORMAT" x': ["opaque"],
  },
});

export const kill = defineCommand({
  names: "kill",
  options: "-s|--signal= -n= -l|-L|--list",
  otherOptions: "inert",
  effects(call) {
    const [first, ...rest] = call.words;
    if (!first) return;
    const signalWords = /^(?:-[sn]|--signal)$/.test(first.text)
      ? 2
      : first.literal && first.text.startsWith("-")
        ? 1
        : 0;
    const operands = [first, ...rest].slice(signalWords);
    // A later word may name another signal.
    const maySignal = (word: Word) => word.text.startsWith("-") || (mayBeOption(word) && !selectedById(call, word));
    const named = signalWords === 2 ? `-${rest[0]?.text}` : first.text;
    const options = operands[0]?.text === "--" ? [] : operands;
    if (/^(?:-[lL0]|--list)$/.test(named) && !options.some(maySignal)) return;
    const targets = operands.filter(({ text }) => text !== "--");
    signal(call, allOf(targets.map((word) => selectedById(call, word))), "signals a process");
  },
  exampleFiles: { "a.pid": "12\n34\n", "b.pid": "-s KILL 12" },
  examples: {
    "kill 1234": ["process 1234"],
    "kill -TERM -- -1234 99": ["process group-of-1234 99"],
    "kill 0": ["process"],
    "kill -s 0 1234": [],
    "kill -0 $(cat a.pid)": ["read a.pid"],
    "kill $(cat a.pid)": ["read a.pid", "process 12 34"],
    "kill -- -$(cat a.pid)": ["read a.pid", "process group-of-12 group-of-34"],
    "p=$(cat a.pid); cp b a.pid; kill $p": ["read a.pid", "read b", "write:replace a.pid", "process"],
    "kill -0 $(cat b.pid)": ["read b.pid", "process"],
    "wait & kill $! 1234": ["process job 1234"],
    "kill -9 -1": ["process"],
    "kill -0 1234": [],
    "kill -0 -s KILL 1234": ["process"],
    "wait & kill $!": ["process:own"],
    'wait & pid=$!; kill -TERM "$pid"': ["process:own"],
    "wait & kill %1": ["process:own"],
    "wait & kill $(jobs -p)": ["process:own"],
    "wait & kill 1$!": ["process"],
  },
});

export const jobs = defineCommand({
  names: "jobs",
  options: "-l -n -p -r -s -x!",
  effects: (call) => call.prints(call.has("-p") ? { kind: "own-process" } : UNKNOWN),
  examples: { "jobs -l": [], "jobs -x rm a": ["unknown"] },
});

export const wait = defineCommand({
  names: "wait",
  options: "-f -n -p=!",
  operands: "text",
  examples: { wait: [] },
});

export const queries = defineCommand({
  names: "type times help disown unalias caller ulimit umask true false : test [",
  otherOptions: "inert",
  operands: "text",
  examples: { "type -a node": [], "ulimit -n 4096": [], "env true": [] },
});

/** Its other options run a command, or expand words once more. */
export const compgen = defineCommand({
  names: "compgen",
  options: "-a -b -c -e -k -v -A=",
  effects(call) {
    if (call.values("-A").some(({ text }) => /^[fd]/.test(text) && text !== "function")) call.unknown("lists files");
  },
  examples: { "compgen -c": [], "compgen -C 'rm a'": ["unknown"] },
});

/** A shell that is not interactive has none, until it is told to read a file. */
export const history = defineCommand({
  names: "history",
  options: "-#",
  operands: "text",
  examples: { "history 20": [], "history -r .env": ["unknown"], "history -w": ["unknown"] },
});

export const pwd = defineCommand({
  names: "pwd",
  options: "-L|--logical -P|--physical",
  operands: "text",
  examples: { 'cat "$(pwd)/a"': ["read a"], "/bin/pwd -P": [] },
});

export const printenv = defineCommand({
  names: "printenv",
  options: "-0|--null",
  effects(call) {
    if (call.operands.length === 0)
      call.emit({ kind: "secret", isVariable: true, note: "prints the whole environment" });
    for (const word of call.operands) {
      if (!word.literal || call.isSecretVariable(word.text))
        call.emit({ kind: "secret", isVariable: true, note: `prints ${word.text}, which may be a credential` }, word);
    }
  },
  examples: { printenv: ["secret"], "printenv PATH": [], "printenv NPM_TOKEN": ["secret"] },
});

/** A name that stands for the random one: new, and the same each time this command is read. */
function freshName(call: Call, template: string): string {
  for (let count = 0; ; count += 1) {
    const path = template.replace(/X{3,}(?=[^X/]*$)|$/, (marks) =>
      String(count).padStart(Math.max(marks.length, 6), "X"),
    );
    if (call.disk.kind(path) === undefined) return path;
  }
}

export const mktemp = defineCommand({
  names: "mktemp",
  options: "-d|--directory -u|--dry-run -q|--quiet -t -p= --tmpdir[=] --suffix=",
  effects(call) {
    const [template] = call.operands;
    const inTemp = !template || call.has("-t", "-p", "--tmpdir");
    const folder = inTemp ? (call.value("-p") ?? call.value("--tmpdir") ?? call.variable("TMPDIR") ?? "/tmp") : ".";
    const [base, suffix] = [call.resolve(folder), call.value("--suffix")];
    const isKnown = base !== undefined && template?.literal !== false && suffix?.literal !== false;
    if (!isKnown) call.write(call.computed(UNKNOWN), "create");
    if (!isKnown && call.has("-u")) return;
    // Wherever a computed name leads, the file or folder is new, so that removing it loses nothing.
    const name = isKnown
      ? posix.resolve(base, template?.text ?? "tmp.XXXXXXXXXX") + (suffix?.text ?? "")
      : `${SOME_FOLDER}/tmp.XXXXXXXXXX`;
    const path = freshName(call, name);
    if (call.has("-d") && !call.has("-u")) call.makeFolder(path);
    else call.write(path, "create");
    call.prints(textContent(`${path}\n`));
  },
  examples: {
    mktemp: ["write:create /tmp/tmp.XXXXXXXXX0"],
    'd=$(mktemp -d); cd "$d"; echo > a': ["write:create /tmp/tmp.XXXXXXXXX0", "write:replace /tmp/tmp.XXXXXXXXX0/a"],
    'd=$(mktemp -d "a$$.XXX"); rm -r "$d"': [
      "write:create ?",
      "opaque",
      "write:create /tmp/…/…/tmp.XXXXXXXXX0",
      "delete /tmp/…/…/tmp.XXXXXXXXX0/**",
    ],
    "mktemp out.XXXXXX": ["write:create out.XXXXX0"],
  },
});

/** The builtins that leave the shell as it is. Those that change it are part of the walk. */
