import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CONFIG_DIR_NAME } from "@earendil-works/pi-coding-agent";
import { showPath } from "@piexis/shared";
import { hasEntry } from "@piexis/shared/disk";
import { type Command, requireIdle } from "./command.ts";

const FILES = {
  "settings.json": {},
  "permission-modes.json": { version: 1, initialized: true, classifier: {}, background: { models: [] } },
};

/** Creates the project's settings files. Never overwrites. */
export const init: Command = async ({ session, gate }) => {
  requireIdle(session);
  const folder = join(gate.where.project, CONFIG_DIR_NAME);
  mkdirSync(folder, { recursive: true });
  const created: string[] = [];
  const kept: string[] = [];
  for (const [name, contents] of Object.entries(FILES)) {
    const path = join(folder, name);
    if (hasEntry(path)) {
      kept.push(`Kept ${showPath(path, gate.where)}, which was already there.`);
    } else {
      writeFileSync(path, `${JSON.stringify(contents, null, 2)}\n`, { flag: "wx" });
      created.push(`Created ${showPath(path, gate.where)}.`);
    }
  }
  return [
    ...created,
    ...kept,
    ...(created.length > 0 ? ["From its next start, Pi will ask whether to trust this project."] : []),
  ];
};
