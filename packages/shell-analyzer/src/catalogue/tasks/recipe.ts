import { posix } from "node:path";
import type { Call, Word } from "../../specs/spec.ts";

/** Stands in a recipe for a value that we cannot work out, so that the shell's analysis sees a computed word. */
export const COMPUTED = "${COMPUTED_VALUE}";

export const shellQuote = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/** One shell word, whose computed parts stay computed. */
export const quoteValue = (value: string): string => value.split(COMPUTED).map(shellQuote).join(`"${COMPUTED}"`);

/** An argument as a runner pastes it into a recipe. */
export const pasted = (word: Word): string => (word.literal ? word.text : COMPUTED);

/** Shell text that sets the variables of a task. Being part of the body, they are judged as the file's own. */
export const exporting = (variables: Iterable<readonly [string, string]>): string =>
  [...variables]
    .filter(([name]) => /^[A-Za-z_]\w*$/.test(name))
    .map(([name, value]) => `export ${name}=${quoteValue(value)}\n`)
    .join("");

/** A computed value inside single quotes would read as plain text, so the quotes are closed around it. */
export function splice(text: string, holes: RegExp, fill: (hole: string) => string): string {
  let quote = "";
  return text.replace(new RegExp(`(${holes.source})|\\\\(?=["'\\\\])[^]?|["']`, "g"), (match, hole?: string) => {
    if (hole !== undefined) return quote === "'" ? `'"${fill(hole)}"'` : fill(hole);
    const mark = quote === "'" ? match.at(-1) : match;
    if (mark === quote) quote = "";
    else if (quote === "" && mark?.length === 1) quote = mark;
    return match;
  });
}

export interface Recipe {
  readonly file: string;
  readonly body: string;
  readonly cwd: string | null;
  /** Set if text from the command line was pasted into the body, which is then no longer the file's alone. */
  readonly altered?: boolean;
  readonly args?: readonly Word[];
  readonly append?: readonly Word[];
}

export function runRecipe(call: Call, { file, body, altered, ...launch }: Recipe): void {
  const text = body.includes(COMPUTED) ? splice(body, /\$\{COMPUTED_VALUE\}/, (hole) => hole) : body;
  // A runner reads its file once, so a change by one of its own recipes does not replace the next.
  const changed = call.disk.changed(file);
  if (!altered && !changed) return call.script(file, text, launch);
  // The file no longer vouches for the programs that we do not know.
  call.emit({ kind: "run", path: posix.dirname(file) });
  call.shell([text, ...(launch.append ?? []).map(pasted).map(quoteValue)].join(" "), launch);
}

const MAX_STEPS = 500;

/** Notes a step in `done`, and says whether to follow it: it is new, and within the limit. */
export function isNewStep(call: Call, done: Set<string>, key: unknown, limit = MAX_STEPS): boolean {
  if (done.size === done.add(JSON.stringify(key)).size) return false;
  if (done.size > limit) call.emit({ kind: "opaque", cause: "limit", note: "runs too many tasks" });
  return done.size <= limit;
}

/** Marks the start of a run from `file`, and holds it if an earlier step has changed that file. */
export const enter = (call: Call, file: string): void => call.script(file, "");

/** Whether the arguments are only options and paths, which name no program wherever they are pasted. */
export const arePlain = (texts: readonly string[]): boolean =>
  texts.every((text) =>
    /^(\s*(-[\w=,.:/-]*|\d+|true|false|(\.|[\w-]+)(\/\w[\w.:-]*)*\/(\.\.\.|\w[\w.:-]*)?)(?=\s|$))*\s*$/.test(text),
  );

/** A definition that we read only in part. */
export function unread(call: Call, file: string, note: string): void {
  const given = call.operands.map(({ text }) => text).filter((text) => !text.includes("/"));
  call.emit({ kind: "unknown", note, ...(!call.disk.changed(file) && { origin: { kind: "file", file }, given }) });
}

export const isShell = (interpreter: string): boolean =>
  /^(#!\s*)?(\S*\/)?(env\s+(-S\s+)?)?(ba|da|z|k)?sh(\s|$)/.test(interpreter);
