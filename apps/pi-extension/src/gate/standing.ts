import type { Gate, Problem, Standing } from "@piexis/core";
import { count, printable, showPath } from "@piexis/shared";
import { confirm } from "../dialog/confirm.ts";
import type { Session } from "../session/session.ts";
import { unconfirmedTools } from "./own-descriptions.ts";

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

const TITLES = {
  repository: "This repository asks for the following. Confirm it?",
  extension: "An extension describes its own tools. Judge their calls by this?",
};

/** Asks about what a repository or an extension says, until the user says no. Gives the number confirmed. */
export async function confirmAll(
  session: Session,
  gate: Gate,
  from: keyof typeof TITLES,
  items: readonly Unconfirmed[],
  signal?: AbortSignal,
): Promise<number> {
  let confirmed = 0;
  for (const screen of screensOf(items)) {
    const lines = screen.map(({ description }) => `- ${description}`);
    if (!(await confirm(session, TITLES[from], lines, signal))) break;
    await gate.store.confirm(
      screen.map(({ id }) => id),
      from === "extension" ? screen : undefined,
    );
    confirmed += screen.length;
  }
  return confirmed;
}

/** Tells the user, once each, of faults in their files and of what the repository or an extension wants confirmed. */
export function watchStanding(session: Session, gate: Gate) {
  let reported = new Set<string>();
  const asked = new Set<string>();

  async function reportProblems(): Promise<void> {
    const { problems } = await gate.store.load();
    const lines = problems.map((problem) => describeProblem(problem, gate));
    const news = lines.filter((line) => !reported.has(line));
    reported = new Set(lines);
    if (news.length === 0) return;
    if (problems.some(({ mayHideDeny }) => mayHideDeny))
      news.push("A deny rule may be missing, so only reads are automatic until this is fixed.");
    session.notify(news.join("\n"), "warning");
  }

  const isNew = (key: string) => !asked.has(key) && Boolean(asked.add(key));

  async function askAboutNew(signal: AbortSignal | undefined): Promise<void> {
    async function ask(from: keyof typeof TITLES, items: readonly Unconfirmed[], noun: string, whose: string) {
      const news = items.filter(({ id }) => isNew(id));
      const left = news.length - (await confirmAll(session, gate, from, news, signal));
      if (left > 0) session.notify(`Ignoring ${count(left, noun)} of ${whose} until you run /permissions confirm`);
    }
    await ask("repository", (await gate.store.load()).unconfirmed, "setting", "this repository");
    const { items, faults } = await unconfirmedTools(session, gate);
    for (const fault of faults) if (isNew(fault)) session.notify(fault, "warning");
    await ask("extension", items, "description", "extensions' tools");
  }
  return { reportProblems, askAboutNew };
}
