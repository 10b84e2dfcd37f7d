import { posix } from "node:path";
import { type Call, defineCommand, type Word, type WriteMode } from "../../specs/spec.ts";
import { textOf } from "../shared.ts";
import { below, kindOf } from "./operands.ts";
import { checkMode } from "./permissions.ts";

const DESTINATION = "-t|--target-directory= -T|--no-target-directory -v|--verbose -b --backup[=] -S|--suffix=!";

function transferOf(call: Call) {
  const folder = call.value("-t");
  if (folder) return { sources: call.operands, to: folder, into: true };
  const to = call.operands.at(-1);
  const sources = call.operands.slice(0, -1);
  if (!to) return undefined;
  if (sources.length === 0) {
    if (!to.literal) call.opaque("has a computed destination", to);
    return undefined;
  }
  const kind = kindOf(call, to);
  // A missing `new/` is the new name of a folder, as in `mv old new/`.
  const renamed = kind === undefined && sources.some((source) => kindOf(call, source) === "directory");
  const into = sources.length > 1 || kind === "directory" || (to.text.endsWith("/") && !renamed);
  return { sources, to, into: into && !call.has("-T") };
}
type Transfer = NonNullable<ReturnType<typeof transferOf>>;

/** Of `-n`, `-f` and `-i`, the last one counts. Numbered backups keep all that would be overwritten. */
function overwriteMode(call: Call): WriteMode {
  if (/^(?:t|numbered)$/.test(call.value("--backup")?.text ?? "")) return "create";
  const last = call.options.findLast(({ name }) => ["-n", "-f", "-i", "--update"].includes(name));
  return last?.name === "-n" ? "create" : "replace";
}

function copyOne(call: Call, source: Word, { to, into }: Transfer): void {
  const mode = overwriteMode(call);
  if (call.has("-s", "-l")) {
    if (call.has("-r", "-a")) call.unknown("links a whole tree of files");
    return call.link(source, to, { into, symbolic: call.has("-s"), mode });
  }
  const recursive = below(call, source, call.has("-r", "-a") ? { follow: call.has("-L") } : undefined);
  if (call.has("--parents")) {
    const folder = call.resolve(to);
    if (folder === undefined || !source.literal) return call.opaque("copies to a computed path", source);
    return call.copy(source, posix.join(folder, source.text), { recursive, mode });
  }
  const contentsOnly = /(?:^|\/)\.\.?\/?$/.test(source.text);
  call.copy(source, to, { into: into && !contentsOnly, recursive, mode });
  // BSD copies the contents of `folder/`, and GNU the folder itself.
  if (recursive && into && !contentsOnly && source.text.endsWith("/")) call.copy(source, to, { recursive, mode });
}

export const cp = defineCommand({
  names: "cp gcp",
  traits: ["copies"],
  options: `${DESTINATION} -r|-R|--recursive -a|--archive -f|--force -i|--interactive -n|--no-clobber -L|--dereference
    -P|--no-dereference -H -d -p -c -X -u --update[=] -l|--link -s|--symbolic-link -x|--one-file-system --parents
    --preserve[=] --no-preserve= --reflink[=] --sparse= --remove-destination --strip-trailing-slashes`,
  abbreviations: true,
  effects(call) {
    const transfer = transferOf(call);
    if (transfer) for (const source of transfer.sources) copyOne(call, source, transfer);
  },
  exampleFiles: { "a.txt": "", "src/a.ts": "", "docs/a.md": "" },
  examples: {
    "cp a.txt b.txt": ["read a.txt", "write:replace b.txt"],
    "cp -n a.txt src": ["read a.txt", "write:create src/a.txt"],
    "cp -t src a.txt": ["read a.txt", "write:replace src/a.txt"],
    "cp -r src docs": ["read src/**", "write:replace docs/src/**"],
    "cp -a src/. docs": ["read src/**", "write:replace docs/**"],
    "cp -r src/ docs": ["read src/**", "write:replace docs/src/**", "write:replace docs/**"],
    "cp --parents src/a.ts docs": ["read src/a.ts", "write:replace docs/src/a.ts"],
  },
});

export const mv = defineCommand({
  names: "mv gmv",
  options: `${DESTINATION} -f|--force -i|--interactive -n|--no-clobber -h -u --update[=] --strip-trailing-slashes`,
  abbreviations: true,
  effects(call) {
    const transfer = transferOf(call);
    if (!transfer) return;
    const how = { into: transfer.into, mode: overwriteMode(call), vacates: !call.has("-n", "-i", "-u", "--update") };
    // With BSD's `-h` a link to a folder is replaced, and a real folder is still entered.
    if (how.into && call.has("-h")) call.unknown("may replace a link to a folder");
    for (const source of transfer.sources) call.move(source, transfer.to, how);
  },
  exampleFiles: { "a.txt": "", "src/a.ts": "" },
  examples: {
    "mv a.txt b.txt": ["delete:move a.txt", "write:replace b.txt"],
    "mv -h a.txt b.txt": ["delete:move a.txt", "write:replace b.txt"],
    "mv -h a.txt src": ["unknown", "delete:move a.txt", "write:replace src/a.txt"],
    "mv -n a.txt src": ["delete:move a.txt", "write:create src/a.txt"],
    "mv --backup=numbered a.txt src": ["delete:move a.txt", "write:create src/a.txt"],
    "mv -nf a.txt src/": ["delete:move a.txt", "write:replace src/a.txt"],
  },
});

export const ln = defineCommand({
  names: "ln gln link",
  options: `${DESTINATION} -s|--symbolic -f|--force -i|--interactive -n|-h|--no-dereference -r|--relative -L -P`,
  abbreviations: true,
  effects(call) {
    const alone = call.operands.length === 1 && !call.has("-t");
    const transfer = alone ? { sources: call.operands, to: ".", into: true } : transferOf(call);
    if (!transfer) return;
    const { sources, to, into } = transfer;
    const symbolic = call.has("-s");
    const mode = call.has("-f", "-i", "-b", "--backup") ? "replace" : "create";
    for (const source of sources) {
      const target = call.has("-r") ? (call.resolve(source) ?? source) : source;
      call.link(target, to, { into, symbolic, mode });
      // With `-n` a link to a folder is replaced, and a real folder is still entered.
      if (into && call.has("-n") && !/(?:^\.|\/)$/.test(textOf(to))) call.link(target, to, { symbolic, mode });
    }
  },
  examples: {
    "ln -s a.txt b.txt": ["write:create b.txt"],
    "ln -sf a.txt b.txt": ["write:replace b.txt"],
    "ln -s ../shared/a.txt": ["write:create a.txt"],
  },
});

export const install = defineCommand({
  names: "install ginstall",
  options: `${DESTINATION} -d|--directory -D -c -C|--compare -p|--preserve-timestamps -s|--strip -m|--mode= -o|--owner=
    -g|--group= --strip-program=!`,
  abbreviations: true,
  effects(call) {
    const mode = call.value("-m");
    if (mode) checkMode(call, mode);
    if (call.has("-d")) {
      for (const folder of call.operands) call.write(folder, call.has("-m", "-o", "-g") ? "permissions" : "create");
      return;
    }
    const transfer = transferOf(call);
    if (transfer) for (const source of transfer.sources) call.copy(source, transfer.to, { into: transfer.into });
  },
  examples: {
    "install -Dm755 tool bin/tool": ["read tool", "write:replace bin/tool"],
    "install -d a b": ["write:create a", "write:create b"],
    "install -m 4755 tool bin/tool": ["read tool", "write:replace bin/tool", "privilege"],
  },
});

export const rename = defineCommand({
  names: "rename prename perl-rename",
  options: "-v|--verbose -n|--no-act|--nono -f|--force",
  does: "unknown",
  note: "renames files by a rule, which may be Perl code",
  effects(call) {
    for (const file of call.operands.slice(1)) call.write(file, "edit");
  },
  examples: { "rename s/a/b/ a.txt": ["unknown", "write:edit a.txt"] },
});
