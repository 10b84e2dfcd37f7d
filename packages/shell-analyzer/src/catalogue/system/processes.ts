import { type Call, defineCommand, NUMBER, type Spec } from "../../specs/spec.ts";
import { administers, each, QUERY, reveals } from "../shared.ts";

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
      if (!call.has("-l", "-a", "-d")) call.prints(NUMBER);
    },
    examples: { "pgrep -fl 'cargo test'": [] },
  }),
  defineCommand({
    names: "lsof",
    otherOptions: "inert",
    effects(call) {
      if (call.words.some((word) => /^-[nPaw]*t/.test(word.text))) call.prints(NUMBER);
    },
    examples: { "lsof -nP -iTCP:9090 -sTCP:LISTEN": [], "lsof -ti :3000": [] },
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
      if (call.has("--kill")) call.does("process", "ends whatever is using a file or port");
    },
    examples: { "fuser 3000/tcp": [], "fuser -k 3000/tcp": ["process"] },
  }),
  defineCommand({
    names: "pkill killall killall5 skill renice taskkill kill-port fkill",
    ...QUERY,
    does: "process",
    note: "signals the processes that match",
    examples: { "pkill -f vitest": ["process"] },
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
