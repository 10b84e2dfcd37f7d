import { wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { type Gate, readTemplate, redact, type TemplateFile } from "@piexis/core";
import { messageOf, printable, showPath } from "@piexis/shared";
import { confirm } from "../dialog/confirm.ts";
import type { Session } from "../session/session.ts";

/** What a dialog needs around its text. */
const FRAME = { rows: 16, columns: 4 };

/** A fork has a new header, and the entries of the session that it came from. */
function startOf({ ctx: { sessionManager } }: Session): number {
  const firsts = [sessionManager.getHeader(), sessionManager.getEntries()[0]];
  return Math.min(...firsts.map((entry) => (entry ? Date.parse(entry.timestamp) : Date.now())));
}

/** A terminal's dialog does not scroll, and nothing is confirmed unseen. */
function pagesOf(text: string, isTerminal: boolean): string[][] {
  const lines = text.replaceAll("\t", "  ").split(/\r?\n/).map(printable);
  if (!isTerminal) return [lines];
  // A pipe has neither.
  const [rows, columns] = [process.stdout.rows || 24, process.stdout.columns || 80];
  const wrapped = lines.flatMap((line) => wrapTextWithAnsi(line, columns - FRAME.columns));
  const size = Math.max(rows - FRAME.rows, 4);
  return [...Map.groupBy(wrapped, (_, index) => Math.floor(index / size)).values()];
}

async function isAdopted(session: Session, name: string, text: string): Promise<boolean> {
  const pages = pagesOf(text, session.ctx.mode === "tui");
  for (const [index, page] of pages.entries()) {
    const part = pages.length > 1 ? ` (part ${index + 1} of ${pages.length})` : "";
    const title = `This repository wrote ${name}${part}. Should Auto take it as your own words?`;
    if (!(await confirm(session, title, page, session.ctx.signal))) return false;
  }
  return true;
}

/** The text of a template that the user has invoked, if it counts. `declined` holds those that they have said no to. */
export async function templateText(
  session: Session,
  gate: Gate,
  file: TemplateFile,
  declined: Set<string>,
): Promise<string | undefined> {
  const template = await readTemplate(gate, file, startOf(session));
  if (template.status === "counts") return redact(template.text);

  const { classifier } = (await gate.store.load()).config;
  if (gate.state.mode !== "auto" || [classifier, process.env.PI_PERMISSION_CLASSIFIER].includes("off"))
    return undefined;
  const name = showPath(file.path, gate.where);
  const tell = (why: string): undefined => {
    session.notify(printable(`Auto does not take ${name} as your words: ${why}.`));
  };
  if (template.status === "excluded") return tell(template.why);
  if (!session.ctx.hasUI) return tell("it is the repository's, and you have not confirmed it");
  if (declined.has(template.text) || !(await isAdopted(session, name, template.text)))
    return void declined.add(template.text);
  await template.confirm().catch((error: unknown) => session.notify(printable(messageOf(error)), "warning"));
  return redact(template.text);
}
