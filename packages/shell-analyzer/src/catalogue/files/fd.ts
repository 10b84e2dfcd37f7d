import { type Call, defineCommand, mayBeOption, type Selection, type Word } from "../../specs/spec.ts";
import { EVERYTHING, filesIn, treesIn } from "./find-reach.ts";
import { execOnFound } from "./found.ts";
import { isPlainGlob, orHere, printNames, widenGlob } from "./operands.ts";

type Arguments = Pick<Call, "operands" | "has" | "values">;

const EXEC = /^(?:-[xX]|--exec(?:-batch)?)$/;
const PLACEHOLDER = /\{(?:\/\/|\/?\.?)\}/;

function includeOf(call: Arguments): readonly string[] | undefined {
  const extensions = call.values("-e");
  if (extensions.length > 0 && extensions.every((word) => word.literal)) {
    return extensions.map(({ text }) => widenGlob(`*.${text.replace(/^\.+/, "")}`));
  }
  const [pattern] = call.operands;
  if (!pattern?.literal || call.has("-p", "--regex", "-F")) return undefined;
  if (call.has("-g")) return isPlainGlob(pattern.text) ? [pattern.text] : undefined;
  const [, start, name, end] = /^(\^?)((?:[\w-]|\\\.)+)(\$?)$/.exec(pattern.text) ?? [];
  return name ? [`${start ? "" : "*"}${name.replaceAll("\\", "")}${end ? "" : "*"}`] : undefined;
}

function foundBy(call: Arguments) {
  const roots = orHere([...call.operands.slice(1), ...call.values("--search-path")]);
  const walk: Selection = {
    hidden: call.has("-H", "-u"),
    ignored: call.has("-I", "-u"),
    follow: call.has("-L"),
    exclusion: "--exclude {}",
  };
  const types = call.values("-t");
  const folders = types.length === 0 || types.some(({ text }) => text !== "f" && text !== "file");
  const reach = { ...EVERYTHING, folders, links: folders, include: includeOf(call), ignoreCase: true };
  return { roots, walk, files: filesIn(reach, walk), trees: treesIn(reach, walk, []) };
}

/** The words after `-x` are a command, and not fd's own options. */
function commandOf(words: readonly Word[]): readonly Word[] | undefined {
  const start = words.findIndex(({ text }) => EXEC.test(text));
  return start < 0 ? undefined : words.slice(start + 1);
}

export const fd = defineCommand({
  names: "fd fdfind",
  options: `-H|--hidden -I|--no-ignore|--no-ignore-vcs|--no-ignore-parent -u|--unrestricted -L|--follow -g|--glob --regex
    -p|--full-path -F|--fixed-strings -e|--extension= -t|--type= -E|--exclude= -d|--max-depth= --min-depth= --exact-depth=
    -S|--size= --changed-within= --changed-before= -o|--owner= -c|--color= -j|--threads= --max-results= --search-path=
    --base-directory=chdir --ignore-file=read -l|--list-details --format= --and= -x|--exec -X|--exec-batch
    -s|--case-sensitive -i|--ignore-case -a|--absolute-path -0|--print0 -1 -q|--quiet --prune --strip-cwd-prefix[=]`,
  // No other option does anything, and those after `-x` belong to the command that it starts.
  otherOptions: "inert",
  effects(call) {
    const command = commandOf(call.words);
    const own = command ? call.words.slice(0, -command.length - 1) : call.words;
    if (own.some(mayBeOption)) call.opaque("has a computed argument");
    if (!command) {
      const { roots, walk, trees } = foundBy(call);
      for (const root of roots) call.list(root, walk);
      if (call.has("-x", "-X")) call.opaque("starts a command that we cannot read");
      else if (!call.has("-l", "--format")) printNames(call, roots, trees);
      return;
    }
    if (command.slice(0, -1).some(({ text }) => text === ";")) call.opaque("starts several commands");
    const found = foundBy(before(call, own));
    for (const root of found.roots) call.list(root, found.walk);
    const words = command.filter(({ text }) => text !== ";");
    const [program] = words;
    if (program && !words.some(({ text }) => PLACEHOLDER.test(text))) {
      words.push({ ...program, text: "{}", prefix: "{}" });
    }
    execOnFound(call, words, found, PLACEHOLDER);
  },
  examples: {
    "fd -e ts . src": ["list src/**"],
    "fdfind login": ["list **"],
    "fd -e ts . src -x wc -l": ["list src/**", "read src/**"],
    "fdfind -H -t f -X cat": ["list **", "read **"],
    "fd -HI -e pyc -X rm -f": ["list **", "delete **"],
  },
});

/** The arguments that stand before the command. A switch of that command can only widen the search. */
function before(call: Arguments, own: readonly Word[]): Arguments {
  const spelled = (word: Word) => own.some(({ text }) => text.endsWith(word.text));
  return {
    operands: call.operands.filter((word) => own.includes(word)),
    has: (...options) => call.has(...options),
    values: (option) => call.values(option).filter(spelled),
  };
}
