import type { Gate, Problem, Standing } from "@piexis/core";
import { count, printable, showPath } from "@piexis/shared";
import { confirm } from "../dialog/confirm.ts";
import type { Session } from "../session/session.ts";

type Unconfirmed = Standing["unconfirmed"][number];

const CHARACTERS_PER_DIALOG = 600;
const ITEMS_PER_DIALOG = 8;

export const describeProblem = ({ file, line, cause }: Problem, { where }: Gate): string =>
  printable(`${showPath(file, where)}${line ? `:${line}` : ""}: ${cause}`);

/** Splits the items so that each dialog fits a small screen. Nothing is confirmed unseen. */
function screensOf(items: readonly Unconfirmed[]): Unconfirmed[][] {
  const screens: Unconfirmed[][] = [];
  for (const item of items) {
    const last = screens.at(-1) ?? [];
    const length = [...last, item].reduce((sum, { description }) => sum + description.length, 0);
    if (last.length > 0 && last.length < ITEMS_PER_DIALOG && length <= CHARACTERS_PER_DIALOG) last.push(item);
    else screens.push([item]);
  }
  return screens;
}

/** Asks about what the repository's files would allow or choose, until the user says no. Gives the number confirmed. */
export async function confirmRepository(
  session: Session,
  gate: Gate,
  items: readonly Unconfirmed[],
  signal?: AbortSignal,
): Promise<number> {
  let confirmed = 0;
  for (const screen of screensOf(items)) {
    const lines = screen.map(({ description }) => `- ${description}`);
    if (!(await confirm(session, "This repository asks for the following. Confirm it?", lines, signal))) break;
    await gate.store.confirm(screen.map(({ id }) => id));
    confirmed += screen.length;
  }
  return confirmed;
}

/** Tells the user, once each, of faults in their files and of what the repository wants confirmed. */
export function watchStanding(session: Session, gate: Gate) {
  let reported = new Set<string>();
  const asked = new Set<string>();

  async function reportProblems(): Promise<void> {
    const { problems } = await gate.standing();
    const lines = problems.map((problem) => describeProblem(problem, gate));
    const news = lines.filter((line) => !reported.has(line));
    reported = new Set(lines);
    if (news.length === 0) return;
    if (problems.some(({ mayHideDeny }) => mayHideDeny))
      news.push("A deny rule may be missing, so only reads are automatic until this is fixed.");
    session.notify(news.join("\n"), "warning");
  }

  async function askAboutNew(signal: AbortSignal | undefined): Promise<void> {
    const news = (await gate.standing()).unconfirmed.filter(({ id }) => !asked.has(id));
    for (const { id } of news) asked.add(id);
    const left = news.length - (await confirmRepository(session, gate, news, signal));
    if (left > 0)
      session.notify(`Ignoring ${count(left, "setting")} of this repository until you run /permissions confirm.`);
  }
  return { reportProblems, askAboutNew };
}
