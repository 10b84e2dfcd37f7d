import { type Command, type Decision, type Gate, MODE_NAMES, showAction } from "@piexis/core";
import { printable, shorten } from "@piexis/shared";
import { dim, showVerdict } from "./style.ts";

const MAX_EFFECTS = 30;
const MAX_WORDS = 64;
const MAX_WORD_LENGTH = 1000;

/** A decision for a person to read. */
export function showDecision(decision: Decision, { state, where }: Gate): string {
  const { verdict, level, reason, effects, warnings, denial, step, trace } = decision;
  const rows = effects.map((effect) => {
    const what = printable(showAction(effect, where.workspace));
    return `  ${showVerdict(effect.verdict, 7)}${effect.finding.level.padEnd(15)}${what}`;
  });
  const shown = [...new Set(rows)];
  const detail = trace.find((entry) => entry.step === step)?.detail;
  return [
    `${showVerdict(verdict)} ${dim(`(${level}, in ${MODE_NAMES[state.mode]} mode)`)}`,
    reason,
    ...warnings.map(({ id, text }) => `Danger: ${text} ${dim(`[${id}]`)}`),
    ...(denial ? [`Next step: ${denial.next}`] : []),
    "",
    shown.length === 0 ? "No effects." : "Effects:",
    ...shown.slice(0, MAX_EFFECTS),
    ...(shown.length > MAX_EFFECTS ? [`  and ${shown.length - MAX_EFFECTS} more`] : []),
    "",
    `Decided by step "${step}"${detail ? `: ${printable(detail)}` : "."}`,
    "",
  ].join("\n");
}

const someWords = (words: readonly string[]) => words.slice(0, MAX_WORDS).map((word) => shorten(word, MAX_WORD_LENGTH));

/** A glob repeats its long command for every match, so the words are bounded. */
const briefly = ({ name, argv, cwd, span, via }: Command) => ({
  name,
  argv: someWords(argv),
  moreWords: argv.length > MAX_WORDS ? argv.length - MAX_WORDS : undefined,
  cwd,
  span,
  via: via.map((step) => ({ ...step, words: someWords(step.words) })),
});

/** A decision for a program to read. */
export const decisionJson = (decision: Decision): object => ({
  ...decision,
  effects: decision.effects.map(({ facts: _facts, finding: _finding, verdict: _verdict, step: _step, ...effect }) => ({
    ...effect,
    command: effect.command && briefly(effect.command),
  })),
  findings: decision.effects.map(({ verdict, step, finding }) => ({ verdict, step, ...finding })),
});
