import { type Call, defineCommand, type Word } from "../../specs/spec.ts";
import { below, isPlainGlob } from "./operands.ts";

/** In the traditional form, `tar czf out.tgz src`, the first word is the options, and their values follow in order. */
function argumentsOf(call: Call) {
  const [first] = call.words;
  const bundle = first && !first.text.startsWith("-") ? first.text : "";
  if (!/^[cxtrudzjJavfCpkmOhoP]*$/.test(bundle)) call.unknown(`has options that we do not know: ${bundle}`, first);
  const members = call.operands.slice(bundle ? 1 : 0);
  const folders = [...call.values("-C")];
  let archive = call.value("-f");
  for (const letter of bundle) {
    if (letter === "f") archive = members.shift();
    if (letter === "C") folders.push(...members.splice(0, 1));
  }
  return { has: (letter: string) => bundle.includes(letter) || call.has(`-${letter}`), archive, folders, members };
}
type Arguments = ReturnType<typeof argumentsOf>;

function pack(call: Call, { has, folders, members }: Arguments): void {
  // `-C` and `--exclude` apply only to the names after them.
  const leading = call.words.slice(0, members[0] ? call.words.indexOf(members[0]) : undefined);
  const leads = (value: Word) => leading.some(({ text }) => text.endsWith(value.text));
  if (!folders.every(leads)) call.unknown("changes folder between its operands");
  for (const folder of folders) call.chdir(folder);
  const skipped = call.values("--exclude").flatMap((word) => (leads(word) && isPlainGlob(word.text) ? word.text : []));
  const selection = { follow: has("h"), excludeFiles: skipped, excludeFolders: skipped, exclusion: "--exclude={}" };
  for (const member of members) {
    if (member.text.startsWith("@")) call.read(call.slice(member, 1));
    call.read(member, below(call, member, selection));
    if (call.has("--remove-files")) call.delete(member, {});
  }
}

function unpack(call: Call, { has, folders, members }: Arguments): void {
  if (has("P")) call.unknown("extracts to absolute paths");
  for (const folder of folders) {
    call.chdir(folder);
    call.write(".", has("k") ? "create" : "replace", {});
  }
  const last = call.words.findLastIndex(({ text }) => /^(?:-C|--directory)/.test(text));
  const named = members.some((word) => call.words.indexOf(word) < last);
  if (named) call.unknown("changes folder between its operands");
  if (folders.length === 0) call.write(".", has("k") ? "create" : "replace", {});
}

export const tar = defineCommand({
  names: "tar gtar bsdtar",
  options: `-c|--create -x|--extract|--get -t|--list -r|--append -u|--update -d|--diff|--compare -f|--file= -C|--directory=
    -z|--gzip|--gunzip -j|--bzip2 -J|--xz --zstd --lzma -a|--auto-compress -v|--verbose -p|--preserve-permissions -o -m
    -k|--keep-old-files|--skip-old-files -O|--to-stdout -h|--dereference -P|--absolute-names --exclude= --exclude-vcs
    --exclude-vcs-ignores -X|--exclude-from=read -T|--files-from=read! --strip-components= --wildcards --no-same-owner
    --no-same-permissions --numeric-owner --owner= --group= --mtime= --sort= --format= --totals --no-xattrs --overwrite
    --no-mac-metadata --remove-files -I|--use-compress-program=! --to-command=! --checkpoint[=] --checkpoint-action=!`,
  abbreviations: true,
  effects(call) {
    const given = argumentsOf(call);
    const { has, archive } = given;
    if (archive && /^[^/]*:/.test(archive.text)) call.unknown("may use an archive on another host", archive);
    if (has("c") || has("r") || has("u")) {
      if (archive) call.write(archive, has("c") ? "replace" : "append");
      return pack(call, given);
    }
    if (archive) call.read(archive);
    if (has("x") && !has("O")) unpack(call, given);
  },
  examples: {
    "tar czf out.tgz src": ["write:replace out.tgz", "read src/**"],
    "tar -czf out.tgz -C src .": ["write:replace out.tgz", "read src/**"],
    "tar -tzf in.tgz": ["read in.tgz"],
    "tar xf in.tgz -C vendor": ["read in.tgz", "write:replace vendor/**"],
    "tar -xOf in.tgz package/package.json": ["read in.tgz"],
    "tar -xf in.tgz": ["read in.tgz", "write:replace **"],
    "tar -tf host:in.tar": ["read host:in.tar", "unknown"],
    "tar -cf out.tar --remove-files src": ["write:replace out.tar", "read src/**", "delete src/**"],
  },
});
