import { type Call, defineCommand, mayBeOption, type Word } from "../../specs/spec.ts";
import { isPlainPerl } from "./perl-program.ts";
import { programText } from "./program.ts";
import { editInPlace } from "./sed.ts";

interface Invocation {
  readonly code: Word[];
  loops: boolean;
  /** Each line is printed whatever the program does. */
  prints: boolean;
  inPlace: boolean;
  suffix?: Word;
  /** A switch that we do not follow, such as one that loads a module. */
  other?: Word;
  operands: readonly Word[];
}

const SWITCHES = /^-((?:[npawW]|[l0][0-7]*)*)(?:(C[\dIOESioDAL]*)$|([eEi])|$)/;

/** Perl's switches are its own: `-0777` and `-l` take digits and go on, and `-i` takes the rest of its word. */
function invocationOf(call: Call): Invocation {
  const found: Invocation = { code: [], loops: false, prints: false, inPlace: false, operands: [] };
  let at = 0;
  for (let word = call.words[0]; word?.prefix.startsWith("-") && word.text !== "-"; word = call.words[at]) {
    at++;
    if (word.text === "--") break;
    const [whole, letters = "", , last] = SWITCHES.exec(word.text) ?? [];
    if (whole === undefined || (last === "i" && /\s/.test(word.text))) {
      found.other ??= word;
      continue;
    }
    found.prints ||= letters.includes("p");
    found.loops ||= /[npa]/.test(letters);
    const rest = whole.length < word.text.length ? call.slice(word, whole.length) : undefined;
    if (last === "i") Object.assign(found, { inPlace: true, suffix: rest });
    else if (last) found.code.push(...(rest ? [rest] : call.words.slice(at, ++at)));
  }
  return { ...found, operands: call.words.slice(at) };
}

function perlEffects(call: Call): void {
  if (call.words.length === 1 && /^-[vV]$/.test(call.words[0]?.text ?? "")) return;
  const { code, loops, prints, inPlace, suffix, other, operands } = invocationOf(call);
  const [first, ...rest] = operands;
  if (first && mayBeOption(first)) call.opaque("has a computed argument that could be a switch", first);
  if (other) call.unknown(`is given ${other.text}, which we do not follow`, other);
  if (code.length === 0)
    return first && first.text !== "-" ? call.interpret(first, rest) : call.inline(undefined, rest);

  const texts = code.map(programText);
  if (texts.includes(undefined) || !isPlainPerl(texts.join("\n"))) {
    for (const word of code) call.inline(word, operands);
  }
  for (const file of loops ? operands : []) {
    // These loops open each name in a way that lets it start a command or write.
    if (/^[\s<>|+]|[\s|]$/.test(file.text)) call.opaque("opens a name that Perl takes for a command", file);
    if (inPlace) editInPlace(call, file, suffix, prints);
    else call.read(file);
  }
}

export const perl = defineCommand({
  names: "perl",
  traits: ["interpreter", "repl"],
  otherOptions: "inert",
  effects: perlEffects,
  examples: {
    "perl -v": [],
    "perl -CSD -ne 'print \"$ARGV:$.: $_\" if /a/; close ARGV if eof' a.txt": ["read a.txt"],
    "perl -pi -e 's/a/b/g' a.txt": ["read a.txt", "write:edit a.txt"],
    "perl -0777 -i.bak -pe 's{(a)}{${1}b}gs; s/\\$x\\{/y/' a.txt": [
      "read a.txt",
      "write:edit a.txt",
      "write:replace a.txt.bak",
    ],
    "perl -lne 'print $1 if /^name: (\\w+)$/' a.txt": ["read a.txt"],
    "perl -ne 'print if $. >= 2 && $. < 5' a.txt": ["read a.txt"],
    "perl -pe 's/a/unlink/e' a.txt": ["unknown", "read a.txt"],
    "perl -pe 's/a/@{[ unlink ]}/' a.txt": ["unknown", "read a.txt"],
    "perl -pe 's/a/$x[unlink]/' a.txt": ["unknown", "read a.txt"],
    "perl -ne '/(?{ unlink })/' a.txt": ["unknown", "read a.txt"],
    "perl -pe s/a/b/ 'date|'": ["opaque", "read date|"],
    "perl -e 'unlink 1'": ["unknown"],
  },
});
