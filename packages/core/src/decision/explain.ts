import { type Level, matches, type Mode, type Where } from "@piexis/grants";
import { count, MASK, printable, showPath, someOf } from "@piexis/shared";
import type { Command } from "@piexis/shell-analyzer";
import type { Facts } from "../facts/facts.ts";
import { DANGERS } from "./dangers.ts";
import type { Denial, Loss, Verdict, Warning } from "./decision.ts";
import { MODE_NAMES } from "./modes.ts";
import type { Part } from "./parts.ts";
import type { Ruling } from "./ruling.ts";

const MAX_CHARACTERS = 72;
const MAX_VARIABLES = 80;
const MAX_OFFERS = 4;

/** One word with a space in it must not read as two. A computed word already stands as it was written. */
function marked(word: string): string {
  if (word !== "" && (!word.includes(" ") || /[$`"]/.test(word))) return word;
  return word.includes("'") ? `"${word}"` : `'${word}'`;
}

/** Cut between words, since redaction does not recognise half a token. */
function quoted(words: readonly string[]): string {
  const text = words.slice(0, 40).map(marked).join(" ");
  const end = text.lastIndexOf(" ", MAX_CHARACTERS);
  return text.length <= MAX_CHARACTERS ? `\`${text}\`` : `\`${text.slice(0, end < 0 ? 4 * MAX_CHARACTERS : end)} …\``;
}

const maskOperands = (word: string, secrets: readonly string[]) =>
  secrets.reduce(
    (rest, secret) => (rest.endsWith(secret) || secret.length > 3 ? rest.replaceAll(secret, MASK) : rest),
    word,
  );

/** A command and the scripts that lead to it: `npm run reset` -> `git reset --hard`. Not yet made printable. */
export function describeChain(command: Command): string {
  // What `echo` is given may be a file's contents, which neither the log nor the reviewer gets.
  const own =
    command.traits.includes("prints-arguments") && command.argv.length > 1 ? [command.name, "…"] : command.argv;
  const { secrets, via } = command;
  const masked = (words: readonly string[]) =>
    quoted(secrets.length > 0 ? words.map((word) => maskOperands(word, secrets)) : words);
  return via.reduceRight(
    (rest, step) => (step.kind === "script" ? `${masked(step.words)} -> ${rest}` : rest),
    masked(own),
  );
}

/** Only the user's work makes a loss. Once there is one, the count leaves out no file that no commit holds. */
export function lossOf(parts: readonly Part[], where: Where): Loss | undefined {
  if (!parts.some(({ facts }) => facts.taken?.unsaved.length)) return undefined;
  const losing = parts.filter(({ facts: { taken } }) => taken?.unsaved.length || taken?.expendable.length);
  const namesOf = (list: "unsaved" | "expendable") =>
    new Set(losing.flatMap(({ facts }) => facts.taken?.[list] ?? []).map((path) => showPath(path, where)));
  const usersOwn = namesOf("unsaved");
  const [unsaved, expendable] = [[...usersOwn], [...namesOf("expendable")].filter((name) => !usersOwn.has(name))];
  const all = [...unsaved, ...expendable];
  const kinds = new Set(losing.map(({ effect }) => effect?.kind));
  const taking = parts.filter(({ effect }) => kinds.has(effect?.kind));
  const files = taking.reduce((sum, { facts }) => sum + (facts.taken?.files ?? 0), 0);
  const verb =
    kinds.size > 1 ? "takes" : kinds.has("delete") ? "deletes" : kinds.has("git") ? "discards" : "overwrites";
  const only = `${all.length.toLocaleString("en-US")} ${all.length === 1 ? "exists" : "exist"} nowhere else`;
  return { files, unsaved, expendable, summary: printable(`${verb} ${count(files, "file")}; ${only}: ${someOf(all)}`) };
}

/** Ends a sentence. The path `.` is spelled out, since a full stop after it would make it the parent folder. */
export const asSentence = (words: string): string =>
  `${words.replace(/(?: the folder)? \.(?=[,;] |$)/g, " the project folder")}.`;

export function reasonOf(tool: string, { subject, finding }: Part, ruling: Ruling, loss: Loss | undefined): string {
  if (ruling.alone) return printable(ruling.because ?? "");
  const who = subject.command?.argv.length ? describeChain(subject.command) : `The ${tool} call`;
  // An idle command that a rule has matched needs no "changes nothing".
  const what =
    subject.action === undefined && finding.level === "read" && ruling.because
      ? `${who}:`
      : `${who} ${asSentence(finding.does)}`;
  return printable([what, loss && `This ${loss.summary}.`, finding.next, ruling.because].filter(Boolean).join(" "));
}

const LEVEL_WORDS: Readonly<Record<Level, string>> = {
  read: "reading in the project",
  edit: "edits that lose nothing",
  local: "routine work, such as tests, builds and commits",
  consequential: "what reaches beyond the project, may lose work or is unfamiliar",
  restricted: "what touches credentials, privileges or protected places",
  floor: "what can destroy work or history",
  catastrophic: "what would wreck the machine",
};

const VERDICT_WORDS: Readonly<Record<Verdict, string>> = {
  allow: "allows",
  review: "has the reviewer check",
  ask: "asks about",
  deny: "denies",
};

/** One cell of the mode table, as a sentence. */
export const describeCell = (mode: Mode, level: Level, verdict: Verdict): string =>
  `${MODE_NAMES[mode]} mode ${VERDICT_WORDS[verdict]} ${LEVEL_WORDS[level]}.`;

/** The built-in warnings that the user has not muted, and the user's own. */
export function warningsOf(parts: readonly Part[], { standing, where }: Facts): Warning[] {
  const warnings = new Map<string, string>();
  for (const { finding } of parts)
    if (finding.danger && !standing.config.mutedWarnings.includes(finding.danger))
      warnings.set(finding.danger, DANGERS[finding.danger]);
  for (const { id, rule } of standing.rules)
    if (rule.danger && parts.some(({ subject }) => matches(rule, subject, where)))
      warnings.set(id, printable(rule.danger));
  return [...warnings].map(([id, text]) => ({ id, text }));
}

function usualNextStep({ finding }: Part): string {
  if (finding.next) return "Narrow the call in that way.";
  if (finding.sensitive === "credential")
    return "Do without it, or ask the user for the one thing that you need from it.";
  if (finding.opaque) return "Spell out the program and its paths, so that the call can be judged.";
  return "Do not try another way to the same effect. Go on without it, or tell the user why it is needed.";
}

const WITHOUT_VALUES =
  'These pass, and show no value: `compgen -e | grep NAME` lists variables, and `[ -n "$NAME" ] && echo set` tests one.';

/** The agent mostly wants to know which variables exist. */
export function insteadOf(parts: readonly Part[], where: Where): string | undefined {
  const offers = parts.flatMap(({ effect, facts: { location, variables = {} } }) => {
    if (effect?.kind === "secret" && effect.isVariable) return WITHOUT_VALUES;
    const all = Object.entries(variables).map(([name, isSet]) => `${name} (${isSet ? "set" : "empty"})`);
    if (location === undefined || all.length === 0) return [];
    return printable(`The variables of ${showPath(location.written, where)} are ${someOf(all, MAX_VARIABLES)}.`);
  });
  return [...new Set(offers)].slice(0, MAX_OFFERS).join(" ") || undefined;
}

export const denialOf = (part: Part, { denial }: Ruling, instead: string | undefined): Denial => ({
  class: denial?.class ?? "security",
  next: [denial?.next ?? usualNextStep(part), instead].filter(Boolean).join(" "),
});
