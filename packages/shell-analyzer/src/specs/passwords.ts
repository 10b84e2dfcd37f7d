/** Finds the passwords that any program's arguments label as such. A spec marks those that have no label. */
import { noteSecret } from "../bash/private-text.ts";
import type { Step } from "../bash/step.ts";
import type { SpecCall } from "./call.ts";

const NAME = String.raw`(?!(?:no|show|ask|with|expose|generate|prompt)-)[\w.:/@-]{0,128}?(?:pass(?:word|wd|phrase)|(?:\b|_|store|key|require)pass|pwd|creds|secret(?:-string)?|token|(?:api|access|account|private|secret|signing)[-_.]?key)`;
/** Holds nothing that a shell or an interpreter would run, so that a mask hides no code from the reviewer. */
const VALUE = String.raw`[^\s;&|()<>\x60]+?`;

/** `--secret` alone takes the name of one. */
const OPTION = new RegExp(`^--?(?!-|secret$)${NAME}$`, "i");
const SETTING = new RegExp(`^${NAME}$`, "i");
const WHOLE_VALUE = new RegExp(`^(?!-)${VALUE}$`);
/** In SQL, or in a MongoDB script. */
const IN_STATEMENT = /\b(?:password\s+|password = N?(?=')|identified(?: with \w+)? by\s+|pwd: ?)["']([^\s"'`;()]+)/dgi;
const TAKES_INPUT =
  /^(?:--(?:password|passphrase|token)-(?:from-)?stdin|--with-token|--passphrase-fd(?:=0)?|chpasswd)$/;
const LABELLED = [
  IN_STATEMENT.source,
  // What is no value is passed over, so that it is not searched again.
  String.raw`(?:^-{0,2}(?!-|secret=)|[=,;&? ])${NAME}=(?:(${VALUE})(?=$|;|[,& ][\w.-]+=)|[^\s;&]*)`,
  String.raw`"${NAME}" ?: ?"(${VALUE})"`,
  String.raw`(?:^-H|^|=)(?:[\w-]{0,64}(?:authorization|-key|token|secret)|apikey): ?(?:\w+ )?(${VALUE})$`,
  String.raw`://[^\s/:@]{0,128}:([^\s/@]{1,256})@`,
].map((pattern) => new RegExp(pattern, "dgi"));
/** Each of those needs one of these. They are slow to compile and to run, and few words have one. */
const HAS_LABEL = /pass|pwd|creds|secret|token|key|identified|authorization|:\/\/.*@/is;

const MAX_WORD = 4096;
/** A search for `token=abc`, or a commit message that says it, holds no password. */
const TAKES_LOGIN = new Set(["unknown", "run", "install", "fetch", "send", "remote", "privilege", "secret"]);

/** The input was spelt somewhere else in the text: in a heredoc, or by `echo`. */
function markInput(step: Step, input: string): void {
  const isPassword = step.command.argv.some((word) => TAKES_INPUT.test(word)) && WHOLE_VALUE.test(input.trim());
  const found = isPassword ? [input.trim()] : Array.from(input.matchAll(IN_STATEMENT), ([, text = ""]) => text);
  for (const text of found) noteSecret(step, [{ text }], { start: 0, end: step.run.text.length });
}

export function markLabelledPasswords(step: Step, call: SpecCall, args: SpecCall["words"]): void {
  if (step.launches || !step.actions.some(({ kind }) => TAKES_LOGIN.has(kind))) return;
  if (call.stdin.kind === "text") markInput(step, call.stdin.text);
  for (const [at, word] of args.entries()) {
    const { text } = word;
    if (text.length > MAX_WORD || !HAS_LABEL.test(text)) continue;
    for (const { indices } of /[=:"']/.test(text) ? LABELLED.flatMap((pattern) => [...text.matchAll(pattern)]) : [])
      if (indices?.[1]) call.secret(call.slice(word, ...indices[1]));
    const next = args[at + 1];
    if (!next || !WHOLE_VALUE.test(next.text)) continue;
    // Where the spec knows the option to be a switch, as `psql --password` is, the next word is no password.
    const isSwitch = call.options.some((given) => given.word === word && given.option && given.values.length === 0);
    if ((OPTION.test(text) && !isSwitch) || (args[at - 1]?.text === "set" && SETTING.test(text))) call.secret(next);
  }
}
