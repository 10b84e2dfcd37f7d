import { lstatSync } from "node:fs";
import { basename, dirname } from "node:path";
import { digest, isWithin } from "@piexis/shared";
import { localFiles, realPath } from "@piexis/shared/disk";
import type { Gate } from "../gate/types.ts";
import { changedBy } from "../state/ledger.ts";

const MAX_TEMPLATE_BYTES = 60_000;
const FRONT_MATTER = /^---\r?\n[^]*?\r?\n---[ \t]*(?:\r?\n|$)/;

/** The file of a prompt template or skill that the user has invoked by name. */
export interface TemplateFile {
  readonly path: string;
  /** Whether the host found it among the user's own, or in a package that they installed for themselves. */
  readonly isPersonal: boolean;
}

/** Whether a template is the user's word. Its text is the file's, so nothing that the host fills in is part of it. */
export type Template =
  | { readonly status: "counts"; readonly text: string }
  /** `confirm` records that the user has read this text and adopts it, in this project. */
  | { readonly status: "unconfirmed"; readonly text: string; readonly confirm: () => Promise<void> }
  | { readonly status: "excluded"; readonly why: string };

/** The ledger knows only the workspace. No program can set this time back. */
function isTouchedSince(path: string, time: number): boolean {
  const folder = basename(path) === "SKILL.md" ? [dirname(path)] : [];
  return [path, realPath(path), ...folder].some(
    (entry) => (lstatSync(entry, { throwIfNoEntry: false })?.ctimeMs ?? Infinity) >= time,
  );
}

/** `sessionStart` is in milliseconds since the epoch. */
export async function readTemplate(
  { where, state, store }: Gate,
  { path, isPersonal }: TemplateFile,
  sessionStart: number,
): Promise<Template> {
  const real = realPath(path);
  const text = localFiles.readText(real, MAX_TEMPLATE_BYTES)?.replace(FRONT_MATTER, "").trim();
  if (!text) return { status: "excluded", why: `it is not a text of up to ${MAX_TEMPLATE_BYTES / 1000} KB` };

  const isOwn = isPersonal && (!isWithin(real, where.workspace) || isWithin(where.home, where.workspace));
  if (changedBy(state.ledger, real) || (isOwn && isTouchedSince(path, sessionStart)))
    return { status: "excluded", why: "it has changed since this session began" };

  const id = digest(`template\0${text}`).slice(0, 32);
  if (isOwn || (await store.isConfirmed(id))) return { status: "counts", text };
  return {
    status: "unconfirmed",
    text,
    confirm: () => store.confirm([id], [{ id, description: `the text of ${path}` }]),
  };
}
