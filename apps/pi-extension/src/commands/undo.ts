import { resolve } from "node:path";
import {
  chooseUndo,
  describeUndo,
  type Gate,
  listRequests,
  listUndo,
  previewUndo,
  restoreUndo,
  shortListOf,
  type UndoEntry,
  type UndoWish,
} from "@piexis/core";
import { count, printable, shorten, showPath } from "@piexis/shared";
import { ignoreStrayEnter } from "../dialog/stray-keys.ts";
import type { Session } from "../session/session.ts";
import { type Command, requireConsent, requireIdle } from "./command.ts";

const USAGE = "/permissions undo [id|last] [--request] [--yes] [--all] [--file path]";
/** More would not fit a small screen. */
const MAX_CHOICES = 12;
const MAX_LABEL = 150;

/** The path runs to the end of the line, so that it may hold blanks. */
function wishIn(argument: string, cwd: string): UndoWish & { yes: boolean; all: boolean } {
  const [, start = "", path, end = ""] =
    /^(.*?)(?:(?:^|\s)--file[ =]\s*(.+?)((?:\s+--(?:yes|request|all))*))?$/s.exec(argument) ?? [];
  const words = `${start} ${end}`.split(/\s+/).filter(Boolean);
  const [id, ...extra] = words.filter((word) => !["--yes", "--request", "--all"].includes(word));
  if (extra.length > 0 || id?.startsWith("-")) throw new Error(`Use ${USAGE}`);
  const file = path && resolve(cwd, path.replace(/^(["'])(.+)\1$/s, "$2"));
  return { id, file, request: words.includes("--request"), yes: words.includes("--yes"), all: words.includes("--all") };
}

async function pick(session: Session, title: string, choices: readonly (readonly [string, UndoEntry])[]) {
  const { ui, mode } = session.ctx;
  const labels = choices.map(([label]) => shorten(printable(label), MAX_LABEL));
  const picked = await session.dialog((signal) => {
    const answer = ui.select(title, labels, { signal });
    return mode === "tui" ? answer.finally(ignoreStrayEnter(ui, "list")) : answer;
  });
  return choices[labels.indexOf(picked ?? "")]?.[1];
}

const isWork = ({ lost }: UndoEntry["files"][number]) => lost === "work";

/** Lets the user choose a call or a request, and then all of its files or one. */
async function chooseFromList(session: Session, calls: readonly UndoEntry[], requests: readonly UndoEntry[]) {
  const lossesFirst = calls.toSorted((one, other) => Number(other.files.some(isWork)) - Number(one.files.some(isWork)));
  const choices = [...lossesFirst.slice(0, MAX_CHOICES - requests.length), ...requests];
  const entry = await pick(
    session,
    "What should undo bring back?",
    choices.map((one) => [describeUndo(one), one]),
  );
  if (entry === undefined || entry.files.length === 1) return entry;
  const singles = entry.files
    .toSorted((one, other) => Number(isWork(other)) - Number(isWork(one)))
    .slice(0, MAX_CHOICES - 1)
    .map((file) => [`Only ${showPath(file.path, { ...entry, home: "/" })}`, { ...entry, files: [file] }] as const);
  return pick(session, "Which files?", [[`All ${count(entry.files.length, "file")}`, entry], ...singles]);
}

async function restore(session: Session, { piexisHome }: Gate, entry: UndoEntry, yes: boolean): Promise<string[]> {
  requireIdle(session);
  const preview = await previewUndo(piexisHome, entry);
  if (!yes) await requireConsent(session, "Restore these files?", ...preview);
  const told = { session: session.ctx.sessionManager.getSessionId() };
  const { lines, displaced } = await restoreUndo(piexisHome, entry, told);
  const kept = displaced ? [`What stood there is kept. To get it back: /permissions undo ${displaced.id}`] : [];
  return [...(yes ? preview : []), ...lines, ...kept];
}

export const undo: Command = async ({ session, gate, argument }) => {
  const { piexisHome, where } = gate;
  const { ctx } = session;
  const { yes, all, ...wish } = wishIn(argument, ctx.cwd);
  if (wish.id !== undefined || wish.file !== undefined || wish.request)
    return restore(
      session,
      gate,
      await chooseUndo(piexisHome, { ...wish, workspace: all ? undefined : where.workspace }),
      yes,
    );
  const everything = all ? await listUndo(piexisHome, undefined) : [];
  if (everything.length > 0) return everything.map(describeUndo);

  const calls = shortListOf(await listUndo(piexisHome, where.workspace));
  const requests = await listRequests(piexisHome, where.workspace);
  if (calls.length + requests.length === 0) return ["There is nothing to undo in this workspace."];
  const lines = [...calls.map(describeUndo), `To restore one: ${USAGE}`];
  // Not every client shows dialogs. A notice is given once, so a dismissal does not repeat it.
  if (ctx.mode === "rpc") session.notify(lines.map(printable).join("\n"));
  const chosen = ctx.hasUI && ctx.isIdle() ? await chooseFromList(session, calls, requests) : undefined;
  return chosen ? restore(session, gate, chosen, false) : lines;
};
