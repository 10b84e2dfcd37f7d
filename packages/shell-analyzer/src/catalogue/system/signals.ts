// Which processes a command's words choose. A selection may be wider than the program's own, and is never narrower.
import { type Call, type ProcessSelection, valueOf, type Word } from "../../specs/spec.ts";

/** `undefined` if it is not known which processes are meant. */
export type Selected = readonly ProcessSelection[] | undefined;

const SIGNAL = /^-(?:\d+|(?:SIG)?(?:HUP|INT|QUIT|ABRT|KILL|USR[12]|ALRM|TERM|CONT|STOP|TSTP|WINCH))$/i;
/** Linux cuts a process's name after this many characters. */
const MAX_NAME = 15;
const MAX_PID_FILE = 1000;

export const allOf = (parts: readonly Selected[]): Selected =>
  parts.length > 0 && parts.every((part) => part !== undefined) ? parts.flat() : undefined;

/** 0 is the shell's own group. */
const byId = (text: string): Selected => (/^[1-9]\d{0,8}$/.test(text) ? [{ by: "id", id: Number(text) }] : undefined);

function inFile({ disk }: Call, path: string | undefined): Selected {
  if (path === undefined || disk.changed(path)) return undefined;
  const ids = disk.kind(path)
    ? disk
        .readText(path, MAX_PID_FILE)
        ?.split(/[ \t\n]+/)
        .filter(Boolean)
    : [];
  return ids?.length === 0 ? [] : ids && allOf(ids.map(byId));
}

function selectedByValue(call: Call, word: Word): Selected {
  if (word.literal) return byId(word.text);
  const { content } = word;
  if (valueOf(word).length > 1 || call.hasChanged("IFS")) return undefined;
  if (content?.kind === "own-process") return [{ by: "job" }];
  if (content?.kind === "token") return content.processes;
  return content?.kind === "file" ? inFile(call, content.path) : undefined;
}

/** What one operand of `kill` stands for. */
export function selectedById(call: Call, word: Word): Selected {
  if (word.literal && /^%[\d%+-]*$/.test(word.text)) return [{ by: "job" }];
  if (!word.prefix.startsWith("-")) return selectedByValue(call, word);
  // -1 is every process.
  const leaders = word.text === "-1" ? undefined : selectedByValue(call, call.slice(word, 1));
  return leaders?.map((one) => ({ ...one, groups: true }));
}

/** The words of `pkill`, `killall` or `fuser`, without the one that names the signal. */
export const withoutSignal = (words: readonly Word[]): Word[] =>
  words.filter(
    ({ text }, at) => !SIGNAL.test(text) && !text.startsWith("--signal") && words[at - 1]?.text !== "--signal",
  );

/** Signal 0 only asks whether a process is there. */
export const onlyProbes = ({ words }: Call): boolean =>
  words[0]?.text === "-0" && words.slice(1).every(({ literal, text }) => literal && /^(?!-)|^-[fxi]+$/.test(text));

/** For `pgrep` and `pkill`. Options that only narrow the choice are passed over. */
export function selectedByPattern(call: Call, words: readonly Word[]): Selected {
  const [first, value] = words;
  if (words.length === 2 && value && first?.text === "-P")
    return selectedById(call, value)?.map((one) => ({ ...one, children: true }));
  if (words.length === 2 && value && /^(?:-F|--pidfile)$/.test(first?.text ?? ""))
    return inFile(call, call.resolve(value));
  const pattern = words.at(-1);
  const options = words
    .slice(0, -1)
    .filter((word, at) => word.text !== "--" && word.text !== "-u" && words[at - 1]?.text !== "-u")
    .map(({ text }) => ({ "--full": "-f", "--exact": "-x", "--ignore-case": "-i" })[text] ?? text);
  if (!pattern?.literal || /^(?:-|$)/.test(pattern.text) || words.at(-2)?.text === "-u") return undefined;
  if (!options.every((option) => /^-[fxinoeq]+$/.test(option))) return undefined;
  const has = (letter: string) => options.some((option) => option.includes(letter));
  return [{ by: "pattern", pattern: pattern.text, full: has("f"), exact: has("x"), ignoreCase: has("i") }];
}

/** For `killall`. */
export const selectedByName = (words: readonly Word[]): Selected =>
  allOf(
    words
      .filter(({ text }) => !/^-[qvw]+$/.test(text))
      .map(({ literal, text }): Selected => {
        if (!literal || !/^\w[\w.-]*$/.test(text)) return undefined;
        const pattern = `^${text.slice(0, MAX_NAME).replaceAll(".", "[.]")}${text.length < MAX_NAME ? "$" : ""}`;
        return [{ by: "pattern", pattern, full: false, exact: false, ignoreCase: false }];
      }),
  );

type Sockets = Extract<ProcessSelection, { by: "port" }>["sockets"];

const onPorts = (list: string | undefined, sockets: Sockets): Selected =>
  list?.split(",").map((port) => ({ by: "port", port: Number(port), sockets }));

const spelt = (words: readonly Word[]) =>
  words.every(({ literal }) => literal) ? words.map(({ text }) => text).join(" ") : "";

/** For `lsof -t`, which lists a port's clients too unless it is told otherwise. */
export function selectedByLsof({ words }: Call): Selected {
  const text = spelt(words);
  const rest = text.replace(/(?:^| )-[nPtw]*s ?TCP:LISTEN(?= |$)/i, "");
  const addresses = rest.replace(/(?:^| )-[nPtwa]+(?= |$)/g, "").trim();
  return allOf(
    addresses
      .split(/ (?=-)/)
      .map((one) => /^-[nPtwa]*i ?[46]?(?:TCP|tcp|UDP|udp)?:(\d+(?:,\d+)*)$/.exec(one)?.[1])
      .map((ports) => onPorts(ports, rest === text ? "any" : "listening")),
  );
}

/** For `fuser`. */
export function selectedByFuser(words: readonly Word[]): Selected {
  const text = spelt(words.filter((word) => !/^(?:-[ksv46]+|--kill|--silent)$/.test(word.text)));
  const [, named] = /^-[ksv]*n (?:tcp|udp) (\d+(?: \d+)*)$/.exec(text) ?? [];
  const ports = named?.split(" ") ?? text.split(" ").map((one) => /^(\d+)\/(?:tcp|udp)$/.exec(one)?.[1]);
  return allOf(ports.map((port) => onPorts(port, "bound")));
}

/** Adds the effect of a signal. */
export function signal(call: Call, selects: Selected, note: string): void {
  if (selects?.length && selects.every(({ by }) => by === "job")) call.emit({ kind: "process", target: "own", note });
  else call.emit({ kind: "process", target: "other", ...(selects && { selects }), note });
}
