import { ENVIRONMENT_FILE } from "../../bash/loading.ts";
import { type Call, defineCommand, type Word } from "../../specs/spec.ts";
import { passLines, writeBeside } from "../files/operands.ts";
import { markSecrets } from "../shared.ts";
import { followProgram } from "./program.ts";
import { scanSed } from "./sed-program.ts";

/** The values in `s/KEY=old/KEY=new/g`. A slash may be part of one. */
const VALUE = /=["']?([\w+-][^\s"';|#`]*?)(?=\/[A-Z][A-Z\d_]*=|(?:\/[gI]*)?(?:$|[\s"';|#`]))/dg;

/** Edits a file where it is, keeping the old text under a name made from `suffix`. */
export function editInPlace(call: Call, file: Word, suffix: Word | undefined, keepsLines = true): void {
  if (ENVIRONMENT_FILE.test(file.text)) markSecrets(call, call.words, VALUE);
  call.read(file);
  call.write(file, keepsLines || suffix?.text ? "edit" : "replace");
  if (!suffix || suffix.text === "") return;
  if (!suffix.literal || /[*/]/.test(suffix.text)) return call.opaque("keeps a backup under a computed name", suffix);
  if (file.literal) call.copy(file, file.text + suffix.text);
  else writeBeside(call, file, (name) => name + suffix.text);
}

/** BSD's `-i` takes the next word as its suffix. GNU would take it as the program, which `''` and `.bak` are not. */
function separateSuffix(call: Call): Word | undefined {
  const flag = call.words.findIndex(({ text }) => /^-[nErsuz]*[iI]$/.test(text));
  const next = flag < 0 ? undefined : call.words[flag + 1];
  if (next && /^[A-Za-z_][\w~-]+$/.test(next.text) && call.operands[0] === next && !call.has("-e", "-f")) {
    call.unknown("has a word that is a suffix to BSD sed and a program to GNU sed", next);
  }
  if (!next?.literal || !/^(?:\.[\w.-]*)?$/.test(next.text)) return undefined;
  // After a program, GNU takes `.bak` for a file to edit.
  const programCameFirst = call.operands[0] !== next || call.has("-e", "-f");
  if (programCameFirst && next.text !== "") editInPlace(call, next, undefined);
  return next;
}

/** Commands that take every line away: `d`, `1,$d`, `q`, and replacing all of a line with nothing. */
const DROPS_ALL = /(?:^|[;\n])\s*(?:(?:[12],\$\s*)?[dc]|1?[qQ]\s*(?:$|;)|s(.)\^?\.\*\$?\1\1)/;

/** How many lines from the start a program prints, if that is all that it does. */
function linesPrinted(program: string, quiet: boolean): number | undefined {
  const match = (quiet ? /^(?:1,(?:(\d+)|\$))?p$/ : /^(?:(\d+)q)?$/).exec(program);
  return match ? Number(match[1] ?? Infinity) : undefined;
}

export const sed = defineCommand({
  names: "sed gsed",
  options: `-n|--quiet|--silent -e|--expression= -f|--file=read -E|-r|--regexp-extended -i|-I|--in-place[=] -s|--separate
    -u|--unbuffered -z|--null-data -b|--binary --line-length= --posix --debug --sandbox --follow-symlinks`,
  abbreviations: true,
  effects(call) {
    const inPlace = call.has("-i");
    const separate = inPlace ? separateSuffix(call) : undefined;
    const operands = separate ? call.operands.filter((word) => word !== separate) : call.operands;
    const files = followProgram(call, operands, scanSed);
    const programs = call.has("-e") ? call.values("-e") : operands.slice(0, 1);
    const keepsLines = !call.has("-n") && !programs.some(({ text }) => DROPS_ALL.test(text));
    for (const file of files) {
      if (inPlace) editInPlace(call, file, separate ?? call.value("-i"), keepsLines);
      else call.read(file);
    }
    const plainly = call.options.every(({ name }) => /^-[neE]$/.test(name)) && programs.length === 1;
    const lines = linesPrinted(programs[0]?.text ?? "", call.has("-n"));
    // Lines are counted across all the files.
    if (plainly && lines && (files.length < 2 || lines === Infinity)) call.shows(files, lines);
    if (call.options.every(({ name }) => name === "-n") && operands.length === 1) {
      if (/^[\d,$]+[pdq]$/.test(operands[0]?.text ?? "")) passLines(call);
    }
  },
  exampleFiles: { "tidy.sed": "s/a/b/\nw out.txt\n" },
  examples: {
    "sed -n '1,20p' a.txt": ["read a.txt"],
    "sed -n '/^export/,/^}/p;$=' a.txt": ["read a.txt"],
    "sed -E -e 's|[|/]+|w x|g' -e '$a w x' a.txt": ["read a.txt"],
    "sed ':a;N;$!ba;s/\\n/ /g' a.txt": ["read a.txt"],
    'n=$(wc -l < a.txt); sed -n "$n,+3p" a.txt': ["read a.txt"],
    "sed -i s/a/b/ a.txt": ["read a.txt", "write:edit a.txt"],
    "sed -i '' s/a/b/ a.txt": ["read a.txt", "write:edit a.txt"],
    "sed -i '' -e s/a/b/ a.txt": ["read a.txt", "write:edit a.txt"],
    "sed -i.bak s/a/b/ a.txt": ["read a.txt", "write:edit a.txt", "write:replace a.txt.bak"],
    "sed -ni s/a/b/ a.txt": ["read a.txt", "write:replace a.txt"],
    "sed -i '1,$d' a.txt": ["read a.txt", "write:replace a.txt"],
    "sed '1r .env' a.txt": ["read .env", "read a.txt"],
    "sed 's/a/b/gw out.txt' a.txt": ["write:replace out.txt", "read a.txt"],
    "sed -f tidy.sed a.txt": ["read tidy.sed", "write:replace out.txt", "read a.txt"],
    "sed '1e rm b.txt' a.txt": ["delete b.txt", "read a.txt", "unknown"],
    "sed s/a/b/e a.txt": ["opaque", "read a.txt"],
    'sed "s/a/$NAME/" a.txt': ["opaque", "read a.txt"],
  },
});
