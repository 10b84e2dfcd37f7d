import { posix } from "node:path";
import { type Call, defineCommand, ENTRIES, NUMBER, type Word } from "../../specs/spec.ts";
import { below, kindOf, orHere, printNames } from "./operands.ts";

function listAll(call: Call, recursive: boolean, follow: boolean, verb: "list" | "describe" = "list"): void {
  for (const path of orHere(call.operands)) call[verb](path, below(call, path, recursive ? { follow } : undefined));
}

const FOLLOWS_NO_LINK = /^-[1ldaAhtrSRFinsp]$|^--(?:color|time-style|sort|group-directories-first)$/;

/** `ls -l` and `ls -d` show a symlink itself, unless another option follows it or undoes the long format. */
function showsLinks(call: Call): boolean {
  if (!call.options.every(({ name }) => FOLLOWS_NO_LINK.test(name))) return false;
  return call.has("-d") || (call.has("-l") && !call.has("-1"));
}

function holdsPlainNames(call: Call, folder: Word): boolean {
  const path = call.resolve(folder);
  const names = path === undefined || call.disk.changed(path) ? undefined : call.disk.list(path);
  return names?.every((name) => /^(?:\.|\w[\w.@+-]*$)/.test(name)) === true;
}

export const ls = defineCommand({
  names: "ls gls dir vdir",
  options: `-R|--recursive -L|--dereference -d|--directory -1 -t -r|--reverse -S -a|--all -A|--almost-all -l -h
    --ignore= --hide= --sort= --time= --time-style= --format= --width= --block-size= --color[=]`,
  abbreviations: true,
  otherOptions: "inert",
  effects(call) {
    listAll(call, call.has("-R"), call.has("-L"), showsLinks(call) ? "describe" : "list");
    if (!call.options.every(({ name }) => ["-d", "-1", "-t", "-r", "-S", "-A"].includes(name))) return;
    // The entries of a folder are printed without the folder's own name, so they are paths only from inside it.
    if (call.operands.length === 0 && !call.has("-d"))
      return printNames(call, ["."], { hidden: call.has("-A"), maxDepth: 1, opensLinks: true });
    const printsOperands = call.has("-d") || call.operands.every((path) => kindOf(call, path) === "file");
    if (printsOperands) return printNames(call, orHere(call.operands), {});
    const [folder, ...others] = call.operands;
    if (folder && others.length === 0 && !call.has("-A") && holdsPlainNames(call, folder)) call.prints(ENTRIES);
  },
  exampleFiles: { "a.txt": "" },
  examples: {
    ls: ["list ."],
    "ls -la src .env": ["list src", "list .env"],
    "ls -laR src": ["list src/**"],
    "ls --color=auto -- -R": ["list -R"],
    "ls -t *.txt | head -1 | xargs cat": ["list a.txt", "read a.txt"],
  },
});

export const tree = defineCommand({
  names: "tree",
  options: `-a -d -l -f -x -L= -P= -I= -o=replace -q -N -Q -p -u -g -s -h -D -F -v -t -c -U -r -i -A -S -n -C -X -J -H= -T=
    --gitignore --gitfile=read --ignore-case --matchdirs --prune --noreport --charset= --filelimit= --timefmt= --si
    --du --inodes --device --dirsfirst --filesfirst --sort= --info --metafirst`,
  effects: (call) => listAll(call, true, call.has("-l")),
  examples: {
    "tree -L 2 -I node_modules": ["list **"],
    "tree -o map.txt src": ["write:replace map.txt", "list src/**"],
    "tree -R -H . src": ["unknown", "list src/**"],
  },
});

export const eza = defineCommand({
  names: "eza exa lsd",
  options: "-R|--recurse|--recursive -T|--tree --level= --depth= -I|--ignore-glob= --sort= --follow-symlinks",
  otherOptions: "inert",
  effects: (call) => listAll(call, call.has("-R", "-T"), call.has("--follow-symlinks")),
  examples: { "eza -la": ["list ."], "eza --tree --level 2 src": ["list src/**"] },
});

export const stat = defineCommand({
  names: "stat gstat",
  // `-f` takes a format on BSD and nothing on GNU.
  options: "-c|--format= --printf= -f[=] --file-system -L|--dereference",
  abbreviations: true,
  otherOptions: "inert",
  effects(call) {
    const bsdFormat = call.has("-f") ? call.operands.find(({ text }) => text.startsWith("%")) : undefined;
    for (const path of call.operands) if (path !== bsdFormat) call[call.has("-L") ? "list" : "describe"](path);
    const format = bsdFormat ?? call.value("-c") ?? call.value("-f");
    if (format && /^%[szmYa]$/.test(format.text)) call.prints(NUMBER);
  },
  examples: { "stat -c %s a.txt": ["list a.txt"], "stat -f '%z %N' a.txt": ["list a.txt"], "stat -f .": ["list ."] },
});

export const file = defineCommand({
  names: "file",
  options: `-b|--brief -i|--mime -I --mime-type --mime-encoding --extension -L|--dereference -h|--no-dereference
    -k|--keep-going -N|--no-pad -n|--no-buffer -0|--print0 -r|--raw -E -z|--uncompress -F|--separator= -e|--exclude=
    -m|--magic-file=read -f|--files-from=read!`,
  abbreviations: true,
  operands: "list",
  examples: { "file -b a.txt": ["list a.txt"], "file -C": ["unknown"], "file -f names": ["read names", "unknown"] },
});

export const du = defineCommand({
  names: "du gdu",
  options: `-d|--max-depth= -B|--block-size= -t|--threshold= --exclude= -I= -X|--exclude-from=read --files0-from=read!
    -L|--dereference -a|--all -A|--apparent-size -b|--bytes -c|--total -h|--human-readable -H|-D|--dereference-args -k -m -g -l|--count-links -P|--no-dereference -s|--summarize
    -S|--separate-dirs -x|--one-file-system -0|--null --si --inodes --time[=] --time-style=`,
  abbreviations: true,
  effects: (call) => listAll(call, true, call.has("-L"), call.has("-L", "-H") ? "list" : "describe"),
  examples: { "du -sh src": ["list src/**"], "du -h -d 1": ["list **"] },
});

export const df = defineCommand({
  names: "df gdf",
  otherOptions: "inert",
  operands: "text",
  examples: { "df -h /": [] },
});

export const metadata = defineCommand({
  names: "realpath grealpath readlink greadlink namei lsattr getfacl pathchk",
  options: "--relative-to= --relative-base= -f -e -m",
  abbreviations: true,
  otherOptions: "inert",
  effects(call) {
    const printsLink = call.program.endsWith("readlink") && call.options.length === 0;
    for (const path of call.operands) call[printsLink ? "describe" : "list"](path);
    const absolute = call.program.endsWith("realpath") || (call.program.endsWith("readlink") && call.has("-f"));
    if (!absolute || !call.options.every(({ name }) => /^-[fem]$/.test(name))) return;
    const [path, ...others] = call.operands.map((word) => call.resolve(word));
    if (path !== undefined && others.length === 0 && call.disk.kind(path) && !call.disk.changed(path))
      call.prints({ kind: "text", text: `${call.disk.physical(path)}\n` });
    // The same files, by a spelling that depends on symlinks.
    else printNames(call, call.operands, {});
  },
  exampleFiles: { "a.txt": "" },
  examples: { "readlink -f a.txt": ["list a.txt"], 'cat "$(realpath a.txt)"': ["list a.txt", "read a.txt"] },
});

export const basename = defineCommand({
  names: "basename",
  otherOptions: "inert",
  effects(call) {
    const [path, suffix] = call.operands;
    if (!path || call.options.length > 0 || !call.words.every((word) => word.literal)) return;
    const name = posix.basename(path.text) || path.text.slice(0, 1);
    const cut = suffix?.text && name !== suffix.text && name.endsWith(suffix.text);
    call.prints({ kind: "text", text: `${cut ? name.slice(0, -suffix.text.length) : name}\n` });
  },
  examples: { "basename /etc/hosts": [], 'cat "$(basename src/a.ts .ts).txt"': ["read a.txt"] },
});

export const dirname = defineCommand({
  names: "dirname",
  otherOptions: "inert",
  effects(call) {
    if (call.options.length > 0 || !call.words.every((word) => word.literal)) return;
    call.prints({ kind: "text", text: call.operands.map(({ text }) => `${posix.dirname(text)}\n`).join("") });
  },
  examples: { 'ls "$(dirname src/a.ts)"': ["list src"] },
});

export const locate = defineCommand({
  names: "locate plocate mlocate mdfind",
  options: "-i -c -b -e -r -w -0 -A -l|-n|--limit= --regex --regexp= -name= -onlyin=",
  style: "single-dash",
  effects: (call) => call.list(call.value("-onlyin") ?? "/", {}),
  examples: { "locate -i readme": ["list /**"], "mdfind -onlyin src login": ["list src/**"] },
});
