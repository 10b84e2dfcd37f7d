import { asSentence, describeChain, type JudgedEffect, LEVELS, type Decision, type Question } from "@piexis/core";
import { builtInArguments } from "./diff.ts";
import { excerptOf, type Mark } from "./excerpt.ts";
import { type BodyLine, firstOf, type Line, piece, type Section, sectionOf, textSection, wrap } from "./lines.ts";

/** All that a dialog shows. */
export interface Content extends Question {
  readonly diff: readonly BodyLine[];
}

export type Sections = Readonly<Record<"call" | "does" | "warnings" | "loss" | "undo" | "diff" | "details", Section>>;

const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** The effects that need the answer, the gravest first. */
function openEffects({ decision: { effects } }: Question): JudgedEffect[] {
  const gravity = ({ finding }: JudgedEffect) => LEVELS.indexOf(finding.level) * 2 + (finding.danger ? 1 : 0);
  return effects.filter(({ verdict }) => verdict !== "allow").toSorted((one, other) => gravity(other) - gravity(one));
}

function commandOf({ call }: Question): string | undefined {
  const { command } = builtInArguments(call);
  return ["bash", "powershell"].includes(call.tool) && typeof command === "string" ? command.trimEnd() : undefined;
}

export function headingOf(question: Question): string {
  const { call, dangerous, actor, title } = question;
  const what = commandOf(question) === undefined ? `${call.tool} call` : "command";
  const asked = title ?? (actor === undefined ? `Allow this ${what}?` : `Allow this ${what} from ${actor}?`);
  return dangerous ? `Dangerous. ${asked}` : asked;
}

function callSection(question: Question, open: readonly JudgedEffect[], width: number): Section {
  const { call, dangerous } = question;
  const text = commandOf(question);
  if (text !== undefined) {
    const marks = open.flatMap(({ finding, command, span }): Mark | [] => {
      const isGravest = finding.level === open[0]?.finding.level;
      return command && span ? { command: command.span, cause: span, dangerous: dangerous && isGravest } : [];
    });
    return excerptOf(text, "$ ", marks, width);
  }
  const { path } = builtInArguments(call);
  const isAboutFile = ["read", "edit", "write", "ls"].includes(call.tool) && typeof path === "string";
  const head = piece(isAboutFile ? `${call.tool} ${path}` : call.tool).text;
  const compact = isAboutFile ? "" : ` ${JSON.stringify(call.input) ?? ""}`;
  const rest =
    isAboutFile || head.length + compact.length <= width ? compact : ` ${JSON.stringify(call.input, null, 2)}`;
  const span = { start: 0, end: head.length };
  return excerptOf(head + rest, "", [{ command: span, cause: span, dangerous }], width);
}

const isInScript = ({ command }: JudgedEffect) => command?.via.some(({ kind }) => kind === "script") === true;

/** That `npm test` runs the project's code goes without saying once its script is spelled out. */
function withoutLaunchers(open: readonly JudgedEffect[]): JudgedEffect[] {
  const launchers = new Set(open.filter(isInScript).map(({ command }) => command?.span.start));
  const isPlainRun = (one: JudgedEffect) => one.kind === "run" && one.finding.level === "local" && !isInScript(one);
  return open.filter((one) => !isPlainRun(one) || !launchers.has(one.command?.span.start));
}

/** One sentence for each command, which goes unnamed where it is all that there is. */
function sentences(question: Question, open: readonly JudgedEffect[]): string[] {
  const length = commandOf(question)?.length ?? 0;
  const byCommand = Map.groupBy(withoutLaunchers(open), (one) => {
    const { command } = one;
    if (!command?.argv.length) return "It";
    const isAll = command.span.start === 0 && command.span.end >= length;
    return isAll && !isInScript(one) ? "It" : describeChain(command);
  });
  return Array.from(byCommand, ([who, own]) =>
    asSentence(`${who} ${[...new Set(own.map(({ finding }) => finding.does))].join("; ")}`),
  );
}

function lossSection({ loss, effects }: Decision, width: number): Section {
  if (loss === undefined) return sectionOf([], width);
  const mayBeRead = effects.some(({ kind, facts }) => kind === "write" && facts.taken?.expendable.length);
  const whose = mayBeRead ? "the agent made or read it" : "the agent's own";
  const summary = capitalised(loss.summary);
  const lines = [
    ...wrap(summary.slice(0, summary.indexOf(":") + 1), "warning", width),
    ...[...loss.unsaved, ...loss.expendable.map((name) => `${name} (${whose})`)].flatMap((name) =>
      wrap(`  ${name}`, "warning", width, 4),
    ),
  ];
  const inBrief = (height: number) => firstOf(wrap(summary, "warning", width), height, width);
  return {
    lines,
    fit: (height) => (lines.length > height && height < 4 ? inBrief(height) : firstOf(lines, height, width)),
  };
}

export function sectionsOf(content: Content, width: number): Partial<Sections> {
  const { decision, undo, diff, details } = content;
  const open = openEffects(content);
  // An ask rule can match a command that has no effect.
  const does = open.length > 0 ? [...sentences(content, open), decision.because ?? []].flat() : [decision.reason];
  const section = (lines: readonly Line[]) => sectionOf(lines, width);
  return {
    // A title says what the call is, in place of its arguments.
    ...(content.title === undefined && { call: callSection(content, open, width), does: textSection(does, width) }),
    warnings: section(decision.warnings.flatMap(({ text }) => wrap(text, "danger", width))),
    loss: lossSection(decision, width),
    undo: section(undo ? wrap(undo.text, undo.possible ? "good" : "danger", width) : []),
    diff: textSection(diff, width),
    details: textSection(details, width),
  };
}
