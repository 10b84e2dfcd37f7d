import { posix } from "node:path";
import { type Call, defineCommand, type Selection, type WordLike } from "../../specs/spec.ts";
import { kindOf, orHere, passLines, printNames } from "../files/operands.ts";
import { textOf } from "../shared.ts";
import { hasInput, search, searched } from "./search.ts";

/** The types that hold source files alone, with the names that any version of ripgrep gives them. */
const TYPES: Readonly<Record<string, string>> = {
  c: "*.c *.h *.H *.in *.cats",
  cpp: "*.C *.h *.H *.cc *.hh *.cpp *.hpp *.cxx *.hxx *.inl *.in",
  css: "*.css *.scss",
  go: "*.go",
  html: "*.htm *.html *.ejs",
  java: "*.java *.jsp *.jspx *.properties",
  js: "*.js *.jsx *.cjs *.mjs *.vue",
  json: "*.json *.sarif composer.lock",
  kotlin: "*.kt *.kts",
  markdown: "*.md *.mdx *.markdown *.mdown *.mdwn *.mkd *.mkdn",
  md: "*.md *.mdx *.markdown *.mdown *.mdwn *.mkd *.mkdn",
  py: "*.py *.pyi",
  python: "*.py *.pyi",
  rust: "*.rs",
  sql: "*.sql *.psql",
  swift: "*.swift",
  toml: "*.toml Cargo.lock",
  ts: "*.ts *.tsx *.cts *.mts",
  typescript: "*.ts *.tsx *.cts *.mts",
  yaml: "*.yaml *.yml",
};

const KEEPS_LINES = new Set(["-e", "-F", "-P", "-i", "-S", "-s", "-v", "-w", "-x", "-m", "-N"]);
const OUTPUTS = new Set(["-l", "--files-without-match", "-c", "--count-matches", "--json"]);

/** A glob with a slash is relative to the working directory, and ours to the folder that is searched. */
function rebase(glob: string, root: string): string | undefined {
  const bare = glob.replace(/^\*\*\/(?=[^/]+$)/, "");
  if (!bare.includes("/")) return bare;
  const start = root === "" ? "" : `${root}/`;
  const rest = glob.replace(/^\//, "");
  return rest.startsWith(start) ? `./${rest.slice(start.length)}`.replace(/^\.\/(?=.*\/.)/, "") : undefined;
}

function globsOf(call: Call, path: WordLike): Selection {
  const words = call.options.flatMap(({ name, values }) => (name === "-g" || name === "--iglob" ? values : []));
  if (words.some((word) => !word.literal)) return { hidden: true, ignored: true };
  const resolved = call.resolve(path);
  const root = resolved && call.cwd ? posix.relative(call.cwd, resolved) : textOf(path);
  const globs = words.map(({ text }) => text);
  const ignoreCase = call.has("--iglob", "--glob-case-insensitive");
  const include = globs
    .filter((glob) => !glob.startsWith("!"))
    .map((glob) => rebase(glob, root) ?? (/[{}].*\/.*\}/.test(glob) ? "*" : posix.basename(glob)));
  // A later glob overrides an earlier one.
  const excluding = ignoreCase ? [] : globs.slice(globs.findLastIndex((glob) => !glob.startsWith("!")) + 1);
  const exclude = excluding.flatMap(
    (glob) => rebase(glob.slice(1), root) ?? (glob.startsWith("!**/") ? glob.slice(1) : []),
  );
  return {
    ...(include.length > 0 ? { include, includeWins: true, ignoreCase } : {}),
    excludeFiles: exclude.filter((glob) => !glob.endsWith("/")),
    excludeFolders: exclude,
  };
}

function selectionOf(call: Call, path: WordLike): Selection {
  const unrestricted = call.options.filter(({ name }) => name === "-u").length;
  const depth = call.value("-d")?.text ?? "";
  const selection: Selection = {
    hidden: call.has("--hidden", "--ignore-file") || unrestricted > 1,
    ignored: call.has("--no-ignore") || unrestricted > 0,
    follow: call.has("-L"),
    maxDepth: /^\d+$/.test(depth) ? Number(depth) : undefined,
    exclusion: "-g '!{}'",
    ...globsOf(call, path),
  };
  const types = call.values("-t").map(({ text }) => (Object.hasOwn(TYPES, text) ? TYPES[text] : undefined));
  if (types.length === 0) return selection;
  // A type takes hidden files too, though not from hidden folders.
  const excludeFolders = [
    ...(selection.excludeFolders ?? []),
    ...(selection.hidden || selection.include ? [] : [".*"]),
  ];
  const known = !types.includes(undefined) && !call.has("--type-add");
  const include = selection.include ?? (known ? types.join(" ").split(" ") : undefined);
  return { ...selection, hidden: selection.hidden || !selection.include, excludeFolders, include };
}

function ripgrepEffects(call: Call): void {
  if (call.has("--type-list", "-V")) return;
  const paths = searched(call, "-e", "-f", "--files");
  if (paths.length === 0 && hasInput(call) && !call.has("--files") && call.value("-f")?.text !== "-") {
    if (call.options.every(({ name }) => KEEPS_LINES.has(name))) passLines(call);
    return;
  }
  const outputs = call.options.filter(({ name }) => OUTPUTS.has(name));
  const namesOnly =
    call.has("--files", "-q") || (outputs.length > 0 && outputs.every(({ name }) => /^-l|match$/.test(name)));
  const roots = orHere(paths);
  const selections = roots.map((path) => selectionOf(call, path));
  for (const [index, path] of roots.entries()) search(call, path, selections[index], namesOnly);
  const shared = new Set(selections.map((selection) => JSON.stringify(selection))).size === 1;
  if (namesOnly) printNames(call, roots, (shared && selections[0]) || { follow: call.has("-L") });
  const [only, ...others] = paths;
  const inOneFile = only !== undefined && others.length === 0 && kindOf(call, only) === "file";
  if (inOneFile && call.has("-n") && call.options.every(({ name }) => /^-[neFPivwxmo]$/.test(name)))
    call.prints({ kind: "numbered" });
}

export const ripgrep = defineCommand({
  names: "rg",
  options: `-e|--regexp= -f|--file=read -g|--glob= --iglob= --glob-case-insensitive -t|--type= -T|--type-not= --type-add=
    --type-list --hidden|-. --no-hidden -u|--unrestricted -L|--follow -d|--max-depth|--maxdepth= --max-filesize=
    --no-ignore|--no-ignore-vcs|--no-ignore-dot|--no-ignore-parent|--no-ignore-global|--no-ignore-exclude --no-require-git
    --ignore-file=read --files -l|--files-with-matches --files-without-match -q|--quiet -c|--count --count-matches --json
    -A|--after-context= -B|--before-context= -C|--context= -m|--max-count= -M|--max-columns= --max-columns-preview
    -r|--replace= -E|--encoding= -j|--threads= --color= --colors= --sort= --sortr= --sort-files --engine= -P|--pcre2
    --context-separator= --no-context-separator --field-match-separator= --field-context-separator= --path-separator=
    -F|--fixed-strings -i|--ignore-case -S|--smart-case -s|--case-sensitive -v|--invert-match -w|--word-regexp
    -x|--line-regexp -U|--multiline --multiline-dotall -n|--line-number -N|--no-line-number -H|--with-filename
    -I|--no-filename -o|--only-matching -p|--pretty -a|--text --binary -b|--byte-offset -0|--null --null-data -z|--search-zip
    --column --no-column --heading --no-heading --vimgrep --trim --passthru --stats --crlf --no-messages --no-config
    --dfa-size-limit= --regex-size-limit= --no-ignore-files --no-pcre2-unicode --no-fixed-strings --no-multiline
    --no-pcre2 --no-stats --no-trim --no-crlf --no-text --no-binary --no-search-zip --no-line-buffered --no-invert-match
    --no-ignore-messages --no-follow --block-buffered --no-mmap --mmap --auto-hybrid-regex --stop-on-nonmatch
    --line-buffered --include-zero --one-file-system --no-unicode --debug -h -V --pre=! --pre-glob= --hostname-bin=!`,
  effects: ripgrepEffects,
  exampleFiles: { "a.txt": "" },
  examples: {
    "rg -n login": ["read **"],
    "rg -n -t ts -g '!*.test.ts' login src a.txt": ["read src/**", "read a.txt"],
    "rg -r x .env a.txt": ["read a.txt"],
    "rg --files src": ["list src/**"],
    "rg -l login": ["list **"],
    "rg -l --json login": ["read **"],
    "cat a.txt | rg login": ["read a.txt"],
    "rg login < /dev/null": ["read **"],
    "rg --pre ./convert login src": ["unknown", "read src/**"],
  },
});
