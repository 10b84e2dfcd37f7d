import { type Call, defineCommand, NUMBER, processIds, type Spec } from "../../specs/spec.ts";
import { administers, each, QUERY, reveals } from "../shared.ts";
import {
  onlyProbes,
  selectedByFuser,
  selectedByLsof,
  selectedByName,
  selectedByPattern,
  signal,
  withoutSignal,
} from "./signals.ts";

/** `ps` mixes three syntaxes, and `e` means "with the environment" only in the one without dashes. */
function printsEnvironment(call: Call): boolean {
  let isValue = false;
  for (const word of call.words) {
    if (/(^|[,= ]|^-\w*o)env(iron)?\b/.test(word.text)) return true;
    // On macOS, `-C` takes no value, and `-E` adds the environment.
    if (/^-[ACacefjlMmrSTvwXx]*E/.test(word.text)) return true;
    if (isValue) {
      isValue = false;
      continue;
    }
    if (!word.literal) {
      const isNumber = word.content?.kind === "token" || word.content?.kind === "own-process";
      if (!isNumber && !/^(-p|--pid=)/.test(word.prefix)) call.opaque("has a computed option", word);
    } else if (word.text.startsWith("--")) {
      isValue = /^--(sort|format|p?pid|user|group|cols|width)$/.test(word.text);
    } else if (word.text.startsWith("-")) {
      const [, flags = "", valued, value] = /^-([^oOpCGU]*)([oOpCGU])?(.*)/s.exec(word.text) ?? [];
      // Given `x`, Linux reads the whole cluster the BSD way.
      if (flags.includes("E") || (flags.includes("x") && flags.includes("e"))) return true;
      isValue = valued === undefined ? word.text === "-u" : value === "";
    } else {
      const [, flags = "", valued, value] = /^([^oOpUk]*)([oOpUk])?(.*)/s.exec(word.text) ?? [];
      if (/e/i.test(flags)) return true;
      isValue = valued !== undefined && value === "";
    }
  }
  return false;
}

export const processes: readonly Spec[] = [
  defineCommand({
    names: "ps",
    otherOptions: "inert",
    effects(call) {
      if (printsEnvironment(call)) call.does("secret", "prints the environment of processes");
    },
    examples: {
      "ps aux": [],
      "ps -ef": [],
      "ps -eo pid,etime,user --sort -rss": [],
      "ps axo pid,etime": [],
      "ps -u deploy": [],
      "ps eww -p 1": ["secret"],
      "ps -p 1 -E": ["secret"],
      "ps -C -E": ["secret"],
      "ps -C Electron": [],
      "ps -auxe": ["secret"],
    },
  }),
  defineCommand({
    names: "pgrep pidof",
    otherOptions: "inert",
    options: "-l|--list-name -a|--list-full -d|--delimiter= -F|--pidfile=read",
    effects(call) {
      if (call.has("-l", "-a", "-d")) return;
      call.prints(call.program === "pgrep" ? processIds(selectedByPattern(call, call.words)) : NUMBER);
    },
    examples: {
      "pgrep -fl 'cargo test'": [],
      "kill $(pgrep -f vite | head -1)": ["process by-command"],
      "for p in $(pgrep -x node); do kill -9 $p; done": ["process by-name"],
      "pgrep node | while read -r p; do kill $p; done": ["process by-name"],
      "kill $(pgrep -c node)": ["process"],
      "kill $(pgrep -v node)": ["process"],
      "kill $(pgrep node | cut -c1-2)": ["process"],
      "kill $(pgrep node | tr -d 1)": ["process"],
      "p=$(pgrep node); kill ${p:0:2}": ["process"],
      "p=$(pgrep node); echo $p$p | xargs kill": ["process"],
      "IFS=1; kill $(pgrep node)": ["process"],
      "p=$(pgrep a); pgrep c >&2 && p=$(pgrep b); kill $p": ["process"],
      "kill $(if pgrep c >&2; then pgrep a; else pgrep b; fi)": ["process"],
    },
  }),
  defineCommand({
    names: "lsof",
    otherOptions: "inert",
    effects(call) {
      if (call.words.some((word) => /^-[nPaw]*t/.test(word.text))) call.prints(processIds(selectedByLsof(call)));
    },
    examples: {
      "lsof -nP -iTCP:9090 -sTCP:LISTEN": [],
      "lsof -ti :3000": [],
      "kill $(lsof -ti :3000 2>/dev/null)": ["process any:3000"],
      "lsof -ti:3000,3001 | xargs -r kill -9": ["process any:3000 any:3001"],
      "lsof -nP -t -iTCP:3000 -sTCP:LISTEN | xargs -I{} kill {}": ["process listening:3000"],
      "kill $(lsof -t -i:3000 -c node)": ["process"],
      "kill $(lsof -t -i:3000 a.log)": ["process"],
      "kill $(lsof -ti)": ["process"],
    },
  }),
  defineCommand({
    names: "ss",
    abbreviations: true,
    otherOptions: "checked",
    options: "-K|--kill -D|--diag=replace -F|--filter=read -f|--family= -A|--query=",
    effects(call) {
      if (call.has("--kill")) call.does("process", "closes other programs' connections");
    },
    examples: { "ss -tlnp": [], "ss -K dport = 22": ["process"] },
  }),
  defineCommand({
    names: "fuser",
    otherOptions: "checked",
    options: "-k|--kill -n|--namespace=",
    abbreviations: true,
    effects(call) {
      const selected = selectedByFuser(withoutSignal(call.words));
      if (call.has("--kill")) signal(call, selected, "ends whatever is using a file or port");
      else if (selected) call.prints(processIds(selected));
    },
    examples: {
      "fuser 3000/tcp": [],
      "fuser -k -9 3000/tcp": ["process bound:3000"],
      "fuser -k -n tcp 3000": ["process bound:3000"],
      "fuser -km /": ["process"],
    },
  }),
  defineCommand({
    names: "pkill killall",
    ...QUERY,
    effects(call) {
      const words = withoutSignal(call.words);
      const selected = call.program === "pkill" ? selectedByPattern(call, words) : selectedByName(words);
      // Some take a signal's name for a pattern, unless it comes first.
      const isPlain = call.words
        .slice(1)
        .every((word, at) => words.includes(word) || (at === 0 && !word.text.startsWith("-")));
      if (!onlyProbes(call)) signal(call, isPlain ? selected : undefined, "signals the processes that match");
    },
    examples: {
      "pkill -9 -f vitest": ["process by-command"],
      "pkill --signal HUP -u $USER -x node": ["process by-name"],
      "pkill -P 1234": ["process children-of-1234"],
      "wait & pkill -P $!": ["process:own"],
      "pkill -0 -f vitest": [],
      "pkill -0 --signal 9 node": ["process"],
      "pkill -v node": ["process"],
      "pkill -u dev": ["process"],
      "killall -q node vite": ["process by-name by-name"],
      "killall -r 'no.*'": ["process"],
    },
  }),
  defineCommand({
    names: "killall5 skill renice taskkill kill-port fkill",
    ...QUERY,
    does: "process",
    note: "signals the processes that match",
    examples: { "fkill node": ["process"] },
  }),
  defineCommand({
    names: "pm2 supervisorctl",
    otherOptions: "checked",
    does: "unknown",
    subcommands: {
      ...each("list|ls|l status logs tail pid", QUERY),
      ...each("env jlist prettylist", reveals("prints the environment of processes")),
      ...each("stop restart reload delete kill shutdown", { does: "process", note: "stops managed processes" }),
    },
    examples: { "pm2 logs api --nostream": [], "pm2 delete all": ["process"], "pm2 jlist": ["secret"] },
  }),
  defineCommand({
    names: "shutdown reboot halt poweroff telinit",
    ...QUERY,
    ...administers("shuts down or restarts the machine"),
    examples: { "shutdown -h now": ["privilege"] },
  }),
];
