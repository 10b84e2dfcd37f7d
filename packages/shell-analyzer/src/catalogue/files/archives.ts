import { posix } from "node:path";
import { type Call, defineCommand, type Word } from "../../specs/spec.ts";
import { below, writeBeside } from "./operands.ts";

export const zip = defineCommand({
  names: "zip",
  options: `-r|--recurse-paths -q|--quiet -v -j|--junk-paths -y|--symlinks -u|--update -f -X -D -o -l -m|--move -d|--delete
    -0 -1 -2 -3 -4 -5 -6 -7 -8 -9 -x|--exclude -i|--include -P|--password=secret`,
  effects(call) {
    // The patterns after `-x` or `-i` run to the next option.
    let patterns = false;
    const named = call.words.filter((word) => {
      if (word.text.startsWith("-") && word.text !== "-") patterns = /^(?:-[xi]|--(?:ex|in)clude)$/.test(word.text);
      else return !patterns && call.operands.includes(word);
      return false;
    });
    const [archive, ...members] = named;
    if (!archive) return;
    const bare = archive.literal && archive.text !== "-" && posix.extname(archive.text) === "";
    call.write(bare ? `${archive.text}.zip` : archive, "edit");
    if (call.has("-d")) return;
    for (const member of members) {
      const recursive = below(call, member, call.has("-r") ? { follow: !call.has("-y") } : undefined);
      if (member.literal && /[*?[]/.test(member.text)) call.opaque("expands a pattern of its own", member);
      call.read(member, recursive);
      if (call.has("-m")) call.delete(member, recursive);
    }
  },
  examples: {
    "zip -r out.zip src -x '*.map'": ["write:edit out.zip", "read src/**"],
    "zip -m out a.txt": ["write:edit out.zip", "read a.txt", "delete a.txt"],
  },
});

export const unzip = defineCommand({
  names: "unzip zipinfo",
  options: "-l -t -v -z -Z -1 -p -c -o -n -q -j -a -u -f -C -x -d= -P=secret",
  effects(call) {
    const [archive] = call.operands;
    if (!archive) return;
    call.read(archive);
    // After the archive's name a listing option is only the name of a member.
    const leading = call.words.slice(0, call.words.indexOf(archive));
    if (call.program === "zipinfo" || leading.some(({ text }) => /^-[oqnjaC]*[ltzZpc]|^-v$/.test(text))) return;
    call.write(call.value("-d") ?? ".", call.has("-n") && !call.has("-o") ? "create" : "replace", {});
  },
  examples: {
    "unzip -l in.zip": ["read in.zip"],
    "unzip -p in.zip a.txt": ["read in.zip"],
    "unzip -oq in.zip -d vendor": ["read in.zip", "write:replace vendor/**"],
    "unzip in.zip -l": ["read in.zip", "write:replace **"],
  },
});

function suffixOf(program: string): string {
  if (/bz|bunzip/.test(program)) return ".bz2";
  if (program.includes("xz")) return ".xz";
  return program.includes("zstd") ? ".zst" : ".gz";
}

function compressOne(call: Call, file: Word): void {
  const expands = call.has("-d") || call.program.includes("un");
  const suffix = suffixOf(call.program);
  const rename = (name: string) =>
    expands ? name.replace(/\.t(?:gz|bz2?|xz|zst)$/, ".tar.gz").replace(/\.\w+$/, "") : name + suffix;
  const mode = call.has("-f") ? "replace" : "create";
  const keeps = suffix === ".zst" ? !call.has("--rm") : call.has("-k");
  if (!keeps && file.literal) return call.move(file, rename(file.text), { mode });
  if (file.literal) return call.copy(file, rename(file.text), { mode });
  writeBeside(call, file, rename, call.has("-f"));
  if (!keeps) call.delete(file);
}

export const compressors = defineCommand({
  names: "gzip gunzip pigz unpigz bzip2 bunzip2 xz unxz zstd unzstd",
  options: `-c|--stdout|--to-stdout -d|--decompress|--uncompress -k|--keep -f|--force -l|--list -t|--test -q|--quiet -n
    -v|--verbose -e -T|--threads= -0 -1 -2 -3 -4 -5 -6 -7 -8 -9 --fast --best --rm -o= -r|--recursive!`,
  effects(call) {
    const output = call.value("-o");
    if (output) call.write(output, "replace");
    for (const file of call.operands) {
      call.read(file);
      if (!output && !call.has("-c", "-l", "-t") && file.text !== "-") compressOne(call, file);
      else if (call.has("--rm")) call.delete(file);
    }
  },
  examples: {
    "gzip -c a.txt": ["read a.txt"],
    "gzip -9k a.txt": ["read a.txt", "write:create a.txt.gz"],
    "gunzip -f a.txt.gz": ["read a.txt.gz", "delete:move a.txt.gz", "write:replace a.txt"],
    "zstd a.txt -o b.zst": ["read a.txt", "write:replace b.zst"],
  },
});

export const zcat = defineCommand({
  names: "zcat gzcat bzcat xzcat zstdcat lz4cat",
  options: "-f|--force -q|--quiet",
  operands: "read",
  examples: { "zcat a.txt.gz": ["read a.txt.gz"] },
});

export const sevenZip = defineCommand({
  names: "7z 7za 7zz 7zr",
  options: "-y -r -o[=] -p[=secret] -t[=] -m[=] -b[=] -a[=]",
  effects(call) {
    const [verb, archive, ...members] = call.operands;
    if (!verb || !archive) return;
    if (call.operands.some(({ text }) => /^@|[*?]/.test(text))) call.unknown("expands a list or pattern of its own");
    if (verb.text === "a" || verb.text === "u") {
      call.write(archive, "edit");
      const roots = members.length > 0 && !call.has("-r") ? members : [...members, "."];
      for (const member of roots) call.read(member, below(call, member, {}));
      return;
    }
    call.read(archive);
    if (verb.text === "x" || verb.text === "e") call.write(call.value("-o") ?? ".", "replace", {});
    else if (verb.text !== "l" && verb.text !== "t") call.unknown("changes an archive", verb);
  },
  examples: {
    "7z l in.7z": ["read in.7z"],
    "7z x in.7z -ovendor": ["read in.7z", "write:replace vendor/**"],
    "7z a out.7z src": ["write:edit out.7z", "read src/**"],
  },
});
