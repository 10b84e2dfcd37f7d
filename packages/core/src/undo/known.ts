import { join } from "node:path";
import type { SurveyOptions } from "@piexis/path-policy";
import { fieldsOf, lazy, parseJson } from "@piexis/shared";
import { localFiles } from "@piexis/shared/disk";
import { type Stored, writeWhole } from "./contents.ts";
import { KNOWN, tagOf } from "./folders.ts";

/** The agent's part in a file. A file with none is all the user's. */
export interface Part {
  readonly session: string;
  /** The content that it had when it was last all the user's. Absent if it never was. */
  readonly users?: string;
  /** It changed during a long call, so the user may have done that. */
  readonly isUnsure?: true;
}

/** A file as it was last seen. */
export interface Sighting {
  readonly stamp: string;
  readonly version?: Stored;
  /** It had only just changed, so an equal stamp proves nothing. */
  readonly isYoung?: true;
  readonly part?: Part;
  /** The command whose programs wrote all of it, in whichever session. */
  readonly madeBy?: string;
}

/** What the checkpoints of one workspace remember. Losing it costs only time, and makes more files the user's. */
export interface Known {
  readonly files: Map<string, Sighting>;
  /** They grow with the repository, so they have a file of their own, which only a look reads. */
  readonly answers: () => SurveyOptions["answers"];
  /** The contents of the user's that calls have moved, stashed or deleted. They are the user's when they come back. */
  readonly away: Set<string>;
  /** The places that the user knows not to be covered. */
  readonly told: Set<string>;
  /** The sessions that have worked here. */
  readonly sessions: Set<string>;
}

/** Nothing checks the form of an answer, so a change to one needs a new number here. */
const ANSWERS = ".answers2";
const MAX_FILES = 20_000;
const MAX_AWAY = 1000;
const MAX_TOLD = 200;
const MAX_SESSIONS = 8;

const textOf = (path: string) => localFiles.readText(path, Infinity) ?? "";

function listsIn(text: string) {
  const fields = fieldsOf(parseJson(text));
  return <T>(name: keyof Known) => (Array.isArray(fields[name]) ? (fields[name] as T[]) : []);
}

export const pathOfKnown = (store: string, workspace: string): string => join(store, KNOWN, tagOf(workspace));
export const readKnown = (path: string): Known => open(path).known;

function open(path: string) {
  const stored = new Map<string, string>();
  function read(file: string) {
    stored.set(file, textOf(file));
    return listsIn(stored.get(file) ?? "");
  }
  const list = read(path);
  const known: Known = {
    files: new Map(list<[string, Sighting]>("files")),
    answers: lazy(() => new Map(read(path + ANSWERS)<never>("answers"))),
    away: new Set(list<string>("away")),
    told: new Set(list<string>("told")),
    sessions: new Set(list<string>("sessions")),
  };
  return { known, stored };
}

/** Of two processes that save at once, the later one wins. */
export function openKnown(store: string, workspace: string): { known: Known; save: () => void } {
  const path = pathOfKnown(store, workspace);
  const { known, stored } = open(path);
  function write(file: string, value: object): void {
    const text = JSON.stringify(value);
    if (text !== stored.get(file)) writeWhole(store, file, text);
  }
  function save(): void {
    write(path, {
      files: [...known.files].slice(-MAX_FILES),
      away: [...known.away].slice(-MAX_AWAY),
      told: [...known.told].slice(-MAX_TOLD),
      sessions: [...known.sessions].slice(-MAX_SESSIONS),
    });
    if (stored.has(path + ANSWERS)) write(path + ANSWERS, { answers: [...known.answers()].slice(-MAX_FILES) });
  }
  return { known, save };
}
