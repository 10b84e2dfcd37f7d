import { type Call, defineCommand, type Word } from "../../specs/spec.ts";

/** A mode that sets the setuid or setgid bit lets others act as the file's owner. */
export function checkMode(call: Call, mode: Word): void {
  if (!mode.literal) return call.opaque("sets a computed mode", mode);
  if (/^[+=]?0*[2-7][0-7]{3}$|[+=][rwxXt]*s/.test(mode.text)) {
    call.emit({ kind: "privilege", note: "sets the setuid or setgid bit" }, mode);
  }
}

function changeAll(call: Call, paths: readonly Word[]): void {
  const recursive = call.has("-R") ? { follow: call.has("-L") } : undefined;
  for (const path of paths) call.write(path, "permissions", recursive);
}

const SHARED = `-R|--recursive -v|--verbose -c|--changes -f|--silent|--quiet -h|--no-dereference --dereference -H -L -P
  --reference=list --preserve-root --no-preserve-root`;

export const chmod = defineCommand({
  names: "chmod gchmod",
  // `chmod -x file` has its mode where an option would be.
  options: `${SHARED} -r[=] -w[=] -x[=] -X[=] -s[=] -t[=]`,
  abbreviations: true,
  effects(call) {
    const dashed = call.options.filter(({ name }) => /^-[rwxXst]$/.test(name));
    const takesMode = dashed.length === 0 && !call.has("--reference");
    const modes = takesMode ? call.operands.slice(0, 1) : dashed.flatMap(({ values }) => values);
    for (const mode of modes) checkMode(call, mode);
    changeAll(call, call.operands.slice(takesMode ? 1 : 0));
  },
  examples: {
    "chmod +x run.sh": ["write:permissions run.sh"],
    "chmod -x run.sh": ["write:permissions run.sh"],
    "chmod -R 755 src": ["write:permissions src/**"],
    "chmod u+s tool": ["write:permissions tool", "privilege"],
    "chmod 4755 tool": ["write:permissions tool", "privilege"],
    "chmod 1777 shared": ["write:permissions shared"],
    "chmod u-s tool": ["write:permissions tool"],
  },
});

export const chown = defineCommand({
  names: "chown chgrp gchown chflags",
  options: `${SHARED} --from=`,
  abbreviations: true,
  effects: (call) => changeAll(call, call.operands.slice(call.has("--reference") ? 0 : 1)),
  examples: { "chown -R dev:dev src": ["write:permissions src/**"], "chgrp staff a.txt": ["write:permissions a.txt"] },
});

export const chattr = defineCommand({
  names: "chattr",
  options: "-R -L -V -f -i -a",
  does: "privilege",
  note: "changes file attributes",
  effects(call) {
    const paths = call.operands.filter(({ text }) => !/^[+=]/.test(text));
    changeAll(call, paths);
  },
  examples: { "chattr +i a.txt": ["privilege", "write:permissions a.txt"] },
});

export const xattr = defineCommand({
  names: "xattr",
  // The attribute's name and value are operands, so that `-dr name` is two switches.
  options: "-l -R|-r -L -s -v -x -c -p -d -w",
  effects(call) {
    const paths = call.operands.slice(call.has("-w") ? 2 : call.has("-p", "-d") ? 1 : 0);
    if (call.has("-c", "-d", "-w")) return changeAll(call, paths);
    for (const path of paths) call.list(path, call.has("-R") ? {} : undefined);
  },
  examples: { "xattr -l a.txt": ["list a.txt"], "xattr -dr com.apple.quarantine app": ["write:permissions app/**"] },
});

export const setfacl = defineCommand({
  names: "setfacl",
  options: "-R|--recursive -L|--logical -P -b|--remove-all -k -n -d|--default -m|--modify= -x|--remove= --set= -M=read",
  effects: (call) => changeAll(call, call.operands),
  examples: { "setfacl -Rm u:dev:rw src": ["write:permissions src/**"], "setfacl --restore=acl": ["unknown"] },
});
