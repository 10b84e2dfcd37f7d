import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute } from "node:path";
import { findWorkspace } from "@piexis/core";
import { asText, fieldsOf } from "@piexis/shared";
import { homeOf } from "@piexis/shared/disk";
import { claude } from "./formats/claude.ts";
import { codex } from "./formats/codex.ts";
import type { Format, Recorded } from "./formats/format.ts";
import { pi } from "./formats/pi.ts";

export const FORMATS: readonly Format[] = [pi, claude, codex];

/** Stands in for the folder of a session that names none on this system. */
const NOWHERE = "/nonexistent/project";

export interface Session {
  readonly format: Format;
  readonly workspace: string;
  /** The folder in which it began is no longer there. */
  readonly isGone: boolean;
  /** The host's own folders: `notes` are the agent's to change, `outputs` only to read. */
  readonly notes: readonly string[];
  readonly outputs: readonly string[];
}

interface Entry {
  readonly session: Session;
  readonly time: string | undefined;
  readonly calls: readonly Recorded[];
}

function sessionOf(format: Format, file: string, folder: string): Session {
  const workspace = findWorkspace(folder);
  // A subagent shares the folders of the session that started it.
  const transcript = file.replace(/\/subagents\/.*/, ".jsonl");
  const folders = format.folders?.({ workspace, transcript }, format.configFolder(process.env, homeOf(process.env)));
  return { format, workspace, isGone: !existsSync(folder), notes: [], outputs: [], ...folders };
}

/** `toJSON` gives `null` for what is no date. */
const timeOf = (timestamp: unknown): string | undefined => new Date(asText(timestamp) ?? "").toJSON() ?? undefined;

/** Follows one transcript from its start. Its first telling entry shows which host wrote it. */
export function openTranscript(file: string) {
  const home = homedir();
  const anyMarker = FORMATS.flatMap(({ markers }) => markers);
  let format: Format | undefined;
  let session: Session | undefined;
  let cwd = NOWHERE;
  return {
    hasFormat: () => format !== undefined,
    wants: (line: Buffer): boolean => (format?.markers ?? anyMarker).some((marker) => line.includes(marker)),
    read(value: unknown): Entry | "damaged" | undefined {
      const entry = fieldsOf(value);
      format ??= FORMATS.find(({ owns }) => owns(entry));
      if (format === undefined) return undefined;
      try {
        const folder = asText(format.folderOf(entry));
        if (folder !== undefined && isAbsolute(folder)) cwd = folder;
        session ??= sessionOf(format, file, cwd);
        const calls = format.callsOf(entry, { cwd, home, notes: session.notes });
        return { session, time: timeOf(entry.timestamp), calls };
      } catch {
        return "damaged";
      }
    },
  };
}
