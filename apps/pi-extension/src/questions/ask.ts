import type { ExtensionUIContext } from "@earendil-works/pi-coding-agent";
import { redact } from "@piexis/core";
import { printable } from "@piexis/shared";
import { alertUser } from "../dialog/alert.ts";
import { ignoreStrayEnter } from "../dialog/stray-keys.ts";
import { ENTRY } from "../session/entries.ts";
import type { Session } from "../session/session.ts";
import type { AgentQuestion } from "./register.ts";

const OTHER = "Other (type an answer)";
const DONE = "Done";

const NOBODY =
  "Nobody can answer: this run has no user interface. Do not ask again. " +
  "Go on with what needs no answer, and put the open questions in your reply. This authorizes nothing.";
const CANCELLED = "The user cancelled without answering. This authorizes nothing.";

interface Screen {
  readonly ui: ExtensionUIContext;
  readonly title: string;
  readonly signal: AbortSignal;
}

const oneLine = (text: string) => printable(text.replace(/\s+/g, " ").trim());

async function typeAnswer({ ui, title, signal }: Screen): Promise<string | undefined> {
  const text: unknown = await ui.input(title, undefined, { signal }).finally(ignoreStrayEnter(ui, "field"));
  return (typeof text === "string" && text.trim()) || undefined;
}

const pick = ({ ui, title, signal }: Screen, labels: string[]) =>
  ui.select(title, labels, { signal }).finally(ignoreStrayEnter(ui, "list"));

async function chooseOne(screen: Screen, options: readonly string[]): Promise<string | undefined> {
  const picked = await pick(screen, [...options, OTHER]);
  return picked === OTHER ? typeAnswer(screen) : options.find((option) => option === picked);
}

async function chooseMany(screen: Screen, offered: readonly string[]): Promise<string | undefined> {
  const ticks = new Map(offered.map((option) => [option, false]));
  const labelOf = (option: string) => `[${ticks.get(option) ? "x" : " "}] ${option}`;
  for (;;) {
    const options = [...ticks.keys()];
    const picked = await pick(screen, [...options.map(labelOf), OTHER, DONE]);
    if (picked === DONE) return options.filter((option) => ticks.get(option)).join("; ") || "None of these";
    const option = options.find((known) => labelOf(known) === picked);
    if (option !== undefined) ticks.set(option, !ticks.get(option));
    else if (picked !== OTHER) return undefined;
    else {
      const typed = await typeAnswer(screen);
      if (typed !== undefined) ticks.set(oneLine(typed), true);
    }
  }
}

function answerTo({ options = [], multiple }: AgentQuestion, screen: Screen): Promise<string | undefined> {
  const shown = [...new Set(options.map(oneLine))].filter((option) => option !== "" && option !== OTHER);
  if (shown.length === 0) return typeAnswer(screen);
  return multiple ? chooseMany(screen, shown) : chooseOne(screen, shown);
}

/** Asks in order, until the user cancels. Each answer is the user's own word. Gives the text for the agent. */
export async function askQuestions(
  session: Session,
  questions: readonly AgentQuestion[],
  runSignal: AbortSignal | undefined,
): Promise<string> {
  const { ui, hasUI } = session.ctx;
  if (!hasUI) return NOBODY;
  const results: string[] = [];
  void alertUser(session, "waiting");
  for (const [index, asked] of questions.entries()) {
    const question = oneLine(asked.question);
    // The heading keeps a question from passing for a permission dialog.
    const title = `The agent asks${questions.length > 1 ? ` (${index + 1} of ${questions.length})` : ""}: ${question}`;
    const answer = await session.dialog((signal) => answerTo(asked, { ui, title, signal }), runSignal);
    results.push(`Question: ${question}\n${answer === undefined ? CANCELLED : `Answer: ${answer}`}`);
    if (answer === undefined) break;
    (await session.tryGate())?.observe({ type: "user-answer", question, answer });
    session.pi.appendEntry(ENTRY.answer, { question: await redact(question), answer: await redact(answer) });
  }
  return results.join("\n\n");
}
