import { defineCommand, NUMBER } from "../../specs/spec.ts";
import { scanAwk } from "./awk-program.ts";
import { followProgram, programText } from "./program.ts";

export const awk = defineCommand({
  names: "awk gawk mawk nawk",
  traits: ["interpreter", "writes-as-it-reads"],
  options:
    "-F|--field-separator= -v|--assign= -f|--file=read -e|--source= -i|--include= -b -M -P|--posix --csv --sandbox",
  stopsAtOperand: true,
  effects(call) {
    const libraries = call.values("-i");
    if (libraries.some(({ text }) => text !== "inplace")) call.unknown("loads awk code by name");
    if (libraries.length > 0 && call.words.some(({ text }) => /inplace::|INPLACE_/.test(text))) {
      call.unknown("keeps backups under names of its own");
    }
    const files = followProgram(call, call.operands, scanAwk).filter(({ prefix }) => !/^[A-Za-z_]\w*=/.test(prefix));
    for (const file of files) {
      if (file.prefix.startsWith("/inet")) call.unknown("opens a network connection", file);
      call.read(file);
      if (libraries.length > 0) call.write(file, "replace");
    }
    const [program] = call.operands;
    if (program && /^(?:END|\/[^/]*\/) ?\{ ?print NR(?:; ?exit)?;? ?\}$/.test(programText(program) ?? ""))
      call.prints(NUMBER);
  },
  examples: {
    "awk '{ sub(/[^/]*$/, \"\"); if (NR > 1) print }' a.txt": ["read a.txt"],
    "awk -F: '$3 > 10 { print $1 }' a.txt": ["read a.txt"],
    "awk '{ print ($1 > $2), $1 / 2, \"a > b\" } /x|y/ || NR > 2' n=1 a.txt": ["read a.txt"],
    "awk '{ print $1\n if ($1 > 2) n++ } # system(\"x\")' a.txt": ["read a.txt"],
    "awk 'FILENAME == ARGV[1] { print ENVIRON[\"HOME\"] }' a.txt": ["read a.txt"],
    "awk '{ print $1 > \"out.txt\" }' a.txt": ["write:replace out.txt", "read a.txt"],
    "awk '{ print $1,\n $2 >> \"out.txt\" }' a.txt": ["write:append out.txt", "read a.txt"],
    "awk '{ print > $1 \".txt\" }' a.txt": ["opaque", "read a.txt"],
    "awk '{ print | \"sort\" }' a.txt": ["read a.txt", "unknown"],
    "awk 'BEGIN { while ((getline line < \".env\") > 0) print line }'": ["read .env"],
    "awk 'BEGIN { \"cat .env\" | getline line }'": ["read .env", "unknown"],
    "awk 'BEGIN { system(\"rm b.txt\") }'": ["delete b.txt", "unknown"],
    "awk '{ system(\"echo \" $1) }' a.txt": ["opaque", "read a.txt"],
    "awk 'BEGIN { for (name in ENVIRON) print name }'": ["secret"],
    "awk 'BEGIN { ARGV[1] = \".env\"; ARGC = 2 } 1'": ["opaque"],
    "gawk '@load \"filefuncs\"'": ["unknown"],
    "gawk -i inplace '{ print $1 }' a.txt": ["read a.txt", "write:replace a.txt"],
  },
});
