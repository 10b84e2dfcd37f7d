import { describeUndo, type Gate, listUndo, shortListOf } from "@piexis/core";
import { printable } from "@piexis/shared";
import { CYCLE, MODES } from "../session/modes.ts";
import type { Session } from "../session/session.ts";
import { type Item, itemsOf } from "./items.ts";
import type { Words } from "./register.ts";

async function wordsAfter(session: Session, gate: Gate, start: string): Promise<Words> {
  const ids = async (fits: (item: Item) => boolean | undefined): Promise<Words> =>
    (await itemsOf(session, gate)).flatMap((item) => (item.id && fits(item) ? [[item.id, item.text] as const] : []));
  switch (start) {
    case "mode":
      return CYCLE.map((mode) => [mode, MODES[mode].name]);
    case "profile":
      return Object.values((await gate.store.load()).profiles).map(({ name, description }) => [name, description]);
    case "approve":
    case "why":
      return ids(({ kind }) => kind === "denial");
    case "revoke":
      return ids(({ canRevoke }) => canRevoke);
    case "rules remove":
      return ids(({ kind, canRevoke }) => canRevoke && (kind === "rule" || kind === "learned"));
    case "rules":
      return Object.entries({
        list: "",
        add: "allow|ask|deny --command PATTERN",
        remove: "<id>",
        check: "Report faults",
      });
    case "undo":
      return shortListOf(await listUndo(gate.piexisHome, gate.where.workspace)).map((entry) => [
        entry.id,
        describeUndo(entry).replace(entry.id, "").trim(),
      ]);
    default:
      return [];
  }
}

/** What can follow these words after `/permissions`, such as the ids that they take. */
export async function argumentsOf(session: Session, start: string): Promise<Words> {
  const gate = await session.tryGate();
  const words = gate ? await wordsAfter(session, gate, start) : [];
  return words.map(([word, description]) => [printable(word), printable(description)]);
}
