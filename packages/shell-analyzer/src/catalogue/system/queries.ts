import { type Call, defineCommand, NUMBER, type Spec } from "../../specs/spec.ts";
import { QUERY } from "../shared.ts";

/** A program that only reports when all of its words fit `query`, and otherwise changes the machine. */
export const reportsOr = (names: string, query: RegExp, note: string, examples: NonNullable<Spec["examples"]>): Spec =>
  defineCommand({
    names,
    otherOptions: "inert",
    effects(call) {
      const line = call.words.map((word) => (word.literal ? word.text : "\0")).join(" ");
      if (!query.test(line)) call.does("privilege", note);
    },
    examples,
  });

// Starts with a digit or letter, and uses no conversion that prints a slash or white space.
const TOKEN_FORMAT = /^\+(?=\w|%[-\d]?[YymdHMSsFTNjV])(?:[\w:.+-]|%[-:\d]?[YymdHMSsFTNjVzZab])+$/;

function date(call: Call): void {
  const sets = call.operands.some((word) => !word.prefix.startsWith("+")) && !call.has("-j");
  if (sets || call.has("--set")) call.does("privilege", "sets the system clock");
  const file = call.value("--file");
  // On BSD, `-f` is a format.
  if (file) call.use(file, file.text.includes("%") ? "checked" : "read");
  const format = call.operands.at(-1);
  if (format && /^\+(?:%\d?[YymdHMSsNj])+$/.test(format.text)) call.prints(NUMBER);
  else if (format ? format.literal && TOKEN_FORMAT.test(format.text) : call.has("-I")) call.prints({ kind: "token" });
}

export const queries: readonly Spec[] = [
  defineCommand({
    names: `whereis groups w uptime free vm_stat vmstat iostat mpstat netstat pstree top htop lscpu lsblk
      lsusb lspci lsmod lsb_release sw_vers system_profiler getconf locale tput clear tty sleep usleep yes cal
      whatis apropos jot sync findmnt systemd-detect-virt`,
    ...QUERY,
    examples: { "sleep $DELAY": [], "top -b -n 1": [], "free -h": [] },
  }),
  defineCommand({
    names: "who users last",
    // They print pieces of any file that they are given as the record of logins.
    otherOptions: "inert",
    options: "-f|--file=read",
    operands: "checked",
    examples: { "who am i": [], "last -f .env": ["read .env"] },
  }),
  defineCommand({
    names: "which uname id",
    ...QUERY,
    prints: "label",
    examples: { "which -a node": [], "uname -sm": [] },
  }),
  defineCommand({
    names: "whoami logname nproc uuidgen",
    ...QUERY,
    prints: "token",
    examples: { "nproc --all": [] },
  }),
  defineCommand({
    names: "date gdate",
    abbreviations: true,
    options: `-u|--utc|--universal -R|--rfc-email -I|--iso-8601[=] --rfc-3339= -d|--date= -r|--reference= -f|--file= -j -n
      -v= -z= -s|--set= --debug`,
    effects: date,
    examples: {
      "date -u +%Y-%m-%dT%H:%M:%SZ": [],
      "date -v+1M -u": [],
      "date -j -f %Y-%m-%d 2030-01-01 +%s": [],
      "date -f .env": ["read .env"],
      "date -s 2030-01-01": ["privilege"],
      "date 010100002030": ["privilege"],
    },
  }),
  defineCommand({
    names: "man",
    traits: ["pager"],
    options: "-a -f -k -w|--where|--path -s|-S= -P|--pager=",
    effects(call) {
      const pager = call.value("--pager");
      if (pager && pager.text !== "cat") {
        call.unknown("starts a pager of its own choice", pager);
        call.shell(pager);
      }
      for (const page of call.operands) if (!page.literal || page.text.includes("/")) call.read(page);
    },
    examples: { "man 1 rsync": [], "man -P cat ls": [], "man ./.env": ["read .env"] },
  }),
  defineCommand({
    names: "mdls",
    options: "-name= -raw",
    style: "single-dash",
    operands: "list",
    examples: { "mdls -name kMDItemKind a": ["list a"] },
  }),
  defineCommand({
    names: "getent",
    effects(call) {
      const [database] = call.operands;
      if (!database?.literal || database.text.endsWith("shadow")) call.does("secret", "prints password hashes");
      else if (database.text.includes("hosts")) call.emit({ kind: "fetch", source: "web", host: undefined });
    },
    examples: { "getent passwd dev": [], "getent shadow": ["secret"] },
  }),
  defineCommand({
    names: "nm objdump readelf otool ldd size dwarfdump c++filt",
    otherOptions: "checked",
    options: "--plugin=! -j|--section= -M|--disassembler-options= --out-file=replace",
    abbreviations: true,
    effects(call) {
      for (const file of call.operands) call.read(file.prefix.startsWith("@") ? call.slice(file, 1) : file);
      if (call.operands.some((file) => file.prefix.startsWith("@"))) call.unknown("takes options from a file");
      if (call.program === "dwarfdump" && call.words.some((word) => word.text.startsWith("-o"))) {
        call.unknown("writes its report to a file");
      }
    },
    examples: { "nm -gU build/app": ["read build/app"], "objdump -d -j .text a.out": ["read a.out"] },
  }),
  defineCommand({
    names: "arch",
    options: "-arm64 -arm64e -x86_64",
    stopsAtOperand: true,
    effects(call) {
      if (call.operands.length > 0) call.exec(call.operands);
      else call.prints({ kind: "token" });
    },
    examples: { arch: [], "arch -x86_64 rm a": ["delete a"] },
  }),
  defineCommand({
    names: "plutil",
    style: "single-dash",
    options: "-p -lint -s -r -convert= -extract== -o=replace",
    operands: "read",
    effects(call) {
      const rewrites =
        call.has("-convert") || call.values("-extract").some((word, index) => index === 1 && word.text !== "raw");
      if (rewrites && !call.has("-o")) for (const file of call.operands) call.use(file, "replace");
    },
    examples: {
      "plutil -lint a.plist": ["read a.plist"],
      "plutil -convert json a.plist": ["read a.plist", "write:replace a.plist"],
    },
  }),
  reportsOr("hostname", /^(-[sfdiIA]|--(short|fqdn))?$/, "renames the machine", {
    "hostname -f": [],
    "hostname web": ["privilege"],
  }),
  reportsOr("sysctl", /^(( |^)(-[naAehbN]+|\w[\w./-]*))*$/, "changes a kernel setting", {
    "sysctl -n hw.ncpu": [],
    "sysctl -w vm.swappiness=1": ["privilege"],
    "sysctl vm.swappiness=1": ["privilege"],
  }),
  reportsOr("dmesg", /^(( |^)(-[THkxtw]+|--ctime|--level=[a-z,]+))*$/, "changes the kernel's log", {
    "dmesg -T": [],
    "dmesg -C": ["privilege"],
  }),
  reportsOr("ifconfig", /^(-[al]|\w+)?$/, "changes a network interface", {
    "ifconfig en0": [],
    "ifconfig en0 down": ["privilege"],
  }),
  reportsOr(
    "ip",
    /^(-([46cjos]|br|brief|json) )*(a|addr|address|l|link|r|route|n|neigh)( (show|list|get)( [\w.:/-]+)*)?$/,
    "changes the network's settings",
    { "ip -br addr show": [], "ip link set eth0 down": ["privilege"] },
  ),
  reportsOr("nvidia-smi", /^(( |^)(-[Lq]|--(query-[a-z-]+|format)=[\w.,]+))*$/, "changes a graphics card's settings", {
    "nvidia-smi --query-gpu=name --format=csv": [],
    "nvidia-smi -r": ["privilege"],
  }),
  reportsOr("xcode-select", /^(-p|--print-path|-v)$/, "changes the developer tools", {
    "xcode-select -p": [],
    "xcode-select --install": ["privilege"],
  }),
];
