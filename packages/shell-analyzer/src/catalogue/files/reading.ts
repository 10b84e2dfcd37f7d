import { defineCommand } from "../../specs/spec.ts";
import { below, kindOf } from "./operands.ts";

export const cat = defineCommand({
  names: "cat gcat",
  traits: ["copies"],
  otherOptions: "inert",
  operands: "read",
  effects(call) {
    const [file, ...rest] = call.operands;
    if (call.options.every(({ name }) => /^(?:-[nbuAvetET]|--number)$/.test(name))) call.shows(call.operands);
    if (call.options.length > 0 || rest.length > 0) return;
    if (!file || file.text === "-") return call.prints(call.stdin);
    const path = call.resolve(file);
    if (path !== undefined) call.prints({ kind: "file", path });
  },
  examples: {
    "cat -n a.txt src/a.ts": ["read a.txt", "read src/a.ts"],
    "cat -": [],
    "cat .env": ["read .env"],
    "head \"$(cat <<'EOF'\na.txt\nEOF\n)\"": ["read a.txt"],
  },
});

export const bat = defineCommand({
  names: "bat batcat",
  options: `-A|--show-all -p|--plain -n|--number -P|--no-pager -u -f|--force-colorization -d|--diff -s -S -l|--language=
    -H|--highlight-line= -r|--line-range= -m|--map-syntax= --file-name= --tabs= --wrap= --terminal-width= --color=
    --decorations= --paging= --theme= --style= --list-themes -L|--list-languages --pager=!`,
  effects(call) {
    if (call.operands[0]?.text === "cache") call.unknown("changes bat's cache");
    else for (const file of call.operands) call.read(file);
    if (!call.has("-r", "-d", "-s", "-S", "-L", "--list-themes")) call.shows(call.operands);
  },
  examples: { "bat -p -r 1:20 a.txt": ["read a.txt"], "bat --pager x a.txt": ["read a.txt", "unknown"] },
});

export const checksums = defineCommand({
  names: "md5sum sha1sum sha224sum sha256sum sha384sum sha512sum b2sum b3sum shasum cksum sum md5 sha256 xxhsum crc32",
  options: `-a|--algorithm= -l|--length= -b|--binary -t|--text -c|--check -z|--zero -q|--quiet -r -s -w|--warn --tag
    --untagged --status --strict --ignore-missing`,
  abbreviations: true,
  // Checking a list prints only whether each file that it names matches.
  operands: "read",
  examples: { "sha256sum a.txt": ["read a.txt"], "shasum -a 256 a.txt": ["read a.txt"] },
});

export const cmp = defineCommand({
  names: "cmp",
  options: "-i|--ignore-initial= -n|--bytes=",
  abbreviations: true,
  otherOptions: "inert",
  operands: "read",
  examples: { "cmp -s a.txt b.txt": ["read a.txt", "read b.txt"] },
});

export const diff = defineCommand({
  names: "diff colordiff gdiff",
  options: `-r|--recursive -q|--brief -s|--report-identical-files -c -C= --context[=] -u -U= --unified[=] -e|--ed -n|--rcs
    -y|--side-by-side -W|--width= --left-column --suppress-common-lines -p|--show-c-function -F|--show-function-line=
    -L|--label= -t|--expand-tabs -T --tabsize= -N|--new-file -P --no-dereference -x|--exclude= -X|--exclude-from=read
    -i|--ignore-case -E -Z|--ignore-trailing-space -b|--ignore-space-change -w|--ignore-all-space -B|--ignore-blank-lines
    -I|--ignore-matching-lines= -a|--text --strip-trailing-cr -D|--ifdef= -d|--minimal --color[=] --normal --binary -#
    --from-file= --to-file= --line-format= --old-line-format= --new-line-format= --unchanged-line-format=
    --old-group-format= --new-group-format= --changed-group-format= --unchanged-group-format=
    --speed-large-files --horizon-lines= --ignore-file-name-case --suppress-blank-empty --palette=`,
  abbreviations: true,
  effects(call) {
    const skipped = call.values("-x").flatMap(({ text, literal }) => (literal && /^[\w.*-]+$/.test(text) ? text : []));
    const selection = {
      follow: !call.has("--no-dereference"),
      excludeFiles: skipped,
      excludeFolders: skipped,
      exclusion: "--exclude={}",
      ...(call.has("-r") ? {} : { maxDepth: 1 }),
    };
    for (const path of [...call.operands, ...call.values("--from-file"), ...call.values("--to-file")]) {
      // Even without `-r`, the files directly in two folders are compared.
      const folder = call.has("-r") || kindOf(call, path) === "directory";
      const recursive = folder ? below(call, path, selection) : undefined;
      if (call.has("-q")) call.list(path, recursive);
      else call.read(path, recursive);
    }
  },
  exampleFiles: { "src/a.ts": "", "docs/a.md": "" },
  examples: {
    "diff -u a.txt b.txt": ["read a.txt", "read b.txt"],
    "diff -ru src docs": ["read src/**", "read docs/**"],
    "diff src docs": ["read src/**", "read docs/**"],
    "diff -rq src docs": ["list src/**", "list docs/**"],
    "diff --from-file=.env a.txt": ["read .env", "read a.txt"],
  },
});

export const otherDiffs = defineCommand({
  names: "diff3 sdiff diffstat",
  options: "-m|--merge -s -l -a -A -e -E -i -b -B -W -w[=] -p[=] -L|--label= -o|--output=replace! --diff-program=!",
  operands: "read",
  examples: { "diff3 -m a.txt b.txt c.txt": ["read a.txt", "read b.txt", "read c.txt"] },
});
