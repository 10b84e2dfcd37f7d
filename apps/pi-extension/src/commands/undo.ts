import { describeUndo, listUndo, restoreUndo } from "@piexis/core";
import { count } from "@piexis/shared";
import { type Command, requireConsent, requireIdle } from "./command.ts";

const USAGE = "/permissions undo <id|last> [--yes]";

export const undo: Command = async ({ session, gate: { piexisHome, where }, argument }) => {
  const words = argument.split(/\s+/).filter(Boolean);
  const [id, ...extra] = words.filter((word) => word !== "--yes");
  if (extra.length > 0) throw new Error(`Use ${USAGE}`);
  const entries = await listUndo(piexisHome, where.workspace);
  if (entries.length === 0) return ["There is nothing to undo in this workspace."];
  if (id === undefined) return [...entries.map(describeUndo), `To restore one: ${USAGE}`];

  const entry = id === "last" ? entries[0] : entries.find((copy) => copy.id === id);
  if (!entry) throw new Error(`No copy has the id "${id}". /permissions undo lists them.`);
  requireIdle(session);
  if (!words.includes("--yes"))
    await requireConsent(
      session,
      "Restore these files?",
      describeUndo(entry),
      "Newer work in their place is saved first.",
    );
  const { restored, displaced } = await restoreUndo(piexisHome, entry);
  return [
    `Restored ${count(restored, "file")}.`,
    ...(displaced ? [`Newer work was in their place. To get it back: /permissions undo ${displaced.id}`] : []),
  ];
};
