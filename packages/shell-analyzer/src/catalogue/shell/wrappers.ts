import { type Call, defineCommand, joinWords, mayBeOption, type Spec, UNKNOWN, type Word } from "../../specs/spec.ts";

/** A program that only starts the command in its operands, after `skip` operands of its own. */
const wrapper = (spec: Spec, skip = 0): Spec => ({
  traits: ["wrapper"],
  stopsAtOperand: true,
  effects(call) {
    const own = call.operands.slice(0, skip).find((word) => !word.literal && word.content?.kind !== "token");
    if (own) call.opaque("has a computed argument that could be the command", own);
    call.exec(call.operands.slice(skip));
  },
  ...spec,
});

/** Takes the leading `NAME=value` words. */
function splitEnvironment(
  call: Call,
  words: readonly Word[],
): { environment: Record<string, Word>; command: readonly Word[] } {
  const found = words.findIndex((word) => !word.prefix.includes("="));
  const end = found < 0 ? words.length : found;
  const entries = words.slice(0, end).map((word) => {
    if (mayBeOption(word)) call.opaque("has a computed argument that could be the command", word);
    const equals = word.prefix.indexOf("=");
    return [word.prefix.slice(0, equals), call.slice(word, equals + 1)] as const;
  });
  return { environment: Object.fromEntries(entries), command: words.slice(end) };
}

const env = defineCommand({
  names: "env",
  traits: ["wrapper", "transparent"],
  options:
    "-i|--ignore-environment -0|--null -u|--unset= -C|--chdir=chdir -v|--debug -S|--split-string= -P=! -a|--argv0=!",
  abbreviations: true,
  stopsAtOperand: true,
  effects(call) {
    const dash = call.operands[0]?.text === "-";
    const { environment, command } = splitEnvironment(call, call.operands.slice(dash ? 1 : 0));
    const split = call.value("-S");
    if (split) {
      call.opaque("splits a string into a command by rules of its own", split);
      return call.shell(split);
    }
    if (command.length === 0)
      return call.emit({ kind: "secret", isVariable: true, note: "prints the whole environment" });
    call.exec(command, {
      environment,
      unset: dash || call.has("-i") ? "all" : call.values("-u").map((word) => word.text),
    });
  },
  examples: {
    env: ["secret"],
    "env -u FOO LC_ALL=C cat a": ["read a"],
    "env -C /tmp cat a": ["read /tmp/a"],
    "env LD_PRELOAD=x.so cat a": ["read a", "unknown"],
    "env -S 'cat a'": ["opaque", "read a"],
  },
});

const sudo = defineCommand({
  names: "sudo sudoedit doas pkexec run0",
  traits: ["wrapper", "transparent"],
  options: `-u|--user= -g|--group= -h|--host= -p|--prompt= -C|--close-from= -D|--chdir=chdir -R|--chroot=! -T= -U= -r= -t=
    -E|--preserve-env -H|--set-home -n|--non-interactive -S|--stdin -A -b -k -K -v -l -P -i|--login -s|--shell -e|--edit`,
  stopsAtOperand: true,
  does: "privilege",
  note: "runs as another user",
  effects(call) {
    const { environment, command } = splitEnvironment(call, call.operands);
    if (call.has("-e") || call.program === "sudoedit") for (const word of command) call.write(word, "edit");
    else if (command.length === 0 && call.has("-i", "-s")) call.scriptFile("-", []);
    else call.exec(command, call.has("-i") ? { environment, cwd: null } : { environment });
  },
  examples: {
    "sudo -u root rm -rf /srv": ["privilege", "delete /srv/**"],
    "curl https://example.com/x | sudo -E bash -": ["fetch:web example.com", "privilege", "opaque:download"],
  },
});

const su = defineCommand({
  names: "su runuser",
  traits: ["wrapper"],
  options: "-c|--command= -l|--login -m|-p|--preserve-environment -s|--shell= -g|--group= -u|--user=",
  does: "privilege",
  note: "runs as another user",
  effects(call) {
    const code = call.value("-c");
    if (code) call.shell(code);
    else if (call.has("-u")) call.exec(call.operands);
    else if (call.stdin.kind !== "nothing") call.scriptFile("-", []);
  },
  examples: { "su - root -c 'rm -rf /srv'": ["privilege", "delete /srv/**"] },
});

const flock = defineCommand({
  names: "flock",
  traits: ["wrapper", "transparent"],
  options:
    "-s|--shared -x|-e|--exclusive -u|--unlock -n|--nb|--nonblock -w|--wait|--timeout= -E|--conflict-exit-code= -o|--close -F|--no-fork --verbose",
  stopsAtOperand: true,
  effects(call) {
    const [lock, first, code] = call.operands;
    if (!lock || !first) return;
    call.write(lock, "create");
    if (code && /^(?:-c|--command)$/.test(first.text)) call.shell(code);
    else call.exec(call.operands.slice(1));
  },
  examples: {
    "flock -n /tmp/lock cat a": ["write:create /tmp/lock", "read a"],
    "flock /tmp/lock -c 'cat a'": ["write:create /tmp/lock", "read a"],
  },
});

/** Subcommands of `rtk` that are another program's. Any other names the program itself. */
const RTK_PROGRAMS: Readonly<Record<string, string>> = {
  read: "cat",
  json: "cat",
  smart: "cat",
  log: "cat",
  lint: "eslint",
};

const rtk = defineCommand({
  names: "rtk",
  options: "-v|--verbose -u|--ultra-compact --skip-env",
  stopsAtOperand: true,
  effects(call) {
    const [first, ...rest] = call.operands;
    if (!first || /^(?:gain|discover)$/.test(first.text)) return;
    if (first.text === "proxy") call.exec(rest);
    else if (/^(?:err|test|summary|run)$/.test(first.text)) call.shell(joinWords(rest, first.span));
    // Its own search is recursive, and starts in the working directory.
    else if (first.text === "grep")
      call.exec(["rg", ...rest.filter((word) => !/^-[rnE]+$|^--include=/.test(word.text))]);
    else call.exec([Object.hasOwn(RTK_PROGRAMS, first.text) ? (RTK_PROGRAMS[first.text] ?? first) : first, ...rest]);
    call.prints(UNKNOWN);
  },
  examples: {
    "rtk git push -f": ["send:force"],
    "rtk read a": ["read a"],
    "rtk proxy cat a": ["read a"],
    "rtk init -g": ["unknown"],
  },
});

export const wrappers: readonly Spec[] = [
  env,
  sudo,
  su,
  flock,
  rtk,
  wrapper({
    names: "time gtime",
    traits: ["wrapper", "transparent"],
    options: "-p|--portability -v|--verbose -l -h -q|--quiet -f|--format= -o|--output=replace -a|--append",
    examples: { "time cat a": ["read a"], "/usr/bin/time -o t cat a": ["write:replace t", "read a"] },
  }),
  wrapper(
    {
      names: "timeout gtimeout",
      traits: ["wrapper", "transparent"],
      options: "-k|--kill-after= -s|--signal= -p|--preserve-status -f|--foreground -v|--verbose",
      examples: { "timeout -k 1 5 cat a": ["read a"], "timeout $T cat a": ["opaque", "read a"] },
    },
    1,
  ),
  wrapper({
    names: "nice",
    traits: ["wrapper", "transparent"],
    options: "-n|--adjustment= -#",
    examples: { "nice -n 5 cat a": ["read a"] },
  }),
  wrapper({ names: "ionice", options: "-c|--class= -n|--classdata= -t|--ignore" }),
  wrapper({ names: "taskset", options: "-c|--cpu-list" }, 1),
  wrapper({ names: "nohup chronic unbuffer busybox", examples: { "nohup cat a": ["read a"] } }),
  wrapper({ names: "setsid", options: "-c|--ctty -f|--fork -w|--wait" }),
  wrapper({
    names: "stdbuf gstdbuf",
    traits: ["wrapper", "transparent"],
    options: "-i|--input= -o|--output= -e|--error=",
    examples: { "stdbuf -oL cat a": ["read a"] },
  }),
  wrapper({ names: "caffeinate", options: "-d -i -m -s -u -t= -w=" }),
  wrapper({ names: "xvfb-run", options: "-a|--auto-servernum -d|--auto-display -n|--server-num= -w|--wait=" }),
];
