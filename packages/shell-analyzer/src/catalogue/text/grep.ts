import { type Call, defineCommand, NOTHING, NUMBER, type Selection } from "../../specs/spec.ts";
import { isPlainGlob, passLines, widenGlob } from "../files/operands.ts";
import { searchAll, searched } from "./search.ts";
import { asUgrep } from "./ugrep.ts";

const KEEPS_LINES = new Set(["-e", "-E", "-F", "-G", "-P", "-i", "-v", "-w", "-x", "-m", "-s", "-a", "-z"]);

/** The last of `--include` and `--exclude` that matches wins, and a file that neither matches goes by the first. */
function selectionOf(call: Call): Selection {
  const filters = call.options.filter(({ name }) => /^--(?:include|exclude(?:-from)?)$/.test(name));
  const afterIncludes = filters.slice(filters.findLastIndex(({ name }) => name === "--include") + 1);
  const includes = call.values("--include");
  const restricts = filters[0]?.name === "--include" && includes.every((word) => word.literal);
  const folders = call.values("--exclude-dir").map(({ text }) => text.replace(/\/$/, ""));
  return {
    follow: call.has("-R", "-S"),
    // BSD matches the whole path, where a star may cross folders.
    include: restricts
      ? includes.flatMap(({ text }) => alternatives(text.slice(text.lastIndexOf("/") + 1)))
      : undefined,
    excludeFiles: afterIncludes
      .flatMap(({ name, values }) => (name === "--exclude" ? values.map(({ text }) => text) : []))
      .filter(isPlainGlob),
    excludeFolders: folders.filter(isPlainGlob),
    exclusion: "--exclude={}",
  };
}

/** Braces mean nothing to grep, but some programs that stand in for it expand them. */
const alternatives = (glob: string) => (/^\*\.\{[\w,.]+\}$/.test(glob) ? glob : widenGlob(glob));

function grepEffects(call: Call): void {
  const paths = searched(call, "-e", "-f");
  const action = call.value("-d");
  const recursive =
    call.program === "rgrep" || call.has("-r", "-R") || (action && !/^(?:skip|read)$/.test(action.text));
  const namesOnly = call.has("-l", "-L", "-q");
  const selection = call.grep ? asUgrep(call, selectionOf(call), Boolean(recursive)) : recursive && selectionOf(call);
  if (selection) return searchAll(call, paths.length > 0 ? paths : ["."], selection, namesOnly);
  if (paths.length > 0) searchAll(call, paths, undefined, namesOnly);
  else if (call.options.every(({ name }) => KEEPS_LINES.has(name))) passLines(call);
  const [only, ...others] = paths;
  const single = others.length === 0 && only?.literal !== false && !call.has("-H") && !namesOnly;
  if (single && call.has("-c")) call.prints(NUMBER);
  else if (call.has("-q") && !call.has("-V")) call.prints(NOTHING);
  else if (single && call.has("-n") && call.options.every(({ name }) => /^-[neEFGPivwxmoa]$/.test(name)))
    call.prints({ kind: "numbered" });
}

export const grep = defineCommand({
  names: "grep egrep fgrep rgrep ggrep zgrep zegrep zfgrep bzgrep xzgrep",
  options: `-e|--regexp= -f|--file=read -E|--extended-regexp -F|--fixed-strings -G|--basic-regexp -P|--perl-regexp
    -i|-y|--ignore-case --no-ignore-case -v|--invert-match -w|--word-regexp -x|--line-regexp -c|--count --color|--colour[=]
    -L|--files-without-match -l|--files-with-matches -m|--max-count= -o|--only-matching -q|--quiet|--silent
    -s|--no-messages -b|--byte-offset -H|--with-filename -h|--no-filename --label= -n|--line-number -T|--initial-tab
    -Z|--null -A|--after-context= -B|--before-context= -C|--context= -# --group-separator= --no-group-separator -a|--text
    --binary-files= -D|--devices= -d|--directories= --exclude= --exclude-from=read --exclude-dir= --include= -I
    -r|--recursive -R|--dereference-recursive -S -O -p --line-buffered -U|--binary -z|--null-data -V`,
  abbreviations: true,
  effects: grepEffects,
  exampleFiles: { "a.txt": "" },
  examples: {
    "grep -n .env a.txt": ["read a.txt"],
    "grep -A 3 -e -r a.txt": ["read a.txt"],
    "grep -v login": [],
    "grep -rn login": ["read **"],
    "grep -rn login . --include='*.ts'": ["read **"],
    "grep -rn login src a.txt": ["read src/**", "read a.txt"],
    "grep -d recurse login src": ["read src/**"],
    "grep -rl login src": ["list src/**"],
    "grep -q login a.txt": ["list a.txt"],
    'head -n "$(grep -n login a.txt | head -1 | cut -d: -f1)" a.txt': ["read a.txt"],
    'cat "$(grep -n login a.txt | cut -d: -f2)"': ["read a.txt", "read ?", "opaque"],
    "grep -f .env a.txt": ["read .env", "read a.txt"],
    "grep -rl login src | xargs sed -i s/a/b/": ["list src/**", "read src/**", "write:edit src/**"],
  },
});
