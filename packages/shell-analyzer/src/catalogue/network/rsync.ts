import { type Call, defineCommand, type Selection, type Word } from "../../specs/spec.ts";
import { kindOf } from "../files/operands.ts";
import { transfer } from "./ssh.ts";

/** Only exclusions by plain name are taken, and none if another rule could let a file back in. */
function selection(call: Call): Selection {
  const follow = call.has("--copy-links");
  const patterns = call.values("--exclude");
  if (call.has("--include", "--filter", "--include-from", "--exclude-from")) return { follow };
  if (patterns.some((word) => !word.literal || /^(!|\+ )/.test(word.text))) return { follow };
  const names = patterns.map((word) => word.text).filter((text) => /^[\w.*-]+\/?$/.test(text));
  return {
    follow,
    excludeFiles: names.filter((name) => !name.endsWith("/")),
    excludeFolders: names.map((name) => name.replace(/\/$/, "")),
    exclusion: "--exclude={}",
  };
}

function copyLocally(call: Call, source: Word, target: Word, recursive: boolean): void {
  const contents = /(^|\/)\.$|\/$/.test(source.text);
  const folder = contents || kindOf(call, source) !== "file";
  const targetIsFolder = target.text.endsWith("/") || kindOf(call, target) === "directory";
  const into = !contents && (targetIsFolder || call.operands.length > 2 || (recursive && folder));
  const mode = call.has("--ignore-existing") ? "create" : "replace";
  call.copy(source, target, recursive && folder ? { into, mode, recursive: selection(call) } : { into, mode });
  if (!call.has("--delete")) return;
  const name = source.text.split("/").at(-1);
  call.delete(into && source.literal && target.literal ? `${target.text}/${name}` : target, {});
}

export const rsync = defineCommand({
  names: "rsync",
  options: `-a|--archive -r|--recursive -v|--verbose -q|--quiet -z|--compress -h|--human-readable -P --progress --partial
    --stats --info= -i|--itemize-changes -n|--dry-run --list-only -u|--update -c|--checksum -l|--links -L|--copy-links
    -p|--perms -t|--times -g|--group -o|--owner -D -H|--hard-links -A|--acls -X|--xattrs -E -S|--sparse -W|--whole-file
    -x|--one-file-system -m|--prune-empty-dirs -O|--omit-dir-times -I|--ignore-times -C|--cvs-exclude --no-perms
    --no-owner --no-group --no-times --numeric-ids --size-only --inplace --existing --ignore-existing --mkpath
    --bwlimit= --timeout= --max-size= --min-size= --port= --exclude= --include= -f|--filter= --exclude-from=read
    --include-from=read --files-from=read! --password-file=read --log-file=append -R|--relative! -e|--rsh= --rsync-path=!
    --delete|--del|--delete-before|--delete-during|--delete-delay|--delete-after|--delete-excluded
    --remove-source-files`,
  effects(call) {
    const shell = call.value("--rsh");
    if (shell && !(shell.literal && /^ssh( -[pi] ?[\w./~-]+)*$/.test(shell.text))) {
      call.unknown("starts a remote shell of its own choice", shell);
      call.shell(shell);
    }
    const target = call.operands.at(-1);
    if (!target) return;
    const sources = call.operands.slice(0, -1);
    const recursive = call.has("--archive", "--recursive");
    const isLocal = (word: Word) => !/^[^/]+:/.test(word.prefix);
    if (sources.length === 0 || call.has("--dry-run", "--list-only")) {
      for (const word of call.operands.filter(isLocal)) call.list(word, recursive ? {} : undefined);
      if (!call.operands.every(isLocal)) call.does("query-service");
      return;
    }
    if (!transfer(call, recursive ? selection(call) : undefined)) {
      for (const source of sources) copyLocally(call, source, target, recursive);
    } else if (call.has("--delete")) {
      if (isLocal(target)) call.delete(target, {});
      else call.does("remote", "deletes files on another machine");
    }
    if (!call.has("--remove-source-files")) return;
    for (const source of sources.filter(isLocal)) call.delete(source, recursive ? {} : undefined);
  },
  examples: {
    "rsync -a src/ backup": ["read src/**", "write:replace backup/**"],
    "rsync -a src backup": ["read src/**", "write:replace backup/src/**"],
    "rsync -a --delete empty/ src/": ["read empty/**", "write:replace src/**", "delete src/**"],
    "rsync -an --delete empty/ src/": ["list empty/**", "list src/**"],
    "rsync -az --delete -e 'ssh -p 22' dist/ web.example:/srv": ["read dist/**", "send web.example", "remote"],
  },
});
