import { defineCommand, type ShellWord } from "../../specs/spec.ts";

/** The `.` and `..` that `.*` matches in older shells, which `rm` does not enter. */
const isDots = ({ text, globbedIn }: ShellWord): boolean => globbedIn !== undefined && /(?:^|\/)\.\.?$/.test(text);

export const rm = defineCommand({
  names: "rm grm",
  options: `-r|-R|--recursive -f|--force -i -I --interactive[=] -d|--dir -v|--verbose -P -x|--one-file-system
    --preserve-root[=] --no-preserve-root`,
  abbreviations: true,
  effects(call) {
    for (const path of call.operands)
      if (path.text !== "") call.delete(path, call.has("-r") && !isDots(path) ? {} : undefined);
  },
  examples: {
    "rm -f a.txt": ["delete a.txt"],
    "rm -rf build": ["delete build/**"],
    "rm build --rec": ["delete build/**"],
    "rm -d build": ["delete build"],
    "rm -- -r": ["delete -r"],
    "rm -rf ''": [],
  },
});

export const rmdir = defineCommand({
  names: "rmdir unlink",
  options: "-p|--parents -v|--verbose --ignore-fail-on-non-empty",
  abbreviations: true,
  operands: "delete",
  examples: { "rmdir build": ["delete build"], "unlink a.txt": ["delete a.txt"] },
});

export const shred = defineCommand({
  names: "shred gshred",
  options: "-u --remove[=] -f|--force -n|--iterations= -s|--size= -v|--verbose -x|--exact -z|--zero",
  abbreviations: true,
  operands: "replace",
  effects(call) {
    if (call.has("-u", "--remove")) for (const path of call.operands) call.delete(path);
  },
  examples: { "shred a.txt": ["write:replace a.txt"], "shred -uz a.txt": ["write:replace a.txt", "delete a.txt"] },
});

export const trash = defineCommand({
  names: "trash trash-put trash-cli",
  options: "-r|-R|--recursive -f|--force -v|--verbose -d -F",
  effects(call) {
    for (const path of call.operands) call.delete(path, {});
  },
  examples: { "trash build": ["delete build/**"], "trash -e": ["unknown"] },
});

export const gio = defineCommand({
  names: "gio",
  subcommands: { trash: { options: "-f|--force", effects: trash.effects } },
  examples: { "gio trash build": ["delete build/**"], "gio trash --empty": ["unknown"] },
});
